// Package tournament referees a round robin of built-in levels and other
// people's programs. It relays every message, and so can check both sides.
//
// tournament.go shares out the series, series.go judges each game of one, and
// relay.go passes the messages. side.go starts and stops an entry, whose process
// is in program.go. foul.go and contradiction.go explain forfeits, and
// inspection.go catches an entry that denies hits. score.go adds up the results,
// which table.go and sheet.go write.
package tournament

import (
	"cmp"
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// A Config says what is played.
type Config struct {
	Entries []Entry
	Games   int           // between each two entries
	Timeout time.Duration // for each message of a program
	Seed    uint64        // of the built-in levels
	Jobs    int           // series at once; at least 1
	LogDir  string        // gets a file for each series, and the standings; empty for none

	// Judged is told of the games that get a verdict, by several series at once.
	Judged func(games int)

	alarm alarm
}

// Run plays the tournament, or as much of it as ctx allows. An error is the
// referee's own failure, and comes with the table of the games before it.
func Run(ctx context.Context, c Config) (Table, error) {
	c.alarm = realAlarm
	sheet := filepath.Join(c.LogDir, "standings.tsv")
	if c.LogDir != "" {
		if err := os.MkdirAll(c.LogDir, 0o777); err != nil {
			return nil, logError(err)
		}
		os.Remove(sheet) // An earlier tournament's must not pass for that of an unfinished one.
	}

	all := schedule(c)
	var disqualified verdicts
	err := playAll(ctx, all, c.Jobs)
	if err == nil {
		disqualified, err = inspect(ctx, c, all)
	}

	table := tabulate(c.Entries, all, disqualified)
	if c.LogDir != "" && err == nil && ctx.Err() == nil {
		err = logError(os.WriteFile(sheet, table.sheet(), 0o666))
	}
	return table, err
}

// schedule pairs each entry with each later one. It draws all seeds in advance,
// so that it makes no difference in which order the series are played.
func schedule(c Config) []*series {
	var all []*series
	seeds := rand.New(rand.NewPCG(c.Seed, 0))
	for i, one := range c.Entries {
		for _, other := range c.Entries[i+1:] {
			sides := [2]*side{{Entry: one, seed: seeds.Uint64()}, {Entry: other, seed: seeds.Uint64()}}
			all = append(all, &series{Config: c, number: len(all) + 1, sides: sides})
		}
	}
	return all
}

// playAll plays up to jobs series at once. The first error ends them all.
func playAll(ctx context.Context, all []*series, jobs int) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	errs := make([]error, len(all))
	slots := make(chan struct{}, min(jobs, len(all)))
	var playing sync.WaitGroup
	for i, s := range all {
		slots <- struct{}{}
		if ctx.Err() != nil {
			break
		}
		playing.Add(1)
		go func() {
			defer playing.Done()
			errs[i] = s.play(ctx)
			if errs[i] != nil {
				cancel()
			}
			<-slots
		}()
	}
	playing.Wait()
	return cmp.Or(errs...)
}
