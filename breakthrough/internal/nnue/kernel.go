package nnue

import (
	"math/bits"
	"unsafe"
)

// These are the hidden layer's hot loops in plain Go. They add several units at once, as the
// lanes of a word. A unit is live if its sum is not negative, which sets the top
// bit of its lane. Most units are not, and add nothing to any output, so the
// loops collect the top bits of a block of words in one mask and visit only the
// live units. Each loop is a function that is not inlined, so that it has the
// registers to itself.
const (
	laneBits   = 16
	blockWords = laneBits // A mask has room for this many words' top bits.
	blockUnits = bits.UintSize
	layerWords = Width * laneBits / bits.UintSize
	zeroWord   = ^uint(0) / (1<<laneBits - 1) * unitZero // unitZero in every lane
)

// A block is a run of a layer's units.
type block [blockUnits]uint16

func (l *layer) words() *[layerWords]uint { return (*[layerWords]uint)(unsafe.Pointer(l)) }

func (l *layer) block(firstUnit int) *block { return (*block)(l.units[firstUnit:]) }

func (b *block) words() *[blockWords]uint { return (*[blockWords]uint)(unsafe.Pointer(b)) }

// liveMask returns one bit for each live unit.
func (b *block) liveMask() (live uint) {
	for _, word := range b.words() {
		live = live>>1 | word&zeroWord
	}
	return live
}

// lowestBitKey returns a number below 64 that identifies a mask's lowest bit. It
// takes six bits from a de Bruijn sequence, in which no six in a row repeat. Small
// processors have no instruction that finds the bit, and x86's stalls these loops.
func lowestBitKey(mask uint) uint {
	const deBruijn = 0x03f79d71b4ca8b09 >> (64 - bits.UintSize)
	lowest := mask & -mask
	return lowest * deBruijn >> (bits.UintSize - 6)
}

// unitOfKey says which unit a mask's bit stands for. That depends on the host's
// word size and byte order, so it is found by trying each unit.
var unitOfKey = func() (units [64]uint8) {
	for unit := range blockUnits {
		var l layer
		l.units[unit] = unitZero
		key := lowestBitKey(l.block(0).liveMask())
		units[key] = uint8(unit)
	}
	return units
}()

// firstLive returns the unit for a mask's lowest bit, and its clipped value.
// The remainder changes nothing, but spares a bounds check.
func (b *block) firstLive(live uint) (unit uint, value int32) {
	unit = uint(unitOfKey[lowestBitKey(live)]) % blockUnits
	excess := int32(b[unit]) - (unitZero + One)
	return unit, One + excess&(excess>>31) // This is min, without the branch that some hosts need for it.
}

// updateGo sets dst to parent, with its views exchanged, plus add minus sub. It
// returns the sum of each unit, clipped to 0..One and squared, times its weight.
// A weight fits a byte, so that the assembly can multiply it by a unit in 16 bits.
func updateGo(dst, parent, add, sub *Accumulator, weights *head) (sum int32) {
	for view := range dst {
		for first := 0; first <= Width-blockUnits; first += blockUnits {
			sums := dst[view].block(first)
			live := sums.update(parent[1-view].block(first), add[view].block(first), sub[view].block(first))
			sum += sums.weigh(live, (*[blockUnits]int16)(weights[view][first:]))
		}
	}
	return sum
}

// followGo is updateGo without the sum.
func followGo(dst, parent, add, sub *Accumulator) {
	for view := range dst {
		to, from, plus, minus := dst[view].words(), parent[1-view].words(), add[view].words(), sub[view].words()
		for i := 0; i <= len(to)-4; i += 4 {
			to[i] = from[i] + plus[i] - minus[i]
			to[i+1] = from[i+1] + plus[i+1] - minus[i+1]
			to[i+2] = from[i+2] + plus[i+2] - minus[i+2]
			to[i+3] = from[i+3] + plus[i+3] - minus[i+3]
		}
	}
}

// update sets b to src + add - sub, and returns its liveMask.
//
//go:noinline
func (b *block) update(src, add, sub *block) (live uint) {
	dst, from, plus, minus := b.words()[:], src.words()[:], add.words()[:], sub.words()[:]
	for i := 0; i <= blockWords-2; i += 2 {
		even := from[i] + plus[i] - minus[i]
		dst[i] = even
		live = live>>1 | even&zeroWord
		odd := from[i+1] + plus[i+1] - minus[i+1]
		dst[i+1] = odd
		live = live>>1 | odd&zeroWord
	}
	return live
}

//go:noinline
func (b *block) weigh(live uint, weights *[blockUnits]int16) (sum int32) {
	_, _ = b[0], weights[0] // This checks for nil once, outside the loop.
	for ; live != 0; live &= live - 1 {
		unit, value := b.firstLive(live)
		sum += value * value * int32(weights[unit])
	}
	return sum
}
