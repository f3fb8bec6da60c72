package ai

import (
	"slices"

	"gridgames/battleship/internal/rules"
)

// A Belief is a player's idea of where the opponent hides. It never changes,
// so any goroutine may ask it for advice, and asking does not disturb play.
type Belief struct {
	habits  [len(traits)]habit
	contact habit  // of lying beside another ship
	shares  shares // what the habits, but for contact, come to
}

// traits are the ways in which an opponent may have a habit, from the broad to
// the exact. Each sorts berths into classes.
var traits = [...]func(b rules.Berth) int{
	func(b rules.Berth) int { side, end := inset(b); return min(side, 2)*3 + min(end, 2) },
	func(b rules.Berth) int { return int(b.Heading) },
	func(b rules.Berth) int { return middle(b).Row() },
	func(b rules.Berth) int { return middle(b).Col() },
	func(b rules.Berth) int { m := middle(b); return int(b.Ship)*9 + (m.Row()+1)/4*3 + (m.Col()+1)/4 },
	func(b rules.Berth) int { return int(b.ID) },
}

func middle(b rules.Berth) rules.Cell { return b.Cell(int(b.Ship) / 2) }

// beside is the trait of lying beside any of some cells.
func beside(cells rules.Board) func(rules.Berth) int {
	return func(b rules.Berth) int {
		if cells.Minus(b.Cells).Beside().Meets(b.Cells) {
			return 1
		}
		return 0
	}
}

// prior weighs the berths for a census of a chart. None gets 0, so that the
// belief can be wrong.
func (bl *Belief) prior(chart *rules.Chart) *prior {
	var p prior
	s := bl.contact.apply(bl.shares, beside(chart.Hits))
	for _, ship := range rules.Ships {
		top := slices.Max(s.of(ship))
		for _, b := range rules.Berths(ship) {
			p[b.ID] = uint8(max(1, s[b.ID]*255/top))
		}
	}
	return &p
}

// after returns the belief after a game that ended with this chart and census.
// Each habit learns only what the broader ones leave unexplained.
func (bl *Belief) after(chart *rules.Chart, c *census) *Belief {
	var found shares      // spread out, for a ship that was not sunk
	var fleet rules.Fleet // as far as it is known
	for _, b := range rules.AllBerths() {
		found[b.ID] = c.chance(c.berths[b.ID])
		if found[b.ID] > certain/2 {
			fleet[b.Ship] = b.Cells
		}
	}
	next := &Belief{habits: bl.habits, contact: bl.contact, shares: even()}
	before := even() // what the habits so far predicted for this game
	for i, class := range traits {
		next.habits[i].judge(&before, &found, class)
		before = bl.habits[i].apply(before, class)
		next.habits[i].tally(&next.shares, &found, class)
		next.shares = next.habits[i].apply(next.shares, class)
	}
	touching := func(b rules.Berth) int { return beside(chart.Hits.Minus(fleet[b.Ship]))(b) }
	next.contact.judge(&before, &found, touching)
	next.contact.tally(&next.shares, &found, touching)
	return next
}

// Odds holds each cell's chance of a hit, in thousandths. It is 0 only where
// there is a peg or no ship can be, and 1000 only where one must be.
type Odds [rules.Cells]int

// Percent rounds a cell's odds, but never to 0 or 100.
func (o *Odds) Percent(c rules.Cell) int {
	if o[c]%1000 == 0 {
		return o[c] / 10
	}
	return min(max((o[c]+5)/10, 1), 99)
}

// Advise returns a shot that the hard level would fire, and the odds.
func (bl *Belief) Advise(chart *rules.Chart) (at rules.Cell, odds Odds) {
	c := new(counter).count(chart, bl.prior(chart))
	for cell, chance := range c.cells(chart) {
		odds[cell] = int(max(chance*1000/certain, min(chance, 1)))
	}
	return (&sweep{order: allCells()}).aim(chart, c), odds
}
