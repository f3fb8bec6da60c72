//go:build lab

package lab

// The trainer's hot loops. They take nearly all of its time, so amd64 has them
// in assembly too, which adds in another order and so rounds differently.
var forward, backward, dot, addScaled = forwardGo, backwardGo, dotGo, addScaledGo

// forwardGo sets hidden to the clipped sum of the inputs' rows, and returns the
// sum of its squares weighted by head.
func forwardGo(hidden *row, m *model, inputs []uint8, head *row) (sum float32) {
	*hidden = row{}
	for _, i := range inputs {
		addScaledGo(hidden, &m[i], 1)
	}
	for u, x := range hidden {
		hidden[u] = max(0, min(x, 1))
		sum += hidden[u] * hidden[u] * head[u]
	}
	return sum
}

// backwardGo adds to grad and headGrad the gradient of forwardGo's sum, times
// miss, and of a further loss with the given slopes by hidden unit.
func backwardGo(hidden *row, grad *model, inputs []uint8, head, headGrad, slopes *row, miss float32) {
	var total row
	for u, x := range hidden {
		headGrad[u] += miss * x * x
		if 0 < x && x < 1 {
			total[u] = 2*miss*x*head[u] + slopes[u]
		}
	}
	for _, i := range inputs {
		addScaledGo(&grad[i], &total, 1)
	}
}

func dotGo(a, b *row) (sum float32) {
	for u := range a {
		sum += a[u] * b[u]
	}
	return sum
}

func addScaledGo(dst, src *row, scale float32) {
	for u := range dst {
		dst[u] += scale * src[u]
	}
}
