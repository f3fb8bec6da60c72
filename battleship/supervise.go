package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// stopLimit is how long a command has to end once it is told to.
const stopLimit = 2 * time.Second

// supervise runs a command and returns its error, or else the cause that ended
// ctx. Nothing can interrupt a write to a stalled stream, so a command that
// outlasts ctx by its limit is left behind, to end with the process.
func (a *app) supervise(ctx context.Context, c command) error {
	signals := make(chan os.Signal, 1)
	for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(sig) { // It stays ignored, as nohup and a script's & intend.
			signal.Notify(signals, sig)
		}
	}
	defer signal.Stop(signals)
	go a.handleSignals(ctx, signals)

	result := make(chan error, 1)
	go func() { result <- c.run(a, ctx) }()
	var err error
	select {
	case err = <-result:
	case <-ctx.Done():
		select {
		case err = <-result:
		case <-time.After(stopLimit + c.cleanup):
		}
	}
	if cause := context.Cause(ctx); cause != nil && cause != context.Canceled {
		return cause
	}
	return err
}

// handleSignals stops the command at any signal but a Ctrl-C during play.
func (a *app) handleSignals(ctx context.Context, signals <-chan os.Signal) {
	for {
		select {
		case <-ctx.Done():
			return
		case sig := <-signals:
			if sig == os.Interrupt && a.playing.Load() {
				a.interruptPlay()
			} else {
				a.stop(nil)
			}
		}
	}
}

// interruptPlay passes Ctrl-C on to the game. If stdout is stalled, nobody could
// see a prompt, so Ctrl-C then stops the command after all.
func (a *app) interruptPlay() {
	select {
	case a.interrupts <- os.Interrupt:
	default:
	}
	stalled := time.AfterFunc(stopLimit, func() { a.stop(nil) })
	go func() {
		a.rawStdout.Write(nil) // Writes to a file take turns, so this waits for a stalled one.
		stalled.Stop()
	}()
}
