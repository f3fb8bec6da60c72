package ai

import (
	"slices"

	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

// Each iteration visits most of the last one's positions again, so a searcher
// keeps what the network said of each. That changes its speed, and never its results.
const (
	memoBits = 14

	// handicapUnit is how many points of a rating make one of a handicap.
	handicapUnit = 8
)

// A memo is the network's opinion of one view. It fills a cache line.
type memo struct {
	hash      hash
	score     int16
	isRated   bool
	handicaps handicaps
	_         [5]byte
}

// handicaps say how far each step of a list is rated below the best.
type handicaps [rules.MaxMoves]uint8

func (s *Searcher) memoAt(ply int) *memo { return &s.memos[s.frames[ply].hash%(1<<memoBits)] }

// consult returns the memo of the view at ply, which has at least its score.
func (s *Searcher) consult(ply int) *memo {
	f, m := &s.frames[ply], s.memoAt(ply)
	if m.hash == f.hash {
		return m
	}
	if ply == 0 {
		m.score = int16(s.net.Reset(&s.sums[0], f.view))
	} else {
		m.score = int16(s.net.Advance(&s.sums[ply], s.sumsAt(ply-1), f.view, f.step, f.captured))
	}
	m.hash, m.isRated, f.isSummed = f.hash, false, true
	return m
}

// sumsAt returns the network's sums at ply. They are left behind for as long as memos suffice.
func (s *Searcher) sumsAt(ply int) *nnue.Accumulator {
	f := &s.frames[ply]
	if !f.isSummed {
		s.net.Follow(&s.sums[ply], s.sumsAt(ply-1), f.step, f.captured)
		f.isSummed = true
	}
	return &s.sums[ply]
}

// handicapsAt returns the policy for the view at ply, given all of its steps.
func (s *Searcher) handicapsAt(ply int, steps []rules.Step) *handicaps {
	m := s.consult(ply)
	if m.isRated {
		return &m.handicaps
	}
	s.net.Rate(&s.ratings, s.sumsAt(ply), steps)
	m.handicaps.set(s.ratings[:len(steps)])
	m.isRated = true
	return &m.handicaps
}

func (h *handicaps) set(ratings []int32) {
	top := slices.Max(ratings)
	for i, rating := range ratings {
		h[i] = uint8(min(uint32(top-rating)/handicapUnit, 255))
	}
}
