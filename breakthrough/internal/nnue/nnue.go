// Package nnue is the learned evaluation: an integer network whose one hidden
// layer is updated move by move.
//
// The layer looks at the board twice, once as each side sees it. From it come
// the position's score and a policy, which says how likely each step is to be
// the best. weights.go has the stored form, this file the form that a search
// uses, and kernel.go and policy.go the hot loops, which also exist in assembly.
package nnue

import "gridgames/breakthrough/internal/rules"

// A layer holds one number for each hidden unit. Each has unitZero added, so
// that none is negative. Whole words of them can then be added and subtracted,
// for as long as the results fit, without one borrowing from the next.
type layer struct {
	_     [0]uint // This aligns the units as words.
	units [Width]uint16
}

const unitZero = 1 << 15

func (l *layer) set(unit int, x int16) { l.units[unit] = uint16(x) + unitZero }

// An Accumulator holds the hidden units' sums in the mover's view and in the
// other side's. The change that one piece makes to them has the same form.
type Accumulator [2]layer

// A head holds the score's weights, by view and unit.
type head [2][Width]int16

// Ratings holds a policy value for each step of a list.
type Ratings [rules.MaxMoves]int32

// A Network is [Weights] laid out for speed. It is safe to share. Its big
// fields come first, where the allocator aligns them with cache lines.
type Network struct {
	// These are indexed by a square in the view of the side that has just moved.
	piece   [64]Accumulator // for one of that side's pieces
	capture [64]Accumulator // for one that has taken the place of a foe

	bias, zero Accumulator
	heads      [Heads]head
	policy     policy
	headBias   [Heads]int16
}

// Reset fills a from nothing, and returns v's score for the mover.
func (n *Network) Reset(a *Accumulator, v rules.View) int32 {
	// The two sides take turns to put a piece on the board, as if those were
	// moves. A side that has run out of pieces passes.
	var score int32
	var between Accumulator
	*a = n.bias
	own, foe := v.Own, v.Foe.Flip()
	for own|foe != 0 {
		n.score(&between, a, n.firstPiece(own), &n.zero, v)
		score = n.score(a, &between, n.firstPiece(foe), &n.zero, v)
		own &= own - 1
		foe &= foe - 1
	}
	return score
}

// firstPiece returns the change for the first of some pieces, or no change if there is none.
func (n *Network) firstPiece(pieces rules.Bitboard) *Accumulator {
	if pieces == 0 {
		return &n.zero
	}
	return &n.piece[pieces.First()]
}

// Advance is Reset for a view v that was reached by step s from the one in parent.
func (n *Network) Advance(a, parent *Accumulator, v rules.View, s rules.Step, captured bool) int32 {
	add, sub := n.changes(s, captured)
	return n.score(a, parent, add, sub, v)
}

// Follow is Advance without the score.
func (n *Network) Follow(a, parent *Accumulator, s rules.Step, captured bool) {
	add, sub := n.changes(s, captured)
	follow(a, parent, add, sub)
}

func (n *Network) changes(s rules.Step, captured bool) (add, sub *Accumulator) {
	switch {
	case s == rules.Pass:
		return &n.zero, &n.zero
	case captured:
		return &n.capture[s.To()], &n.piece[s.From()%64]
	}
	return &n.piece[s.To()], &n.piece[s.From()%64]
}

func (n *Network) score(a, parent, add, sub *Accumulator, v rules.View) int32 {
	h := Head(v)
	sum := update(a, parent, add, sub, &n.heads[h])
	return sum/(One*One) + int32(n.headBias[h])
}

// Rate sets each step's policy, in which [Logit] more is e times as likely.
func (n *Network) Rate(ratings *Ratings, a *Accumulator, steps []rules.Step) {
	rate(ratings, &a[0], &n.policy, steps)
}
