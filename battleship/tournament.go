package main

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"gridgames/battleship/internal/tournament"
)

const defaultTournamentTimeout = 10 * time.Second

// tournament prints the table, even of a tournament cut short by Ctrl-C or by a failure.
func (a *app) tournament(ctx context.Context) error {
	var judged atomic.Int64
	total := a.config.Games * len(a.entries) * (len(a.entries) - 1) / 2
	table, failure := tournament.Run(ctx, tournament.Config{
		Entries: a.entries,
		Games:   a.config.Games,
		Timeout: cmp.Or(a.config.Timeout, defaultTournamentTimeout),
		Seed:    a.config.Seed,
		Jobs:    a.jobs,
		LogDir:  a.logDir,
		Judged:  func(games int) { a.showProgress(fmt.Sprintf("%d of %d games", judged.Add(int64(games)), total)) },
	})
	a.showProgress("")
	if failure != nil && table.Empty() {
		return failure
	}

	if failure != nil || ctx.Err() != nil {
		fmt.Fprintln(a.stdout, "Interrupted. The games so far:")
	}
	err := table.Print(a.stdout)
	if err == nil && !a.seedGiven {
		_, err = fmt.Fprintf(a.stdout, "\nThe built-in levels played with -seed %d\n", a.config.Seed)
	}
	return cmp.Or(failure, err)
}

// showProgress overwrites the last such line, if stderr is a terminal.
func (a *app) showProgress(line string) {
	const width = 40 // more than any line takes
	if isTerminal(a.stderr) {
		fmt.Fprintf(a.stderr, "\r%-*s\r", width, line)
	}
}
