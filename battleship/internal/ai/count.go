package ai

import (
	"math/bits"

	"gridgames/battleship/internal/rules"
)

// A prior weighs each berth, and a fleet by the product of its berths. There
// are fewer than 2^29 fleets, so no sum of their weights passes 2^61.
type prior [rules.NumBerths]uint8

// flat returns the prior under which every fleet counts once.
func flat() *prior {
	var p prior
	for id := range p {
		p[id] = 1
	}
	return &p
}

// A census is the exact weight of the fleets that explain a chart.
type census struct {
	total  uint64
	berths [rules.NumBerths]uint64 // of those with a ship in each berth
}

// certain is a chance of 1, in fixed point.
const certain = 1 << 20

// chance turns a weight into a share of the total, rounding so that only the
// impossible gets 0 and only the sure gets certain.
func (c *census) chance(weight uint64) int64 {
	hi, lo := bits.Mul64(weight, certain)
	share, _ := bits.Div64(hi, lo, c.total)
	return int64(max(share, min(weight, 1)))
}

// cells returns the chance of a hit on each cell that has no peg.
func (c *census) cells(chart *rules.Chart) (s scores) {
	var weights [rules.Cells]uint64
	for _, b := range rules.AllBerths() {
		for i := 0; i < int(b.Ship) && c.berths[b.ID] > 0; i++ {
			weights[b.Cell(i)] += c.berths[b.ID]
		}
	}
	for cell, weight := range weights {
		if !chart.Hits.Has(rules.Cell(cell)) {
			s[cell] = c.chance(weight)
		}
	}
	return s
}

// A shipSet has bit s set for ship s.
type shipSet uint8

const allShips shipSet = 1<<(rules.Longest+1) - 1<<rules.Shortest

// A counter takes censuses, and keeps its memory so as to allocate none.
type counter struct {
	census
	prior        prior
	hits, misses rules.Board
	sunk         shipSet
	allowed      [rules.Longest + 1][]span
	trio         trio
}

// count takes a census, which is valid until the next.
func (c *counter) count(chart *rules.Chart, p *prior) *census {
	// The open sea is the dearest to count. After one more miss there, it is
	// four times cheaper to take away the fleets that the shot would have hit.
	fresh := chart.Misses.Minus(c.misses)
	oneMore := c.hits.Or(chart.Hits).Empty() && c.misses.Within(chart.Misses) && fresh.Count() == 1 && c.prior == *p
	if oneMore {
		const minusOne = ^uint64(0)
		c.hits = fresh
		c.total -= c.complete(allShips, rules.Board{}, minusOne)
	}

	c.prior, c.hits, c.misses, c.sunk = *p, chart.Hits, chart.Misses, 0
	for _, s := range rules.Ships {
		if !chart.Afloat(s) {
			c.sunk |= 1 << s
		}
		c.allowed[s] = c.allowed[s][:0]
		for _, b := range rules.Berths(s) {
			if p[b.ID] > 0 && chart.Allows(b) {
				c.allowed[s] = append(c.allowed[s], newSpan(b, p[b.ID]))
			}
		}
	}
	if !oneMore {
		c.census = census{}
		c.total = c.complete(allShips, rules.Board{}, 1)
	}
	return &c.census
}

// complete returns the weight of all ways to add the ships left to those
// placed, which have taken some cells and have some weight. It branches where
// there are fewest choices, until at most three ships remain that need only
// avoid each other.
func (c *counter) complete(left shipSet, taken rules.Board, placed uint64) (ways uint64) {
	var anchor rules.Board // a cell that the next ship must cover
	next := left
	switch loose, wrecks := c.hits.Minus(taken), left&c.sunk; {
	case wrecks != 0:
		next = wrecks & -wrecks
	case !loose.Empty():
		anchor = anchor.With(loose.First())
	case left == allShips:
		next = 1 << rules.Longest
	default:
		return c.scatter(left, taken, placed)
	}
	for _, s := range rules.Ships {
		if next&(1<<s) == 0 {
			continue
		}
		for i := range c.allowed[s] {
			if b := &c.allowed[s][i]; anchor.Within(b.cells) && !b.cells.Meets(taken) {
				n := b.weight * c.complete(left&^(1<<s), taken.Or(b.cells), placed*b.weight)
				c.berths[b.id] += placed * n
				ways += n
			}
		}
	}
	return ways
}
