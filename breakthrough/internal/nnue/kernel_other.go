//go:build purego || !(amd64 || arm64)

package nnue

import "gridgames/breakthrough/internal/rules"

const hasAssembly = false

func update(dst, parent, add, sub *Accumulator, weights *head) int32 {
	return updateGo(dst, parent, add, sub, weights)
}

func follow(dst, parent, add, sub *Accumulator) { followGo(dst, parent, add, sub) }

func rate(ratings *Ratings, sums *layer, weights *policy, steps []rules.Step) {
	rateGo(ratings, sums, weights, steps)
}
