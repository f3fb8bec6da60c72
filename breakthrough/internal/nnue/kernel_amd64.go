//go:build !purego

package nnue

// AVX2 reports whether both the processor and the system support it.
// Without it, the assembly jumps to the plain Go.
var AVX2 = hasAVX2()

func hasAVX2() bool

//go:noescape
func update(dst, src, add, sub, taken, head *layer) int32
