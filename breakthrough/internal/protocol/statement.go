// Package protocol parses and prints what a client says (statement.go) and what
// a server answers (ack.go, comment.go). password.go keeps passwords out of logs.
// The package does no I/O. docs/protocol.md describes the protocol.
package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"

	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// A Verb is a kind of statement, named by its first words if it has any.
type Verb string

const (
	Remark   Verb = ";" // a comment or a blank line
	Play     Verb = "move"
	SetLevel Verb = "level"
	HumanAI  Verb = "HUMAN-AI"
	AIAI     Verb = "AI-AI"
	Display  Verb = "DISPLAY"
	Undo     Verb = "UNDO"
	Exit     Verb = "EXIT"

	Moves      Verb = "MOVES"
	Hint       Verb = "HINT"
	HintLine   Verb = "HINT LINE"
	Help       Verb = "HELP"
	Setup      Verb = "SETUP"
	Review     Verb = "REVIEW"
	ReviewLine Verb = "REVIEW LINE"
	Puzzle     Verb = "PUZZLE"
)

// HelpLines answers HELP.
var HelpLines = []string{
	"; HUMAN-AI [EASY|MEDIUM|HARD]  start a game; you are O and move first",
	"; E2 FWD, E2 LEFT, E2 RIGHT    move; e2e3 works too",
	"; EASY, MEDIUM, HARD           change the level",
	"; DISPLAY                      show the board after each move, or stop",
	"; UNDO                         take back your last move and the answer",
	"; MOVES                        list the legal moves",
	"; HINT                         suggest a move",
	"; AI-AI server port password my-level their-level",
	";                              play another server",
	"; EXIT                         leave",
	"; 1 to 9                       are levels too, from EASY to HARD",
	"; SETUP seat level [FEN] e2e3 e7e6 ...",
	";                              go on from those moves as WHITE, BLACK or BOTH",
	"; HINT LINE                    also give White's chance and the expected play",
	"; REVIEW [LINE]                give those for each position, from the last",
	"; PUZZLE N                     give a position in which White wins in N, 2 to 6",
}

// A Statement is a line from a client that has logged in.
type Statement struct {
	Verb  Verb
	Level player.Level // for SetLevel, HumanAI, AIAI and Setup

	Move rules.Move // for Play
	Side rules.Side // for Play: whose move it is

	Seat player.Seat // for Setup
	Game *rules.Game // for Setup

	WinsIn int // for Puzzle

	Host, Port, Password string       // for AIAI
	TheirLevel           player.Level // for AIAI

	Typed string // if set, a client sends these words of a person's in place of String
}

// Address returns the address of the other server in AI-AI.
func (s *Statement) Address() string { return net.JoinHostPort(s.Host, s.Port) }

// String spells a statement as we send it.
func (s *Statement) String() string {
	switch s.Verb {
	case Play:
		return s.Move.Spell(s.Side)
	case SetLevel:
		return s.Level.String()
	case HumanAI:
		return fmt.Sprint("HUMAN-AI ", s.Level)
	case AIAI:
		return fmt.Sprintf("AI-AI %s %s %s %s %s", s.Host, s.Port, s.Password, s.Level, s.TheirLevel)
	case Setup:
		line := fmt.Sprintf("SETUP %s %s", s.Seat, s.Level)
		if s.Game.First != rules.Start() {
			line += " " + s.Game.First.FEN()
		}
		return line + spellMoves(s.Game.History)
	}
	return string(s.Verb)
}

// spellMoves writes each move as "e2e3", after a space. The longest game has
// 177 plies, so its moves fit in one line.
func spellMoves(moves []rules.Move) string {
	var text strings.Builder
	for _, m := range moves {
		text.WriteString(" " + m.UCI())
	}
	return text.String()
}

// Parse reads a statement in any accepted spelling. A move is read as side's.
// With an error comes an empty Statement. Of an unknown statement, which may be a
// mistyped AI-AI with its password, the error quotes only the first word.
func Parse(line string, side rules.Side) (*Statement, error) {
	s, err := parse(line, side)
	if err != nil {
		return new(Statement), err
	}
	return s, nil
}

func parse(line string, side rules.Side) (*Statement, error) {
	code, _, _ := strings.Cut(line, ";")
	words := strings.Fields(code)
	if len(words) == 0 {
		return &Statement{Verb: Remark}, nil
	}
	if StartsAIAI(code) {
		return parseAIAI(line)
	}
	verb, arguments := Verb(strings.ToUpper(words[0])), words[1:]
	switch verb {
	case HumanAI:
		return parseHumanAI(arguments)
	case Setup:
		return parseSetup(arguments)
	case Puzzle:
		n, err := coach.ParsePuzzleLength(cmp.Or(strings.Join(arguments, " "), "0"))
		return &Statement{Verb: Puzzle, WinsIn: n}, err
	case Hint, Review:
		if len(arguments) == 1 && strings.EqualFold(arguments[0], "LINE") {
			return &Statement{Verb: verb + " LINE"}, nil
		}
		return &Statement{Verb: verb}, refuseArguments(verb, arguments)
	case Display, Undo, Exit, Moves, Help:
		return &Statement{Verb: verb}, refuseArguments(verb, arguments)
	}
	if level, err := player.ParseLevel(words[0]); err == nil {
		return &Statement{Verb: SetLevel, Level: level}, refuseArguments(verb, arguments)
	}

	m, err := rules.ParseMove(code, side)
	if err == rules.ErrNotMove {
		err = fmt.Errorf("%.30q is no statement: HELP lists them", words[0])
	}
	return &Statement{Verb: Play, Move: m, Side: side}, err
}

func refuseArguments(verb Verb, arguments []string) error {
	if len(arguments) > 0 {
		return fmt.Errorf("%s takes nothing after it", verb)
	}
	return nil
}

func parseHumanAI(arguments []string) (*Statement, error) {
	switch len(arguments) {
	case 0:
		return &Statement{Verb: HumanAI, Level: player.Medium}, nil
	case 1:
		level, err := player.ParseLevel(arguments[0])
		return &Statement{Verb: HumanAI, Level: level}, err
	}
	return nil, errors.New("HUMAN-AI takes one level and nothing more")
}

// parseSetup reads a seat, a level, perhaps a FEN's two fields, and the moves so far.
func parseSetup(arguments []string) (s *Statement, err error) {
	if len(arguments) < 2 {
		return s, errors.New("SETUP takes a seat (WHITE, BLACK or BOTH), a level and the moves so far")
	}
	s = &Statement{Verb: Setup, Game: rules.NewGame()}
	if s.Seat, err = player.ParseSeat(arguments[0]); err != nil {
		return s, err
	}
	if s.Level, err = player.ParseLevel(arguments[1]); err != nil {
		return s, err
	}

	moves := arguments[2:]
	if len(moves) >= 2 && strings.Contains(moves[0], "/") {
		first, err := rules.ParseFEN(moves[0] + " " + moves[1])
		if err != nil {
			return s, err
		}
		s.Game, moves = rules.NewGameFrom(first), moves[2:]
	}
	for i, word := range moves {
		if _, err := s.Game.PlayText(word); err != nil {
			return s, fmt.Errorf("ply %d: %w", i+1, err)
		}
	}
	return s, nil
}

// parseAIAI takes for the password all that stands between the port and the
// two levels. So a semicolon starts a comment only where the levels precede it.
// Its errors quote nothing, for any misplaced word may be the password.
func parseAIAI(line string) (*Statement, error) {
	for end := len(line); end >= 0; end = strings.LastIndexByte(line[:end], ';') {
		words := strings.Fields(line[:end])
		n := len(words)
		if n < 6 || len(words[0]) > len(AIAI) || strings.Contains(words[1], ";") || strings.Trim(words[1], "[]") == "" {
			continue
		}
		mine, err1 := player.ParseLevel(words[n-2])
		theirs, err2 := player.ParseLevel(words[n-1])
		if err1 != nil || err2 != nil {
			continue
		}
		password := strings.TrimSpace(line[:end])
		for _, word := range words[:3] {
			password = strings.TrimSpace(strings.TrimPrefix(password, word))
		}
		password = strings.TrimSpace(strings.TrimSuffix(password, words[n-1]))
		password = strings.TrimSpace(strings.TrimSuffix(password, words[n-2]))
		s := &Statement{Verb: AIAI, Level: mine, Host: strings.Trim(words[1], "[]"), Port: words[2], Password: password, TheirLevel: theirs}
		return s, CheckPort(s.Port)
	}
	return nil, errors.New("AI-AI takes a server, a port, a password and two levels (EASY, MEDIUM or HARD)")
}

// CheckPort returns an error unless port is one that can be dialled.
func CheckPort(port string) error {
	n, err := strconv.ParseUint(port, 10, 16)
	if err != nil || n == 0 {
		return errors.New("the port must be a number from 1 to 65535")
	}
	return nil
}
