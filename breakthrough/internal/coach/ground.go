package coach

import (
	"fmt"

	"gridgames/breakthrough/internal/rules"
)

// entry returns the line as far as the opponent's first step, within some plies, to a safe post on the first mover's third row, or nil.
func (l line) entry(plies int) line {
	const stay = 3 // plies
	for i, p := range l.upTo(plies) {
		isEntry := p.mover() != l[0].mover() && rows(l[0].mover(), 3, 3).Has(p.To) && !p.captures()
		if isEntry && covering(p.after(), p.opponent(), p.To) == 0 && l[i+1:].upTo(stay).capture(p.To) < 0 {
			return l[:i+1]
		}
	}
	return nil
}

// allowedEntry finds an enemy that gets to the mover's third row at once, and does not after the better move.
func (c *choice) allowedEntry() *Reason {
	shown := c.played.entry(2)
	if shown == nil || c.better.entry(soon) != nil || covering(c.better[0].after(), c.mover, shown[1].To) == 0 {
		return nil
	}
	post, remedy := shown[1].To, c.prevention(shown)
	leavesItOpen := func(p ply) bool { return covering(p.after(), c.mover, post) == 0 }
	if remedy == "" || !c.isCause(leavesItOpen) {
		return nil
	}
	fault := fmt.Sprintf("This lets %v settle a piece on %s, two steps from winning.", c.opponent, post.Name())
	return c.explain(LetsIn, shown, post.Bit(), fault, remedy)
}

// overreach finds a piece that enters the opponent's half with no other near it, and is exchanged there.
func (c *choice) overreach() *Reason {
	const patience, tempo = 10, 3 // plies, since the opponent has to bring up a piece first; and the points that a pass wastes
	step, farHalf := c.played[0], rows(c.mover, 5, 8)
	column := rules.ColumnA << step.To.Column()
	others := step.in.Pieces(c.mover) & farHalf & (column | ahead(c.mover, column)) &^ step.From.Bit()
	isLoneAdvance := farHalf.Has(step.To) && !step.captures() && others == 0 && !isOutnumbered(step.after(), c.mover, step.To)
	taken := c.played.capture(step.From)
	if !c.isSlip() || !isLoneAdvance || taken < 0 || farHalf.Has(c.better[0].To) || c.better.upTo(patience).capture(step.From) >= 0 {
		return nil
	}
	shown, on := c.played.through(taken).bare(), c.played[taken].To
	isExchange := shown[len(shown)-2].To == on && shown[len(shown)-2].captures()
	attacked := farHalf & ahead(c.opponent, step.in.Pieces(c.opponent))
	isAsRash := func(p ply) bool { return p.From == step.From || attacked.Has(p.To) }
	if len(shown) > patience || !isExchange || shown.gain(c.mover) != 0 || !c.savesHalf(c.pass().ChanceOf(c.mover)+tempo) || !c.isCause(isAsRash) {
		return nil
	}
	fault := fmt.Sprintf("This goes forward too soon: the piece is exchanged on %s, and the moves spent on it are lost.", on.Name())
	return c.explain(Overreaches, shown, on.Bit(), fault, "")
}

// isSlip reports whether the move costs little enough for one small fact to explain it.
func (c *choice) isSlip() bool { return c.cost < blunderCost }

// weakenedHome finds a quiet slip by one of the home row's main guards, where the better move leaves that row alone.
func (c *choice) weakenedHome() *Reason {
	const columnsBCFG = 0x6666666666666666
	step, home := c.played[0], rows(c.mover, 1, 1)
	isQuiet := c.isSlip() && !step.captures() && step.in.Pieces(c.opponent)&rows(c.mover, 2, 3) == 0
	leavesToo := func(p ply) bool { return p.From == step.From }
	if !isQuiet || !(home & columnsBCFG).Has(step.From) || home.Has(c.better[0].From) || !c.isOwnFault() || !c.isCause(leavesToo) {
		return nil
	}
	fault := fmt.Sprintf("This weakens the home row for good: %s is one of its four main guards.", step.From.Name())
	return c.explain(Unguards, c.played[:1], step.From.Bit(), fault, "keeps "+step.From.Name()+" at home")
}
