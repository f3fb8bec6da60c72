package coach

import (
	"fmt"

	"gridgames/breakthrough/internal/rules"
)

// horizon is how many plies of the engine's lines are trusted.
const horizon = 8

// balance returns how many pieces the first mover gains in the trusted part of a line.
func (l line) balance() int {
	return l.through(len(l.upTo(horizon)) - 1).gain(l[0].mover())
}

// fall returns the index of a capture with which a side outnumbers the guards and wins a piece, on its first or second move, or -1.
func (l line) fall(side rules.Side) int {
	for i, p := range l.upTo(4) {
		isRecapture := i > 0 && l[i-1].To == p.To && l[i-1].captures()
		wasThere := l[0].after().Pieces(side.Other()).Has(p.To) || i == 0
		// A piece that is attacked only during the line has time to take its attacker, so it need not fall.
		couldBeExchanged := i > 1 && l[i-2].guarded().Has(p.To)
		if p.mover() == side && p.outnumbers() && wasThere && !isRecapture && !couldBeExchanged && l.through(i)[i:].gain(side) > 0 {
			return i
		}
	}
	return -1
}

// capturesAfter reports whether the line goes on from its start with a capture, which may win a piece back elsewhere.
func (l line) capturesAfter(start line) bool { return len(start) < len(l) && l[len(start)].captures() }

// outnumbers reports whether p takes a piece that has more attackers than guards.
func (p ply) outnumbers() bool { return p.captures() && isOutnumbered(p.in, p.opponent(), p.To) }

func isOutnumbered(p rules.Position, side rules.Side, s rules.Square) bool {
	return covering(p, side.Other(), s).Count() > covering(p, side, s).Count()
}

// weakness says why a capture wins a piece.
func (p ply) weakness() string {
	if covering(p.in, p.opponent(), p.To) == 0 {
		return "has no guard"
	}
	return "is attacked twice and guarded once"
}

func (c *choice) lostPiece() *Reason {
	i := c.played.fall(c.opponent)
	if i < 0 || c.better.fall(c.opponent) >= 0 || c.played.balance() >= c.better.balance() {
		return nil
	}
	shown, capture, gift := c.played.through(i), c.played[i], c.played[i].passed()
	gift.Own = capture.after().Own // The piece is simply gone. If that is not so bad, the capture has another point.
	hangsAnyway := ply{capture.Move, c.better[0].after()}.outnumbers()
	bothTakeBack := c.takesBack(shown[0]) && c.takesBack(c.better[0])
	if hangsAnyway || c.played.capturesAfter(shown) || shown.gain(c.mover) >= 0 && !bothTakeBack || !c.isSlip() && c.savesHalf(c.analyse(gift, nil)) {
		return nil
	}
	remedy := ""
	if capture.To != shown[0].To {
		remedy = c.prevention(line{capture}, rules.Everywhere)
	} else if !shown[0].captures() && !c.isOwnFault() { // A pass would lose about as much.
		return nil
	}
	fault := fmt.Sprintf("This loses a piece: %s %s.", capture.To.Name(), capture.weakness())
	return c.explain(LosesPiece, shown, capture.To.Bit(), fault, remedy)
}

func (c *choice) missedPiece() *Reason {
	capture, shown, gift := c.better[0], c.better.through(0), c.better[0].passed()
	gift.Own = capture.after().Own // The piece is simply gone. If that is not enough, the capture has another point.
	isMissed := !c.played[0].captures() && c.played.fall(c.mover) < 0 && c.played.balance() < c.better.balance()
	if c.better.fall(c.mover) != 0 || c.better.capturesAfter(shown) || !isMissed || !c.isSlip() && !c.savesHalf(c.analyse(gift, nil)) {
		return nil
	}
	fault, remedy := "This misses winning a piece.", fmt.Sprintf("takes on %s, which %s", capture.To.Name(), capture.weakness())
	if c.takesBack(capture) {
		fault, remedy = "This does not take back.", "takes back on "+capture.To.Name()
	}
	return c.explain(MissesPiece, shown, capture.To.Bit(), fault, remedy)
}

// takesBack reports whether p takes the piece that has just made a capture.
func (c *choice) takesBack(p ply) bool { return c.previous.captures() && c.previous.To == p.To }
