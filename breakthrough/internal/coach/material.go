package coach

import (
	"fmt"

	"gridgames/breakthrough/internal/rules"
)

// balance returns how many pieces the first mover gains in the trusted part of a line.
func (l line) balance() int {
	const horizon = 8 // plies
	return l.through(len(l.upTo(horizon)) - 1).gain(l[0].mover())
}

// winsPiece reports whether the first ply outnumbers a piece's guards and wins it, with no capture elsewhere to win it back.
func (l line) winsPiece() bool {
	n := len(l.through(0))
	return l[0].outnumbers() && l[:n].gain(l[0].mover()) > 0 && (n == len(l) || !l[n].captures())
}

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
	if len(c.played) < 2 || !c.played[1:].winsPiece() || c.played.balance() >= c.better.balance() {
		return nil
	}
	shown, capture, gift := c.played.through(1), c.played[1], c.played[1].passed()
	gift.Own = capture.after().Own // The piece is simply gone. If that is not so bad, the capture has another point.
	hangsAnyway := ply{capture.Move, c.better[0].after()}.outnumbers()
	end := shown.last().after()
	unguarded := end.Pieces(c.opponent) &^ ahead(c.opponent, end.Pieces(c.opponent))
	canTakeOneToo := ahead(c.mover, end.Pieces(c.mover))&unguarded != 0
	if hangsAnyway || canTakeOneToo || shown.gain(c.mover) >= 0 || !c.isSlip() && c.savesHalf(c.analyse(gift, nil).ChanceOf(c.mover)) {
		return nil
	}
	remedy := ""
	if capture.To != shown[0].To {
		remedy = c.prevention(line{capture})
	} else if !shown[0].captures() && !c.isOwnFault() { // A pass would lose about as much.
		return nil
	}
	fault := fmt.Sprintf("This loses a piece: %s %s.", capture.To.Name(), capture.weakness())
	return c.explain(LosesPiece, shown, capture.To.Bit(), fault, remedy)
}

func (c *choice) missedPiece() *Reason {
	capture, shown, gift := c.better[0], c.better.through(0), c.better[0].passed()
	gift.Own = capture.after().Own // The piece is simply gone. If that is not enough, the capture has another point.
	isMissed := !c.played[0].captures() && c.played.balance() < c.better.balance()
	if !c.better.winsPiece() || !isMissed || !c.isSlip() && !c.savesHalf(c.analyse(gift, nil).ChanceOf(c.mover)) {
		return nil
	}
	fault, remedy := "This misses a capture.", fmt.Sprintf("takes on %s, which %s", capture.To.Name(), capture.weakness())
	if c.previous.captures() && c.previous.To == capture.To {
		fault, remedy = "This does not take back.", "takes back on "+capture.To.Name()
	}
	return c.explain(MissesPiece, shown, capture.To.Bit(), fault, remedy)
}
