package nnue

import (
	_ "embed"
	"encoding/binary"
	"errors"
	"sync"

	"gridgames/breakthrough/internal/rules"
)

// The hidden units come in pairs that are mirror images of each other, so only
// one of each pair is stored.
const (
	Inputs = 128 // 0 to 63 are the viewer's pieces by square, and the rest are the other side's.
	Pairs  = 256
	Width  = 2 * Pairs // hidden units
	Heads  = 8         // sets of output weights, of which a position uses one
)

// XOR with one of these turns an input into a related one.
const (
	Mirrored = 7       // Column A becomes H.
	Opposed  = 64 | 56 // The same piece, as the other side sees it.
)

// These are the integers that stand for 1.0.
const (
	One       = 256 // in a hidden unit, which is clipped there, and in its weights
	Logit     = 128 // in a score or a rating, and in a head's weights
	PolicyOne = 32  // in the policy's weights
)

// Weights is what training learns. A head's and the policy's weights must fit a byte.
type Weights struct {
	Input    [Inputs][Pairs]int16
	Bias     [Pairs]int16
	Head     [Heads][2][Pairs]int16 // for the mover's view, then the other's
	HeadBias [Heads]int16
	Policy   [rules.StepValues][Pairs]int16
	StepBias [rules.StepValues]int16
}

// rows returns the weights in the order in which they are stored. It leaves out
// the policy of the steps that are never rated.
func (w *Weights) rows() [][]int16 {
	rows := [][]int16{w.Bias[:], w.HeadBias[:], w.StepBias[:]}
	for i := range w.Input {
		rows = append(rows, w.Input[i][:])
	}
	for h := range w.Head {
		rows = append(rows, w.Head[h][0][:], w.Head[h][1][:])
	}
	for step := range w.Policy {
		if isRated(rules.Step(step)) {
			rows = append(rows, w.Policy[step][:])
		}
	}
	return rows
}

// isRated reports whether a step can be legal without winning at once.
func isRated(s rules.Step) bool {
	lone := rules.View{Own: s.From().Bit()}
	return lone.Allows(s) && !rules.Row8.Has(s.To())
}

// Bytes returns the stored form, which is a signed varint for each weight. Most take one byte.
func (w *Weights) Bytes() (data []byte) {
	for _, row := range w.rows() {
		for _, x := range row {
			data = binary.AppendVarint(data, int64(x))
		}
	}
	return data
}

//go:embed network.bin
var embedded []byte

// Builtin returns the weights that the program was built with.
func Builtin() *Weights {
	w, err := Parse(embedded)
	if err != nil {
		panic(err)
	}
	return w
}

// Default returns the built-in network, which is unpacked at first use.
var Default = sync.OnceValue(func() *Network { return Builtin().Network() })

// Parse reads stored weights.
func Parse(data []byte) (*Weights, error) {
	w := new(Weights)
	for _, row := range w.rows() {
		for i := range row {
			x, size := binary.Varint(data)
			if size <= 0 {
				return nil, errors.New("not a network: it ends too soon")
			}
			row[i], data = int16(x), data[size:]
		}
	}
	if len(data) > 0 {
		return nil, errors.New("not a network: it is too long")
	}
	return w, nil
}

// Network unpacks the weights. Unit 2p is pair p as it is stored, and unit 2p+1
// is its mirror image.
func (w *Weights) Network() *Network {
	n := &Network{headBias: w.HeadBias}
	for view, opposed := range [2]int{Opposed, 0} { // The side that has just moved has the second view.
		for square := range 64 {
			for unit := range Width {
				image := opposed ^ unit%2*Mirrored
				own := w.Input[square^image][unit/2]
				foe := w.Input[(64+square)^image][unit/2]
				n.piece[square][view].set(unit, own)
				n.capture[square][view].set(unit, own-foe)
			}
		}
		for unit := range Width {
			n.bias[view].set(unit, w.Bias[unit/2])
			n.zero[view].set(unit, 0)
			for h := range Heads {
				n.heads[h][view][unit] = w.Head[h][view][unit/2]
			}
		}
	}
	for step := range w.Policy {
		image := Mirror(rules.Step(step))
		for pair := range Pairs {
			n.policy.weights[step][2*pair] = int8(w.Policy[step][pair])
			n.policy.weights[step][2*pair+1] = int8(w.Policy[image][pair])
		}
		n.policy.bias[step] = int32(w.StepBias[step]+w.StepBias[image]) << ratingShift
	}
	if !hasAssembly {
		n.policy.reverse()
	}
	return n
}

// Mirror returns a step's mirror image.
func Mirror(s rules.Step) rules.Step {
	return rules.NewStep(s.To()^Mirrored, (rules.East-s.Heading())&3)
}

// Head returns which output weights judge v. It moves on with every second capture.
func Head(v rules.View) int { return min(v.Captures()/2, Heads-1) }

// Active appends the inputs that are on in v.
func Active(list []uint8, v rules.View) []uint8 {
	for b := v.Own; b != 0; b &= b - 1 {
		list = append(list, uint8(b.First()))
	}
	for b := v.Foe; b != 0; b &= b - 1 {
		list = append(list, 64+uint8(b.First()))
	}
	return list
}
