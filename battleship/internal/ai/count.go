package ai

import "gridgames/battleship/internal/rules"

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

// A shipSet has bit s set for ship s.
type shipSet uint8

const allShips shipSet = 1<<(rules.Longest+1) - 1<<rules.Shortest

// A counter takes censuses. It holds only scratch space, so that a census
// allocates nothing.
type counter struct {
	census
	prior   *prior
	hits    rules.Board
	allowed [rules.Longest + 1][]rules.Berth
	trio    trio
}

// count takes a census, which is valid until the next.
func (c *counter) count(chart *rules.Chart, p *prior) *census {
	c.census, c.prior, c.hits = census{}, p, chart.Hits
	for _, s := range rules.Ships {
		c.allowed[s] = c.allowed[s][:0]
		for _, b := range rules.Berths(s) {
			if p[b.ID] > 0 && chart.Allows(b) {
				c.allowed[s] = append(c.allowed[s], b)
			}
		}
	}
	c.total = c.complete(allShips, rules.Board{}, 1)
	return &c.census
}

// complete returns the weight of all ways to add the ships left to those
// placed, which have taken some cells and have some weight. It branches on
// which berth covers the first loose hit or, before any hit, on the longest
// ship's berth. That leaves at most three ships, which need no search.
func (c *counter) complete(left shipSet, taken rules.Board, placed uint64) (ways uint64) {
	loose := c.hits.Minus(taken)
	if loose.Empty() && left != allShips {
		return c.scatter(left, taken, placed)
	}
	hit := loose.First()
	for _, s := range rules.Ships {
		if left&(1<<s) == 0 || loose.Empty() && s != rules.Longest {
			continue
		}
		for _, b := range c.allowed[s] {
			if (loose.Empty() || b.Cells.Has(hit)) && !b.Cells.Meets(taken) {
				w := uint64(c.prior[b.ID])
				n := w * c.complete(left&^(1<<s), taken.Or(b.Cells), placed*w)
				c.berths[b.ID] += placed * n
				ways += n
			}
		}
	}
	return ways
}
