package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// stopLimit is how long a command has to end once it is told to. A server needs
// up to 0.6 s of it for its clients' last lines, and then a moment for its log.
const stopLimit = time.Second

// An invocation is one run of a command: its command line and its streams.
type invocation struct {
	*options
	stdin          io.Reader
	stdout, stderr io.Writer

	// ctx ends when a write to stdout has failed, so a command need not check its writes.
	ctx     context.Context
	cancel  context.CancelCauseFunc
	signals chan os.Signal

	// interrupt, if set, is offered each Ctrl-C. If it takes one, the command goes on.
	interrupt atomic.Pointer[func() bool]
}

func newInvocation(o *options, stdin io.Reader, stdout, stderr io.Writer) *invocation {
	in := &invocation{
		options: o,
		stdin:   stdin,
		stderr:  stderr,
		signals: make(chan os.Signal, 1),
	}
	in.ctx, in.cancel = context.WithCancelCause(context.Background())
	in.stdout = checkedWriter{stdout, in.cancel}
	return in
}

// interruptible returns the command's context, which each signal to stop ends from now on,
// unless it was ignored at the start. A command that does not call it is killed by them in the usual way.
func (in *invocation) interruptible() context.Context {
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(s) {
			signal.Notify(in.signals, s)
		}
	}
	return in.ctx
}

// supervise runs a command and returns its error, or else the failure of stdout.
// Nothing can interrupt a write to a stalled stream, so a command that outlasts
// its context by stopLimit is left behind, to end with the process.
func (in *invocation) supervise(command func() error) error {
	defer signal.Stop(in.signals)
	defer in.cancel(nil)
	result := make(chan error, 1)
	go func() { result <- command() }()
	go in.handleSignals()

	var err error
	select {
	case err = <-result:
	case <-in.ctx.Done():
		err = awaitStop(result)
	}
	if cause := context.Cause(in.ctx); cause != nil && cause != context.Canceled {
		return cause
	}
	return err
}

// handleSignals ends the command's context at the first signal that no hook takes.
func (in *invocation) handleSignals() {
	for {
		select {
		case <-in.ctx.Done():
			return
		case received := <-in.signals:
			hook := in.interrupt.Load()
			isTaken := received == os.Interrupt && hook != nil && (*hook)()
			if !isTaken {
				in.cancel(nil)
			}
		}
	}
}

func awaitStop(result <-chan error) error {
	select {
	case err := <-result:
		return err
	case <-time.After(stopLimit):
		return context.Canceled
	}
}

// A checkedWriter passes the error of each failed write to fail.
type checkedWriter struct {
	w    io.Writer
	fail func(error)
}

func (c checkedWriter) Write(p []byte) (int, error) {
	n, err := c.w.Write(p)
	switch {
	case errors.Is(err, syscall.EPIPE): // The reader has had enough, as "head" does.
		c.fail(errQuiet)
	case err != nil:
		c.fail(fmt.Errorf("the output is lost: %w", err))
	}
	return n, err
}

// Stat describes the file behind the writer, so that a terminal is still recognised.
func (c checkedWriter) Stat() (fs.FileInfo, error) {
	if file, ok := c.w.(*os.File); ok {
		return file.Stat()
	}
	return nil, errors.ErrUnsupported
}
