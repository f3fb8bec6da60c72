// Battleship plays the game against a person or another program, here or over
// TCP. README.md is its manual.
//
// This file runs a command, and options.go reads the command line. play.go sets
// up a game, which terminal.go shows, screen.go and review.go draw, and prompt.go
// takes commands for. supervise.go deals with signals, and output.go with streams
// that fail or stall. The game itself is under internal: start with package game.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"gridgames/battleship/internal/game"
	"gridgames/battleship/internal/tournament"
)

// commit is set by the Makefile.
var commit = "unknown"

func main() {
	// A write to a closed stdout or stderr now fails, where it would have killed
	// the program. Unlike signal.Ignore, this does not pass on to child processes.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// An app is one run of the program.
type app struct {
	options
	stdin          io.Reader
	stdout, stderr io.Writer
	rawStdout      io.Writer     // stdout without its check or queue
	patience       time.Duration // how long a stream may take before it counts as stalled

	stop    context.CancelCauseFunc      // ends the command; a cause other than nil is a failure
	session atomic.Pointer[game.Session] // the person's, once there is an opponent
}

// run carries out a command line and returns the exit status.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	options, err := parseOptions(args)
	if err != nil {
		fmt.Fprintf(stderr, "battleship: %s (see battleship help)\n", tournament.Escape(err.Error()))
		return 2
	}
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	a := &app{
		options:   options,
		stdin:     stdin,
		stdout:    checkedWriter{stdout, stop},
		stderr:    stderr,
		rawStdout: stdout,
		patience:  2 * time.Second,
		stop:      stop,
	}
	err = a.supervise(ctx)
	if cause := context.Cause(ctx); cause != nil && cause != context.Canceled {
		err = cause
	}
	switch {
	case err == nil || errors.Is(err, context.Canceled):
		return 0
	case errors.Is(err, syscall.EPIPE): // The reader has had enough, as "head" does, and needs no message.
		return 1
	}
	fmt.Fprintf(stderr, "battleship: %s\n", tournament.Escape(err.Error()))
	return 1
}

func (a *app) print(context.Context) error {
	_, err := io.WriteString(a.stdout, a.text)
	return err
}
