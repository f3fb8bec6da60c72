package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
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

	// takeInterrupt, if it is set before interruptible is called, is offered each Ctrl-C. If it takes one, the command goes on.
	takeInterrupt func() bool
}

func newInvocation(o *options, stdin io.Reader, stdout, stderr io.Writer) *invocation {
	ctx, cancel := context.WithCancelCause(context.Background())
	in := &invocation{options: o, stdin: stdin, stderr: stderr, ctx: ctx, cancel: cancel, signals: make(chan os.Signal, 1)}
	in.stdout = checkedWriter{stdout, cancel}
	return in
}

// supervise runs the command and returns its error, or else the failure of stdout.
// Nothing can interrupt a write to a stalled stream, so a command that outlasts
// its context by stopLimit is left behind, to end with the process.
func (in *invocation) supervise() error {
	defer signal.Stop(in.signals)
	defer in.cancel(nil)
	result := make(chan error, 2)
	go func() { result <- in.command.run(in) }()
	context.AfterFunc(in.ctx, func() {
		time.Sleep(stopLimit)
		result <- context.Canceled
	})
	err := <-result
	if cause := context.Cause(in.ctx); cause != nil && cause != context.Canceled {
		return cause
	}
	return err
}

// interruptible returns the command's context, which each signal to stop ends from now on,
// unless it was ignored at the start. A command that does not call it is killed by them in the usual way.
func (in *invocation) interruptible() context.Context {
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(s) {
			signal.Notify(in.signals, s)
		}
	}
	go func() {
		for received := range in.signals {
			isTaken := received == os.Interrupt && in.takeInterrupt != nil && in.takeInterrupt()
			if !isTaken {
				in.cancel(nil)
			}
		}
	}()
	return in.ctx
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
