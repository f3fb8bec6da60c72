//go:build lab && !purego

package lab

import "gridgames/breakthrough/internal/nnue"

// Without AVX2, the assembly jumps to the plain Go.
var avx2 = nnue.AVX2

//go:noescape
func forward(hidden *row, m *model, inputs []uint8, head *row) float32

//go:noescape
func backward(hidden *row, grad *model, inputs []uint8, head, headGrad *row, miss float32)
