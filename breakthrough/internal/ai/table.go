package ai

import (
	"fmt"
	"math/bits"
	"runtime"
	"sync/atomic"
	"syscall"
	"unsafe"

	"gridgames/breakthrough/internal/rules"
)

// A Table remembers searched positions. An entry is one word, read and written
// whole, so that any number of searches may share a Table without locks.
type Table struct {
	buckets []bucket
	mapping []byte // the memory under the buckets, if it came from the system
}

// MaxTable is the largest table in MiB, which a 32-bit host can still address.
const MaxTable = 1024

// NewTable returns a table of the given size in MiB. It asks the system for the
// memory, because Go's allocator crashes the program when it is refused. A page
// becomes resident only when a search reaches it. The mapping is a shared one,
// since Linux may give a private one huge pages, and the first nodes reach them all.
func NewTable(mib int) (*Table, error) {
	mapping, err := syscall.Mmap(-1, 0, mib<<20, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_SHARED)
	if err != nil {
		return nil, fmt.Errorf("no room for a search table of %d MiB: %w", mib, err)
	}
	first := (*bucket)(unsafe.Pointer(&mapping[0]))
	count := len(mapping) / int(unsafe.Sizeof(*first))
	t := &Table{buckets: unsafe.Slice(first, count), mapping: mapping}
	runtime.SetFinalizer(t, (*Table).Free)
	return t, nil
}

// NewSmallTable returns a table on Go's heap, for searches of a few thousand nodes.
func NewSmallTable() *Table { return newHeapTable(256) }

func newHeapTable(kib int) *Table {
	return &Table{buckets: make([]bucket, kib<<10/int(unsafe.Sizeof(bucket{})))}
}

// Free gives the table's memory back at once. No search may use it afterwards.
func (t *Table) Free() {
	syscall.Munmap(t.mapping) // It fails only if there is no mapping.
	*t = Table{}
}

// A bound says on which sides a stored score limits the true one.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exact = atLeast | atMost
)

// An entry is what is known of one position. These are its fields' lowest bits.
type entry uint64

const (
	boundShift = 0
	depthShift = 2
	stepShift  = 8
	scoreShift = 16
	ageShift   = 32 // The age says which search stored it, modulo 16.
	keyShift   = 36 // The key tells apart the positions that share a bucket.

	keyBits entry = 1<<64 - 1<<keyShift
	ageBits entry = 1<<keyShift - 1<<ageShift

	// MaxDepth is the deepest iteration, and the most that an entry has room for.
	MaxDepth = 1<<(stepShift-depthShift) - 1
)

func (e entry) bound() bound     { return bound(e>>boundShift) & exact }
func (e entry) depth() int       { return int(e >> depthShift & MaxDepth) }
func (e entry) step() rules.Step { return rules.Step(e >> stepShift) }
func (e entry) score() Score     { return Score(int16(e >> scoreShift)) }

func newEntry(key entry, age uint8, score Score, step rules.Step, depth int, b bound) entry {
	return key |
		entry(age)<<ageShift&ageBits |
		entry(uint16(score))<<scoreShift |
		entry(step)<<stepShift |
		entry(min(depth, MaxDepth))<<depthShift |
		entry(b)<<boundShift
}

// A hash stands for a view.
type hash uint64

// newHash mixes the boards by two full multiplications. The constants are
// arbitrary, and only keep a board with few pieces from being a small factor.
func newHash(v rules.View) hash {
	high, low := bits.Mul64(uint64(v.Own)^0x9e3779b97f4a7c15, uint64(v.Foe)^0xd1b54a32d192ed03)
	high, low = bits.Mul64(high^0x8cb92ba72f3d8dd7, low^0xaef17502108ef2d9)
	return hash(high ^ low)
}

// bucket takes the lower half of a hash as a fraction of the table.
func (t *Table) bucket(h hash) *bucket {
	return &t.buckets[uint64(uint32(h))*uint64(len(t.buckets))>>32]
}

// key returns the part of a hash that an entry keeps. An exhaustive search has
// keys of its own, since it must not trust a selective one.
func (h hash) key(exhaustive bool) entry {
	if exhaustive {
		h = ^h
	}
	return entry(h) & keyBits
}

// A bucket keeps the current search's deepest entry, and its latest other one.
type bucket struct{ deep, recent atomic.Uint64 }

// find returns the entry with a key, or zero.
func (b *bucket) find(key entry) entry {
	if e := entry(b.deep.Load()); e&keyBits == key {
		return e
	}
	if e := entry(b.recent.Load()); e&keyBits == key {
		return e
	}
	return 0
}

func (b *bucket) store(e entry) {
	old := entry(b.deep.Load())
	samePosition := old&keyBits == e&keyBits
	isStale := old&ageBits != e&ageBits
	if samePosition || isStale || e.depth() >= old.depth() {
		b.deep.Store(uint64(e))
	} else {
		b.recent.Store(uint64(e))
	}
}
