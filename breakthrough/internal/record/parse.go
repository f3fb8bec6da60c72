package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

const (
	maxTags     = 64 // beside those that have fields; real games have about ten
	maxWarnings = 3
)

// A parser builds a Record from the tokens of one game.
type parser struct {
	Record
	isDeclared [2]bool // by Side: whether a tag names that player, if only as ?
	hasTags    bool
	hasFEN     bool
	result     string // the last decided result that the text gave
	resigned   bool
	resigner   rules.Side
	isClosed   bool // the result after the moves has come

	number  token // the number before the next move, if there is one
	skipped token // the first line of prose since the last move or the first tag, if there is one
	counted count // the last number that a move had
}

// A count is a move's number as written, and its index in History.
type count struct{ number, index int }

// parse reads the game that starts at a bookmark. With an error, the Record holds what came before it.
func parse(start scanner) (Record, error) {
	p := parser{Record: Record{Game: *rules.NewGame()}}
	p.checkStart(start)
	s := splitter{scanner: start}
	for t := s.nextInGame(); t.kind != endToken; t = s.nextInGame() {
		if err := p.add(t); err != nil {
			return p.Record, err
		}
	}
	err := p.finish()
	return p.Record, err
}

// add takes in a token. Its errors start with the place in the game.
func (p *parser) add(t token) error {
	switch t.kind {
	case tagToken:
		p.hasTags = true
		if err := p.setTag(t.line, t.tag.Name, tagValue(unescape(t.tag.Value))); err != nil {
			return fmt.Errorf("tag %.30s: %w", t.tag.Name, err)
		}
	case numberToken:
		p.number = t
	case moveToken:
		p.checkSequence()
		if err := p.play(t.text); err != nil {
			spelling := strings.Join(strings.Fields(t.text), " ")
			return fmt.Errorf("move %s %.20s: %w", p.nextNumber(), spelling, err)
		}
	case resignToken:
		p.resign(t.text)
	case resultToken:
		p.checkResult(t)
		p.setResult(t.text)
		p.isClosed = true
	case remarkToken:
		p.checkRemark(t)
	case proseToken:
		p.checkProse(t)
	case badTagToken:
		return fmt.Errorf(`line %d, %.30q: a tag has the form [Name "value"], on one line and with straight quotes`, t.line, t.text)
	case unclosedToken:
		if t.text == "(" {
			return fmt.Errorf("line %d: the variation that starts with ( is never closed by )", t.line)
		}
		return fmt.Errorf("line %d, %.30q: the comment is never closed by }", t.line, t.text)
	case wordToken, closeToken:
		if isBinary(t.text) {
			return fmt.Errorf("line %d: %w", t.line, errUTF16)
		}
		return fmt.Errorf("move %s %.30q: %w", p.nextNumber(), t.text, whyNotMove(t.text, len(p.Game.History) == 0))
	}
	return nil
}

func (p *parser) nextNumber() string { return MoveNumber(&p.Game, len(p.Game.History)) }

func (p *parser) setTag(line int, name, value string) error {
	switch strings.ToLower(name) {
	case "white":
		p.White = knownName(value)
		p.isDeclared[rules.White] = true
	case "black":
		p.Black = knownName(value)
		p.isDeclared[rules.Black] = true
	case "result":
		value = cmp.Or(strings.Trim(value, " ?"), unfinished)
		result, n := leadingResult(value)
		if n == 0 {
			p.warn(line, "the result %.20q is skipped, since it is not 1-0, 0-1 or *", value)
		}
		p.setResult(result)
	case "level":
		level, err := player.ParseLevel(value)
		if err != nil { // Other programs have levels too.
			p.keepTag(name, value)
			return nil
		}
		p.Level = level
	case "seat":
		return p.setSeat(value)
	case "setup": // It only announces the FEN.
	case "fen":
		return p.setFEN(value)
	default:
		p.keepTag(name, value)
	}
	return nil
}

func (p *parser) keepTag(name, value string) {
	known := slices.ContainsFunc(p.Tags, func(t Tag) bool { return t.Name == name })
	if !known && len(p.Tags) < maxTags {
		p.Tags = append(p.Tags, Tag{strings.Clone(name), value}) // Without the clone, the name would keep the whole text in memory.
	}
}

func knownName(name string) string {
	if name == unknownName {
		return ""
	}
	return name
}

func (p *parser) setSeat(value string) error {
	seat, err := player.ParseSeat(value)
	if err != nil && value != "" {
		return fmt.Errorf("%.20q is not White, Black or Both", value)
	}
	p.Seat = seat
	return nil
}

func (p *parser) setFEN(fen string) error {
	first, err := rules.ParseFEN(fen)
	if err != nil && fenIsOtherSize(fen) {
		return fmt.Errorf("%w, so %w", err, errBoardSize)
	}
	if err != nil {
		return err
	}
	p.Game = *rules.NewGameFrom(first)
	p.hasFEN = true

	// The move's number is the last of chess's six fields, or of Fairy-Stockfish's four.
	if fields := strings.Fields(fen); len(fields) == 4 || len(fields) == 6 {
		number, err := strconv.ParseUint(fields[len(fields)-1], 10, 16)
		if err == nil && number > 0 {
			p.Game.Earlier = int(number) - 1
		}
	}
	return nil
}

// setResult takes note of a decided result, and of no other.
func (p *parser) setResult(text string) {
	if text == whiteWon || text == blackWon {
		p.result = text
	}
}

func (p *parser) resign(text string) {
	side, isNamed := leadingSide(text)
	if !isNamed {
		side = p.Game.Turn
	}
	p.resigned, p.resigner = true, side
}

func (p *parser) play(text string) error {
	if p.resigned {
		return errors.New("the game has been resigned")
	}
	if _, err := p.Game.PlayText(text); err != nil {
		return whyIllegal(&p.Game, text, err)
	}
	return nil
}

// finish judges the game as a whole, and gives it its result.
func (p *parser) finish() error {
	// A game with a Seat was saved here, so it was played on our board whatever it says.
	if i := slices.IndexFunc(p.Tags, namesOtherSize); i >= 0 && p.Seat == player.Watching {
		return fmt.Errorf("tag %s: %w", p.Tags[i].Name, errBoardSize)
	}
	hasPlayers := p.isDeclared[rules.White] && p.isDeclared[rules.Black]
	isEmpty := len(p.Game.History) == 0 && !p.hasFEN
	switch {
	case isEmpty && !hasPlayers && !p.isClosed:
		return errors.New("after its tags: there is no move, and no result such as *")
	case isEmpty && p.skipped.kind == proseToken:
		return fmt.Errorf("line %d, %.30q: there is no move like e2-e3 here or below", p.skipped.line, p.skipped.text)
	}
	p.checkEnd()

	// Resign refuses a game that is over, so the board outranks the text.
	switch {
	case p.result == whiteWon:
		p.Game.Resign(rules.Black)
	case p.result == blackWon:
		p.Game.Resign(rules.White)
	case p.resigned:
		p.Game.Resign(p.resigner)
	}
	if slices.ContainsFunc(p.Tags, Tag.isAboutEnding) {
		asRead := p.Game
		p.asRead = &asRead
	}
	return nil
}
