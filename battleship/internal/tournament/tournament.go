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

// progressInterval is the time between two calls of Config.Progress.
const progressInterval = 200 * time.Millisecond

// A Config says what is played.
type Config struct {
	Entries []Entry
	Games   int           // between each two entries
	Timeout time.Duration // for each message of a program
	Seed    uint64        // of the built-in levels
	Jobs    int           // series at once; at least 1
	LogDir  string        // gets a file for each series, and the standings; empty for none

	// Progress is told how many games have a verdict. No game waits for it.
	Progress func(judged, total int)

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
	result := make(chan error)
	go func() {
		err := playAll(ctx, all, c.Jobs)
		if err == nil {
			disqualified, err = inspect(ctx, c, all)
		}
		result <- err
	}()
	err := c.reportProgress(all, result)

	table := tabulate(c.Entries, all, disqualified)
	if c.LogDir != "" && err == nil && ctx.Err() == nil {
		err = logError(os.WriteFile(sheet, table.sheet(), 0o666))
	}
	return table, err
}

// reportProgress calls Progress until there is a result, and returns that.
func (c Config) reportProgress(all []*series, result <-chan error) error {
	for {
		select {
		case err := <-result:
			return err
		case <-time.After(progressInterval):
		}
		judged := 0
		for _, s := range all {
			judged += int(s.judged.Load())
		}
		c.Progress(judged, len(all)*c.Games)
	}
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
