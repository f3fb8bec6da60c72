package ai

import "gridgames/battleship/internal/rules"

// A trait sorts berths into classes, such as "across" and "down". It returns a
// berth's class, which is below [rules.NumBerths].
type trait func(rules.Berth) int

// A habit is an opponent's leaning towards some classes of a trait. It gains
// influence only by predicting later games.
type habit struct {
	// These count ships by class, times certain: those that were found, and
	// those that would have been found without the habit.
	seen, expected [rules.NumBerths]int64

	odds int64 // that the habit is real, times unit; 0 before any game
}

// These are round numbers. BenchmarkHabits shows the effect of a change.
const (
	// A habit starts in doubt, at odds of 1 to 4. Its odds stay within 64 to 1
	// either way, since the opponent may change.
	firstOdds = unit / 4
	leastOdds = unit / 64
	mostOdds  = unit * 64

	// Each game fades the earlier ones by one part in memoryGames.
	memoryGames = 48

	// A class's counts are both raised by about as many ships as were expected,
	// within these limits, so that a few games cannot make their ratio extreme.
	leastSmoothing = certain / 16
	mostSmoothing  = certain * 2
)

// ratio returns how much more a class is used than expected, times unit.
func (h *habit) ratio(class int) int64 {
	smoothing := min(h.expected[class]+leastSmoothing, mostSmoothing)
	return (h.seen[class] + smoothing) * unit / (h.expected[class] + smoothing)
}

// assumed returns the shares as they would be if the habit were surely real.
func (h *habit) assumed(s *shares, classOf trait) shares {
	return weigh(func(b rules.Berth) int64 { return s[b.ID] * h.ratio(classOf(b)) })
}

// apply mixes the shares with and without the habit, by its odds.
func (h *habit) apply(s shares, classOf trait) shares {
	if h.odds == 0 { // The mix below would change nothing.
		return s
	}
	for id, share := range h.assumed(&s, classOf) {
		s[id] = (share*h.odds + s[id]*unit) / (h.odds + unit)
	}
	return s
}

// updateOdds applies Bayes's rule. For each ship, it multiplies the odds by how
// much likelier the berth found was with the habit than as predicted without it.
func (h *habit) updateOdds(predicted, found *shares, classOf trait) {
	if h.odds == 0 {
		h.odds = firstOdds
	}
	assumed := h.assumed(predicted, classOf)
	for _, ship := range rules.Ships {
		var likelihoodRatio int64 // times certain
		for _, b := range rules.Berths(ship) {
			likelihoodRatio += found[b.ID] * assumed[b.ID] / predicted[b.ID]
		}
		odds := h.odds * likelihoodRatio / certain
		h.odds = min(max(odds, leastOdds), mostOdds)
	}
}

// tally adds a game to the counts, and fades the older ones.
func (h *habit) tally(expected, found *shares, classOf trait) {
	for class := range h.seen {
		h.seen[class] -= h.seen[class] / memoryGames
		h.expected[class] -= h.expected[class] / memoryGames
	}
	for _, b := range rules.AllBerths() {
		h.seen[classOf(b)] += found[b.ID]
		h.expected[classOf(b)] += expected[b.ID]
	}
}
