package nnue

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
