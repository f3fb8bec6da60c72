package ai

import (
	"math/bits"
	"math/rand/v2"

	"gridgames/battleship/internal/rules"
)

// A Belief is a player's idea of where the opponent hides. It never changes,
// so any goroutine may ask it for advice, and asking does not disturb play.
type Belief struct{ prior *prior }

// Odds holds each cell's chance of a hit, in thousandths. It is 0 only where
// there is a peg or no ship can be, and 1000 only where one must be.
type Odds [rules.Cells]int

// Advise returns the shot that the hard level would fire, and the odds.
func (b Belief) Advise(chart *rules.Chart) (rules.Cell, Odds) {
	census := new(counter).count(chart, b.prior)
	var odds Odds
	for c, weight := range census.cells(chart) {
		if weight > 0 {
			odds[c] = max(1, int(scale(weight, 1000, census.total)))
		}
	}
	return pick(rand.New(rand.NewPCG(0, 0)), census.cells(chart)), odds
}

// cells returns the weight of the fleets with a ship on each cell that has no peg.
func (c *census) cells(chart *rules.Chart) (s scores) {
	for _, ship := range rules.Ships {
		for _, b := range rules.Berths(ship) {
			for i := range int(ship) {
				if !chart.Hits.Has(b.Cell(i)) {
					s[b.Cell(i)] += c.berths[b.ID]
				}
			}
		}
	}
	return s
}

// scale returns n*times/over, which must fit, though the product need not.
func scale(n, times, over uint64) uint64 {
	hi, lo := bits.Mul64(n, times)
	quotient, _ := bits.Div64(hi, lo, over)
	return quotient
}

// Percent rounds a cell's odds, but never to 0 or 100.
func (o *Odds) Percent(c rules.Cell) int {
	if o[c]%1000 == 0 {
		return o[c] / 10
	}
	return min(max((o[c]+5)/10, 1), 99)
}
