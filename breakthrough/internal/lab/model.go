//go:build lab

package lab

import (
	"math"
	"math/rand/v2"

	"gridgames/breakthrough/internal/nnue"
)

const (
	batchSize = 2048
	biasRow   = nnue.Inputs // the hidden bias is an input that is always on
	headRow   = biasRow + 1
	extraRow  = headRow + 2*nnue.Heads // holds the heads' biases

	maxInput = 3.9  // so that 33 weights add up within 16 bits
	maxHead  = 0.99 // so that a weight fits a byte
)

type row [nnue.Pairs]float32

// A model is the network in floating point, as one table of rows.
type model [extraRow + 1]row

func newModel(rng *rand.Rand) *model {
	m := new(model)
	for i := range extraRow {
		for u := range m[i] {
			switch {
			case i < biasRow:
				m[i][u] = float32(rng.NormFloat64() * 0.06)
			case i == biasRow:
				m[i][u] = 0.2
			default:
				m[i][u] = float32(rng.NormFloat64() * 0.01)
			}
		}
	}
	return m
}

// learn adds one sample's gradient to grad, and returns its squared error.
func (m *model) learn(s sample, grad *model) float64 {
	// The four images are the mover's view and the other's, each plain and mirrored.
	var (
		buffers [4][33]uint8
		inputs  [4][]uint8
		hidden  [4]row
	)
	active := nnue.Active(make([]uint8, 0, 32), s.view)
	h := nnue.Head(s.view)
	logit := m[extraRow][h]
	for k, image := range [4]uint8{0, nnue.Mirrored, nnue.Opposed, nnue.Opposed ^ nnue.Mirrored} {
		inputs[k] = append(buffers[k][:0], biasRow)
		for _, i := range active {
			inputs[k] = append(inputs[k], i^image)
		}
		logit += forward(&hidden[k], m, inputs[k], &m[headRow+2*h+k/2])
	}

	miss := float32(sigmoid(float64(logit))) - s.chance // the slope of the cross-entropy
	grad[extraRow][h] += miss
	for k := range hidden {
		head := headRow + 2*h + k/2
		backward(&hidden[k], grad, inputs[k], &m[head], &grad[head], miss)
	}
	return float64(miss * miss)
}

// fit trains on random samples with AdamW, at a rate that warms up and then
// falls to nothing.
func (m *model) fit(samples []sample, draws int, rate float64, rng *rand.Rand) {
	const beta1, beta2, decay, warmUp = 0.9, 0.995, 0.02, 50
	grad, mean, square := new(model), new(model), new(model)
	batch := make([]sample, batchSize)
	steps := draws / batchSize
	for step := 1; step <= steps; step++ {
		for i := range batch {
			batch[i] = samples[rng.IntN(len(samples))]
		}
		for _, s := range batch {
			m.learn(s, grad)
		}
		t := float64(step)
		now := rate * min(t/warmUp, 1) * (1 - t/float64(steps+1))
		size := float32(now * math.Sqrt(1-math.Pow(beta2, t)) / (1 - math.Pow(beta1, t)))
		keep := float32(1 - now*decay)
		for i := range m {
			limit := float32(maxInput)
			if headRow <= i && i < extraRow {
				limit = maxHead
			}
			for u := range m[i] {
				g := grad[i][u] + 1e-12 // keeps idle averages out of the slow subnormal range
				a := beta1*mean[i][u] + (1-beta1)*g
				b := beta2*square[i][u] + (1-beta2)*g*g
				w := m[i][u]*keep - size*a/(float32(math.Sqrt(float64(b)))+1e-5)
				if w > limit {
					w = limit
				} else if w < -limit {
					w = -limit
				}
				m[i][u], mean[i][u], square[i][u], grad[i][u] = w, a, b, 0
			}
		}
	}
}

// loss returns the mean squared error of the predicted chances.
func (m *model) loss(samples []sample) (sum float64) {
	unused := new(model)
	for _, s := range samples {
		sum += m.learn(s, unused)
	}
	return sum / float64(len(samples))
}

// quantise rounds the model to the engine's integers.
func (m *model) quantise() *nnue.Weights {
	round := func(x, one float32) int16 { return int16(math.Round(float64(x * one))) }
	w := new(nnue.Weights)
	for u := range nnue.Pairs {
		w.Bias[u] = round(m[biasRow][u], nnue.One)
		for i := range nnue.Inputs {
			w.Input[i][u] = round(m[i][u], nnue.One)
		}
		for k := range 2 * nnue.Heads {
			w.Head[k/2][k%2][u] = int8(round(m[headRow+k][u], nnue.Logit))
		}
	}
	for h := range nnue.Heads {
		w.HeadBias[h] = round(m[extraRow][h], nnue.Logit)
	}
	return w
}
