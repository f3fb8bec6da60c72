//go:build !linux

package child

// killSession does nothing, since Go cannot list the processes here.
func killSession(session int) {}
