//go:build lab

package lab

// forwardGo sets hidden to the clipped sum of the inputs' rows, and returns the
// sum of its squares weighted by head.
func forwardGo(hidden *row, m *model, inputs []uint8, head *row) (sum float32) {
	for u := range hidden {
		var x float32
		for _, i := range inputs {
			x += m[i][u]
		}
		hidden[u] = max(0, min(x, 1))
		sum += hidden[u] * hidden[u] * head[u]
	}
	return sum
}

// backwardGo adds the gradient of forwardGo's sum, times miss, to grad and headGrad.
func backwardGo(hidden *row, grad *model, inputs []uint8, head, headGrad *row, miss float32) {
	for u, x := range hidden {
		headGrad[u] += miss * x * x
		if x < 1 {
			for _, i := range inputs {
				grad[i][u] += 2 * miss * x * head[u]
			}
		}
	}
}
