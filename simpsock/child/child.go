// Package child runs another program, and leaves nothing of it running.
//
// A program lasts as long as its first process. When that exits or is stopped,
// its whole process group is killed, and on Linux the rest of its session too.
// Only a process that starts a session of its own escapes, or outside Linux a
// group of its own.
//
// A program gets no signal from the caller's terminal, so the caller must catch
// those that would end it, such as Ctrl-C, and call Stop.
package child

import (
	"cmp"
	"io"
	"os"
	"slices"
	"strings"
	"syscall"
	"time"
)

// stderrLimit bounds the wait for the end of stderr, which a process that has
// escaped may hold open.
const stderrLimit = 250 * time.Millisecond

// A Command says what to start.
type Command struct {
	Args   []string  // The first is the program's path, which is not looked up in $PATH.
	Env    []string  // "NAME=VALUE", on top of the caller's environment
	Stderr io.Writer // written by another goroutine until the program has exited; not nil
}

// Shell returns the Args that run a command line with sh.
func Shell(line string) []string { return []string{"/bin/sh", "-c", line} }

// A Process is one run of a program. Its methods are safe for concurrent use.
type Process struct {
	// Stdin and Stdout are the caller's ends of two pipes. A program blocks once
	// it has filled a Stdout that nobody reads.
	Stdin, Stdout *os.File

	first  *os.Process
	exited chan struct{}
	status string
}

// Start starts a program in the current directory. Unless it fails, the caller
// must call Stop, even if the program exits.
func Start(c Command) (*Process, error) {
	theirIn, stdin, inErr := os.Pipe()
	stdout, theirOut, outErr := os.Pipe()
	stderr, theirErr, errErr := os.Pipe()
	defer closeAll(theirIn, theirOut, theirErr)

	p := &Process{Stdin: stdin, Stdout: stdout, exited: make(chan struct{})}
	err := cmp.Or(inErr, outErr, errErr)
	if err == nil {
		p.first, err = os.StartProcess(c.Args[0], c.Args, &os.ProcAttr{
			Env:   environment(c.Env),
			Files: []*os.File{theirIn, theirOut, theirErr},
			Sys:   &syscall.SysProcAttr{Setsid: true},
		})
	}
	if err != nil {
		closeAll(stdin, stdout, stderr)
		return nil, err
	}
	go p.watch(stderr, c.Stderr)
	return p, nil
}

// Exited is closed once the program has ended, what it left has been killed, and
// its stderr has been copied. What it wrote to Stdout can still be read.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Wait waits for Exited, and says how the program ended, as in "exit status 3"
// or "signal: segmentation fault".
func (p *Process) Wait() string {
	<-p.exited
	return p.status
}

// Stop kills the program, waits for Exited, and closes Stdin and Stdout. It may
// be called more than once.
func (p *Process) Stop() {
	p.first.Kill()
	<-p.exited
	closeAll(p.Stdin, p.Stdout)
}

func (p *Process) watch(stderr *os.File, to io.Writer) {
	copied := make(chan struct{})
	go func() {
		buffer := make([]byte, 4096) // io.Copy would link in splice and sendfile.
		for n, _ := stderr.Read(buffer); n > 0; n, _ = stderr.Read(buffer) {
			to.Write(buffer[:n])
		}
		close(copied)
	}()

	state, _ := p.first.Wait() // It fails only for a process that is not our child.
	p.status = state.String()
	syscall.Kill(-p.first.Pid, syscall.SIGKILL)
	killSession(p.first.Pid)

	stderr.SetReadDeadline(time.Now().Add(stderrLimit))
	<-copied
	stderr.Close()
	close(p.exited)
}

// environment returns ours with some settings, each of which replaces any of the same name.
func environment(settings []string) []string {
	env := os.Environ()
	for _, setting := range settings {
		name, _, _ := strings.Cut(setting, "=")
		env = slices.DeleteFunc(env, func(old string) bool { return strings.HasPrefix(old, name+"=") })
	}
	return append(env, settings...)
}

// closeAll accepts files that are nil or closed.
func closeAll(files ...*os.File) {
	for _, f := range files {
		f.Close()
	}
}
