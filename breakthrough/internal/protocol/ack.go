package protocol

import (
	"errors"
	"strings"

	"gridgames/breakthrough/internal/rules"
)

// The server's words.
const (
	Password = "PASSWORD"
	Welcome  = "WELCOME"
	OK       = "OK"
	Illegal  = "ILLEGAL"
)

// Prompts are the greetings that some servers send with no line end.
var Prompts = []string{Password + ":", Welcome + ":"}

// An Ack is a line from a server, ours or anyone's.
type Ack struct {
	Line string // printable, and trimmed on the right
	Word string // Password, Welcome, OK, Illegal or empty

	// IsMove says that the line has the form of a move, for either side.
	IsMove bool
}

// ParseAck reads a server's line.
func ParseAck(line string) Ack {
	a := Ack{Line: strings.TrimRight(line, " \t")}
	word := strings.ToUpper(strings.Trim(a.Code(), " \t:.!"))
	switch {
	case word == Password || word == OK || word == Welcome:
		a.Word = word
	case word == "BYE":
		a.Word = OK
	case word == Illegal || strings.HasPrefix(word, Illegal+" ") || strings.HasPrefix(word, Illegal+":"):
		a.Word = Illegal
	default:
		_, err := rules.ParseMove(a.Code(), rules.White)
		a.IsMove = !errors.Is(err, rules.ErrNotMove)
	}
	return a
}

// IsComment reports whether the line is neither a word nor a move. It need not
// start with a semicolon, since some servers send prose and boards without one.
func (a Ack) IsComment() bool { return a.Word == "" && !a.IsMove }

// Code returns what stands before any semicolon.
func (a Ack) Code() string {
	code, _, _ := strings.Cut(a.Line, ";")
	return code
}

// Text returns a comment without its semicolon.
func (a Ack) Text() string {
	return strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(a.Line), ";"))
}

// Has reports whether the line is a comment that starts with the given heading.
func (a Ack) Has(heading string) bool {
	_, found := a.After(heading)
	return found
}

// After returns the rest of a comment that starts with the given heading, such as [HintIs].
func (a Ack) After(heading string) (rest string, found bool) {
	rest, found = strings.CutPrefix(a.Line+" ", heading+" ")
	return strings.TrimSpace(rest), found
}
