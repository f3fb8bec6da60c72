//go:build darwin || dragonfly || freebsd || netbsd || openbsd

package prompt

import "syscall"

// These requests get and set a terminal's modes.
const getModes, setModes = syscall.TIOCGETA, syscall.TIOCSETA
