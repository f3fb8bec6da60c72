package protocol

import (
	"errors"
	"fmt"
	"strings"

	"gridgames/breakthrough/internal/rules"
)

// The server's words, and the beginnings of its comments that clients read.
const (
	Password = "PASSWORD"
	Welcome  = "WELCOME"
	OK       = "OK"
	Illegal  = "ILLEGAL"

	Busy        = "; BUSY"
	GameOver    = "; GAME OVER"
	GameAborted = "; GAME ABORTED"
	MovesAre    = "; MOVES"
	HintIs      = "; HINT"
)

// Prompts are the greetings that some servers send with no line end.
var Prompts = []string{Password + ":", Welcome + ":"}

// An Ack is a line from a server, ours or anyone's.
type Ack struct {
	Line string // printable, and trimmed on the right
	Word string // Password, Welcome, OK, Illegal or empty

	IsMove bool
	Move   rules.Move // zero, which is never legal, for a move off the board
}

// IsComment is true of prose and boards as well, with or without their semicolon.
func (a Ack) IsComment() bool { return a.Word == "" && !a.IsMove }

// Text returns a comment without its semicolon.
func (a Ack) Text() string {
	return strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(a.Line), ";"))
}

// ParseAck reads a server's line, in which any move is side's.
func ParseAck(line string, side rules.Side) Ack {
	a := Ack{Line: strings.TrimRight(line, " \t")}
	code, _, _ := strings.Cut(line, ";")
	word := strings.ToUpper(strings.Trim(code, " \t:.!"))
	switch {
	case word == Password || word == OK || word == Welcome:
		a.Word = word
	case word == "BYE":
		a.Word = OK
	case word == Illegal || strings.HasPrefix(word, Illegal+" ") || strings.HasPrefix(word, Illegal+":"):
		a.Word = Illegal
	default:
		m, err := rules.ParseMove(code, side)
		if a.IsMove = !errors.Is(err, rules.ErrNotMove); err == nil {
			a.Move = m
		}
	}
	return a
}

// Board draws a position as the assignment's nine comment lines.
func Board(p rules.Position) []string {
	lines := []string{";    A B C D E F G H"}
	for row := 7; row >= 0; row-- {
		line := fmt.Appendf(nil, "; %d |", row+1)
		for column := range 8 {
			line = append(line, p.Symbol(rules.Square(8*row+column)), '|')
		}
		lines = append(lines, string(line))
	}
	return lines
}

// Result is the comment that ends a game.
func Result(winner rules.Side) string {
	return fmt.Sprintf("%s %s is the winner!", GameOver, strings.ToUpper(winner.String()))
}

// MoveList is the comment that answers MOVES.
func MoveList(moves []rules.Move) string {
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = m.String()
	}
	return strings.TrimSpace(MovesAre + " " + strings.Join(names, ", "))
}
