//go:build purego || !(amd64 || arm64)

package nnue

import "gridgames/breakthrough/internal/rules"

func update(dst, src, add, sub, taken, head *layer) int32 {
	return updateGo(dst, src, add, sub, taken, head)
}

func rate(ratings *[rules.MaxMoves]int32, sums *layer, weights *policy, steps []rules.Step) {
	rateGo(ratings, sums, weights, steps)
}
