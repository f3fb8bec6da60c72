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
// These constants were tuned by simulation. None is sharp.
const (
	// A sweep prefers cells by their stakes times their favour.
	offLattice = 25
	onLattice  = 40 // on diagonals that no berth of the shortest ship can avoid
	onBoth     = 43 // on those of the 2-ship and of the 4-ship

	urgency    = 60  // over a ship's length: the short ones are found last
	hitWorth   = 100 // a sure hit, in the units of a sweep's cost
	firstShots = 10  // how many are tried, in the search for the last ship
)

// A sweep plans shots. It keeps its memory from one to the next.
type sweep struct {
	order []rules.Cell // every cell, in the order that breaks ties

	stake   [rules.NumBerths]int64      // of a berth with no hit: its chance times its urgency
	through [rules.Cells][]*rules.Berth // the berths with a stake
	gain    scores                      // their stakes, summed by cell
	total   int64                       // and in all
	open    []rules.Cell                // the cells with a gain, in order
	favour  scores
}

// aim returns hard's shot.
func (s *sweep) aim(chart *rules.Chart, c *census) rules.Cell {
	chance := c.cells(chart)
	likeliest := best(s.order, func(at rules.Cell) int64 { return chance[at] })
	if chance[likeliest] == certain {
		return likeliest // it costs nothing, and may tell something
	}
	s.chooseLattice(s.survey(chart, c))

	switch afloat, wounds := damage(chart); {
	case wounds > 0: // follow the hits, but let a miss serve the sweep too
		return best(s.order, func(at rules.Cell) int64 {
			if 2*chance[at] < chance[likeliest] {
				return math.MinInt64
			}
			return hitWorth*chance[at] - s.cost(at)
		})
	case afloat == 1: // this sweep will be played as planned, so its details count
		first := slices.Clone(s.open)
		slices.SortStableFunc(first, func(a, b rules.Cell) int {
			return cmp.Compare(s.gain[b]*s.favour[b], s.gain[a]*s.favour[a])
		})
		return best(first[:min(firstShots, len(first))], func(at rules.Cell) int64 { return -s.cost(at) })
	}
	return s.next(&s.gain)
}

// survey sets the stakes, and returns the shortest ship that may well be unhit.
func (s *sweep) survey(chart *rules.Chart, c *census) (shortest int) {
	s.gain, s.total, shortest = scores{}, 0, int(rules.Longest)
	for at := range s.through {
		s.through[at] = s.through[at][:0]
	}
	for _, ship := range rules.Ships {
		berths, unhit := rules.Berths(ship), uint64(0)
		for i := range berths {
			b := &berths[i]
			if c.berths[b.ID] == 0 || b.Cells.Meets(chart.Hits) {
				continue
			}
			unhit += c.berths[b.ID]
			s.stake[b.ID] = c.chance(c.berths[b.ID]) * urgency / int64(ship)
			s.total += s.stake[b.ID]
			for j := range int(ship) {
				s.through[b.Cell(j)] = append(s.through[b.Cell(j)], b)
				s.gain[b.Cell(j)] += s.stake[b.ID]
			}
		}
		if unhit > c.total/3 {
			shortest = int(ship)
		}
	}
	s.open = slices.DeleteFunc(append(s.open[:0], s.order...), func(at rules.Cell) bool { return s.gain[at] == 0 })
	return shortest
}

// chooseLattice favours the diagonals, a ship's length apart, whose sweep is cheapest.
func (s *sweep) chooseLattice(length int) {
	period := length
	if length == 2 {
		period = 4
	}
	least, chosen := int64(math.MaxInt64), s.favour
	for lattice := range 2 * period {
		offset, slope := lattice/2, lattice%2*2-1
		for _, at := range s.open {
			// Counting from a random cell breaks ties between lattices.
			diagonal := offset + at.Row() - s.order[0].Row() + slope*at.Col()
			switch {
			case diagonal%length != 0:
				s.favour[at] = offLattice
			case diagonal%period != 0:
				s.favour[at] = onLattice
			default:
				s.favour[at] = onBoth
			}
		}
		if cost := s.cost(s.next(&s.gain)); cost < least {
			least, chosen = cost, s.favour
		}
	}
	s.favour = chosen
}

// next returns the cell that a sweep prefers.
func (s *sweep) next(gain *scores) (at rules.Cell) {
	var top int64
	for _, c := range s.open {
		if score := gain[c] * s.favour[c]; score > top {
			at, top = c, score
		}
	}
	return at
}

// cost plays out the sweep that starts at a cell, and returns the sum of each
// berth's stake times the shots that it takes to reach it.
func (s *sweep) cost(at rules.Cell) (cost int64) {
	var pegs rules.Board
	for gain, left := s.gain, s.total; left > 0; at = s.next(&gain) {
		cost += left
		left -= gain[at]
		for _, b := range s.through[at] {
			if !b.Cells.Meets(pegs) {
				for i := range int(b.Ship) {
					gain[b.Cell(i)] -= s.stake[b.ID]
				}
			}
		}
		pegs = pegs.With(at)
	}
	return cost
}
