//go:build !purego

package nnue

import "gridgames/breakthrough/internal/rules"

// Every arm64 has NEON.

//go:noescape
func update(dst, src, add, sub, taken, head *layer) int32

//go:noescape
func rate(ratings *[rules.MaxMoves]int32, sums *layer, weights *policy, steps []rules.Step)
