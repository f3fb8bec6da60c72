//go:build aix || solaris

package prompt

import (
	"os"
	"os/exec"
)

// setEcho turns a terminal's echo on or off, if it can. On these systems, illumos among them, package syscall has no ioctl.
func setEcho(terminal *os.File, on bool) {
	mode := "-echo"
	if on {
		mode = "echo"
	}
	stty := exec.Command("stty", mode)
	stty.Stdin = terminal
	stty.Run()
}
