//go:build lab && !purego

package lab

import "gridgames/breakthrough/internal/nnue"

func init() {
	if nnue.AVX2 {
		forward, backward, dot, addScaled = forwardAVX2, backwardAVX2, dotAVX2, addScaledAVX2
	}
}

func forwardAVX2(hidden *row, m *model, inputs []uint8, head *row) float32
func backwardAVX2(hidden *row, grad *model, inputs []uint8, head, headGrad, slopes *row, miss float32)
func dotAVX2(a, b *row) float32
func addScaledAVX2(dst, src *row, scale float32)
