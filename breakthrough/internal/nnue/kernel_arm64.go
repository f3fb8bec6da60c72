//go:build !purego

package nnue

import "gridgames/breakthrough/internal/rules"

// Every arm64 has NEON.
const hasAssembly = true

//go:noescape
func update(dst, parent, add, sub *Accumulator, weights *head) int32

//go:noescape
func rate(ratings *Ratings, sums *layer, weights *policy, steps []rules.Step)

func follow(dst, parent, add, sub *Accumulator) { update(dst, parent, add, sub, &noWeights) }

var noWeights head
