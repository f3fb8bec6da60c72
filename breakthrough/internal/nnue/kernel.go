package nnue

import "gridgames/breakthrough/internal/rules"

// updateGo sets dst to src + add - sub - taken, and returns the sum of each
// unit, clipped to 0..One and squared, times its weight in head. A weight fits
// a byte, so that the assembly can multiply it by a unit in 16 bits.
func updateGo(dst, src, add, sub, taken, head *layer) (sum int32) {
	for u := range dst {
		x := src[u] + add[u] - sub[u] - taken[u]
		dst[u] = x
		y := int32(x)
		y = min(y&^(y>>31), One)
		sum += y * y * int32(head[u])
	}
	return sum
}

// rateGo sets each step's rating to the sum of the units, clipped and halved,
// times the step's weights. Halving lets two products add up within 16 bits.
func rateGo(ratings *[rules.MaxMoves]int32, sums *layer, weights *policy, steps []rules.Step) {
	clear(ratings[:len(steps)])
	for u, x := range sums {
		if y := int32(min(x, One) >> 1); y > 0 { // most units are off
			for i, s := range steps {
				ratings[i] += y * int32(weights[s][u])
			}
		}
	}
}
