package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// supervise runs the command until it returns. Nothing can interrupt a write to a stalled
// stream, so a command that outlasts ctx by its limit is left to end with the process.
func (a *app) supervise(ctx context.Context) error {
	signals := make(chan os.Signal, 1)
	for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(sig) { // It stays ignored, as nohup and a script's & intend.
			signal.Notify(signals, sig)
		}
	}
	defer signal.Stop(signals)

	result := make(chan error, 1)
	go func() { result <- a.command.run(a, ctx) }()
	for ctx.Err() == nil {
		select {
		case err := <-result:
			return err
		case sig := <-signals:
			if sig != os.Interrupt || !a.interruptGame(ctx) {
				a.stop(nil)
			}
		case <-ctx.Done():
		}
	}
	select {
	case err := <-result:
		return err
	case <-time.After(a.patience + a.command.cleanup):
		return nil
	}
}

// interruptGame offers Ctrl-C to the game, and reports whether it was taken.
// It is not if there is no game, or if a stalled stream holds it up.
func (a *app) interruptGame(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, a.patience)
	defer cancel()
	session := a.session.Load()
	return session != nil && session.Do(ctx, "interrupt")
}
