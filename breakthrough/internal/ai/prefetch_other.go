//go:build purego || !amd64

package ai

import "unsafe"

// Plain Go has no way to ask for memory early.
const canPrefetch = false

func prefetch(unsafe.Pointer) {}
