package coach

import (
	"fmt"

	"gridgames/breakthrough/internal/forced"
	"gridgames/breakthrough/internal/rules"
)

const (
	plainWin = 6 // the longest win, in moves, that a learner can be asked to see
	shortWin = 3 // the longest that it is a fault to put off
)

// shortestWin returns a ply, and then a side's shortest win against the longest defence, if
// an outlook promises it a plain one. The engine's own line may be neither. Otherwise it is nil.
func shortestWin(first ply, o Outlook, winner rules.Side) line {
	if !isWon(o, winner) || o.WinsIn > plainWin {
		return nil
	}
	rest := new(forced.Solver).Line(first.after(), o.WinsIn)
	win := append(line{first}, replay(first.after(), rest)...)
	if side, over := win.last().after().Winner(); !over || side != winner {
		return nil
	}
	return win
}

func (c *choice) missedWin() *Reason {
	// If the better move is made at home, its point is the loss that it prevents.
	isDefence := isWon(c.after, c.opponent()) && rows(c.mover(), 1, 3).Has(c.better[0].To)
	win := shortestWin(c.better[0], c.before, c.mover())
	if win == nil || !c.missesWin() || isDefence {
		return nil
	}
	fault := "This misses a forced win."
	switch {
	case isWon(c.after, c.mover()):
		fault = "This wins too, but more slowly."
	case isWon(c.after, c.opponent()):
		fault = "This turns a forced win into a loss."
	}
	point, how := win.breach()
	return c.explain(MissesWin, win, point.Bit(), fault, fmt.Sprintf("wins in %d: %s", (len(win)+1)/2, how))
}

func (c *choice) allowedWin() *Reason {
	win := shortestWin(c.played[0], c.after, c.opponent())
	// A quick search may have missed that the better move allows it too.
	if win == nil || new(forced.Solver).WinsIn(c.better[0].after(), len(win)/2) > 0 {
		return nil
	}
	point, how := win[1:].breach()
	fault := fmt.Sprintf("This lets %v win in %d: %s.", c.opponent(), len(win)/2, how)

	var attack []ply // the winner's moves that the guards at home could meet
	for _, p := range win {
		if p.mover() == c.opponent() && rows(c.mover(), 1, 3).Has(p.To) {
			attack = append(attack, p)
		}
	}
	return c.explain(AllowsWin, win, point.Bit(), fault, c.prevention(attack...))
}

// breach says where and how the first mover gets through, in a line that it wins.
// It follows the winning piece back, to the last square that was defended.
func (l line) breach() (point rules.Square, how string) {
	end := l.last()
	if !rows(end.mover(), 8, 8).Has(end.To) {
		return end.To, "the last piece falls on " + name(end.To)
	}
	for i := 1; i < len(l); i += 2 {
		if l[i:].isForWantOfMoves() {
			return end.From, fmt.Sprintf("%v runs out of safe moves, and has to give way", l[i].mover())
		}
	}
	point = end.From
	for i := len(l) - 3; i >= 0; i -= 2 {
		if l[i].To != point {
			continue
		}
		if how := l.passage(i); how != "" {
			return point, how
		}
		point = l[i].From
	}
	return point, fmt.Sprintf("the piece on %s cannot be stopped", name(point))
}

// passage says how the winner overcomes the defence of the square that a ply goes to. It is empty if there was none.
func (l line) passage(index int) string {
	step := l[index]
	to, loser := name(step.To), step.opponent()
	if covering(step.after(), loser, step.To) != 0 {
		return fmt.Sprintf("taking on %s would open another way in", to)
	}
	isRecapture := index > 0 && l[index-1].To == step.To && l[index-1].captures()
	if isRecapture {
		return fmt.Sprintf("%s has more attackers than guards", to)
	}

	guards := covering(l[0].in, loser, step.To)
	for _, p := range l[:index] {
		switch {
		case p.mover() != loser && guards.Has(p.To):
			return fmt.Sprintf("the guard on %s is taken, which opens %s", name(p.To), to)
		case guards.Has(p.From) && p.captures():
			return fmt.Sprintf("the guard on %s is drawn away, which opens %s", name(p.From), to)
		case p.mover() == loser && p.From == step.To && p.captures() && step.From.Column() == step.To.Column():
			return fmt.Sprintf("the piece that blocks %s is drawn away", to)
		}
	}
	return ""
}

// isForWantOfMoves reports whether the first mover would not lose as it does in the line, if it could pass.
func (l line) isForWantOfMoves() bool {
	passed := rules.Position{View: l[0].in.Turned(), Turn: l[0].opponent()}
	return new(forced.Solver).WinsIn(passed, len(l)/2+1) == 0
}
