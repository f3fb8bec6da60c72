package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"gridgames/battleship/internal/tournament"
)

// tournament prints the table, even of a tournament cut short by Ctrl-C.
func (a *app) tournament(ctx context.Context) error {
	signals := []os.Signal{os.Interrupt}
	if !signal.Ignored(syscall.SIGHUP) { // a hang-up must stop the entries too, but not under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(ctx, signals...)
	defer stop()
	const width = 60 // the progress line is overwritten by one as wide
	progress := func(string) {}
	if isTerminal(a.stderr) {
		progress = func(line string) { fmt.Fprintf(a.stderr, "\r%-*.*s\r", width, width, line) }
	}
	table := tournament.Run(ctx, tournament.Config{
		Entries: a.entries,
		Games:   a.config.Games,
		Timeout: cmp.Or(a.config.Timeout, 10*time.Second),
		Seed:    a.config.Seed,
		Progress: func(one, other string, game int) {
			progress(fmt.Sprintf("%s against %s: game %d of %d", one, other, game, a.config.Games))
		},
	})
	progress("")
	if ctx.Err() != nil {
		fmt.Fprintln(a.stdout, "Interrupted. The games so far:")
	}
	return table.Print(a.stdout)
}
