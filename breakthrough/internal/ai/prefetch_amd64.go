//go:build !purego

package ai

import "unsafe"

const canPrefetch = true

// prefetch starts to bring a bucket into the processor's cache, and does not wait for it.
//
//go:noescape
func prefetch(b unsafe.Pointer)
