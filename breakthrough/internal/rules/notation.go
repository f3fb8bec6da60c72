package rules

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// directions are the mover's own: White's LEFT is towards A, Black's towards H.
var directions = []string{"LEFT", "FWD", "RIGHT"}

// joints may stand between a move's two squares. The empty one is no joint at all,
// × is what word processors make of x, and - stands for any dash.
var joints = []string{"-", "X", ":", "TO", "", "×"}

// moveMarks may follow a move, and mean nothing to the rules. Some programs write * after a capture.
const moveMarks = "*!?+#"

// ErrNotMove reports text that does not have the form of a move.
var ErrNotMove = errors.New("not a move")

func (s Square) String() string { return fmt.Sprintf("%c%d", 'A'+s.Column(), s.Row()+1) }

// Name spells the square as a game's record does: "e2".
func (s Square) Name() string { return strings.ToLower(s.String()) }

// String spells a legal move as the protocol does.
func (m Move) String() string {
	if m.To.Row() < m.From.Row() {
		return m.Spell(Black)
	}
	return m.Spell(White)
}

// Spell spells a move of side's as the protocol does, "E7 FWD". A direction can
// only mean one step forward, so any other move becomes "E3 TO E2".
func (m Move) Spell(side Side) string {
	if !m.IsStep(side) {
		return fmt.Sprintf("%v TO %v", m.From, m.To)
	}
	rightward := (m.To.Column() - m.From.Column()) * forward(side)
	return fmt.Sprintf("%v %s", m.From, directions[1+rightward])
}

// IsStep reports whether m goes one square forward for side, straight or diagonally.
func (m Move) IsStep(side Side) bool {
	across := m.To.Column() - m.From.Column()
	return m.To.Row()-m.From.Row() == forward(side) && -1 <= across && across <= 1
}

// forward returns what a step of side's adds to the row, and a step to its right to the column.
func forward(side Side) int {
	if side == Black {
		return -1
	}
	return 1
}

// UCI spells a move as "e7e6".
func (m Move) UCI() string { return m.From.Name() + m.To.Name() }

// Notate spells a move from p as a game's record does: "e2-e3", or "c5xd4" for a capture.
func (p Position) Notate(m Move) string {
	joint := "-"
	if p.Pieces(p.Turn.Other()).Has(m.To) {
		joint = "x"
	}
	return m.From.Name() + joint + m.To.Name()
}

// ParseMove reads one of side's moves, in any case and with any spaces: "E2 FWD",
// "e2e3", "e2-e3", "e2xd3", "e2:d3" or "E2 to E3", and then any of the marks *!?+#.
func ParseMove(text string, side Side) (Move, error) {
	s, rest, ok := cutSpelling(text)
	if s.from == "" {
		return Move{}, ErrNotMove
	}
	if !ok || strings.Trim(strings.TrimSpace(rest), moveMarks) != "" {
		return Move{}, fmt.Errorf("%w: after %s must come FWD, LEFT, RIGHT or a square", ErrNotMove, s.from)
	}
	return s.move(side)
}

// CutMove splits text after the move that it starts with, and reports whether
// there is one. It judges only the form, so ParseMove may yet refuse the move.
func CutMove(text string) (move, rest string, ok bool) {
	_, rest, ok = cutSpelling(text)
	if !ok {
		return "", text, false
	}
	return text[:len(text)-len(rest)], rest, true
}

// LeadingSquare returns the square of the board that text starts with, if there is one.
func LeadingSquare(text string) (s Square, found bool) {
	name, _, found := cutSquare(text)
	if !found {
		return 0, false
	}
	s, err := parseSquare(name)
	return s, err == nil
}

// A spelling is the parts of a move's text, in upper case.
type spelling struct {
	from      string
	to        string // empty if the move has a direction instead
	direction int    // an index of directions
}

// cutSpelling reads the move at the start of text, and the marks that touch it.
// If it fails after the first square, the spelling still holds that square.
func cutSpelling(text string) (s spelling, rest string, ok bool) {
	s.from, text, ok = cutSquare(text)
	if !ok {
		return s, "", false
	}
	for i, direction := range directions {
		if rest, ok := cutWord(text, direction); ok {
			s.direction = i
			return s, strings.TrimLeft(rest, moveMarks), true
		}
	}
	for _, joint := range joints {
		target, ok := cutWord(text, joint)
		if !ok {
			continue
		}
		if to, rest, ok := cutSquare(target); ok {
			s.to = to
			return s, strings.TrimLeft(rest, moveMarks), true
		}
	}
	return s, "", false
}

// cutSquare reads a letter and a digit, which need not be on the board.
func cutSquare(text string) (name, rest string, ok bool) {
	letter, text := cutByte(text)
	digit, rest := cutByte(text)
	if letter < 'A' || letter > 'Z' || digit < '0' || digit > '9' {
		return "", "", false
	}
	return string([]byte{letter, digit}), rest, true
}

// cutWord removes an upper-case word from the start of text, in any case and with any spaces.
func cutWord(text, word string) (rest string, ok bool) {
	for _, want := range []byte(word) {
		got, after := cutByte(text)
		if got != want {
			return "", false
		}
		text = after
	}
	return text, true
}

// cutByte returns the first byte after any spaces, in upper case, or 0 if there is none. Any dash is a -.
func cutByte(text string) (b byte, rest string) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	if text == "" {
		return 0, ""
	}
	if r, size := utf8.DecodeRuneInString(text); r >= utf8.RuneSelf && unicode.Is(unicode.Dash, r) {
		return '-', text[size:]
	}
	b = text[0]
	if 'a' <= b && b <= 'z' {
		b -= 'a' - 'A'
	}
	return b, text[1:]
}

func (s spelling) move(side Side) (Move, error) {
	from, err := parseSquare(s.from)
	if err != nil {
		return Move{}, err
	}
	if s.to != "" {
		to, err := parseSquare(s.to)
		return Move{from, to}, err
	}
	rightward := s.direction - 1
	to, ok := square(from.Row()+forward(side), from.Column()+rightward*forward(side))
	if !ok {
		return Move{}, fmt.Errorf("%v %s would leave the board", from, directions[s.direction])
	}
	return Move{from, to}, nil
}

func parseSquare(name string) (Square, error) {
	s, ok := square(int(name[1])-'1', int(name[0])-'A')
	if !ok {
		return 0, fmt.Errorf("%s is off the board, which runs from A1 to H8", name)
	}
	return s, nil
}

func square(row, column int) (s Square, onBoard bool) {
	return Square(row*8 + column), 0 <= min(row, column) && max(row, column) < 8
}

// Symbol returns how the assignment draws a square: 'O', 'X' or '_'.
func (p Position) Symbol(s Square) byte {
	switch {
	case p.Pieces(White).Has(s):
		return 'O'
	case p.Pieces(Black).Has(s):
		return 'X'
	}
	return '_'
}
