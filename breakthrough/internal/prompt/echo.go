//go:build !aix && !solaris

package prompt

import (
	"os"
	"syscall"
	"unsafe"
)

// setEcho turns a terminal's echo on or off, if it can.
func setEcho(terminal *os.File, on bool) {
	var modes syscall.Termios
	_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, terminal.Fd(), getModes, uintptr(unsafe.Pointer(&modes)))
	if errno != 0 {
		return
	}
	modes.Lflag &^= syscall.ECHO
	if on {
		modes.Lflag |= syscall.ECHO
	}
	syscall.Syscall(syscall.SYS_IOCTL, terminal.Fd(), setModes, uintptr(unsafe.Pointer(&modes)))
}
