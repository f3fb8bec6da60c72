package nnue

import (
	"math/bits"

	"gridgames/breakthrough/internal/rules"
)

const (
	// policyShift scales a unit down for the policy, so that sixteen units times
	// their weights add up within 16 bits.
	policyShift = 4

	// ratingShift turns a sum of those products, in which 1.0 is
	// (One >> policyShift) * PolicyOne, into a rating, in which it is Logit.
	ratingShift = 2
)

// A policy holds the ratings' weights, by step and unit of the mover's view.
type policy struct {
	weights [rules.StepValues][Width]int8
	bias    [rules.StepValues]int32

	// These are the same weights for plain Go. Each has weightZero added, so that none
	// is negative, and each word's lanes are reversed. Multiplying such a word by one of
	// units then leaves the sum of their lanes' products in its top lane.
	reversed [rules.StepValues]layer
}

const (
	weightZero = 128
	wordLanes  = bits.UintSize / laneBits
	topLane    = bits.UintSize - laneBits
	laneOnes   = zeroWord / unitZero // 1 in every lane
)

// reverse fills reversed from weights. A host that has assembly is spared that memory.
func (p *policy) reverse() {
	for step := range p.weights {
		for unit, weight := range &p.weights[step] {
			p.reversed[step].units[unit^(wordLanes-1)] = uint16(int(weight) + weightZero)
		}
	}
}

// A liveWord is a word of a layer that has a live unit, and its place in the layer.
// Training puts the units that are often live first, so that such words are few.
type liveWord struct{ place, units uint }

// A batch is as many words as can be multiplied and added with no lane overflowing.
type batch [4]liveWord

// rateGo sets each step's rating from its bias and the sum of the units, clipped
// and scaled down, times its weights.
func rateGo(ratings *Ratings, sums *layer, p *policy, steps []rules.Step) {
	var buffer [layerWords / len(batch{})]batch
	batches := collectLive(&buffer, sums)

	var values uint
	for i := range batches {
		b := &batches[i]
		for k := range b {
			b[k].units = policyValues(b[k].units)
			values += b[k].units * laneOnes >> topLane
		}
	}
	for i, step := range steps {
		total := int32(weighWords(batches, p.reversed[step].words()) - values*weightZero)
		ratings[i] = (total + p.bias[step]) >> ratingShift
	}
}

// collectLive returns a layer's live words, with dead ones to fill the last batch.
//
//go:noinline
func collectLive(buffer *[layerWords / len(batch{})]batch, sums *layer) []batch {
	const size = uint(len(batch{}))
	var count uint
	for place, units := range sums.words() {
		buffer[count%layerWords/size][count%size] = liveWord{uint(place), units}
		live := units & zeroWord
		count += (live | -live) >> (bits.UintSize - 1) // This adds one unless live is zero, with no branch.
	}
	return buffer[:(count+size-1)/size]
}

// policyValues clips each lane's unit to 0..One, and scales it down.
func policyValues(units uint) uint {
	const full = One >> policyShift
	live := units & zeroWord >> (laneBits - 1)
	values := units & (live * (unitZero - 1))
	clipped := (values + (unitZero-One)*laneOnes) & zeroWord >> (laneBits - 1)
	unclipped := laneOnes - clipped
	return values>>policyShift&(unclipped*(full-1)) | clipped*full
}

//go:noinline
func weighWords(batches []batch, weights *[layerWords]uint) (sum uint) {
	_ = weights[0]
	for i := range batches {
		b := &batches[i]
		lanes := b[0].units * weights[b[0].place%layerWords]
		lanes += b[1].units * weights[b[1].place%layerWords]
		lanes += b[2].units * weights[b[2].place%layerWords]
		lanes += b[3].units * weights[b[3].place%layerWords]
		sum += lanes >> topLane
	}
	return sum
}
