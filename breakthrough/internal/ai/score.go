package ai

// A Score is the mover's prospects. Adding 128, the network's Logit, multiplies
// the odds of winning by e when the engine plays itself. A proven win in n
// plies is won - n, and a proven loss is its negative.
type Score int32

const (
	won      Score = 30000
	proven   Score = won - 2*MaxPlies // the least score that is a proof
	maxEval  Score = proven / 2       // the most that an evaluation may give
	infinity Score = won + 1
)

// MaxPlies bounds a game's length. Every move advances a piece, and a side can
// make only 88 before it must step onto the far row.
const MaxPlies = 180

// Plies returns the length of a proven win or loss.
func (s Score) Plies() (n int, isProven bool) {
	size := max(s, -s)
	return int(won - size), size >= proven
}

func (s Score) isProven() bool { return s >= proven || s <= -proven }

// PeoplesLogit is the score that multiplies the odds of winning by e in a game
// between people, who throw more leads away. docs/review.md says how it was fitted.
const PeoplesLogit = 290

// Percent returns the mover's chance of winning between people. Only a proof gives 0 or 100.
// It works in integers, so that it is the same on every platform.
func (s Score) Percent() int {
	switch {
	case s < 0:
		return 100 - (-s).Percent()
	case s >= proven:
		return 100
	}
	// Each point divides the odds of losing by e to the power of 1/PeoplesLogit,
	// which is very nearly (2*PeoplesLogit + 1) / (2*PeoplesLogit - 1).
	const evenOdds = 1 << 40
	oddsOfLosing := int64(evenOdds)
	for range s {
		oddsOfLosing = oddsOfLosing * (2*PeoplesLogit - 1) / (2*PeoplesLogit + 1)
	}
	total := evenOdds + oddsOfLosing
	rounded := (100*evenOdds + total/2) / total
	return int(min(rounded, 99))
}

// later returns what s is worth to someone who stands n plies before it.
func (s Score) later(n int) Score {
	switch {
	case s >= proven:
		return s - Score(n)
	case s <= -proven:
		return s + Score(n)
	}
	return s
}
