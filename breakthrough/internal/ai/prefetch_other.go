//go:build purego || !amd64

package ai

// Plain Go has no way to ask for memory early.
const canPrefetch = false

func prefetch(*bucket) {}
