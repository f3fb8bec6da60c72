//go:build lab

package lab

import (
	"context"
	"math/rand/v2"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

const (
	// A game opens with this many random plies.
	minOpening, maxOpening = 2, 8

	// labelNodes is the teacher's strength. A search ends with the iteration that passes it.
	labelNodes = 1000

	// Most games end once a side is clearly winning, since little is left to learn.
	// The others go on until it is certain.
	clearWin, certainWin = 3 * nnue.Logit, 7 * nnue.Logit
	playOutEvery         = 4
)

// A sample is a position to learn from, with what a search made of it. A file of
// them has each one's fields in order, little-endian.
type sample struct {
	View  rules.View
	Score int16 // an ai.Score
	Best  rules.Step
}

// selfPlay returns the samples from one game.
//
// Most are not positions of the game, but from inside its searches, which is
// where the network is used. In a game a sacrifice is nearly always sound, and in
// a search nearly always a blunder, so games alone teach the wrong odds.
func selfPlay(net *nnue.Network, rng *rand.Rand) (samples []sample) {
	end := ai.Score(clearWin)
	if rng.IntN(playOutEvery) == 0 {
		end = certainWin
	}
	p := randomOpening(rng, minOpening+rng.IntN(maxOpening-minOpening+1)).Position
	s := ai.NewSearcher(net, ai.NewSmallTable())
	for {
		var seen []rules.View
		s.Sample = func(v rules.View) {
			if !ai.Forced(v) {
				seen = append(seen, v)
			}
		}
		played := label(s, p)
		s.Sample = nil
		if !ai.Forced(p.View) {
			samples = append(samples, played)
		}

		rng.Shuffle(len(seen), func(i, j int) { seen[i], seen[j] = seen[j], seen[i] })
		for _, v := range seen[:min(len(seen), branches(p.View))] {
			samples = append(samples, label(s, rules.Position{View: v, Turn: p.Turn}))
		}
		if isDecided(ai.Score(played.Score), end) {
			return samples
		}
		p = p.After(played.Best)
	}
}

// branches returns how many of the positions that a move's search looked at become
// samples too. The fewer pieces are left, the noisier the labels, and the more it takes.
func branches(v rules.View) int { return min(1+v.Captures()/2, 5) }

// label searches a position. A clear win gets a quarter of the nodes, and a certain one no more.
func label(s *ai.Searcher, p rules.Position) sample {
	goOn := func(r ai.Result) bool {
		if isDecided(r.Score, clearWin+nnue.Logit) {
			return r.Nodes < labelNodes/4 && !isDecided(r.Score, certainWin)
		}
		return r.Nodes < labelNodes
	}
	r := s.Search(context.Background(), p, ai.Limits{Nodes: 4 * labelNodes, Progress: goOn})
	return sample{p.View, int16(r.Score), r.Step}
}

// isDecided reports whether either side's score reaches a threshold.
func isDecided(score, threshold ai.Score) bool { return max(score, -score) >= threshold }

// randomOpening plays a few random plies, too few to end a game.
func randomOpening(rng *rand.Rand, plies int) *rules.Game {
	game := rules.NewGame()
	for range plies {
		steps := game.Steps(nil, rules.Everywhere)
		game.Play(game.Move(steps[rng.IntN(len(steps))]))
	}
	return game
}
