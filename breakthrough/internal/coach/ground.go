package coach

import (
	"fmt"
	"slices"

	"gridgames/breakthrough/internal/rules"
)

// soon is how many plies a reason may look ahead for an enemy that settles.
const soon = 6

// intruders returns the enemies on some of the mover's rows, before the move.
func (c *choice) intruders(first, last int) rules.Bitboard {
	return c.played[0].in.Pieces(c.opponent) & rows(c.mover, first, last)
}

// entry returns the line as far as the opponent's first step, within some plies,
// onto one of some squares where it cannot be taken and stays. It is nil if there is none.
func (l line) entry(squares rules.Bitboard, plies int) line {
	const stay = 3 // plies
	for i, p := range l.upTo(plies) {
		isEntry := p.mover() != l[0].mover() && squares.Has(p.To) && !p.captures()
		if isEntry && covering(p.after(), p.opponent(), p.To) == 0 && l[i+1:].upTo(stay).capture(p.To) < 0 {
			return l[:i+1]
		}
	}
	return nil
}

// allowedEntry finds an enemy that gets to the mover's third row, and does not after the better move.
func (c *choice) allowedEntry() *Reason {
	third := rows(c.mover, 3, 3)
	shown := c.played.entry(third, 4)
	if shown == nil || c.better.entry(third, soon) != nil {
		return nil
	}
	post, remedy := shown.last().To, c.prevention(shown.last())
	// If there was time to guard the square later, it must be this move that took its guard away.
	if remedy == "" || len(shown) > 2 && !shown[0].abandoned().Has(post) {
		return nil
	}
	fault := fmt.Sprintf("This lets %v settle a piece on %s, two steps from winning.", c.opponent, post.Name())
	return c.explain(LetsIn, shown, post.Bit(), fault, remedy)
}

// abandonedSquare finds a square that the piece was guarding, and that the opponent
// then gets. After a mere slip that must be at once, or it is too often chance.
func (c *choice) abandonedSquare() *Reason {
	step, better := c.played[0], c.better[0]
	guarded := step.abandoned() & rows(c.mover, 2, 4)
	if !c.isSlip() && !c.isProven() { // A square beyond the mover's half seldom matters.
		guarded = step.abandoned() & rows(c.mover, 2, 5)
	}
	shown := c.played.entry(guarded, soon)
	isPlain := shown != nil && !slices.ContainsFunc(shown, ply.captures) && (len(shown) == 2 || !c.isSlip())
	holdsBack := better.From != step.From && rows(c.mover, 1, 4).Has(better.To)
	if !isPlain || !holdsBack || isWon(c.before, c.mover) || c.better.entry(guarded, soon) != nil {
		return nil
	}
	post := shown.last().To
	fault := fmt.Sprintf("This gives up a guard: %s was guarding %s, and now %v can settle a piece there.", step.From.Name(), post.Name(), c.opponent)
	if better.guarded().Has(post) {
		return c.explain(Unguards, shown, post.Bit(), fault, "gives "+post.Name()+" another guard")
	}
	return c.explain(Unguards, shown, post.Bit(), fault, "")
}

// overreach finds a piece that enters the opponent's half with no other near it, and is exchanged there.
func (c *choice) overreach() *Reason {
	const patience = 10 // plies; the opponent has to bring up a piece first
	step, farHalf := c.played[0], rows(c.mover, 5, 8)
	column := rules.ColumnA << step.To.Column()
	others := step.in.Pieces(c.mover) & farHalf & (column | ahead(c.mover, column)) &^ step.From.Bit()
	holes := ahead(c.opponent, c.intruders(3, 4)) &^ ahead(c.mover, step.in.Pieces(c.mover))
	isDefence := c.better[0].guarded()&holes != 0 // Then any other move may be as bad as this one.
	if step.captures() || !farHalf.Has(step.To) || others != 0 || farHalf.Has(c.better[0].To) || isDefence {
		return nil
	}
	taken := c.played.upTo(patience).capture(step.From)
	if taken < 0 || c.better.upTo(patience).capture(step.From) >= 0 || c.played.through(taken).gain(c.mover) != 0 {
		return nil
	}
	on := c.played[taken].To
	fault := fmt.Sprintf("This goes forward too soon: the piece is exchanged on %s, and the moves spent on it are lost.", on.Name())
	return c.explain(Overreaches, c.played.through(taken), on.Bit(), fault, "")
}

// isSlip reports whether the move costs little enough for a rule of thumb to explain it.
func (c *choice) isSlip() bool { return !c.isProven() && c.cost() < blunderCost }

// missedExchange finds an exchange that the better move makes at once. Unless the
// played move is a slip, the enemy must go on to take first.
func (c *choice) missedExchange() *Reason {
	step, capture, exchange := c.played[0], c.better[0], c.better.through(0)
	if c.isProven() || !capture.captures() || step.captures() || len(exchange)%2 != 0 {
		return nil
	}
	enemy, shown, result := capture.To, exchange, ""
	switch i := slices.IndexFunc(c.played.upTo(4), func(p ply) bool { return p.From == enemy || p.To == enemy }); {
	case i >= 0 && c.played[i].From == enemy && c.played[i].captures():
		shown, result = c.played.through(i), fmt.Sprintf("the piece on %s take first, on %s", enemy.Name(), c.played[i].To.Name())
	case c.isSlip() && step.From != capture.From && len(c.played.through(0)) == 1:
		result = fmt.Sprintf("%v choose whether and how it is made", c.opponent)
	default:
		return nil
	}
	fault := "This puts off an exchange, and lets " + result + "."
	return c.explain(Hesitates, shown, enemy.Bit()|capture.From.Bit(), fault, "takes on "+enemy.Name()+" at once")
}

// misplacement finds a quiet slip that breaks a rule of thumb, where the better move keeps it.
func (c *choice) misplacement() *Reason {
	const columnsAH, columnsBCFG = 0x8181818181818181, 0x6666666666666666
	step, better, home := c.played[0], c.better[0], rows(c.mover, 1, 1)
	if !c.isSlip() || step.captures() || c.intruders(2, 3) != 0 {
		return nil
	}
	switch from := step.From.Name(); {
	case (home & columnsBCFG).Has(step.From) && !home.Has(better.From):
		fault := fmt.Sprintf("This weakens the home row for good: %s is one of its four main guards.", from)
		return c.explain(Unguards, c.played[:1], step.From.Bit(), fault, "keeps "+from+" at home")
	case (home & columnsAH).Has(better.From) && rows(c.mover, 4, 8).Has(step.To) && c.intruders(4, 4) == 0:
		fault := fmt.Sprintf("This goes forward too soon, while the piece on %s is still idle.", better.From.Name())
		return c.explain(Overreaches, c.better[:1], better.From.Bit(), fault, "brings up the corner piece")
	}
	return nil
}
