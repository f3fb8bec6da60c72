//go:build !purego

package nnue

import "gridgames/breakthrough/internal/rules"

// AVX2 reports whether both the processor and the system support it.
var AVX2 = hasAVX2()

func update(dst, src, add, sub, taken, head *layer) int32 {
	if AVX2 {
		return updateAVX2(dst, src, add, sub, taken, head)
	}
	return updateGo(dst, src, add, sub, taken, head)
}

func rate(ratings *[rules.MaxMoves]int32, sums *layer, weights *policy, steps []rules.Step) {
	if AVX2 {
		rateAVX2(ratings, sums, weights, steps)
	} else {
		rateGo(ratings, sums, weights, steps)
	}
}

func hasAVX2() bool

//go:noescape
func updateAVX2(dst, src, add, sub, taken, head *layer) int32

//go:noescape
func rateAVX2(ratings *[rules.MaxMoves]int32, sums *layer, weights *policy, steps []rules.Step)
