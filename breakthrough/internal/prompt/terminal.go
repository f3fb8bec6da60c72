package prompt

import (
	"errors"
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
func hideTyping(terminal *os.File, resumed func()) (restore func(), err error) {
	if !stty(terminal, "-echo") {
		return nil, errors.New("stty cannot hide the password as it is typed: give it in a flag, or on the ai-ai line")
	}
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for range continued {
			stty(terminal, "-echo")
			resumed()
		}
	}()
	return func() {
		signal.Stop(continued)
		close(continued)
		<-done
		stty(terminal, "echo")
	}, nil
}

// stty sets a terminal's mode, and reports whether it could. Each kind of Unix has its own ioctl for that, and all have stty.
func stty(terminal *os.File, mode string) bool {
	process, err := os.StartProcess("/bin/sh", []string{"sh", "-c", "stty " + mode}, &os.ProcAttr{Files: []*os.File{terminal}})
	if err != nil {
		return false
	}
	state, err := process.Wait()
	return err == nil && state.Success()
}
