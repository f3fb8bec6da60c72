package prompt

import (
	"io"
	"os"
	"syscall"
	"unsafe"
)

// IsTerminal is true of any character device but /dev/null.
func IsTerminal(stream any) bool {
	file, ok := stream.(interface{ Stat() (os.FileInfo, error) })
	if !ok {
		return false
	}
	info, err := file.Stat()
	null, _ := os.Stat(os.DevNull)
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && !os.SameFile(info, null)
}

// hideTyping turns a terminal's echo off until restore is called. It leaves any other input alone.
func hideTyping(input io.Reader) (restore func()) {
	file, ok := input.(*os.File)
	var usual syscall.Termios
	if !ok || !terminalModes(file, getModes, &usual) {
		return func() {}
	}
	hidden := usual
	hidden.Lflag &^= syscall.ECHO
	terminalModes(file, setModes, &hidden)
	return func() { terminalModes(file, setModes, &usual) }
}

// terminalModes gets or sets a terminal's modes, and reports whether it could.
func terminalModes(file *os.File, request uintptr, modes *syscall.Termios) bool {
	_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, file.Fd(), request, uintptr(unsafe.Pointer(modes)))
	return errno == 0
}
