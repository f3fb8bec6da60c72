package ai

import (
	"slices"

	"gridgames/battleship/internal/rules"
)

// A Belief is a player's idea of where the opponent hides. It never changes,
// so any goroutine may ask it for advice, and asking does not disturb play.
type Belief struct {
	habits [len(traits)]habit
	shares shares // the berths' chances under all of those habits

	// The habit of touching another ship depends on where the others are found,
	// so it is applied afresh at each shot.
	contact habit
}

// traits are the ways in which an opponent may have a habit, from the broad to
// the exact.
var traits = [...]trait{byInset, byHeading, byRow, byColumn, byShipAndRegion, byExactBerth}

// byInset tells apart insets of 0, 1 and more, at the side and at the end.
func byInset(b rules.Berth) int {
	side, end := inset(b)
	return min(side, 2)*3 + min(end, 2)
}

func byHeading(b rules.Berth) int    { return int(b.Heading) }
func byRow(b rules.Berth) int        { return middle(b).Row() }
func byColumn(b rules.Berth) int     { return middle(b).Col() }
func byExactBerth(b rules.Berth) int { return int(b.ID) }

// byShipAndRegion cuts the grid into three bands each way, of 3, 4 and 3 lines.
func byShipAndRegion(b rules.Berth) int {
	const bands = 3
	band := func(line int) int { return (line + 1) / 4 }
	region := band(middle(b).Row())*bands + band(middle(b).Col())
	return int(b.Ship)*bands*bands + region
}

func middle(b rules.Berth) rules.Cell { return b.Cell(int(b.Ship) / 2) }

// contactClass is 1 for a berth that lies beside a hit other than its own cells,
// and otherwise 0.
func contactClass(b rules.Berth, hits rules.Board) int {
	if hits.Minus(b.Cells).Beside().Meets(b.Cells) {
		return 1
	}
	return 0
}

// prior weighs the berths for a census of a chart.
func (bl *Belief) prior(chart *rules.Chart) *prior {
	byContact := func(b rules.Berth) int { return contactClass(b, chart.Hits) }
	s := bl.contact.apply(bl.shares, byContact)
	var p prior
	for _, ship := range rules.Ships {
		largest := slices.Max(s.of(ship))
		for _, b := range rules.Berths(ship) {
			weight := s[b.ID] * maxWeight / largest
			p[b.ID] = uint8(max(1, weight)) // No weight is 0, since the belief may be wrong.
		}
	}
	return &p
}

// after returns the belief after a game that ended with this chart and census.
// Each habit is tallied against what the broader ones predict, so that no
// leaning is counted twice.
func (bl *Belief) after(chart *rules.Chart, c *census) *Belief {
	var found shares      // spread over many berths, for a ship that was not sunk
	var fleet rules.Fleet // as far as it is known
	for _, b := range rules.AllBerths() {
		found[b.ID] = c.chance(c.berths[b.ID])
		if found[b.ID] > certain/2 {
			fleet[b.Ship] = b.Cells
		}
	}

	next := &Belief{habits: bl.habits, contact: bl.contact, shares: even()}
	predicted := even() // by the broader habits, as they stood before this game
	for i, classOf := range traits {
		next.habits[i].updateOdds(&predicted, &found, classOf)
		predicted = bl.habits[i].apply(predicted, classOf)
		next.habits[i].tally(&next.shares, &found, classOf)
		next.shares = next.habits[i].apply(next.shares, classOf)
	}
	byContact := func(b rules.Berth) int { return contactClass(b, chart.Hits.Minus(fleet[b.Ship])) }
	next.contact.updateOdds(&predicted, &found, byContact)
	next.contact.tally(&next.shares, &found, byContact)
	return next
}

// Odds holds each cell's chance of a hit, in percent. It is 0 only where there
// is a peg or no ship can be, and 100 only where one must be.
type Odds [rules.Cells]int

// Advise returns a shot that the hard level would fire, and the odds.
func (bl *Belief) Advise(chart *rules.Chart) (at rules.Cell, odds Odds) {
	census := new(counter).count(chart, bl.prior(chart))
	return hint(chart, census), oddsOf(census.cells(chart))
}

// Wrecks returns the sunk ships that lie in the same place in every fleet that
// explains the chart. SUNK does not say where, and ships may touch.
func Wrecks(chart *rules.Chart) (known rules.Fleet) {
	if len(chart.ShipsAfloat()) == len(rules.Ships) { // Such charts are the slowest to count.
		return known
	}
	census := new(counter).count(chart, flat())
	for _, b := range rules.AllBerths() {
		if !chart.Afloat(b.Ship) && census.berths[b.ID] == census.total {
			known[b.Ship] = b.Cells
		}
	}
	return known
}

func hint(chart *rules.Chart, c *census) rules.Cell {
	s := sweep{order: allCells()}
	return s.aim(chart, c)
}

func oddsOf(chances scores) (odds Odds) {
	for cell, chance := range chances {
		odds[cell] = int((100*chance + certain/2) / certain)
		if 0 < chance && chance < certain {
			odds[cell] = min(max(odds[cell], 1), 99)
		}
	}
	return odds
}
