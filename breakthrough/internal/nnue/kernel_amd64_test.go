//go:build !purego

package nnue

import (
	"fmt"
	"testing"
)

// skipKernel prints its reason, which go test shows with -v or in this folder.
func skipKernel(t *testing.T, name, needs string) {
	fmt.Printf("The %s kernel was not tested: this host lacks %s.\n", name, needs)
	t.SkipNow()
}

func TestAVX2(t *testing.T) {
	if !AVX2 {
		skipKernel(t, "AVX2", "AVX2")
	}
	checkKernels(t, updateAVX2, followAVX2, rateAVX2)
}

func TestAVX512(t *testing.T) {
	if !avx512 {
		skipKernel(t, "AVX-512", "AVX-512 with BW")
	}
	checkKernels(t, updateAVX512, followAVX2, rateAVX512)
}
