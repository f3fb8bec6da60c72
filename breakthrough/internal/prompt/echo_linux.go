package prompt

import "syscall"

// These requests get and set a terminal's modes.
const getModes, setModes = syscall.TCGETS, syscall.TCSETS
