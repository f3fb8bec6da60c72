package coach

import (
	"fmt"
	"slices"

	"gridgames/breakthrough/internal/forced"
	"gridgames/breakthrough/internal/rules"
)

// plainWin is the longest win, in moves, that a learner can be asked to see.
const plainWin = 6

// shortestWin returns the shortest win against the longest defence, if an outlook
// of p promises a side a plain one. The engine's own line may be neither.
func shortestWin(p rules.Position, o Outlook, winner rules.Side) line {
	if !isWon(o, winner) || o.WinsIn > plainWin {
		return nil
	}
	return replay(p, new(forced.Solver).Line(p, o.WinsIn))
}

// length returns how many moves the winner makes in a line that starts and ends with one.
func (l line) length() int { return (len(l) + 1) / 2 }

func (c *choice) missedWin() *Reason {
	if !c.missesWin() {
		return nil
	}
	win := shortestWin(c.played[0].in, c.before, c.mover())
	if win == nil || win[0] == c.played[0] {
		return nil
	}
	if win[0] != c.better[0] { // The line must start with the move that the review gives.
		first := c.better[0]
		win = append(line{first}, shortestWin(first.after(), c.before, c.mover())...)
	}
	fault := "This misses a forced win."
	switch {
	case isWon(c.after, c.mover()):
		fault = "This wins too, but more slowly."
	case isWon(c.after, c.opponent()):
		fault = "This turns a forced win into a loss."
	}
	point, how := win.breach()
	return c.explain(MissesWin, win, point.Bit(), fault, fmt.Sprintf("wins in %d: %s", win.length(), how))
}

func (c *choice) allowedWin() *Reason {
	win := shortestWin(c.played[0].after(), c.after, c.opponent())
	if win == nil {
		return nil
	}
	point, how := win.breach()
	fault := fmt.Sprintf("This lets %v win in %d: %s.", c.opponent(), win.length(), how)

	var attack []ply // the winner's moves that the guards at home could meet
	for _, p := range win {
		if row := rowOf(p.mover(), p.To); p.mover() == c.opponent() && row >= 6 {
			attack = append(attack, p)
		}
	}
	return c.explain(AllowsWin, slices.Concat(c.played[:1], win), point.Bit(), fault, c.prevention(attack...))
}

// breach says where and how the first mover gets through, in a line that it wins.
// It follows the winning piece back, to the last square that was defended.
func (l line) breach() (point rules.Square, how string) {
	end := l.last()
	if rowOf(end.mover(), end.To) < 8 {
		return end.To, "the last piece falls on " + name(end.To)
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

// passage says why the winner's step with an index is not met by a capture. It is empty if it never had a guard to fear.
func (l line) passage(index int) string {
	step := l[index]
	to, loser := name(step.To), step.opponent()
	isRecapture := index > 0 && l[index-1].To == step.To && l[index-1].captures()
	if isRecapture {
		return fmt.Sprintf("%s has more attackers than guards", to)
	}

	guards := covering(l[0].in, loser, step.To)
	for i, p := range l[:index] {
		switch {
		case p.mover() != loser && guards.Has(p.To):
			return fmt.Sprintf("the guard on %s is taken, which opens %s", name(p.To), to)
		case !guards.Has(p.From):
		case p.captures():
			return fmt.Sprintf("the guard on %s is drawn away, which opens %s", name(p.From), to)
		case l[i:].isForWantOfMoves():
			return fmt.Sprintf("%v runs out of safe moves, and the guard on %s must leave", loser, name(p.From))
		}
	}
	if covering(step.after(), loser, step.To) != 0 && covering(step.after(), step.mover(), step.To) != 0 {
		return fmt.Sprintf("a second piece backs up the one that goes to %s", to)
	}
	return ""
}

// isForWantOfMoves reports whether the first mover would not lose as it does in the line, if it could pass.
func (l line) isForWantOfMoves() bool {
	passed := rules.Position{View: l[0].in.Turned(), Turn: l[0].opponent()}
	return new(forced.Solver).WinsIn(passed, len(l)/2+1) == 0
}
