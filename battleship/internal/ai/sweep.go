package ai

import (
	"cmp"
	"math"
	"slices"

	"gridgames/battleship/internal/rules"
)

// Always firing at the likeliest cell leaves gaps that each cost a shot later.
// So hard judges a shot by the sweep that would follow it: the whole search
// for the ships not yet hit, played out as if every shot missed.
//
// A berth's stake is what each shot costs until the sweep reaches that berth.
// A cell's gain is the sum of the stakes of the berths on it. A lattice is every
// n'th diagonal of the grid, which no berth of length n can avoid.
//
// These constants were tuned by simulation. Small changes to them make little
// difference, which BenchmarkShots measures.
const (
	// A sweep fires at the cell with the highest gain times one of these
	// factors, of which only the ratios matter. The lattice is that of the
	// shortest ship not yet hit.
	offLattice    = 25
	onLattice     = 43
	onWeakLattice = 40 // on those of the 2-ship's diagonals that the 4-ship's lattice lacks

	// A berth's stake is its chance times stakeScale, over its ship's length.
	// Short ships count for more, because the game lasts until they are found.
	// Every length divides the scale.
	stakeScale = 60

	// hitWorth is the worth of a sure hit, in the scale of the stakes. It equals
	// a delay of about three shots in finding the 2-ship.
	hitWorth = 100

	// firstShotsTried is how many starts are compared in the search for the last ship.
	firstShotsTried = 10
)

// A sweep plans shots. It reuses its memory from one to the next.
type sweep struct {
	order []rules.Cell // every cell, in the order that breaks ties

	stake      byBerth                     // valid for the berths in through
	through    [rules.Cells][]*rules.Berth // by cell, the possible berths on it that hold no hit
	totalStake int64
	gain       scores
	open       []rules.Cell // the cells with a gain, in order
	factor     scores       // by the lattice chosen
}

// aim returns hard's shot.
func (s *sweep) aim(chart *rules.Chart, c *census) rules.Cell {
	chance := c.cells(chart)
	likeliest := best(s.order, func(at rules.Cell) int64 { return chance[at] })
	if chance[likeliest] == certain {
		return likeliest // It must be fired at some time, and its reply may tell something.
	}
	shortest := s.setStakes(chart, c)
	s.chooseLattice(shortest)

	switch {
	case openHits(chart) > 0:
		return s.followHits(&chance, chance[likeliest])
	case len(chart.ShipsAfloat()) == 1:
		return s.bestStart()
	}
	return s.next(&s.gain)
}

// followHits weighs a cell's chance against what a miss there would do for the
// sweep. It considers only cells that have at least half the best chance.
func (s *sweep) followHits(chance *scores, bestChance int64) rules.Cell {
	return best(s.order, func(at rules.Cell) int64 {
		if 2*chance[at] < bestChance {
			return math.MinInt64
		}
		return hitWorth*chance[at] - s.cost(at)
	})
}

// bestStart compares the sweeps from the most promising cells. That pays only
// for the last ship, since no other hit will interrupt the sweep.
func (s *sweep) bestStart() rules.Cell {
	starts := slices.Clone(s.open)
	slices.SortStableFunc(starts, func(a, b rules.Cell) int {
		return cmp.Compare(s.gain[b]*s.factor[b], s.gain[a]*s.factor[a])
	})
	starts = starts[:min(firstShotsTried, len(starts))]
	return best(starts, func(at rules.Cell) int64 { return -s.cost(at) })
}

// setStakes sets the stakes and the gains. It returns the length of the shortest
// ship that has more than one chance in three of not having been hit.
func (s *sweep) setStakes(chart *rules.Chart, c *census) (shortest int) {
	s.gain = scores{}
	s.totalStake = 0
	for at := range s.through {
		s.through[at] = s.through[at][:0]
	}

	shortest = int(rules.Longest)
	for _, ship := range rules.Ships {
		var unhit uint64 // the weight of the fleets in which this ship has no hit
		berths := rules.Berths(ship)
		for i := range berths {
			b := &berths[i]
			weight := c.berths[b.ID]
			if weight > 0 && !b.Cells.Meets(chart.Hits) {
				unhit += weight
				s.addStake(b, c.chance(weight)*stakeScale/int64(ship))
			}
		}
		if unhit > c.total/3 {
			shortest = int(ship)
		}
	}

	s.open = s.open[:0]
	for _, at := range s.order {
		if s.gain[at] > 0 {
			s.open = append(s.open, at)
		}
	}
	return shortest
}

func (s *sweep) addStake(b *rules.Berth, stake int64) {
	s.stake[b.ID] = stake
	s.totalStake += stake
	for i := range int(b.Ship) {
		at := b.Cell(i)
		s.through[at] = append(s.through[at], b)
		s.gain[at] += stake
	}
}

// chooseLattice sets the factors for the lattice whose sweep is cheapest.
func (s *sweep) chooseLattice(length int) {
	period := length
	if length == 2 {
		period = 4 // half of the 2-ship's diagonals are a lattice for the 4-ship
	}
	leastCost := int64(math.MaxInt64)
	var chosen scores
	for offset := range period {
		for _, slope := range [...]int{-1, 1} {
			s.setFactors(length, period, offset, slope)
			cost := s.cost(s.next(&s.gain))
			if cost < leastCost {
				leastCost, chosen = cost, s.factor
			}
		}
	}
	s.factor = chosen
}

func (s *sweep) setFactors(length, period, offset, slope int) {
	origin := s.order[0].Row() // The row is random, so that ties between lattices fall at random.
	for _, at := range s.open {
		diagonal := offset + at.Row() - origin + slope*at.Col()
		switch {
		case diagonal%length != 0:
			s.factor[at] = offLattice
		case diagonal%period != 0:
			s.factor[at] = onWeakLattice
		default:
			s.factor[at] = onLattice
		}
	}
}

// next returns the cell at which a sweep fires, given the gains that are left.
func (s *sweep) next(gain *scores) (at rules.Cell) {
	var top int64
	for _, c := range s.open {
		if score := gain[c] * s.factor[c]; score > top {
			at, top = c, score
		}
	}
	return at
}

// cost plays out the sweep that starts at a cell. It returns the sum, over the
// berths, of the stake times the shots that it takes to reach the berth.
func (s *sweep) cost(at rules.Cell) (cost int64) {
	var pegs rules.Board
	gain := s.gain
	unreached := s.totalStake
	for unreached > 0 {
		cost += unreached
		unreached -= gain[at]
		for _, b := range s.through[at] {
			if b.Cells.Meets(pegs) {
				continue // An earlier shot has reached it.
			}
			for i := range int(b.Ship) {
				gain[b.Cell(i)] -= s.stake[b.ID]
			}
		}
		pegs = pegs.With(at)
		at = s.next(&gain)
	}
	return cost
}
