package ai

import (
	"context"
	"math/rand/v2"
	"sync"

	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// A chooser chooses a step in a game that is not over.
type chooser interface {
	choose(p rules.Position, rng *rand.Rand) rules.Step
}

// players holds the levels below Hard. Their numbers were set with
// BenchmarkLevels, so that each wins about three games in four against the one below.
var players = [player.Hard]chooser{
	player.Easy:   casual{evaluate: evaluateAdvance, nodes: 400, noise: 40},
	2:             casual{evaluate: evaluateFormation, nodes: 1_200, noise: 100},
	3:             casual{evaluate: evaluateFormation, nodes: 3_000, noise: 30},
	player.Medium: casual{evaluate: evaluateFormation, nodes: 20_000, noise: 12},
	5:             handicapped{nodesPerStep: 1, noise: 400},
	6:             handicapped{nodesPerStep: 1, noise: 200},
	7:             handicapped{nodesPerStep: 20, noise: 100},
	8:             handicapped{nodesPerStep: 60, noise: 55},
}

// A handicapped player gives each step a very short search with the network,
// and then misjudges it by a random amount.
type handicapped struct {
	nodesPerStep int64
	noise        Score // the most that is added to a step's score
}

// smallSearchers each have a table of their own, so that a handicapped player
// neither gains from other games' searches nor waits for them.
var smallSearchers = sync.Pool{New: func() any {
	return NewSearcher(nnue.Default(), NewSmallTable())
}}

func (h handicapped) choose(p rules.Position, rng *rand.Rand) rules.Step {
	s := smallSearchers.Get().(*Searcher)
	defer smallSearchers.Put(s)
	s.Forget()

	var best rules.Step
	bestScore := -infinity
	for _, step := range p.Steps(nil, rules.Everywhere) {
		limits := Limits{Nodes: h.nodesPerStep, Steps: []rules.Step{step}}
		score := s.Search(context.Background(), p, limits).Score
		if !score.isProven() {
			score += Score(rng.Int32N(int32(h.noise)))
		}
		if score > bestScore {
			best, bestScore = step, score
		}
	}
	return best
}
