package main

import "os"

// isTerminal reports whether a stream is a character device other than /dev/null.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	if err != nil {
		return false
	}
	null, _ := os.Stat(os.DevNull)
	return info.Mode()&os.ModeCharDevice != 0 && !os.SameFile(info, null)
}

// discardTypedInput makes a terminal forget what has been typed and not yet
// read, a half-typed line included. If that fails, the input just stays.
func discardTypedInput(terminal *os.File) {
	raw, err := terminal.SyscallConn()
	if err == nil {
		raw.Control(flushInput)
	}
}
