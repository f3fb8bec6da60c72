package rules

import (
	"fmt"
	"slices"
)

// A Reply is the defender's answer to a shot: one of these, or [Sunk].
type Reply uint8

const (
	Miss Reply = 0
	Hit  Reply = 1
	Done Reply = Reply(Longest) + 1
)

// Sunk is the reply to the last hit on a ship, while others are afloat.
func Sunk(s Ship) Reply { return Reply(s) }

// String spells the reply as the protocol does.
func (r Reply) String() string {
	switch r {
	case Miss:
		return "MISS"
	case Hit:
		return "HIT"
	case Done:
		return "DONE"
	}
	return fmt.Sprintf("SUNK %d", uint8(r))
}

// A Chart is a grid of pegs: all that the replies have told an attacker.
// The zero Chart starts a game.
type Chart struct {
	Hits, Misses Board
	Shots        int   // repeats included
	Last         Cell  // the latest shot, if there is one
	Reply        Reply // to Last

	wrecks [Longest + 1]wreck // by ship; zero while it is afloat
}

// A wreck is what is known of a sunk ship. SUNK does not say which hits were
// the ship's, but only that it lies on one cell and wholly within some hits.
type wreck struct {
	at   Cell  // the shot that sank it
	hits Board // all hits up to and including that shot
}

// Pegs returns the cells that have been shot at.
func (c *Chart) Pegs() Board { return c.Hits.Or(c.Misses) }

// Afloat reports whether a ship is yet to be sunk.
func (c *Chart) Afloat(s Ship) bool { return c.wrecks[s].hits.Empty() }

// ShipsAfloat lists the ships that are yet to be sunk, the longest first.
func (c *Chart) ShipsAfloat() []Ship {
	ships := Ships
	return slices.DeleteFunc(ships[:], func(s Ship) bool { return !c.Afloat(s) })
}

// Beaten reports whether the last ship has been sunk.
func (c *Chart) Beaten() bool { return c.Reply == Done }

// Record pegs a shot, and reports whether some fleet would have given every
// reply so far. If none would, the chart stays as it was.
func (c *Chart) Record(at Cell, r Reply) bool {
	next := *c
	next.Shots++
	next.Last, next.Reply = at, r
	if r == Miss {
		next.Misses = c.Misses.With(at)
	} else {
		next.Hits = c.Hits.With(at)
	}
	if r != Miss && r != Hit {
		ship := c.sunkBy(r)
		if ship == 0 || c.Hits.Has(at) { // A repeated shot sinks nothing.
			return false
		}
		next.wrecks[ship] = wreck{at, next.Hits}
	}
	if !next.fits(Fleet{}) {
		return false
	}
	*c = next
	return true
}

// sunkBy returns the ship that SUNK or DONE would sink now, or 0 if there is none.
func (c *Chart) sunkBy(r Reply) Ship {
	afloat := c.ShipsAfloat()
	switch {
	case r == Done && len(afloat) == 1:
		return afloat[0]
	case r != Done && len(afloat) > 1 && c.Afloat(Ship(r)):
		return Ship(r)
	}
	return 0
}

// Allows reports whether the replies let a ship lie in a berth, whatever the
// other ships do. A fleet explains the chart if the chart allows each of its
// berths, and they cover every hit.
func (c *Chart) Allows(b Berth) bool {
	if c.Afloat(b.Ship) {
		return !b.Cells.Meets(c.Misses) && !b.Cells.Within(c.Hits)
	}
	wreck := &c.wrecks[b.Ship]
	return b.Cells.Has(wreck.at) && b.Cells.Within(wreck.hits) && !b.Cells.Meets(c.Misses)
}

// fits reports whether f can be completed to a fleet that explains the chart.
func (c *Chart) fits(f Fleet) bool {
	taken := f.Cells()
	if f.Next() == 0 {
		return c.Hits.Within(taken)
	}
	choices, mustCover := c.nextChoices(f)
	for _, b := range choices {
		if !mustCover.Within(b.Cells) || !f[b.Ship].Empty() || b.Cells.Meets(taken) || !c.Allows(b) {
			continue
		}
		more := f
		more[b.Ship] = b.Cells
		if c.fits(more) {
			return true
		}
	}
	return false
}

// nextChoices returns the berths that fits tries next, and a cell, if any, that
// they must cover. Wrecks come first and then the hits that no ship covers yet,
// since those leave few choices.
func (c *Chart) nextChoices(f Fleet) (choices []Berth, mustCover Board) {
	for s := Shortest; s <= Longest; s++ {
		if f[s].Empty() && !c.Afloat(s) {
			return Berths(s), Board{}.With(c.wrecks[s].at)
		}
	}
	if uncovered := c.Hits.Minus(f.Cells()); !uncovered.Empty() {
		return AllBerths(), Board{}.With(uncovered.First())
	}
	return Berths(f.Next()), Board{}
}
