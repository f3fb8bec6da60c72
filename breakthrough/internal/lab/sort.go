//go:build lab

package lab

import (
	"cmp"
	"slices"

	"gridgames/breakthrough/internal/nnue"
)

// sortingSamples is enough to tell how often each unit is live.
const sortingSamples = 20_000

// sortPairs puts the hidden units that are live most often first. That changes no
// output, and plain Go then finds the live units in fewer words.
func (m *model) sortPairs(samples []sample) {
	var timesLive [nnue.Pairs]int
	l := new(learner)
	for _, s := range samples[:min(len(samples), sortingSamples)] {
		l.learn(m, s, false)
		for pair, value := range l.hidden[0] {
			if value > 0 {
				timesLive[pair]++
			}
		}
	}

	order := make([]int, nnue.Pairs)
	for pair := range order {
		order[pair] = pair
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(timesLive[b], timesLive[a]) })
	for r, old := range *m {
		if r == headBiasRow || r == stepBiasRow { // These have no number for each pair.
			continue
		}
		for place, pair := range order {
			m[r][place] = old[pair]
		}
	}
}
