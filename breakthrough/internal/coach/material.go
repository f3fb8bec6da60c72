package coach

import (
	"fmt"

	"gridgames/breakthrough/internal/rules"
)

// gain returns how many more pieces a side takes in the line than it loses.
func (l line) gain(side rules.Side) (pieces int) {
	for _, p := range l {
		switch {
		case !p.captures():
		case p.mover() == side:
			pieces++
		default:
			pieces--
		}
	}
	return pieces
}

// settled returns the line as far as it is trusted, less any exchange that is still going on there.
func (l line) settled() line {
	n := min(len(l), horizon)
	for n > 0 && l.isOpen(n) {
		n--
	}
	return l[:n]
}

// through returns the first n plies, and the rest of any exchange that is going on there.
func (l line) through(n int) line {
	for n < len(l) && l.isOpen(n) {
		n++
	}
	return l.upTo(n)
}

// isOpen reports whether the first n plies end with a capture that is answered, or may yet be.
func (l line) isOpen(n int) bool {
	p := l[n-1]
	if n < len(l) {
		return p.captures() && l[n].captures()
	}
	return p.captures() && covering(p.after(), p.mover().Other(), p.To) != 0
}

// winning returns the shortest start of the line after which a side stays ahead,
// with no exchange going on. It does not count a piece that is put in the
// way, which a loser does only to gain time.
func (l line) winning(side rules.Side) (start line, found bool) {
	for n := len(l.settled()); n > 0 && (l.isOpen(n) || l[:n].gain(side) > 0); n-- {
		if !l.isOpen(n) {
			start = l[:n]
		}
	}
	for i, p := range start {
		isOffered := i > 0 && p.mover() != side && !p.captures() && start[i+1:].capture(p.To) >= 0
		if isOffered {
			return nil, false
		}
	}
	return start, len(start) > 0
}

func (c choice) lostPiece() (r Reason, found bool) {
	mover, opponent, played := c.game.Turn, c.game.Turn.Other(), c.played()
	skipped := 0
	if c.takesBack(c.move) { // That is no gain.
		skipped = 1
	}
	start, found := played[skipped:].winning(opponent)
	if !found || c.better().settled().gain(mover) <= played.settled().gain(mover) {
		return r, false
	}

	loss := played[1 : skipped+len(start)]
	square, how := loss.fall(opponent)
	if square == loss[0].To && square != c.move.To && covering(c.game.Position, mover, square).Has(c.move.From) {
		how += fmt.Sprintf(", now that %s has left", name(c.move.From))
	}
	text := fmt.Sprintf("This loses a piece: %s.", how)
	if isWon(c.after, opponent) {
		text += fmt.Sprintf(" %v can then force a win.", opponent)
	}
	return Reason{LosesPiece, text, loss.moves(), false, square.Bit()}, true
}

func (c choice) missedPiece() (r Reason, found bool) {
	mover, better := c.game.Turn, c.better()
	win, found := better.winning(mover)
	if !found || c.played().settled().gain(mover) >= better.settled().gain(mover) {
		return r, false
	}
	square, how := win.fall(mover)
	text := fmt.Sprintf("This misses winning a piece: %s.", how)
	if c.takesBack(win[0].Move) {
		square = win[0].To
		text = fmt.Sprintf("This fails to take back on %s.", name(square))
	}
	return Reason{MissesPiece, text, win.moves(), true, square.Bit()}, square != c.move.To
}

// fall says where and how a side wins a piece in a line that starts with its move.
func (l line) fall(side rules.Side) (on rules.Square, how string) {
	first := l[0]
	attackers := covering(first.in, side, first.To).Count()
	guards := covering(first.in, side.Other(), first.To).Count()
	switch {
	case first.captures() && guards == 0:
		return first.To, name(first.To) + " is attacked and has no guard"
	case first.captures() && attackers > guards:
		return first.To, name(first.To) + " is attacked twice and guarded once"
	}
	on = l.last().To
	return on, fmt.Sprintf("%v comes out ahead by taking on %s", side, name(on))
}

// takesBack reports whether m takes the piece that has just made a capture.
func (c choice) takesBack(m rules.Move) bool {
	last := len(c.game.History) - 1
	if last < 0 {
		return false
	}
	previous := ply{c.game.History[last], c.game.At(last)}
	return previous.captures() && previous.To == m.To
}
