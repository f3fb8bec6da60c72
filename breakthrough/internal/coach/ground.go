package coach

import (
	"fmt"

	"gridgames/breakthrough/internal/rules"
)

// farHalf is the first of a side's rows that is in its opponent's half.
const farHalf = 5

// unguards reports whether the move takes a guard of a square from the mover's two home rows.
func (c choice) unguards(s rules.Square) bool {
	mover := c.game.Turn
	return rowOf(mover, c.move.From) <= 2 && covering(c.game.Position, mover, s).Has(c.move.From)
}

// entry returns the line as far as the first ply that walks a piece of a side's
// to one of its rows, where it is still standing three plies later.
func (l line) entry(side rules.Side, row int) (start line, found bool) {
	const stay = 3
	for i, p := range l.upTo(min(shownPlies, max(len(l)-stay, 0))) {
		isEntry := p.mover() == side && rowOf(side, p.To) == row && !p.captures()
		if isEntry && l[i+stay].after().Pieces(side).Has(p.To) {
			return l[:i+1], true
		}
	}
	return nil, false
}

// allowedEntry finds an enemy that gets to one of its rows after the move, and not after the better one.
func (c choice) allowedEntry(row int) (r Reason, found bool) {
	opponent := c.game.Turn.Other()
	start, found := c.played().entry(opponent, row)
	if _, anyway := c.better().entry(opponent, row); !found || anyway {
		return r, false
	}
	post := start.last().To
	r = Reason{Kind: LetsIn, Line: start[1:].moves(), Squares: post.Bit()}
	r.Text = fmt.Sprintf("This lets a piece in: %v settles one on %s, in %v's half.", opponent, name(post), c.game.Turn)
	if c.unguards(post) {
		r.Kind = LeavesHome
		r.Text = fmt.Sprintf("This takes a guard from the home rows: %v gets a piece in on %s, which %s was guarding.",
			opponent, name(post), name(c.move.From))
	}
	return r, true
}

func (c choice) deepEntry() (Reason, bool)    { return c.allowedEntry(farHalf + 1) }
func (c choice) shallowEntry() (Reason, bool) { return c.allowedEntry(farHalf) }

// capture returns the index of the ply that takes the piece which starts on a square, or -1.
func (l line) capture(piece rules.Square) int {
	for i, p := range l {
		if p.To == piece {
			return i
		}
		if p.From == piece {
			piece = p.To
		}
	}
	return -1
}

// exchange returns the line as far as the end of an even exchange of the piece
// which starts on a square. It finds none if the piece is also taken in the other line.
func (l line) exchange(piece rules.Square, other line) (start line, found bool) {
	taken := l.settled().capture(piece)
	if taken < 0 || other.upTo(horizon+2).capture(piece) >= 0 {
		return nil, false
	}
	first := taken
	for first > 0 && l.isOpen(first) {
		first--
	}
	start = l.through(taken + 1)
	return start, start[first:].gain(rules.White) == 0
}

func (c choice) overreach() (r Reason, found bool) {
	played := c.played()
	start, found := played.exchange(c.move.From, c.better())
	if !found || played[0].captures() || rowOf(c.game.Turn, c.move.To) < farHalf {
		return r, false
	}
	on := start[start.capture(c.move.From)].To
	text := fmt.Sprintf("This goes forward too soon: the piece is exchanged on %s, and the moves spent on it are lost.", name(on))
	return Reason{Overreaches, text, start[1:].moves(), false, on.Bit()}, true
}

// loneAdvance finds a step into the opponent's half with no guard, where the better move stays in its own.
func (c choice) loneAdvance() (r Reason, found bool) {
	mover, step := c.game.Turn, c.played()[0]
	isLone := rowOf(mover, step.To) >= farHalf && !step.captures() && covering(step.after(), mover, step.To) == 0
	if !isLone || rowOf(mover, c.better()[0].To) >= farHalf {
		return r, false
	}
	r = c.answered(Overreaches, fmt.Sprintf("This goes forward too soon: %s is in %v's half, and has no guard.", name(step.To), mover.Other()))
	r.Squares = step.To.Bit()
	return r, true
}

// intruders returns the opponent's pieces in the mover's half, the most advanced first.
func (c choice) intruders() (pieces []rules.Square) {
	opponent := c.game.Turn.Other()
	for row := 7; row >= farHalf; row-- {
		for s := range rules.Square(64) {
			if rowOf(opponent, s) == row && c.game.Pieces(opponent).Has(s) {
				pieces = append(pieces, s)
			}
		}
	}
	return pieces
}

func (c choice) missedExchange() (r Reason, found bool) {
	for _, piece := range c.intruders() {
		if start, found := c.better().exchange(piece, c.played()); found {
			text := fmt.Sprintf("This misses the chance to exchange %v's advanced piece on %s.", c.game.Turn.Other(), name(piece))
			return Reason{Tolerates, text, start.moves(), true, piece.Bit()}, true
		}
	}
	return r, false
}

// challenges reports whether p takes or attacks the enemy on a square.
func (p ply) challenges(s rules.Square) bool {
	return p.To == s || covering(p.after(), p.mover(), s).Has(p.To)
}

func (c choice) missedChallenge() (r Reason, found bool) {
	better := c.better()
	for _, piece := range c.intruders() {
		if better[0].challenges(piece) && !c.played()[0].challenges(piece) {
			text := fmt.Sprintf("This leaves %v's advanced piece on %s alone, when it should be met at once.", c.game.Turn.Other(), name(piece))
			return Reason{Tolerates, text, better.through(shownPlies).moves(), true, piece.Bit()}, true
		}
	}
	return r, false
}
