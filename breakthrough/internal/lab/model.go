//go:build lab

package lab

import (
	"math"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

// A model is the network in floating point, as one table. A row has a number
// for each pair of hidden units, and the rows of the inputs come first.
type (
	model [stepBiasRow + 1]row
	row   [nnue.Pairs]float32
)

const (
	biasRow     = nnue.Inputs // The hidden bias is an input that is always on.
	headRow     = biasRow + 1 // Each head has two rows, one for each view.
	headBiasRow = headRow + 2*nnue.Heads
	policyRow   = headBiasRow + 1 // Each step has a row.
	stepBiasRow = policyRow + rules.StepValues
)

// The loss is the cross-entropy of the chance of winning, times the position's
// importance, plus these multiples of two others.
const (
	policyWeight = 0.12 // of the policy's cross-entropy

	// sparsityWeight is for the sum of the hidden units. It turns off those that do
	// little, and plain Go is faster for every unit that is off. About 400 are; 470 cost strength.
	sparsityWeight = 0.00018
)

// importance returns the weight of a position's chance, by its number of captures.
// On a full board good and bad steps are a few points apart, so its small errors
// would otherwise be drowned by the large ones that come later.
func importance(captures int) float32 {
	const first, perCapture, maxCaptures = 5.5, 0.85, 12
	return float32(first * math.Pow(perCapture, float64(min(captures, maxCaptures))))
}

// negligible is a step's probability below which its gradient is not worth computing.
const negligible = 0.002

// eachWeight calls visit with every weight in both forms, and the integer that stands for 1.0.
func (m *model) eachWeight(w *nnue.Weights, visit func(real *float32, integer *int16, one float32)) {
	visitRow := func(r int, integers []int16, one float32) {
		for i := range integers {
			visit(&m[r][i], &integers[i], one)
		}
	}
	for i := range w.Input {
		visitRow(i, w.Input[i][:], nnue.One)
	}
	visitRow(biasRow, w.Bias[:], nnue.One)
	for h := range w.Head {
		visitRow(headRow+2*h, w.Head[h][0][:], nnue.Logit)
		visitRow(headRow+2*h+1, w.Head[h][1][:], nnue.Logit)
	}
	visitRow(headBiasRow, w.HeadBias[:], nnue.Logit)
	for step := range w.Policy {
		visitRow(policyRow+step, w.Policy[step][:], nnue.PolicyOne)
	}
	visitRow(stepBiasRow, w.StepBias[:], nnue.Logit)
}

func newModel(w *nnue.Weights) *model {
	m := new(model)
	m.eachWeight(w, func(real *float32, integer *int16, one float32) {
		*real = float32(*integer) / one
	})
	return m
}

// quantise rounds the model to the engine's integers.
func (m *model) quantise() *nnue.Weights {
	w := new(nnue.Weights)
	m.eachWeight(w, func(real *float32, integer *int16, one float32) {
		*integer = int16(math.Round(float64(*real * one)))
	})
	return w
}

// images turns a sample's inputs into those of the mover's view, its mirror
// image, the other side's view, and that one's mirror image.
var images = [4]uint8{0, nnue.Mirrored, nnue.Opposed, nnue.Opposed ^ nnue.Mirrored}

// sparsitySlopes is the slope of the sparsity loss for each unit.
var sparsitySlopes = func() (slopes row) {
	for i := range slopes {
		slopes[i] = sparsityWeight
	}
	return slopes
}()

// A learner sums a model's gradient over samples.
type learner struct {
	gradient model
	hidden   [len(images)]row
	slopes   [len(images)]row // of the losses other than the chance's, by unit
	inputs   [len(images)][]uint8
}

// learn adds one sample's gradient to l, and returns the squared error of its
// chance. If withPolicy is set, it also returns the policy's cross-entropy.
func (l *learner) learn(m *model, s sample, withPolicy bool) (chanceError, policyLoss float64) {
	active := nnue.Active(make([]uint8, 0, 32), s.View)
	head := nnue.Head(s.View)
	logit := m[headBiasRow][head]
	for k, image := range images {
		l.inputs[k] = append(l.inputs[k][:0], biasRow)
		for _, input := range active {
			l.inputs[k] = append(l.inputs[k], input^image)
		}
		logit += forward(&l.hidden[k], m, l.inputs[k], &m[headRow+2*head+k/2])
		l.slopes[k] = sparsitySlopes
	}
	if withPolicy {
		policyLoss = l.learnPolicy(m, s)
	}

	// The search plays free captures out, so the score is to be the worth of declining them.
	var miss float32 // This is also the slope of the cross-entropy.
	if !ai.FreeCaptures(s.View).Has(s.Best.To()) {
		miss = float32(sigmoid(float64(logit)) - s.chance())
	}
	slope := miss * importance(s.View.Captures())
	l.gradient[headBiasRow][head] += slope
	for k := range images {
		r := headRow + 2*head + k/2
		backward(&l.hidden[k], &l.gradient, l.inputs[k], &m[r], &l.gradient[r], &l.slopes[k], slope)
	}
	return float64(miss * miss), policyLoss
}

// learnPolicy is the part of learn for a softmax over the legal steps.
func (l *learner) learnPolicy(m *model, s sample) (loss float64) {
	steps := s.View.Steps(make([]rules.Step, 0, rules.MaxMoves), rules.Everywhere)
	var odds [rules.MaxMoves]float64
	var total float64
	for i, step := range steps {
		var logit float32
		for k, image := range stepImages(step) {
			logit += dot(&l.hidden[k], &m[policyRow+image]) + m[stepBiasRow][image]
		}
		odds[i] = math.Exp(float64(logit))
		total += odds[i]
	}

	for i, step := range steps {
		probability := odds[i] / total
		miss := probability
		if step == s.Best {
			loss = -math.Log(probability)
			miss--
		} else if probability < negligible {
			continue
		}
		slope := float32(miss * policyWeight)
		for k, image := range stepImages(step) {
			l.gradient[stepBiasRow][image] += slope
			addScaled(&l.gradient[policyRow+image], &l.hidden[k], slope)
			addScaled(&l.slopes[k], &m[policyRow+image], slope)
		}
	}
	return loss
}

// stepImages returns a step as it is in the mover's two images.
func stepImages(s rules.Step) [2]int { return [2]int{int(s), int(nnue.Mirror(s))} }

// chance returns how likely the mover is to win.
func (s sample) chance() float64 { return sigmoid(float64(s.Score) / nnue.Logit) }

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
