// Package tournament referees a round robin of built-in levels and other
// people's programs. It relays every message, and so can check both sides.
//
// tournament.go shares out the series, series.go judges each game of one, and
// relay.go passes the messages. foul.go and contradiction.go explain forfeits.
// program.go runs an entry's process, and stream.go reads from it. inspection.go
// catches an entry that denies hits. score.go adds up the results, which table.go
// and log.go write.
package tournament

import (
	"context"
	"math/rand/v2"
	"os"
	"sync"
	"sync/atomic"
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
	LogDir  string        // gets a file for each series; empty for none

	// Progress is told how many games have a verdict. No game waits for it.
	Progress func(judged, total int)
}

// Run plays the tournament, or as much of it as ctx allows. An error is the
// referee's own failure, and comes with the table of the games before it.
func Run(ctx context.Context, c Config) (Table, error) {
	if c.LogDir != "" {
		if err := os.MkdirAll(c.LogDir, 0o777); err != nil {
			return nil, logError(err)
		}
	}
	var judged atomic.Int64
	all := schedule(c, &judged)
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	result := make(chan error, 1)
	var disqualified verdicts
	go func() {
		err := playAll(ctx, all, c.Jobs)
		if err == nil {
			disqualified, err = inspect(ctx, c, all)
		}
		result <- err
	}()
	for {
		select {
		case <-ticker.C:
			c.Progress(int(judged.Load()), len(all)*c.Games)
		case err := <-result:
			return tabulate(c.Entries, all, disqualified), err
		}
	}
}

// schedule pairs each entry with each later one. It draws all seeds in advance,
// so that it makes no difference in which order the series are played.
func schedule(c Config, judged *atomic.Int64) []*series {
	var all []*series
	seeds := rand.New(rand.NewPCG(c.Seed, 0))
	for i, one := range c.Entries {
		for _, other := range c.Entries[i+1:] {
			sides := [2]*side{{Entry: one, seed: seeds.Uint64()}, {Entry: other, seed: seeds.Uint64()}}
			all = append(all, &series{Config: c, number: len(all) + 1, sides: sides, judged: judged})
		}
	}
	return all
}

// playAll plays up to jobs series at once. The first error ends them all.
func playAll(ctx context.Context, all []*series, jobs int) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	queue := make(chan *series, len(all))
	for _, s := range all {
		queue <- s
	}
	close(queue)

	var failure error
	var failing sync.Once
	var workers sync.WaitGroup
	for range min(jobs, len(all)) {
		workers.Add(1)
		go func() {
			defer workers.Done()
			for s := range queue {
				if ctx.Err() != nil {
					return
				}
				if err := s.play(ctx); err != nil {
					failing.Do(func() { failure = err })
					cancel()
				}
			}
		}()
	}
	workers.Wait()
	return failure
}
