// Package forced finds short forced wins exactly.
//
// It uses no evaluation, and leaves out a move only where counting rows shows
// that it cannot matter. A win in n is one on the winner's nth move from now.
package forced

import (
	"math/bits"

	"gridgames/breakthrough/internal/rules"
)

// MaxMoves is the longest win that a Solver can be relied on to settle within seconds.
const MaxMoves = 7

const memoryBits = 14

// A Solver remembers what it has proven. It serves one goroutine.
type Solver struct {
	memory [1 << memoryBits]known

	// refutations holds the defence that last worked, by the attacker's moves left.
	refutations [MaxMoves + 1]rules.Step
	barred      rules.Step // The defender may not capture with it.
}

// known holds a whole view, so that no other can be mistaken for it.
type known struct {
	view      rules.View
	notWithin uint8 // The mover has no win in this many moves.
}

// WinsIn returns the length of the mover's shortest win, or zero if there is
// none within most moves, which must not be above [MaxMoves]. A finished game has none.
func (s *Solver) WinsIn(p rules.Position, most int) int {
	for n := 1; n <= most && !p.Lost(); n++ {
		if s.wins(p.View, n) {
			return n
		}
	}
	return 0
}

// Duties returns the squares that a defender has to guard: if it could not capture on one of them, the mover would win within most moves.
func Duties(p rules.Position, defender rules.Square, most int) (duties rules.Bitboard) {
	flip := rules.Square(56 * p.Turn.Other())
	for _, step := range (rules.View{Own: (defender ^ flip).Bit()}).Steps(nil, rules.Everywhere) {
		if step.Heading() != rules.Ahead && (&Solver{barred: step}).WinsIn(p, most) > 0 {
			duties |= (step.To() ^ flip).Bit()
		}
	}
	return duties
}

// Winning returns up to most of the moves that win within n.
func (s *Solver) Winning(p rules.Position, n, most int) (moves []rules.Move) {
	for _, step := range foremostFirst(p.View, nil, rules.Everywhere) {
		if len(moves) < most && s.loses(p.View.After(step), n-1) {
			moves = append(moves, p.Move(step))
		}
	}
	return moves
}

// defence returns the move that holds out longest, and the length of the other side's win after it. That is zero
// unless the mover loses within most moves. Among equals it is a capture, or else a move that is far from home.
func (s *Solver) defence(p rules.Position, most int) (best rules.Move, longest int) {
	for _, step := range capturesFirst(p.View, nil, rules.Everywhere) {
		switch length := s.WinsIn(p.After(step), most); {
		case length == 0:
			return best, 0
		case length > longest:
			best, longest = p.Move(step), length
		}
	}
	return best, longest
}

// Line returns the shortest win against the longest defence, for either side,
// or nil if neither wins within most moves.
func (s *Solver) Line(p rules.Position, most int) (line []rules.Move) {
	for !p.Lost() {
		var m rules.Move
		if n := s.WinsIn(p, most); n > 0 {
			m, most = s.Winning(p, n, 1)[0], n-1
		} else if m, most = s.defence(p, most); most == 0 {
			return nil
		}
		line = append(line, m)
		p, _ = p.Play(m)
	}
	return line
}

// wins reports whether the mover wins within n moves.
func (s *Solver) wins(v rules.View, n int) bool {
	if winsAtOnce(v) {
		return true
	}
	within := usefulTargets(v, n)
	if n == 1 || within == 0 || n <= int(s.recall(v).notWithin) {
		return false
	}

	var list [rules.MaxMoves]rules.Step
	for _, step := range foremostFirst(v, list[:0], within) {
		if s.loses(v.After(step), n-1) {
			return true
		}
	}
	s.recall(v).notWithin = uint8(n)
	return false
}

// loses reports whether the other side has won, or wins within n moves whatever the mover does.
func (s *Solver) loses(v rules.View, n int) bool {
	if v.Lost() {
		return true
	}
	if n == 0 || winsAtOnce(v) {
		return false
	}
	if step := s.refutations[n]; step != s.barred && v.Allows(step) && !s.wins(v.After(step), n) {
		return false
	}
	var list [rules.MaxMoves]rules.Step
	for _, step := range capturesFirst(v, list[:0], defences(v)) {
		if isBarred := step == s.barred && v.Foe.Has(step.To()); !isBarred && !s.wins(v.After(step), n) {
			s.refutations[n] = step
			return false
		}
	}
	return true
}

// recall returns v's entry, which displaces any other view's.
func (s *Solver) recall(v rules.View) *known {
	const goldenRatio = 0x9e3779b97f4a7c15 // 2^64 divided by it
	high, low := bits.Mul64(uint64(v.Own)^goldenRatio, uint64(v.Foe))
	k := &s.memory[(high^low)*goldenRatio>>(64-memoryBits)]
	if k.view != v {
		*k = known{view: v}
	}
	return k
}

// winsAtOnce reports whether the mover can reach the far row, or take the last enemy piece.
func winsAtOnce(v rules.View) bool {
	west, east := v.Own.Above()
	return v.Own&rules.Row7 != 0 || v.Foe.Count() == 1 && v.Foe&(west|east) != 0
}

// defences returns where a step must land if the mover is not to lose at once to a piece on row 2.
func defences(v rules.View) rules.Bitboard {
	if runners := v.Foe & rules.Row2; runners != 0 {
		return runners
	}
	return rules.Everywhere
}

// usefulTargets returns where a step must land if it is to start a win in n.
func usefulTargets(v rules.View, n int) rules.Bitboard {
	foremostRow := (bits.Len64(uint64(v.Own)) - 1) / 8
	spareMoves := n - (7 - foremostRow)
	switch {
	case spareMoves > 0, v.Foe.Count() <= n: // Or there is time to take every piece.
		return defences(v)
	case spareMoves < 0:
		return 0
	}
	return defences(v) & (rules.Row1 << (8 * (foremostRow + 1)))
}

// foremostFirst appends the steps that land within a set of squares, from row 8 down.
func foremostFirst(v rules.View, list []rules.Step, within rules.Bitboard) []rules.Step {
	for row := rules.Row8; row != 0; row >>= 8 {
		if within&row != 0 && v.Own&(row>>8) != 0 {
			list = v.Steps(list, within&row)
		}
	}
	return list
}

// capturesFirst is foremostFirst, but starts with the captures, of which those near home come first.
func capturesFirst(v rules.View, list []rules.Step, within rules.Bitboard) []rules.Step {
	west, east := v.Own.Above()
	for foes := within & v.Foe & (west | east); foes != 0; foes &= foes - 1 {
		list = v.Steps(list, foes.First().Bit())
	}
	return foremostFirst(v, list, within&^v.Foe)
}
