// Package protocol parses and prints what a client says (statement.go) and what
// a server answers (ack.go). It does no I/O.
package protocol

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"

	"gridgames/breakthrough/internal/rules"
)

// A Level is how well a server plays.
type Level string

const (
	Easy   Level = "EASY"
	Medium Level = "MEDIUM"
	Hard   Level = "HARD"
)

// ParseLevel reads a level in any case.
func ParseLevel(word string) (Level, error) {
	level := Level(strings.ToUpper(word))
	if level != Easy && level != Medium && level != Hard {
		return "", fmt.Errorf("%.20q is no level: use EASY, MEDIUM or HARD", word)
	}
	return level, nil
}

// A Verb is a kind of statement, named by its first word if it has one.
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
	Moves    Verb = "MOVES"
	Hint     Verb = "HINT"
	Help     Verb = "HELP"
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
}

// A Statement is a line from a client that has logged in.
type Statement struct {
	Verb  Verb
	Move  rules.Move // for Play, always White's
	Level Level      // for SetLevel, HumanAI and AIAI

	Host, Port, Password string // for AIAI
	TheirLevel           Level
}

// Address returns the other server's, for dialling.
func (s Statement) Address() string { return net.JoinHostPort(s.Host, s.Port) }

// String spells a statement as we send it.
func (s Statement) String() string {
	switch s.Verb {
	case Play:
		if s.Move.To.Row() < s.Move.From.Row() { // a direction would be read as White's
			return fmt.Sprintf("%v TO %v", s.Move.From, s.Move.To)
		}
		return s.Move.String()
	case SetLevel:
		return string(s.Level)
	case HumanAI:
		return fmt.Sprint("HUMAN-AI ", s.Level)
	case AIAI:
		return fmt.Sprintf("AI-AI %s %s %s %s %s", s.Host, s.Port, s.Password, s.Level, s.TheirLevel)
	}
	return string(s.Verb)
}

// Parse reads a statement in any accepted spelling.
func Parse(line string) (Statement, error) {
	code, _, _ := strings.Cut(line, ";")
	words := strings.Fields(code)
	if len(words) == 0 {
		return Statement{Verb: Remark}, nil
	}
	verb := Verb(strings.ToUpper(words[0]))
	level, notLevel := ParseLevel(words[0])
	switch {
	case verb == AIAI:
		return parseAIAI(line)
	case verb == HumanAI && len(words) == 1:
		return Statement{Verb: verb, Level: Medium}, nil
	case verb == HumanAI && len(words) == 2:
		level, err := ParseLevel(words[1])
		return Statement{Verb: verb, Level: level}, err
	case verb == HumanAI:
		return Statement{}, errors.New("HUMAN-AI takes one level and nothing more")
	case notLevel != nil && !slices.Contains([]Verb{Display, Undo, Exit, Moves, Hint, Help}, verb):
		m, err := rules.ParseMove(code, rules.White)
		if err == rules.ErrNotMove {
			err = fmt.Errorf("%.30q is no statement: HELP lists them", strings.Join(words, " "))
		}
		return Statement{Verb: Play, Move: m}, err
	case len(words) > 1:
		return Statement{}, fmt.Errorf("%s takes nothing after it", verb)
	case notLevel == nil:
		return Statement{Verb: SetLevel, Level: level}, nil
	}
	return Statement{Verb: verb}, nil
}

// parseAIAI takes for the password all that stands between the port and the
// two levels. So a semicolon starts a comment only where the levels precede it.
// Its errors quote nothing, for any misplaced word may be the password.
func parseAIAI(line string) (Statement, error) {
	for end := len(line); end >= 0; end = strings.LastIndexByte(line[:end], ';') {
		words := strings.Fields(line[:end])
		n := len(words)
		if n < 6 || strings.Contains(words[0]+words[1], ";") {
			continue
		}
		mine, err1 := ParseLevel(words[n-2])
		theirs, err2 := ParseLevel(words[n-1])
		if err1 != nil || err2 != nil {
			continue
		}
		if port, err := strconv.ParseUint(words[2], 10, 16); err != nil || port == 0 {
			return Statement{}, errors.New("the port must be a number from 1 to 65535")
		}
		password := strings.TrimSpace(line[:end])
		for _, word := range words[:3] {
			password = strings.TrimSpace(strings.TrimPrefix(password, word))
		}
		password = strings.TrimSpace(strings.TrimSuffix(password, words[n-1]))
		password = strings.TrimSpace(strings.TrimSuffix(password, words[n-2]))
		host := words[1]
		if len(host) > 2 && host[0] == '[' && host[len(host)-1] == ']' && net.ParseIP(host[1:len(host)-1]) != nil {
			host = host[1 : len(host)-1]
		}
		return Statement{Verb: AIAI, Level: mine, Host: host, Port: words[2], Password: password, TheirLevel: theirs}, nil
	}
	return Statement{}, errors.New("AI-AI takes a server, a port, a password and two levels (EASY, MEDIUM or HARD)")
}
