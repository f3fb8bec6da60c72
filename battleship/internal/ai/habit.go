package ai

import "gridgames/battleship/internal/rules"

// byBerth has a number for each berth.
type byBerth [rules.NumBerths]int64

// shares are the berths' chances. Each ship's add up to about certain.
type shares = byBerth

func (s *byBerth) of(ship rules.Ship) []int64 {
	berths := rules.Berths(ship)
	return s[berths[0].ID:][:len(berths)]
}

// weigh returns shares in proportion to weights below 2^43. None is 0.
func weigh(weight func(rules.Berth) int64) (s shares) {
	for _, ship := range rules.Ships {
		var sum int64
		for _, b := range rules.Berths(ship) {
			s[b.ID] = max(1, weight(b))
			sum += s[b.ID]
		}
		for _, b := range rules.Berths(ship) {
			s[b.ID] = max(1, s[b.ID]*certain/sum)
		}
	}
	return s
}

func even() shares { return weigh(func(rules.Berth) int64 { return 1 }) }

// A habit is a leaning towards some classes of berth. It counts only as far as
// it has predicted the games that came after it.
type habit struct {
	seen, expected [rules.NumBerths]int64 // ships by class, times certain
	odds           int64                  // that the habit is real, times unit; 0 before any game
}

const (
	unit = 1 << 10

	// A habit starts in doubt. It is never settled, for the opponent may change.
	firstOdds, leastOdds, mostOdds = unit / 4, unit / 64, unit * 64

	memory = 48 // games, roughly
)

// ratio returns how much more a class is used than expected, times unit. It is
// drawn towards 1 by imagined games in which there was no habit.
func (h *habit) ratio(class int) int64 {
	imagined := min(2*certain, h.expected[class]+certain/16)
	return (h.seen[class] + imagined) * unit / (h.expected[class] + imagined)
}

// trusted returns the shares as they would be if the habit were surely real.
func (h *habit) trusted(s *shares, class func(rules.Berth) int) shares {
	return weigh(func(b rules.Berth) int64 { return s[b.ID] * h.ratio(class(b)) })
}

// apply leans shares towards the habit, as far as it is trusted.
func (h *habit) apply(s shares, class func(rules.Berth) int) shares {
	if h.odds == 0 { // the sum below would change nothing
		return s
	}
	for id, share := range h.trusted(&s, class) {
		s[id] = (share*h.odds + s[id]*unit) / (h.odds + unit)
	}
	return s
}

// judge applies Bayes's rule: were the ships found likelier with the habit, or
// with the shares predicted without it?
func (h *habit) judge(predicted, found *shares, class func(rules.Berth) int) {
	if h.odds == 0 {
		h.odds = firstOdds
	}
	trusted := h.trusted(predicted, class)
	for _, ship := range rules.Ships {
		var likelihood int64
		for _, b := range rules.Berths(ship) {
			likelihood += found[b.ID] * trusted[b.ID] / predicted[b.ID]
		}
		h.odds = min(max(h.odds*likelihood/certain, leastOdds), mostOdds)
	}
}

// tally adds a game to the counts, and fades the older ones.
func (h *habit) tally(expected, found *shares, class func(rules.Berth) int) {
	for c := range h.seen {
		h.seen[c] -= h.seen[c] / memory
		h.expected[c] -= h.expected[c] / memory
	}
	for _, b := range rules.AllBerths() {
		h.seen[class(b)] += found[b.ID]
		h.expected[class(b)] += expected[b.ID]
	}
}
