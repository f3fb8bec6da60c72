package nnue

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"gridgames/breakthrough/internal/rules"
)

// units is an Accumulator without its packing.
type units [2][Width]int16

func randomUnits(rng *rand.Rand, size int) *units {
	u := new(units)
	for view := range u {
		for i := range u[view] {
			u[view][i] = int16(rng.IntN(2*size) - size)
		}
	}
	return u
}

func (u *units) packed() *Accumulator {
	a := new(Accumulator)
	for view := range u {
		for i, x := range u[view] {
			a[view].set(i, x)
		}
	}
	return a
}

// checkKernels compares the hot loops with the arithmetic that they stand for,
// on values from the usual to the extreme.
func checkKernels(t *testing.T,
	update func(dst, parent, add, sub *Accumulator, weights *head) int32,
	follow func(dst, parent, add, sub *Accumulator),
	rate func(*Ratings, *layer, *policy, []rules.Step),
) {
	rng := rand.New(rand.NewPCG(1, 1))
	p := new(policy)
	for step := range p.weights {
		p.bias[step] = rng.Int32N(1<<16) - 1<<15
		for i := range Width {
			p.weights[step][i] = [...]int8{int8(rng.Uint32()), -128, 127}[max(0, step%8-5)]
		}
	}
	p.reverse()
	for round := range 150 {
		size := []int{100, 600, 1 << 15 / 3}[round%3]
		parent, add, sub, weights := randomUnits(rng, size), randomUnits(rng, size), randomUnits(rng, size), randomUnits(rng, 128)
		var sums units
		var want int32
		for view := range sums {
			for i := range Width {
				sums[view][i] = parent[1-view][i] + add[view][i] - sub[view][i]
				x := int32(max(0, min(sums[view][i], One)))
				want += x * x * int32(weights[view][i])
			}
		}
		var dst Accumulator
		got := update(&dst, parent.packed(), add.packed(), sub.packed(), (*head)(weights))
		if got != want || dst != *sums.packed() {
			t.Fatalf("round %d: update gives %d, want %d; the units are right: %v", round, got, want, dst == *sums.packed())
		}

		var followed Accumulator
		follow(&followed, parent.packed(), add.packed(), sub.packed())
		if followed != dst {
			t.Fatalf("round %d: follow and update differ", round)
		}

		steps := make([]rules.Step, round%(rules.MaxMoves+1))
		var ratings, wanted Ratings
		for k := range steps {
			steps[k] = rules.Step(rng.Uint32())
			sum := p.bias[steps[k]]
			for i, x := range sums[0] {
				sum += int32(max(0, min(x, One))>>policyShift) * int32(p.weights[steps[k]][i])
			}
			wanted[k] = sum >> ratingShift
		}
		rate(&ratings, &dst[0], p, steps)
		if ratings != wanted {
			t.Fatalf("round %d: rate gives %v, want %v", round, ratings, wanted)
		}
	}
}

func TestPlainGo(t *testing.T)          { checkKernels(t, updateGo, followGo, rateGo) }
func TestThisHostsKernels(t *testing.T) { checkKernels(t, update, follow, rate) }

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

			var rating, image Ratings
			n.Reset(&fresh, rules.View{Own: mirror(v.Own), Foe: mirror(v.Foe)})
			n.Rate(&rating, &sums, []rules.Step{step})
			n.Rate(&image, &fresh, []rules.Step{Mirror(step)})
			if rating != image {
				t.Fatalf("%x: a step rates %d, and its mirror image %d", v, rating[0], image[0])
			}

			n.Follow(&next, &sums, rules.Pass, false)
			if n.Reset(&fresh, v.Turned()); next != fresh {
				t.Fatalf("%x: a pass does not turn the board", v)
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

func TestStoredForm(t *testing.T) {
	stored := Builtin().Bytes()
	if !bytes.Equal(stored, embedded) {
		t.Error("the built-in network changes when it is read and written")
	}
	if _, err := Parse(stored[:len(stored)-1]); err == nil {
		t.Error("a truncated network loads")
	}
	if _, err := Parse(append(stored, 0)); err == nil {
		t.Error("a network with a byte too many loads")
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
