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
	"gridgames/breakthrough/internal/rules"
)

const (
	openingPlies = 4 // random plies before the players of a duel or a match take over

	// ratingCost is how many nodes take as long as one use of the policy.
	ratingCost = 2

	// resignation is the score at which a duel's game is taken as won. It is a chance of 97%.
	resignation = 450
)

// A duel is games between two players in this process, at equal cost.
type duel struct {
	nets    [2]*nnue.Network
	tunings [2]ai.Tuning
	nodes   int64 // for each move
}

// play plays pairs of games on every core, and returns the first player's result.
func (d duel) play(pairs int, seed uint64) tally {
	var wins atomic.Int64
	onEveryCore(pairs, func(pair int) {
		rng := rand.New(rand.NewPCG(seed, uint64(pair)))
		wins.Add(int64(d.playPair(rng)))
	})
	return tally{int(wins.Load()), 2 * pairs}
}

// playPair plays a random opening with both colours, and returns the first player's wins.
func (d duel) playPair(rng *rand.Rand) (wins int) {
	opening := randomOpening(rng, openingPlies).Position
	for starter := range 2 {
		if d.winner(opening, starter) == 0 {
			wins++
		}
	}
	return wins
}

// winner plays on from a position. The players are numbered 0 and 1.
func (d duel) winner(p rules.Position, mover int) int {
	var searchers [2]*ai.Searcher
	for i := range searchers {
		searchers[i] = ai.NewSearcher(d.nets[i], ai.NewSmallTable())
		searchers[i].Tuning, searchers[i].RatingCost = d.tunings[i], ratingCost
	}
	limits := ai.Limits{Nodes: d.nodes, Progress: func(r ai.Result) bool {
		_, isProven := r.Score.Plies()
		return !isProven
	}}
	for {
		r := searchers[mover].Search(context.Background(), p, limits)
		switch {
		case r.Score >= resignation:
			return mover
		case r.Score <= -resignation:
			return 1 - mover
		}
		p, mover = p.After(r.Step), 1-mover
	}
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

// onEveryCore does the jobs numbered from 0 to count-1.
func onEveryCore(count int, work func(job int)) {
	var started atomic.Int64
	var cores sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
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
