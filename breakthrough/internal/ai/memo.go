package ai

import (
	"slices"
	"unsafe"

	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

// memos keep what the network said of recent views, since each iteration visits
// most of the last one's again. They change a search's speed, and never its results.
type memos struct {
	policies []policyMemo // Both lengths are powers of two.
	scores   []scoreMemo
}

// newMemos returns 1 MiB of them, or a quarter of that to go with a small table.
func newMemos(table *Table) memos {
	const smallTable = 2 << 20 / unsafe.Sizeof(bucket{})
	policies := 1 << 13
	if len(table.buckets) <= int(smallTable) {
		policies /= 4
	}
	return memos{make([]policyMemo, policies), make([]scoreMemo, 8*policies)}
}

// A scoreMemo is a hash with a score in place of its lowest bits.
type scoreMemo hash

const scoreMemoBits = 1<<16 - 1

// A policyMemo fills a cache line.
type policyMemo struct {
	hash      hash
	handicaps handicaps
	_         [8]byte
}

// handicaps say how far each step of a list is rated below the best.
type handicaps [rules.MaxMoves]uint8

// handicapUnit is how many points of a rating make one of a handicap.
const handicapUnit = 8

func (m *memos) score(h hash) *scoreMemo   { return &m.scores[int(h)&(len(m.scores)-1)] }
func (m *memos) policy(h hash) *policyMemo { return &m.policies[int(h)&(len(m.policies)-1)] }

// scoreAt returns the network's score for the view at ply, which is not the root.
func (s *Searcher) scoreAt(ply int) Score {
	f := &s.frames[ply]
	memo, key := s.memos.score(f.hash), scoreMemo(f.hash)&^scoreMemoBits
	if *memo&^scoreMemoBits != key {
		score := s.net.Advance(&s.sums[ply], s.sumsAt(ply-1), f.view, f.step, f.captured)
		*memo, f.isSummed = key|scoreMemo(uint16(score)), true
	}
	return Score(int16(*memo))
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
	h := s.frames[ply].hash
	memo := s.memos.policy(h)
	if memo.hash != h {
		s.net.Rate(&s.ratings, s.sumsAt(ply), steps)
		memo.hash = h
		memo.handicaps.set(s.ratings[:len(steps)])
	}
	return &memo.handicaps
}

func (h *handicaps) set(ratings []int32) {
	top := slices.Max(ratings)
	for i, rating := range ratings {
		h[i] = uint8(min(uint32(top-rating)/handicapUnit, 255))
	}
}
