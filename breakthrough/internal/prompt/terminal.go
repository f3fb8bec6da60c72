package prompt

import (
	"io"
	"os"
	"os/signal"
	"syscall"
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

// hideTyping turns a terminal's echo off until restore is called. A shell turns it on
// at Ctrl-Z, so it is turned off again when the program goes on, and then resumed is called.
func hideTyping(input io.Reader, resumed func()) (restore func()) {
	terminal, ok := input.(*os.File)
	if !ok {
		return func() {}
	}
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	setEcho(terminal, false)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for range continued {
			setEcho(terminal, false)
			resumed()
		}
	}()
	return func() {
		signal.Stop(continued)
		close(continued)
		<-done
		setEcho(terminal, true)
	}
}
