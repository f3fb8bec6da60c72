package coach

import (
	"strings"

	"gridgames/breakthrough/internal/rules"
)

// A ply is a legal move and the position in which it is made.
type ply struct {
	rules.Move
	in rules.Position
}

func (p ply) mover() rules.Side { return p.in.Turn }
func (p ply) captures() bool    { return p.in.Pieces(p.mover().Other()).Has(p.To) }

func (p ply) after() rules.Position {
	next, _ := p.in.Play(p.Move)
	return next
}

// A line is some plies in a row.
type line []ply

// replay makes a line of legal moves.
func replay(p rules.Position, moves []rules.Move) (l line) {
	for _, m := range moves {
		l = append(l, ply{m, p})
		p, _ = p.Play(m)
	}
	return l
}

func (l line) moves() (moves []rules.Move) {
	for _, p := range l {
		moves = append(moves, p.Move)
	}
	return moves
}

// upTo returns at most the first n plies.
func (l line) upTo(n int) line { return l[:min(n, len(l))] }

func (l line) last() ply { return l[len(l)-1] }

// arrival returns the index of the last ply that lands on a square, or -1.
func (l line) arrival(s rules.Square) int {
	for i := len(l) - 1; i >= 0; i-- {
		if l[i].To == s {
			return i
		}
	}
	return -1
}

// Notate spells legal moves from p as a record does, with spaces between them.
func Notate(p rules.Position, moves []rules.Move) string {
	var words []string
	for _, ply := range replay(p, moves) {
		words = append(words, ply.in.Notate(ply.Move))
	}
	return strings.Join(words, " ")
}

// covering returns a side's pieces that could capture on a square. They are its
// attackers if an enemy stands there, and otherwise its guards.
func covering(p rules.Position, side rules.Side, s rules.Square) rules.Bitboard {
	west, east := s.Bit().Below()
	if side == rules.Black {
		west, east = s.Bit().Above()
	}
	return p.Pieces(side) & (west | east)
}

// rowOf returns a square's row as a side counts it, from 1 at home to 8.
func rowOf(side rules.Side, s rules.Square) int {
	if side == rules.Black {
		return 8 - s.Row()
	}
	return s.Row() + 1
}

func name(s rules.Square) string { return strings.ToLower(s.String()) }
