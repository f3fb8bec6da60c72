package nnue

import (
	"math/rand/v2"
	"testing"

	"gridgames/breakthrough/internal/rules"
)

func randomLayer(rng *rand.Rand, size int) *layer {
	l := new(layer)
	for u := range l {
		l[u] = int16(rng.IntN(2*size) - size)
	}
	return l
}

// On amd64 and arm64 this compares the assembly with the plain Go, on values
// from the usual to the extreme.
func TestKernelsAgree(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	weights := new(policy)
	for s := range weights {
		for u := range weights[s] {
			weights[s][u] = [...]int8{int8(rng.Uint32()), -128, 127}[max(0, s%8-5)]
		}
	}
	for round := range 300 {
		size := []int{100, 600, 1 << 15}[round%3]
		src, add, sub, taken := randomLayer(rng, size), randomLayer(rng, size), randomLayer(rng, size), randomLayer(rng, size)
		head := randomLayer(rng, 128)
		var got, want layer
		if a, b := update(&got, src, add, sub, taken, head), updateGo(&want, src, add, sub, taken, head); a != b || got != want {
			t.Fatalf("round %d: update gives %d, and plain Go %d; same units: %v", round, a, b, got == want)
		}

		steps := make([]rules.Step, round%(rules.MaxMoves+1))
		for i := range steps {
			steps[i] = rules.Step(rng.Uint32())
		}
		var a, b [rules.MaxMoves]int32
		rate(&a, &got, weights, steps)
		rateGo(&b, &got, weights, steps)
		if a != b {
			t.Fatalf("round %d: rate gives %v, and plain Go %v", round, a, b)
		}
	}
}

func mirror(b rules.Bitboard) (image rules.Bitboard) {
	for ; b != 0; b &= b - 1 {
		image |= (b.First() ^ Mirrored).Bit()
	}
	return image
}

func TestAdvanceMatchesResetAndTheMirror(t *testing.T) {
	n, rng := Default(), rand.New(rand.NewPCG(2, 2))
	for range 20 {
		v := rules.Start().View
		var sums, next, fresh Accumulator
		n.Reset(&sums, v)
		for !v.Lost() {
			steps := v.Steps(nil, rules.Everywhere)
			step := steps[rng.IntN(len(steps))]

			var rating, image [rules.MaxMoves]int32
			n.Reset(&fresh, rules.View{Own: mirror(v.Own), Foe: mirror(v.Foe)})
			n.Rate(&rating, &sums, []rules.Step{step})
			n.Rate(&image, &fresh, []rules.Step{Mirror(step)})
			if rating != image {
				t.Fatalf("%x: a step rates %d, and its mirror image %d", v, rating[0], image[0])
			}

			score := n.Advance(&next, &sums, v.After(step), step, v.Foe.Has(step.To()))
			v, sums = v.After(step), next
			if want := n.Reset(&fresh, v); score != want || sums != fresh {
				t.Fatalf("%x: advanced to %d, reset to %d", v, score, want)
			}
			if image := n.Reset(&fresh, rules.View{Own: mirror(v.Own), Foe: mirror(v.Foe)}); image != score {
				t.Fatalf("%x scores %d, and its mirror image %d", v, score, image)
			}
		}
	}
}

func TestSize(t *testing.T) {
	if len(embedded) > 256<<10 {
		t.Errorf("the network has %d bytes", len(embedded))
	}
	if _, err := Load(embedded[1:]); err == nil {
		t.Error("a truncated network loads")
	}
}

func BenchmarkAdvance(b *testing.B) {
	n, v := Default(), rules.Start().View
	steps, sums := v.Steps(nil, rules.Everywhere), new([2]Accumulator)
	n.Reset(&sums[0], v)
	for i := range b.N {
		step := steps[i%len(steps)]
		n.Advance(&sums[1], &sums[0], v.After(step), step, false)
	}
}
