//go:build lab

package lab

import (
	"context"
	"math"
	"math/rand/v2"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

const (
	// A game opens with a few random moves and has one now and then, so that the
	// network meets the bad positions that fill a search.
	minOpening, maxOpening = 2, 10
	blunderEvery           = 60

	decisive = 8 * nnue.Logit // a score that ends a game
	lambda   = 0.7            // how much of a label comes from the next position's
)

// A turn is one ply of a recorded game. Played is zero in a game's last turn,
// and Best in the opening, which is not searched.
type turn struct {
	Played, Best rules.Step
	Score        int16
}

// selfPlay plays one game. A move's search ends with the iteration that passes nodes.
func selfPlay(s *ai.Searcher, rng *rand.Rand, nodes int64) (game []turn) {
	limits := ai.Limits{Nodes: 8 * nodes, Progress: func(r ai.Result) bool {
		return r.Nodes < nodes && max(r.Score, -r.Score) < decisive
	}}
	s.Forget()
	opening := minOpening + rng.IntN(maxOpening-minOpening+1)
	for p := rules.Start(); ; {
		var t turn
		if len(game) >= opening {
			r := s.Search(context.Background(), p, limits)
			t = turn{r.Step, r.Step, int16(r.Score)}
			if max(r.Score, -r.Score) >= decisive {
				t.Played = 0
				return append(game, t)
			}
		}
		if t.Best == 0 || !ai.Forced(p.View) && rng.IntN(blunderEvery) == 0 {
			t.Played = randomStep(p, rng)
		}
		game, p = append(game, t), p.After(t.Played)
	}
}

func randomStep(p rules.Position, rng *rand.Rand) rules.Step {
	steps := p.Steps(nil, rules.Everywhere)
	return steps[rng.IntN(len(steps))]
}

// A sample is a position to learn from.
type sample struct {
	view   rules.View
	chance float32 // that the mover wins
	best   rules.Step
}

// label appends the samples in recorded games. Labels are TD(λ): a position's
// own search, blended with those that followed up to the next random move.
func label(samples []sample, turns []turn) []sample {
	views := make([]rules.View, len(turns))
	v := rules.Start().View
	for i, t := range turns {
		views[i], v = v, v.After(t.Played)
		if t.Played == 0 {
			v = rules.Start().View
		}
	}
	var chance float64
	for i := len(turns) - 1; i >= 0; i-- {
		t, v := turns[i], views[i]
		own := sigmoid(float64(t.Score) / nnue.Logit)
		if chance = lambda*(1-chance) + (1-lambda)*own; t.Played != t.Best {
			chance = own
		}
		if t.Best != 0 && !ai.Forced(v) {
			samples = append(samples, sample{v, float32(chance), t.Best})
		}
	}
	return samples
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
