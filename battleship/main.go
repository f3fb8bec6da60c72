// Battleship plays the game against a person or another program, here or over
// TCP. README.md is its manual.
//
// This file runs a command, and options.go reads the command line. play.go sets
// up a game, which terminal.go shows, screen.go draws and prompt.go takes
// commands for; review.go shows a review. supervise.go deals with signals, and
// output.go with streams that fail or stall.
// The game itself is under internal: start with package game.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"sync/atomic"
	"syscall"

	"gridgames/battleship/internal/tournament"
)

// commit is set by the linker.
var commit string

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
	rawStdout      io.Writer // stdout without its check or queue

	// stop ends the command's context. A cause other than nil is the program's failure.
	stop context.CancelCauseFunc

	// While playing is set, Ctrl-C goes to interrupts. Otherwise it stops the command.
	playing    atomic.Bool
	interrupts chan os.Signal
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
		options:    options,
		stdin:      stdin,
		stdout:     checkedWriter{stdout, stop},
		stderr:     stderr,
		rawStdout:  stdout,
		stop:       stop,
		interrupts: make(chan os.Signal, 1),
	}
	c := commands[a.command]
	if a.help != "" {
		c = command{run: (*app).showHelp}
	}

	err = a.supervise(ctx, c)
	switch {
	case err == nil || errors.Is(err, context.Canceled):
		return 0
	case errors.Is(err, syscall.EPIPE): // The reader has had enough, as "head" does, and needs no message.
		return 1
	}
	fmt.Fprintf(stderr, "battleship: %s\n", tournament.Escape(err.Error()))
	return 1
}

func (a *app) showHelp(context.Context) error {
	_, err := io.WriteString(a.stdout, a.help)
	return err
}

func (a *app) version(context.Context) error {
	_, err := fmt.Fprintln(a.stdout, "battleship", revision())
	return err
}

// revision names the commit that the program was built from.
func revision() string {
	if commit != "" {
		return commit
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return "unknown"
}
