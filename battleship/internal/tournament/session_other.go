//go:build !linux

package tournament

// sessionMembers finds nothing here, so only a program's process group is killed.
func sessionMembers(leader int) []int { return nil }
