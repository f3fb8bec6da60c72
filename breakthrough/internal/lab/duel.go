//go:build lab

package lab

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/nnue"
)

const (
	openingPlies = 4 // random plies before the players of a duel or a match take over

	// ratingCost is how many nodes take as long as one use of the policy.
	ratingCost = 2

	// resignation is the score at which a duel's game is taken as won. It is a chance of 97%.
	resignation = 450
)

// A duel is two searchers that play each other in this process, at equal cost.
type duel [2]*ai.Searcher

func newDuel(first, second *nnue.Network) duel {
	var d duel
	for i, net := range [2]*nnue.Network{first, second} {
		d[i] = ai.NewSearcher(net, ai.NewSmallTable())
		d[i].RatingCost = ratingCost
	}
	return d
}

// playPair plays a random opening with both colours, and returns the first searcher's wins.
func (d duel) playPair(rng *rand.Rand, nodes int64) (wins int) {
	opening := randomOpening(rng, openingPlies)
	limits := ai.Limits{Nodes: nodes, Progress: func(r ai.Result) bool {
		_, isProven := r.Score.Plies()
		return !isProven
	}}
	for starter := range d {
		d[0].Forget()
		d[1].Forget()
		p, mover := opening, starter
		r := d[mover].Search(context.Background(), p, limits)
		for !isDecided(r.Score, resignation) {
			p, mover = p.After(r.Step), 1-mover
			r = d[mover].Search(context.Background(), p, limits)
		}
		if (r.Score > 0) == (mover == 0) {
			wins++
		}
	}
	return wins
}

// playDuels plays pairs of games on every core, and returns the first searchers' result.
func playDuels(newDuel func() duel, pairs int, nodes int64, seed uint64) tally {
	var wins atomic.Int64
	onEveryCore(pairs, func() func(int) {
		d := newDuel()
		return func(pair int) {
			rng := rand.New(rand.NewPCG(seed, uint64(pair)))
			wins.Add(int64(d.playPair(rng, nodes)))
		}
	})
	return tally{int(wins.Load()), 2 * pairs}
}

// A tally is one player's result.
type tally struct{ wins, games int }

// z95 is how many standard errors hold 95% of a normal distribution.
const z95 = 1.96

// isClearWin reports whether the player's lead is more than noise would explain.
func (t tally) isClearWin() bool {
	lead := 2*t.wins - t.games
	return float64(lead) > z95*math.Sqrt(float64(t.games))
}

func (t tally) String() string {
	const eloPerLogit = 400 / math.Ln10
	rate := float64(t.wins) / float64(t.games)
	text := fmt.Sprintf("won %d of %d: %.1f%%", t.wins, t.games, 100*rate)
	if t.wins == 0 || t.wins == t.games { // No finite rating fits.
		return text
	}
	elo := eloPerLogit * math.Log(rate/(1-rate))
	standardError := eloPerLogit / math.Sqrt(float64(t.games)*rate*(1-rate))
	return fmt.Sprintf("%s, %+.0f ± %.0f Elo (95%%)", text, elo, z95*standardError)
}

// onEveryCore does the jobs numbered from 0 to count-1. Each core gets a worker of its own.
func onEveryCore(count int, newWorker func() func(job int)) {
	var started atomic.Int64
	var cores sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		work := newWorker()
		cores.Add(1)
		go func() {
			defer cores.Done()
			for job := started.Add(1) - 1; job < int64(count); job = started.Add(1) - 1 {
				work(int(job))
			}
		}()
	}
	cores.Wait()
}
