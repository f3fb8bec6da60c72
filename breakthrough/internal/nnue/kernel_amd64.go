//go:build !purego

package nnue

import "gridgames/breakthrough/internal/rules"

// These report what both the processor and the system support. The AVX-512 loops
// need its byte and word instructions.
var AVX2, avx512 = detect()

var hasAssembly = AVX2

func update(dst, parent, add, sub *Accumulator, weights *head) int32 {
	switch {
	case avx512:
		return updateAVX512(dst, parent, add, sub, weights)
	case AVX2:
		return updateAVX2(dst, parent, add, sub, weights)
	}
	return updateGo(dst, parent, add, sub, weights)
}

func follow(dst, parent, add, sub *Accumulator) {
	if AVX2 {
		followAVX2(dst, parent, add, sub)
	} else {
		followGo(dst, parent, add, sub)
	}
}

func rate(ratings *Ratings, sums *layer, weights *policy, steps []rules.Step) {
	switch {
	case avx512:
		rateAVX512(ratings, sums, weights, steps)
	case AVX2:
		rateAVX2(ratings, sums, weights, steps)
	default:
		rateGo(ratings, sums, weights, steps)
	}
}

func detect() (avx2, avx512 bool) {
	const (
		osxsaveAndAVX = 1<<27 | 1<<28      // in ECX of leaf 1
		hasAVX2       = 1 << 5             // in EBX of leaf 7
		hasFAndBW     = 1<<16 | 1<<30      // in EBX of leaf 7
		savesYMM      = 1<<1 | 1<<2        // in XCR0
		savesZMM      = 1<<5 | 1<<6 | 1<<7 // in XCR0
	)
	// A leaf beyond the highest answers with another leaf's bits.
	highestLeaf, _, _ := cpuid(0)
	_, _, features := cpuid(1)
	if highestLeaf < 7 || features&osxsaveAndAVX != osxsaveAndAVX {
		return false, false
	}
	_, ebx, _ := cpuid(7)
	saved := xcr0()
	avx2 = ebx&hasAVX2 != 0 && saved&savesYMM == savesYMM
	avx512 = avx2 && ebx&hasFAndBW == hasFAndBW && saved&savesZMM == savesZMM
	return avx2, avx512
}

func cpuid(leaf uint32) (eax, ebx, ecx uint32)

// xcr0 says which registers the system saves. It needs OSXSAVE.
func xcr0() uint32

//go:noescape
func updateAVX2(dst, parent, add, sub *Accumulator, weights *head) int32

//go:noescape
func followAVX2(dst, parent, add, sub *Accumulator)

//go:noescape
func rateAVX2(ratings *Ratings, sums *layer, weights *policy, steps []rules.Step)

//go:noescape
func updateAVX512(dst, parent, add, sub *Accumulator, weights *head) int32

//go:noescape
func rateAVX512(ratings *Ratings, sums *layer, weights *policy, steps []rules.Step)
