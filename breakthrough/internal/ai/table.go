package ai

import (
	"math/bits"
	"sync/atomic"

	"gridgames/breakthrough/internal/rules"
)

// A Table remembers searched positions. An entry is one word, read and written
// whole, so that any number of searches may share a Table without locks.
type Table []atomic.Uint64

// MaxTable is the largest table in MiB, which a 32-bit host can still address.
const MaxTable = 1024

// NewTable returns a table of the given size in MiB.
func NewTable(mib int) Table { return make(Table, mib<<20/8) }

// A bound says on which sides a stored score limits the true one.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
)

// An entry packs, from the top: 32 bits of key, 16 of score, 8 of step, 6 of
// depth and 2 of bound.
type entry uint64

const maxDepth = 63

func (e entry) score() Score     { return Score(int16(e >> 16)) }
func (e entry) step() rules.Step { return rules.Step(e >> 8) }
func (e entry) depth() int       { return int(e >> 2 & maxDepth) }
func (e entry) bound() bound     { return bound(e & 3) }

func newEntry(key uint32, score Score, step rules.Step, depth int, b bound) entry {
	return entry(key)<<32 | entry(uint16(score))<<16 | entry(step)<<8 | entry(min(depth, maxDepth))<<2 | entry(b)
}

// find returns v's slot, its key, and its entry or else zero. Searches with
// different salts do not see each other's entries.
func (t Table) find(v rules.View, salt uint64) (*atomic.Uint64, uint32, entry) {
	high, low := bits.Mul64(uint64(v.Own)^0x9e3779b97f4a7c15, uint64(v.Foe)^0xd1b54a32d192ed03)
	high, low = bits.Mul64(high^salt^0x8cb92ba72f3d8dd7, low^0xaef17502108ef2d9)
	hash := high ^ low
	slot, key := &t[hash>>32*uint64(len(t))>>32], uint32(hash)
	e := entry(slot.Load())
	if uint32(e>>32) != key {
		e = 0
	}
	return slot, key, e
}
