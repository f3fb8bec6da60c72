package record

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// blackStarts is the tag that a game needs if Black moves first.
const blackStarts = `[FEN "pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP b"]`

// A parser builds a Record from the tokens of one game.
type parser struct {
	Record
	facts         map[string]token // where the text first gives each thing that a game has only one of
	kinds         kind
	due           int   // the next move's number
	number, prose token // these have come since the last move, unless they have no kind
}

// parse reads a game. With an error, which starts with its place, the Record holds what came before.
func parse(game scanner) (*Record, error) {
	p := parser{Record: Record{Game: *rules.NewGame()}, facts: map[string]token{}, due: 1}
	for t := game.next(); t.kind != 0; t = game.next() {
		if err := p.add(&t); err != nil {
			return &p.Record, err
		}
		p.kinds |= t.kind
	}
	return &p.Record, p.finish()
}

func (t *token) place() string {
	return fmt.Sprintf("line %d, %.30q", t.line, firstLine(t.text))
}

func (t *token) refuse(why string) error { return fmt.Errorf("%s: %s", t.place(), why) }

func (p *parser) add(t *token) error {
	switch {
	case t.fault != "":
		return t.refuse(t.fault)
	case t.kind == tag:
		return p.addTag(t)
	case t.kind == number:
		p.number = *t
		return nil
	case t.kind == move:
		return p.addMove(t)
	case t.kind == prose:
		return p.addProse(t)
	case t.kind&(ending|star) != 0:
		return p.addFact("result", t)
	}
	return t.refuse("it is not a number, a move like e2-e3, or a result (1-0, 0-1 or *)")
}

func (p *parser) addFact(name string, t *token) error {
	first := p.facts[name]
	if first.value == "" {
		p.facts[name] = *t
	} else if t.value != "" && t.value != first.value {
		return t.refuse("it contradicts " + first.place())
	}
	return nil
}

func (p *parser) addTag(t *token) (err error) {
	name := strings.ToLower(t.name)
	isUnknown := t.value == "" || t.value == unknown
	level, levelErr := player.ParseLevel(t.value)
	switch {
	case name == "setup": // It only announces the FEN.
		return nil
	case isUnknown && isOneOf(name, "Result", "Seat", "Level"):
		return nil
	case isUnknown && isOneOf(name, "White", "Black"):
	case name == "white":
		p.White = t.value
	case name == "black":
		p.Black = t.value
	case name == "level" && levelErr == nil: // Any other is kept as a tag, since other programs have levels too.
		p.Level = level
	case name == "seat":
		p.Seat, err = player.ParseSeat(t.value)
	case name == "fen":
		err = p.setFEN(t.value)
	case name == "result":
		found, result, rest := cutResult(strings.TrimSpace(t.value))
		if found == 0 || rest != "" {
			return t.refuse("a result is 1-0, 0-1 or *")
		}
		t.value = result
	default:
		p.Tags = append(p.Tags, Tag{strings.Clone(t.name), t.value}) // The clone lets go of the whole text.
		return nil
	}
	if err != nil {
		return t.refuse(err.Error())
	}
	return p.addFact(name, t)
}

func (p *parser) setFEN(fen string) error {
	first, err := rules.ParseFEN(fen)
	p.Game = *rules.NewGameFrom(first)

	// The move's number is the last of chess's six fields, or of Fairy-Stockfish's four.
	if fields := strings.Fields(fen); len(fields) == 4 || len(fields) == 6 {
		number, _ := strconv.ParseUint(fields[len(fields)-1], 10, 16)
		p.Game.Earlier = max(0, int(number)-1)
	}
	p.due = p.Game.MoveNumber(0)
	return err
}

func (p *parser) addMove(t *token) error {
	g, plies := &p.Game, len(p.Game.History)
	n, _ := strconv.Atoi(cmp.Or(p.number.value, "0")) // One that is too large is never due.
	isNumbered := p.number.kind != 0
	isDue := n == p.due || n == p.due+1 && g.Turn == rules.Black // Some people number Black's moves too.
	isFirstFromFEN := plies == 0 && g.First != rules.Start()
	switch {
	case p.kinds&(ending|star) != 0:
		return t.refuse("a move follows the end of the game: leave a blank line before the next game")
	case isNumbered && !isDue && !isFirstFromFEN:
		return p.number.refuse(fmt.Sprintf("move %d is due here, so moves are missing or repeated", p.due))
	case isNumbered:
		p.due = n
	case p.prose.kind != 0 && plies > 0 && g.Turn == rules.White && isOpening(t.value, rules.White):
		return p.prose.refuse("a new game may start here: number the moves, or end each game with 1-0, 0-1 or *")
	}
	p.number, p.prose = token{}, token{}
	if g.Turn == rules.Black {
		p.due++
	}

	_, err := g.PlayText(t.value)
	if err == nil {
		return nil
	}
	if g.Position == rules.Start() && isOpening(t.value, rules.Black) {
		return t.refuse("Black starts, as in OpenSpiel's games, so put this tag before the moves: " + blackStarts)
	}
	spelling := strings.Join(strings.Fields(t.value), " ")
	return fmt.Errorf("move %s %.20s: %w", MoveNumber(g, plies), spelling, err)
}

// isOpening reports whether a move would be legal at the start, if side moved first.
func isOpening(move string, side rules.Side) bool {
	start := rules.Start()
	start.Turn = side // The first position looks the same from either side.
	_, err := rules.NewGameFrom(start).PlayText(move)
	return err == nil
}

// addProse refuses a line within a game that may hold its next move or its result.
func (p *parser) addProse(line *token) error {
	p.prose = *line
	isOpen := p.kinds&(tag|move) != 0 && p.kinds&resignation == 0 && !p.Game.Over()
	if isOpen && (line.inside&nearMiss != 0 || line.inside&ending != 0 && !isDecided(p.facts["result"].value)) {
		return line.refuse("it is no move like e2-e3 and no plain result: mend it, or put it in { }")
	}
	return nil
}

func isDecided(result string) bool { return result == whiteWon || result == blackWon }

// finish judges the game as a whole, and gives it its ending.
func (p *parser) finish() error {
	g, written := &p.Game, p.facts["result"]
	hasResigned := p.kinds&resignation != 0
	isEmpty := p.kinds&move == 0 && p.facts["fen"].kind == 0
	switch {
	case isEmpty && p.prose.inside != 0:
		return p.prose.refuse("there is no move like e2-e3 here or below")
	case isEmpty && p.kinds&(ending|star) == 0 && p.facts["black"].kind == 0:
		return errors.New("the tags have no move like e2-e3 below them")
	case g.Over() && isDecided(written.value) && written.value != result(g):
		return written.refuse("it contradicts the moves, which end " + result(g))
	case g.Over(): // The moves have said it all.
	case hasResigned && written.value == "":
		g.Resign(g.Turn)
	case hasResigned && written.value == unfinished:
		return written.refuse("it contradicts the resignation")
	case isDecided(written.value) && p.number.kind != 0 && p.kinds&ending == 0:
		return p.number.refuse("the moves are cut off here, but there is a result at " + written.place())
	case written.value == whiteWon:
		g.Resign(rules.Black)
	case written.value == blackWon:
		g.Resign(rules.White)
	}

	// A game that a person saved here was resigned unless a tag says otherwise. Of any other, nothing is assumed.
	if g.Resigned() && !hasResigned && p.Seat == player.Watching && p.cause() == "" {
		p.Tags = append(p.Tags, Tag{termination, unknown})
	}
	asRead := *g
	p.asRead = &asRead
	return nil
}
