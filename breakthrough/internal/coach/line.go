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

func (p ply) mover() rules.Side    { return p.in.Turn }
func (p ply) opponent() rules.Side { return p.in.Turn.Other() }
func (p ply) captures() bool       { return p.in.Pieces(p.opponent()).Has(p.To) }

func (p ply) after() rules.Position {
	next, _ := p.in.Play(p.Move)
	return next
}

// passed returns the position if the mover could pass instead.
func (p ply) passed() rules.Position { return rules.Position{View: p.in.Turned(), Turn: p.opponent()} }

// guarded returns the squares on which the piece can capture once it has moved.
func (p ply) guarded() rules.Bitboard { return ahead(p.mover(), p.To.Bit()) }

// abandoned returns the squares that the piece was guarding, but for one that it goes to.
func (p ply) abandoned() rules.Bitboard { return ahead(p.mover(), p.From.Bit()) &^ p.To.Bit() }

// A line is some plies in a row.
type line []ply

// replay makes a line of some moves, as far as they are legal.
func replay(p rules.Position, moves []rules.Move) (l line) {
	for _, m := range moves {
		next, err := p.Play(m)
		if err != nil {
			break
		}
		l, p = append(l, ply{m, p}), next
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

// capture returns the index of the ply that takes the piece which starts on a square, or -1.
func (l line) capture(piece rules.Square) int {
	for i, p := range l {
		if p.To == piece {
			return i
		}
		if p.From == piece {
			piece = p.To
		}
	}
	return -1
}

// through returns the line as far as the ply with an index, and any captures that follow it on its square.
func (l line) through(index int) line {
	n := index + 1
	for n < len(l) && l[n].To == l[index].To {
		n++
	}
	return l[:n]
}

// without leaves out each pair of plies that is beside the point, if the rest stays legal. The first and last plies stay.
func (l line) without(isAside func(first, second ply) bool) line {
	for i := len(l) - 3; i > 0; i-- {
		if !isAside(l[i], l[i+1]) {
			continue
		}
		if rest := replay(l[0].in, append(l[:i].moves(), l[i+2:].moves()...)); len(rest) == len(l)-2 {
			return rest.without(isAside)
		}
	}
	return l
}

// bare returns the line without the moves that have no part in its captures.
func (l line) bare() line {
	var fights rules.Bitboard
	for _, p := range l {
		if p.captures() {
			fights |= p.From.Bit() | p.To.Bit()
		}
	}
	hasPart := func(p ply) bool { return (p.From.Bit()|p.To.Bit()|p.guarded()|p.abandoned())&fights != 0 }
	return l.without(func(a, b ply) bool { return !hasPart(a) && !hasPart(b) })
}

// gain returns how many more pieces a side takes in the line than it loses.
func (l line) gain(side rules.Side) int {
	lead := func(p rules.Position) int { return p.Pieces(side).Count() - p.Pieces(side.Other()).Count() }
	return lead(l.last().after()) - lead(l[0].in)
}

// String spells the line as a record does, with spaces between the moves.
func (l line) String() string {
	var words []string
	for _, p := range l {
		words = append(words, p.in.Notate(p.Move))
	}
	return strings.Join(words, " ")
}

// covering returns a side's pieces that could capture on a square: the attackers of an enemy that stands there, or else its guards.
func covering(p rules.Position, side rules.Side, s rules.Square) rules.Bitboard {
	return p.Pieces(side) & ahead(side.Other(), s.Bit())
}

// ahead returns the squares on which some pieces of a side's could capture.
func ahead(side rules.Side, pieces rules.Bitboard) rules.Bitboard {
	west, east := pieces.Above()
	if side == rules.Black {
		west, east = pieces.Below()
	}
	return west | east
}

// rows returns some of a side's rows, counted from 1 at home.
func rows(side rules.Side, first, last int) rules.Bitboard {
	b := rules.Everywhere << (8 * (first - 1)) & (rules.Everywhere >> (8 * (8 - last)))
	if side == rules.Black {
		return b.Flip()
	}
	return b
}
