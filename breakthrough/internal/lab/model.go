//go:build lab

package lab

import (
	"math"
	"math/rand/v2"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

const (
	batchSize   = 2048
	biasRow     = nnue.Inputs // the hidden bias is an input that is always on
	headRow     = biasRow + 1
	extraRow    = headRow + 2*nnue.Heads // holds the heads' biases
	policyRow   = extraRow + 1
	stepBiasRow = policyRow + 256

	policyWeight = 0.12 // of its loss, beside the score's
	policyEvery  = 2    // samples, for it costs as much as the rest

	maxInput = 3.9  // so that 33 weights add up within 16 bits, and a policy weight fits a byte
	maxHead  = 0.99 // so that a weight fits a byte
)

type row [nnue.Pairs]float32

// A model is the network in floating point, as one table of rows.
type model [stepBiasRow + 1]row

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

// A learner sums a model's gradient. The four images of a sample are the
// mover's view and the other's, each plain and mirrored.
type learner struct {
	grad   model
	hidden [4]row
	slopes [4]row // of the policy's loss, by hidden unit
	inputs [4][]uint8
}

// learn adds one sample's gradient to l, and returns the squared error of its
// chance. If withPolicy is set, it also returns the policy's cross-entropy.
func (m *model) learn(s sample, l *learner, withPolicy bool) (chanceLoss, policyLoss float64) {
	grad, hidden, slopes, inputs := &l.grad, &l.hidden, &l.slopes, &l.inputs
	clear(slopes[:2])
	active := nnue.Active(make([]uint8, 0, 32), s.view)
	h := nnue.Head(s.view)
	logit := m[extraRow][h]
	for k, image := range [4]uint8{0, nnue.Mirrored, nnue.Opposed, nnue.Opposed ^ nnue.Mirrored} {
		inputs[k] = append(inputs[k][:0], biasRow)
		for _, i := range active {
			inputs[k] = append(inputs[k], i^image)
		}
		logit += forward(&hidden[k], m, inputs[k], &m[headRow+2*h+k/2])
	}
	if withPolicy {
		policyLoss = m.learnPolicy(s, grad, hidden, slopes)
	}

	// The search plays free captures out, so the score is to be the worth of declining them.
	var miss float32 // the slope of the cross-entropy
	if !ai.FreeCaptures(s.view).Has(s.best.To()) {
		miss = float32(sigmoid(float64(logit))) - s.chance
	}
	grad[extraRow][h] += miss
	for k := range hidden {
		head := headRow + 2*h + k/2
		backward(&hidden[k], grad, inputs[k], &m[head], &grad[head], &slopes[k], miss)
	}
	return float64(miss * miss), policyLoss
}

// learnPolicy is the part of learn for a softmax over the legal steps.
func (m *model) learnPolicy(s sample, grad *model, hidden, slopes *[4]row) (loss float64) {
	steps := s.view.Steps(make([]rules.Step, 0, rules.MaxMoves), rules.Everywhere)
	var odds [rules.MaxMoves]float64
	var total float64
	for i, step := range steps {
		var logit float32
		for k, image := range [2]int{int(step), int(nnue.Mirror(step))} {
			logit += dot(&hidden[k], &m[policyRow+image]) + m[stepBiasRow][image]
		}
		odds[i] = math.Exp(float64(logit))
		total += odds[i]
	}
	for i, step := range steps {
		miss := odds[i] / total
		if step == s.best {
			loss = -math.Log(miss)
			miss--
		}
		slope := float32(miss * policyWeight)
		for k, image := range [2]int{int(step), int(nnue.Mirror(step))} {
			grad[stepBiasRow][image] += slope
			addScaled(&grad[policyRow+image], &hidden[k], slope)
			addScaled(&slopes[k], &m[policyRow+image], slope)
		}
	}
	return loss
}

// fit trains on random samples with AdamW, at a rate that warms up and then
// falls to nothing.
func (m *model) fit(samples []sample, draws int, rate float64, rng *rand.Rand) {
	const beta1, beta2, decay, warmUp = 0.9, 0.995, 0.01, 50
	l, mean, square := new(learner), new(model), new(model)
	grad := &l.grad
	batch := make([]sample, batchSize)
	steps := draws / batchSize
	for step := 1; step <= steps; step++ {
		for i := range batch {
			batch[i] = samples[rng.IntN(len(samples))]
		}
		for i, s := range batch {
			m.learn(s, l, i%policyEvery == 0)
		}
		t := float64(step)
		now := rate * min(t/warmUp, 1) * (1 - t/float64(steps+1))
		size := float32(now * math.Sqrt(1-math.Pow(beta2, t)) / (1 - math.Pow(beta1, t)))
		keep := float32(1 - now*decay)
		for i := range m {
			if grad[i] == (row{}) { // no legal step has this row
				continue
			}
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

// loss returns the means of learn's losses.
func (m *model) loss(samples []sample) (chance, policy float64) {
	unused := new(learner)
	for _, s := range samples {
		c, p := m.learn(s, unused, true)
		chance, policy = chance+c, policy+p
	}
	return chance / float64(len(samples)), policy / float64(len(samples))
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
		for s := range w.Policy {
			w.Policy[s][u] = int8(round(m[policyRow+s][u], nnue.PolicyOne))
		}
	}
	for s := range w.StepBias {
		w.StepBias[s] = round(m[stepBiasRow][s], nnue.Logit)
	}
	for h := range nnue.Heads {
		w.HeadBias[h] = round(m[extraRow][h], nnue.Logit)
	}
	return w
}
