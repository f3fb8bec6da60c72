package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// directions are the mover's own: White's LEFT is towards A, Black's towards H.
var directions = []string{"LEFT", "FWD", "RIGHT"}

// ErrNotMove reports text that does not have the form of a move.
var ErrNotMove = errors.New("not a move")

func (s Square) String() string { return fmt.Sprintf("%c%d", 'A'+s.Column(), s.Row()+1) }

// String spells a move as the protocol does, "E7 FWD". One that is no single
// step has no such spelling, and becomes "E2 TO E4".
func (m Move) String() string {
	ahead, across := m.To.Row()-m.From.Row(), m.To.Column()-m.From.Column()
	if ahead*ahead != 1 || across*across > 1 {
		return fmt.Sprintf("%v TO %v", m.From, m.To)
	}
	return fmt.Sprintf("%v %s", m.From, directions[1+across*ahead])
}

// UCI spells a move as "e7e6".
func (m Move) UCI() string { return strings.ToLower(m.From.String() + m.To.String()) }

// ParseMove reads one of side's moves, in any case and with any spaces:
// "E2 FWD", "e2e3", "e2-e3", "e2xd3" or "E2 to E3".
func ParseMove(text string, side Side) (Move, error) {
	text = strings.ToUpper(strings.Join(strings.Fields(text), ""))
	if !startsWithSquare(text) {
		return Move{}, ErrNotMove
	}
	name, rest := text[:2], text[2:]
	direction := slices.Index(directions, rest)
	joint, target := rest[:max(len(rest)-2, 0)], rest[max(len(rest)-2, 0):]
	if direction < 0 && !(startsWithSquare(target) && slices.Contains([]string{"", "-", "X", "TO"}, joint)) {
		return Move{}, fmt.Errorf("%w: after %s must come FWD, LEFT, RIGHT or a square", ErrNotMove, name)
	}

	from, err := parseSquare(name)
	if err != nil {
		return Move{}, err
	}
	if direction < 0 {
		to, err := parseSquare(target)
		return Move{from, to}, err
	}
	ahead := 1 - 2*int(side)
	to, ok := square(from.Row()+ahead, from.Column()+(direction-1)*ahead)
	if !ok {
		return Move{}, fmt.Errorf("%v %s would leave the board", from, rest)
	}
	return Move{from, to}, nil
}

func startsWithSquare(text string) bool {
	return len(text) >= 2 && 'A' <= text[0] && text[0] <= 'Z' && '0' <= text[1] && text[1] <= '9'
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

// ParseFEN reads a position in Fairy-Stockfish's notation, where P is White and
// p is Black. White moves unless a second field says b; later fields are ignored.
func ParseFEN(fen string) (Position, error) {
	fields := append(strings.Fields(fen), "w")
	rows := strings.Split(fields[0], "/")
	if len(rows) != 8 {
		return Position{}, errors.New("a position needs 8 rows with / between them")
	}
	var pieces [2]Bitboard
	for i, row := range rows {
		column := 0
		for _, c := range row {
			switch side := strings.IndexRune("Pp", c); {
			case side >= 0:
				s, _ := square(7-i, column)
				pieces[side] |= s.Bit()
				column++
			case '1' <= c && c <= '8':
				column += int(c - '0')
			default:
				return Position{}, fmt.Errorf("%q in row %d is not P, p or a count of squares", c, 8-i)
			}
		}
		if column != 8 {
			return Position{}, fmt.Errorf("row %d has %d squares, not 8", 8-i, column)
		}
	}

	p := Position{View{pieces[White], pieces[Black]}, White}
	if fields[1] == "b" {
		p = Position{View{pieces[Black].Flip(), pieces[White].Flip()}, Black}
	}
	switch {
	case fields[1] != "w" && fields[1] != "b":
		return Position{}, fmt.Errorf("the side to move is w or b, not %q", fields[1])
	case max(p.Own.Count(), p.Foe.Count()) > 16:
		return Position{}, errors.New("a side has more than 16 pieces")
	case p.Own&Row8 != 0 || p.Foe == 0:
		return Position{}, fmt.Errorf("%v is to move but has already won", p.Turn)
	}
	return p, nil
}
