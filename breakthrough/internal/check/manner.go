package check

// A manner is a set of departures from the way in which the check usually speaks.
type manner uint8

const (
	lfAlone    manner = 1 << iota // ends its lines so
	lowerCase                     // but for the password
	levelTwice                    // follows HUMAN-AI with a line for the level
)

// concessions are the manners that some servers need to get through the opening.
var concessions = []struct {
	manner    manner
	step      int // of the opening; a fault before it has another cause
	row       row // pays for it
	isWarning bool
	hint      string
}{
	{lfAlone, 1, rowLineEnds, false, "It works if lines end with LF alone, but telnet's end with CR LF."},
	{lowerCase, 2, rowCase, false, "It works in lower case."},
	{levelTwice, 3, rowLevels, true, "It works once the level is sent again. The assignment's example does that, but its grammar does not."},
}

// findManner holds the first opening. If that fails, it makes each concession
// with which the server gets further, so that its fault costs one row and not all.
func (c *checker) findManner() {
	taken, f := c.tryOpening()
	for _, concession := range concessions {
		if f == nil || taken < concession.step {
			break
		}
		usual := c.manner
		c.manner |= concession.manner
		further, next := c.tryOpening()
		if further <= taken {
			c.manner = usual
			continue
		}
		f.isWarning, f.hint = concession.isWarning, concession.hint
		c.note(concession.row, f)
		taken, f = further, next
	}
	if f != nil {
		f.row = opening[taken].row
		c.note(f.row, f)
		c.block(f.row, f)
	}
}

// tryOpening is open, in a dialogue of its own. A fault that belongs to a
// later row, such as an illegal answer to the move, is no failure of the opening.
func (c *checker) tryOpening() (taken int, f *fault) {
	c.hold(new(script), func(d *dialogue) error {
		taken, f = d.open("")
		return nil
	})
	if f != nil && f.row != "" {
		c.note(f.row, f)
		return len(opening), nil
	}
	return taken, f
}
