package coach

import (
	"fmt"
	"slices"

	"gridgames/breakthrough/internal/forced"
	"gridgames/breakthrough/internal/rules"
)

const (
	shortWin     = 3  // the longest win, in moves, that it is a fault to put off
	plainWin     = 6  // the longest that a learner is asked to find
	longestWin   = 11 // the longest that is shown
	notableDelay = 2  // moves; one is gained by any piece that is thrown in
)

// win returns the line as a side's win, if an outlook promises one that is short enough.
// Otherwise it is nil. The engine's line may be neither the shortest nor whole, so the solver ends it.
func (l line) win(o Outlook, winner rules.Side) line {
	if o.ChanceOf(winner) != won || o.WinsIn > longestWin {
		return nil
	}
	start := l.upTo(1 + 2*max(o.WinsIn-plainWin, 0))
	rest := new(forced.Solver).Line(start.last().after(), min(o.WinsIn, plainWin))
	win := replay(l[0].in, append(start.moves(), rest...))
	if side, over := win.last().after().Winner(); !over || side != winner {
		return nil
	}
	return win
}

// describe returns what a learner sees of a win, its length, as "in 2" or "by force", and its breach, if that is plain. After a
// costly move the delays are left out. After another they stay, since the length may be all that tells it from the better move.
func (c *choice) describe(win line, o Outlook) (shown line, length string, point rules.Bitboard, how string) {
	shown, length = win, fmt.Sprint("in ", (len(win)+1)/2)
	if plain := win.direct().natural(); o.WinsIn > plainWin || c.cost >= mistakeCost && len(plain) < len(win) {
		shown, length = plain, "by force"
	}
	loser, stands, parries := win.last().opponent(), rules.Bitboard(0), false
	for _, p := range shown[1:max(len(shown)-2, 1)] {
		if p.mover() == loser && rows(loser, 1, 3).Has(p.To) {
			stands, parries = stands|p.To.Bit(), parries || !p.captures()
		}
	}
	square, how := win.breach(shown)
	isBothMoves := c.played[0].From == c.better[0].From && square == c.better[0].To // Either may have got the piece in.
	// The breach may hide the real threat if the defence is long, or quiet, or made on two squares, or if the longest one fails elsewhere.
	if other, _ := win.breach(win); len(shown) > 2*plainWin || parries || stands.Count() > 1 || other != square || isBothMoves {
		return shown, length, 0, ""
	}
	return shown, length, square.Bit(), how
}

// natural returns a win in which the loser takes each piece that it can, as a learner would try first.
func (l line) natural() line {
	for i := 2 - len(l)%2; i < len(l); i += 2 {
		offered := l[i-1].To
		if takers := covering(l[i].in, l[i].mover(), offered); takers != 0 && l[i].To != offered {
			take := ply{rules.Move{From: takers.First(), To: offered}, l[i].in}
			if rest := new(forced.Solver).Line(take.after(), plainWin); len(rest)%2 == 1 {
				l = replay(l[0].in, append(append(l[:i].moves(), take.Move), rest...)).direct()
			}
		}
	}
	return l
}

// direct returns a win without the pieces that the loser throws in, only to be taken at once.
func (l line) direct() line {
	loser := l.last().opponent()
	return l.without(func(throw, reply ply) bool {
		return throw.mover() == loser && rows(loser, 7, 7).Has(throw.To) && reply.To == throw.To
	})
}

func (c *choice) missedWin() *Reason {
	// The point of the better move is the loss that it prevents if it is made at home, or if its win is much the longer and no pure race.
	isLonger, to := c.before.WinsIn > min(2*c.after.WinsIn, c.after.WinsIn+3), c.better[0].To
	isDefence := c.has == lost && (rows(c.mover, 1, 3).Has(to) || isLonger && (rows(c.mover, 4, 4).Has(to) || c.pass().ChanceOf(c.mover) > lost))
	// If the win could have waited, what lost the game was to move another piece.
	isElsewhere := c.better[0].From != c.played[0].From && c.has < 50
	win := c.better.win(c.before, c.mover)
	if win == nil || !c.missesWin() || isDefence || isElsewhere && c.isOwnFault() {
		return nil
	}
	fault := "This misses a forced win."
	if c.has == won {
		fault = "This wins too, but more slowly."
	} else if c.has == lost {
		fault = fmt.Sprintf("This turns a forced win into a loss in %d.", c.after.WinsIn)
	}
	shown, length, point, how := c.describe(win, c.before)
	return c.explain(MissesWin, shown, point, fault, join("wins "+length, ": ", how))
}

func (c *choice) allowedWin() *Reason {
	win := c.played.win(c.after, c.opponent)
	if win == nil || c.betterMayLoseToo() {
		return nil
	}
	shown, length, point, how := c.describe(win, c.after)
	remedy := c.prevention(shown)
	isRenewed := c.better[0].captures() && len(c.better.through(0)) > 1 // Another attacker takes the place of the one that is taken.
	isGuarded := c.played[0].guarded()&point&^c.played[0].in.Pieces(c.opponent) != 0
	if isGuarded || isRenewed && point.Has(c.better[0].To) || remedy == "" && c.after.WinsIn > shortWin {
		point, how = 0, "" // Nothing shows that the better move changes it.
	}
	fault := fmt.Sprintf("This lets %v win %s.", c.opponent, join(length, ": ", how))
	switch {
	case c.isDesperate() && (remedy == "" || isRenewed || c.stayHelps() && c.after.WinsIn >= plainWin): // So long a line may hide what the piece was for.
		return nil
	case c.isDesperate():
		fault, remedy = fmt.Sprintf("%v was already far ahead. %s", c.opponent, fault), remedy+", and holds out longer"
	case c.had == won:
		remedy = join(remedy, ", and ", "wins by force")
	}
	return c.explain(AllowsWin, shown, point, fault, remedy)
}

// betterMayLoseToo reports whether the better move may allow about as short a win, which a quick search could miss.
func (c *choice) betterMayLoseToo() bool {
	length, p := c.after.WinsIn, c.better[0].after()
	if !c.isDesperate() {
		return new(forced.Solver).WinsIn(p, min(length+notableDelay, plainWin)) > 0 || c.had < 50 && c.analyse(p, nil).ChanceOf(c.mover) == lost
	}
	// A delay is enough, if the win is short enough for that to be checked. A search's lengths are rough, so it must show twice as much.
	isNear := func(o Outlook) bool { return 0 < o.WinsIn && o.WinsIn < length+2*notableDelay }
	return length > plainWin || new(forced.Solver).WinsIn(p, min(length+1, plainWin)) > 0 || length == plainWin && isNear(c.analyse(p, nil))
}

// preferDefence replaces a verdict with one against a plain defence. With no real chance, the engine's move often only throws a piece in.
func (c *choice) preferDefence(v Verdict) Verdict {
	p, farHalf := c.played[0].in, rows(c.mover, 5, 8)
	isNoDefence := func(m rules.Move) bool { return farHalf.Has(m.To) || m == c.better[0].Move && v.Reason.Kind == 0 }
	if c.had < dubiousCost && c.hastensLoss() && isNoDefence(c.better[0].Move) {
		c.before = c.analyse(p, slices.DeleteFunc(p.Moves(), isNoDefence))
		c.better = replay(p, c.before.Line)
		if other := c.verdict(); other.Reason.Kind != 0 {
			return other
		}
	}
	return v
}

// breach says where and how the winner gets through, given its line against the longest defence and the one that is shown.
// It follows the winning piece back, to the last square that was defended.
func (l line) breach(shown line) (point rules.Square, how string) {
	l, shown = l[1-len(l)%2:], shown[1-len(shown)%2:] // The winner moves first.
	end := shown.last()
	if !rows(end.mover(), 8, 8).Has(end.To) {
		return end.To, "the last piece falls on " + end.To.Name()
	}
	for i := max(1, len(l)-2*plainWin+2); i < len(l); i += 2 {
		if new(forced.Solver).WinsIn(l[i].passed(), len(l[i:])/2+1) == 0 { // A pass would not lose as the line does.
			return end.From, fmt.Sprintf("%v runs out of safe moves, and has to give way", l[i].mover())
		}
	}
	l, point, how = shown.direct(), end.From, "the piece on %s cannot be stopped"
	for i := len(l) - 3; i >= 0; i -= 2 {
		if l[i].To == point {
			if how := l.passage(i); how != "" {
				return point, how
			}
			point = l[i].From
		} else if !l[i].captures() {
			how = "other moves clear the way for the piece on %s"
		}
	}
	return point, fmt.Sprintf(how, point.Name())
}

// passage says how the winner overcomes the defence of the square that a ply goes to. It is empty if there was none.
func (l line) passage(index int) string {
	step := l[index]
	to, loser := step.To.Name(), step.opponent()
	isRecapture := index > 0 && l[index-1].To == step.To && l[index-1].captures()
	guards := covering(l[0].in, loser, step.To)
	switch {
	case covering(step.after(), loser, step.To) != 0:
		return fmt.Sprintf("the piece that goes to %s cannot be taken without opening another way in", to)
	case rows(loser, 4, 8).Has(step.To) && (isRecapture || guards != 0):
		return fmt.Sprintf("a piece gets through on %s", to)
	case isRecapture:
		return fmt.Sprintf("the attackers of %s come to outnumber its guards", to)
	}
	for _, p := range l[:index] {
		switch {
		case p.mover() != loser && guards.Has(p.To):
			return fmt.Sprintf("the guard on %s is taken, which opens %s", p.To.Name(), to)
		case guards.Has(p.From) && p.captures() && p.To != step.To:
			return fmt.Sprintf("the guard on %s is drawn away, which opens %s", p.From.Name(), to)
		case p.mover() == loser && p.From == step.To && p.captures() && step.From.Column() == step.To.Column():
			return fmt.Sprintf("the piece that stands in the way on %s is drawn aside", to)
		}
	}
	return ""
}
