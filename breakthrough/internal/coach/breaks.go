package coach

import (
	"fmt"
	"slices"

	"gridgames/breakthrough/internal/forced"
	"gridgames/breakthrough/internal/rules"
)

// exactEnd is how many of the winner's last moves in a line are proven afresh.
const exactEnd = 4

func (c choice) allowedWin() Reason {
	mover, winner := c.game.Turn, c.game.Turn.Other()
	solver := new(forced.Solver)
	win := c.played().finish(solver, winner)[1:]
	story, squares := win.story(winner)
	r := Reason{Kind: AllowsWin, Line: win.moves(), Squares: squares}

	opening := fmt.Sprintf("This lets %v force a win.", winner)
	if c.after.WinsIn == 1 {
		opening = fmt.Sprintf("This lets %v win at once.", winner)
	}
	if i, found := win.runsOut(solver, winner); found {
		r.Kind = RunsOut
		opening = fmt.Sprintf("%v runs out of safe moves: %s, every move gives way.", mover, win.moment(i))
	}
	for rest := squares; rest != 0; rest &= rest - 1 {
		if s := rest.First(); c.unguards(s) && win.arrival(s) >= 0 && r.Kind == AllowsWin {
			r.Kind = LeavesHome
			opening = fmt.Sprintf("This takes a guard of %s from the home rows, and %v forces a win.", name(s), winner)
		}
	}
	r.Text = opening + story
	return r
}

func (c choice) missedWin() Reason {
	mover := c.game.Turn
	win := c.better().finish(new(forced.Solver), mover)
	story, squares := win.story(mover)
	missed := c.theWin()
	text := "This misses " + missed
	switch {
	case isWon(c.after, mover):
		text = "This still wins, but misses " + missed
	case isWon(c.after, mover.Other()):
		text = "This loses by force, and misses " + missed
	}
	return Reason{MissesWin, text + "." + story, win.moves(), true, squares}
}

// theWin names the win that the mover had. Only a short one's length is of use to a learner.
func (c choice) theWin() string {
	if c.before.WinsIn > plainWin {
		return "a forced win"
	}
	return fmt.Sprintf("a win in %d", c.before.WinsIn)
}

// finish keeps the first ply of a proven line, and replaces its last few. The
// engine's loser makes any move once all lose alike, and so may give up a guard for no reason.
func (l line) finish(solver *forced.Solver, winner rules.Side) line {
	for i, p := range l {
		end := replay(p.after(), solver.Line(p.after(), exactEnd))
		if end.isWonBy(winner) {
			return slices.Concat(l[:i+1], end)
		}
	}
	return l
}

func (l line) isWonBy(side rules.Side) bool {
	return len(l) > 0 && l.last().mover() == side && l.last().after().Lost()
}

// runsOut returns the index of a ply before which the loser would be safe for a
// while longer, if only it did not have to move.
func (l line) runsOut(solver *forced.Solver, winner rules.Side) (index int, found bool) {
	if !l.isWonBy(winner) {
		return 0, false
	}
	for i, p := range l {
		movesLeft := (len(l) - i) / 2
		if p.mover() == winner || movesLeft > exactEnd {
			continue
		}
		passed := rules.Position{View: p.in.Turned(), Turn: winner}
		if solver.WinsIn(passed, movesLeft+2) == 0 {
			return i, true
		}
	}
	return 0, false
}

// moment names the time just before a ply that is not the first.
func (l line) moment(index int) string {
	return "after " + l[index-1].in.Notate(l[index-1].Move)
}

// story says where a winning line breaks through and why that works, after a
// space. It is empty if the line stops short of the win.
func (l line) story(winner rules.Side) (text string, squares rules.Bitboard) {
	if !l.isWonBy(winner) {
		return "", 0
	}
	if rowOf(winner, l.last().To) < 8 {
		return fmt.Sprintf(" %v takes the last piece on %s.", winner, name(l.last().To)), l.last().To.Bit()
	}
	door := l.last().From // on the winner's seventh row
	entry := l.arrival(door)
	if entry < 0 {
		return fmt.Sprintf(" %v's piece on %s is one step from the far row.", winner, name(door)), door.Bit()
	}

	squares = door.Bit() | l[entry].From.Bit()
	guards := covering(l[0].in, winner.Other(), door)
	if guards == 0 {
		text = l[:entry].approach(winner, l[entry].From) + fmt.Sprintf(" %s has no guard.", name(door))
	} else {
		text = l.removal(door, guards)
	}
	if l.isCloseRace() {
		text += fmt.Sprintf(" %v's own runner is one move too slow.", winner.Other())
	}
	return text, squares
}

// approach begins a sentence on how the winner comes to hold a square of its sixth row.
func (l line) approach(winner rules.Side, post rules.Square) string {
	arrival := l.arrival(post)
	if arrival < 0 {
		return fmt.Sprintf(" %v's piece on %s is already in, and ahead of it", winner, name(post))
	}
	p := l[arrival]
	opening := breakOn(winner, post)
	isFought := slices.ContainsFunc(l, func(p ply) bool { return p.To == post && p.mover() != winner && p.captures() })
	switch {
	case isFought:
		return fmt.Sprintf("%s, where it has the last capture. Beyond that,", opening)
	case covering(p.in, winner.Other(), post) == 0:
		return fmt.Sprintf("%s, where nothing can take the piece. Beyond that,", opening)
	case covering(p.after(), winner, post) != 0:
		return fmt.Sprintf("%s, where a second piece backs up the first. Beyond that,", opening)
	}
	return fmt.Sprintf("%s. Beyond that,", opening)
}

// removal says what becomes of the guards of the square from which the line wins.
func (l line) removal(door rules.Square, guards rules.Bitboard) string {
	opening := breakOn(l.last().mover(), door)
	for _, p := range l {
		if !guards.Has(p.From) || p.To == door && p.captures() {
			continue
		}
		if p.captures() {
			return fmt.Sprintf("%s, once the guard on %s is drawn away to take on %s.", opening, name(p.From), name(p.To))
		}
		return fmt.Sprintf("%s, once the guard on %s has moved.", opening, name(p.From))
	}
	count := "two attackers meet one guard"
	if guards.Count() == 2 {
		count = "three attackers in turn meet two guards"
	}
	return fmt.Sprintf("%s, where %s.", opening, count)
}

func breakOn(winner rules.Side, s rules.Square) string {
	return fmt.Sprintf(" %v's break is on %s", winner, name(s))
}

// isCloseRace reports whether the loser's last move made a runner that cannot be taken.
func (l line) isCloseRace() bool {
	p, end := l[len(l)-2], l.last()
	return rowOf(p.mover(), p.To) == 7 && covering(end.in, end.mover(), p.To) == 0
}
