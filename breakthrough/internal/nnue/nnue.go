// Package nnue is the learned evaluation: an integer network whose first layer
// is updated move by move.
//
// One hidden layer looks at the board twice, once as each side sees it. Its
// units come in mirror-image pairs, so only half of the weights are stored.
// From it come the position's score, and a policy: how likely each step is to
// be the best.
// The hot loops are in kernel.go, and in assembly beside it.
package nnue

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"fmt"
	"sync"

	"gridgames/breakthrough/internal/rules"
)

const (
	Inputs = 128 // a square holds one of the viewer's pieces (0-63), or one of the other's
	Pairs  = 256
	Width  = 2 * Pairs // hidden units
	Heads  = 4         // sets of output weights, chosen by the number of pieces

	// XOR with these turns an input into its mirror image, or into the other side's.
	Mirrored = 7
	Opposed  = 64 | 56

	One   = 256 // a hidden unit's ceiling, and a first-layer weight of 1.0
	Logit = 128 // a score that multiplies the odds of winning by e, and an output weight of 1.0

	PolicyOne = 32 // a policy weight of 1.0
)

// Weights is a network as it is stored, field by field, little-endian.
type Weights struct {
	Input    [Inputs][Pairs]int16
	Bias     [Pairs]int16
	Head     [Heads][2][Pairs]int8 // for the mover's view, then the other's
	HeadBias [Heads]int16
	Policy   [256][Pairs]int8 // by step
	StepBias [256]int16
}

type (
	layer  [Width]int16
	policy [256][Width]int8
)

// A Network is Weights laid out for speed. It is safe to share.
type Network struct {
	input    [Inputs]layer
	head     [Heads][2]layer
	policy   policy
	bias     layer
	zero     layer
	headBias [Heads]int16
	stepBias [256]int16
}

// An Accumulator holds the hidden layer's sums, for the mover's view and the other's.
type Accumulator [2]layer

//go:embed network.bin
var embedded []byte

// Default returns the built-in network, which is unpacked at first use.
var Default = sync.OnceValue(func() *Network {
	n, err := Load(embedded)
	if err != nil {
		panic(err)
	}
	return n
})

// Load unpacks stored [Weights].
func Load(data []byte) (*Network, error) {
	w := new(Weights)
	if size := binary.Size(w); len(data) != size {
		return nil, fmt.Errorf("a network has %d bytes, not %d", size, len(data))
	}
	if err := binary.Read(bytes.NewReader(data), binary.LittleEndian, w); err != nil {
		return nil, err
	}
	return w.Network(), nil
}

// Network gives each stored unit its mirror image.
func (w *Weights) Network() *Network {
	n := &Network{headBias: w.HeadBias}
	for u := range Width {
		pair, image := u%Pairs, u/Pairs*Mirrored
		n.bias[u] = w.Bias[pair]
		for i := range Inputs {
			n.input[i][u] = w.Input[i^image][pair]
		}
		for h := range Heads {
			n.head[h][0][u], n.head[h][1][u] = int16(w.Head[h][0][pair]), int16(w.Head[h][1][pair])
		}
	}
	for s := range n.policy {
		image := Mirror(rules.Step(s))
		copy(n.policy[s][:Pairs], w.Policy[s][:])
		copy(n.policy[s][Pairs:], w.Policy[image][:])
		n.stepBias[s] = w.StepBias[s] + w.StepBias[image]
	}
	return n
}

// Mirror returns a step's mirror image.
func Mirror(s rules.Step) rules.Step {
	return rules.NewStep(s.To()^Mirrored, (rules.East-s.Heading())&3)
}

// Head returns which output weights judge v.
func Head(v rules.View) int { return min((32-(v.Own|v.Foe).Count())/4, Heads-1) }

// Active appends the inputs that are on in v.
func Active(list []uint8, v rules.View) []uint8 {
	for i, b := range [...]rules.Bitboard{v.Own, v.Foe} {
		for ; b != 0; b &= b - 1 {
			list = append(list, uint8(64*i)+uint8(b.First()))
		}
	}
	return list
}

// Reset fills a from nothing, and returns v's score for the mover.
func (n *Network) Reset(a *Accumulator, v rules.View) int32 {
	*a = Accumulator{n.bias, n.bias}
	h := Head(v)
	var sum int32
	for _, i := range Active(make([]uint8, 0, 32), v) {
		sum = update(&a[0], &a[0], &n.input[i], &n.zero, &n.zero, &n.head[h][0]) +
			update(&a[1], &a[1], &n.input[i^Opposed], &n.zero, &n.zero, &n.head[h][1])
	}
	return sum/(One*One) + int32(n.headBias[h])
}

// Advance is Reset for a view v that was reached by step s from the one in parent.
func (n *Network) Advance(a, parent *Accumulator, v rules.View, s rules.Step, captured bool) int32 {
	from, to, h := s.From()&63, s.To(), Head(v)
	lost, taken := &n.zero, &n.zero
	if captured {
		lost, taken = &n.input[(64+to)^Opposed], &n.input[64+to]
	}
	sum := update(&a[0], &parent[1], &n.input[to^Opposed], &n.input[from^Opposed], lost, &n.head[h][0]) +
		update(&a[1], &parent[0], &n.input[to], &n.input[from], taken, &n.head[h][1])
	return sum/(One*One) + int32(n.headBias[h])
}

// Rate sets each step's policy, in which [Logit] more is e times as likely.
func (n *Network) Rate(ratings *[rules.MaxMoves]int32, a *Accumulator, steps []rules.Step) {
	rate(ratings, &a[0], &n.policy, steps)
	for i, s := range steps {
		ratings[i] = ratings[i]/(One/2*PolicyOne/Logit) + int32(n.stepBias[s])
	}
}
