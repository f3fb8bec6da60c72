//go:build !linux

package ai

func preferLargePages([]byte) {}
