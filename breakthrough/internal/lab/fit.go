//go:build lab

package lab

import (
	"math"
	"math/rand/v2"
)

const (
	// A batch is learned in parts, so that several cores can share it. They are
	// added up in order, so that the result does not depend on the number of cores.
	partSize  = 1024
	parts     = 4
	batchSize = parts * partSize

	// policyEvery is how many samples there are for each that teaches the policy,
	// which costs as much as the rest.
	policyEvery = 2
)

// These are AdamW's settings.
const (
	learningRate  = 0.003 // at its peak
	warmUpBatches = 100
	meanDecay     = 0.9
	squareDecay   = 0.995
	weightDecay   = 0.01
	epsilon       = 1e-5

	// gradientFloor keeps an idle weight's averages out of the slow subnormal range.
	gradientFloor = 1e-12
)

// These keep the weights within the engine's integers.
const (
	maxWeight     = 3.8  // A bias and 32 inputs add up within 16 bits, and a policy weight fits a byte.
	maxHeadWeight = 0.99 // It fits a byte.
)

// fit learns from a number of samples drawn at random, at a rate that warms up
// and then falls to nothing.
func (m *model) fit(samples []sample, draws int, peakRate float64, rng *rand.Rand) {
	learners, optimiser := new([parts]learner), new(adam)
	batch := make([]sample, batchSize)
	learnPart := func(part int) {
		l := &learners[part]
		l.gradient = model{}
		for i, s := range batch[part*partSize:][:partSize] {
			l.learn(m, s, i%policyEvery == 0)
		}
	}

	batches := draws / batchSize
	for done := range batches {
		for i := range batch {
			batch[i] = samples[rng.IntN(len(samples))]
		}
		onEveryCore(parts, learnPart)
		gradient := &learners[0].gradient
		for part := 1; part < parts; part++ {
			for r := range gradient {
				addScaled(&gradient[r], &learners[part].gradient[r], 1)
			}
		}
		warmth := min(float64(done+1)/warmUpBatches, 1)
		left := 1 - float64(done)/float64(batches)
		optimiser.step(m, gradient, peakRate*warmth*left)
	}
}

// adam holds the running means of each weight's gradient and of its square.
type adam struct {
	mean, square model
	steps        float64
}

// step moves the weights against their gradient.
func (a *adam) step(m, gradient *model, rate float64) {
	a.steps++
	// Both means start at zero, and so are too small at first by a known factor.
	correction := math.Sqrt(1-math.Pow(squareDecay, a.steps)) / (1 - math.Pow(meanDecay, a.steps))
	size, keep := float32(rate*correction), float32(1-rate*weightDecay)
	for r := range m {
		if gradient[r] == (row{}) { // No legal step has this row.
			continue
		}
		limit := float32(maxWeight)
		if headRow <= r && r < headBiasRow {
			limit = maxHeadWeight
		}
		for i, g := range gradient[r] {
			g += gradientFloor
			mean := meanDecay*a.mean[r][i] + (1-meanDecay)*g
			square := squareDecay*a.square[r][i] + (1-squareDecay)*g*g
			spread := float32(math.Sqrt(float64(square))) + epsilon
			weight := m[r][i]*keep - size*mean/spread
			m[r][i] = max(-limit, min(weight, limit))
			a.mean[r][i], a.square[r][i] = mean, square
		}
	}
}
