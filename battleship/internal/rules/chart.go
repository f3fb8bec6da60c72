package rules

import "fmt"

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

	// SUNK does not say which hits were the ship's: only that it lies on
	// this cell, and wholly within the hits of that moment.
	wrecks [Longest + 1]struct {
		at   Cell
		hits Board
	}
}

// Pegs returns the cells that have been shot at.
func (c *Chart) Pegs() Board { return c.Hits.Or(c.Misses) }

// Afloat reports whether a ship is yet to be sunk.
func (c *Chart) Afloat(s Ship) bool { return c.wrecks[s].hits.Empty() }

// Beaten reports whether the last ship has been sunk.
func (c *Chart) Beaten() bool { return c.Reply == Done }

// Record pegs a shot, and reports whether some fleet would have given every
// reply so far. If none would, the chart stays as it was.
func (c *Chart) Record(at Cell, r Reply) bool {
	next := *c
	next.Shots, next.Last, next.Reply = c.Shots+1, at, r
	if r == Miss {
		next.Misses = c.Misses.With(at)
	} else {
		next.Hits = c.Hits.With(at)
	}
	afloat, sunk := 0, 0
	for _, s := range Ships {
		if c.Afloat(s) {
			afloat++
			if r == Sunk(s) || r == Done {
				sunk++
				next.wrecks[s].at, next.wrecks[s].hits = at, next.Hits
			}
		}
	}
	sinks := r != Miss && r != Hit
	if sinks && (sunk != 1 || c.Hits.Has(at) || (r == Done) != (afloat == 1)) || !next.fits(Fleet{}) {
		return false
	}
	*c = next
	return true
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
// It places the wrecks first and then covers the hits, which leaves few choices.
func (c *Chart) fits(f Fleet) bool {
	taken := f.Cells()
	loose := c.Hits.Minus(taken)
	if f.Next() == 0 {
		return loose.Empty()
	}
	choices, anchor := Berths(f.Next()), Board{}
	if !loose.Empty() {
		choices, anchor = AllBerths(), anchor.With(loose.First())
	}
	for _, s := range Ships {
		if f[s].Empty() && !c.Afloat(s) {
			choices, anchor = Berths(s), Board{}.With(c.wrecks[s].at)
		}
	}
	for _, b := range choices {
		if anchor.Within(b.Cells) && f[b.Ship].Empty() && !b.Cells.Meets(taken) && c.Allows(b) {
			more := f
			if more[b.Ship] = b.Cells; c.fits(more) {
				return true
			}
		}
	}
	return false
}
