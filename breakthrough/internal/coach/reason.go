package coach

import (
	"fmt"

	"gridgames/breakthrough/internal/rules"
)

// A Kind is a way to go wrong.
type Kind uint8

const (
	Position    Kind = iota // The lines show no fact of another kind.
	AllowsWin               // The opponent can now force a win.
	MissesWin               // The mover could have, or could have sooner.
	RunsOut                 // The mover loses by having to move.
	LosesPiece              // The move's line loses a piece.
	MissesPiece             // The better move's line wins one.
	LeavesHome              // A guard leaves the home rows.
	LetsIn                  // An enemy gets into the mover's half, and stays.
	Overreaches             // The piece goes into the opponent's half, and is exchanged or has no guard.
	Tolerates               // An enemy in the mover's half could have been exchanged or attacked.
	kinds
)

// A Reason says why a move is bad. Replaying its line shows what its text says.
type Reason struct {
	Kind    Kind
	Text    string
	Line    []rules.Move   // starts with the opponent's answer, unless Instead
	Instead bool           // Line starts with the better move, in place of the one played.
	Squares rules.Bitboard // those that Text is about
}

// Spell returns "Line: d6xc5 b4xc5" or "Instead: d1-e2 b6-b5", for the move m in p.
// It is empty if the reason has no line.
func (r Reason) Spell(p rules.Position, m rules.Move) string {
	if len(r.Line) == 0 {
		return ""
	}
	if r.Instead {
		return "Instead: " + Notate(p, r.Line)
	}
	return "Line: " + Notate(ply{m, p}.after(), r.Line)
}

const (
	// horizon is how many plies of an unproven line are trusted.
	horizon = 8

	// shownPlies is how much of a line is shown when it has no fact to end on.
	shownPlies = 6

	// plainWin is the longest win, in moves, that explains more than a lost piece does.
	plainWin = 6
)

// reason returns the plainest fact that tells the move from the better one.
func (c choice) reason() Reason {
	mover := c.game.Turn
	missesWin, allowsWin := c.missesWin(), isWon(c.after, mover.Other())
	switch {
	case missesWin && c.before.WinsIn <= plainWin && (!allowsWin || c.before.WinsIn <= c.after.WinsIn):
		return c.missedWin()
	case allowsWin && c.after.WinsIn <= plainWin:
		return c.allowedWin()
	}
	if r, found := c.lostPiece(); found {
		return r
	}
	switch {
	case allowsWin:
		return c.allowedWin()
	case missesWin:
		return c.missedWin()
	}
	// The earlier of these is the stronger evidence.
	for _, find := range []func() (Reason, bool){c.missedPiece, c.deepEntry, c.overreach, c.missedExchange, c.loneAdvance, c.missedChallenge, c.shallowEntry} {
		if r, found := find(); found {
			return r
		}
	}
	return c.positional()
}

// positional shows more of the line after a blunder, whose cost is the harder to believe.
func (c choice) positional() Reason {
	shown := c.played().through(1 + shownPlies)
	if c.cost() >= blunderCost {
		shown = c.played().through(1 + 2*shownPlies)
	}
	r := Reason{Text: "The loss is one of position.", Line: shown[1:].moves()}
	if len(r.Line) == 1 {
		r.Text = "The server gave too little of the line to show why."
	} else if shown.settled().gain(c.game.Turn) >= 0 {
		r.Text = "No piece is lost at once: the loss is one of position."
	}
	return r
}

// refutation is a reason that does not give the better move away.
func (c choice) refutation() Reason {
	r := c.reason()
	switch mover := c.game.Turn; {
	case r.Kind == Position:
		r.Text = fmt.Sprintf("Your chance falls from %d%% to %d%%. %s", c.before.ChanceOf(mover), c.after.ChanceOf(mover), r.Text)
		return r
	case !r.Instead:
		return r
	case isWon(c.after, mover.Other()):
		return c.allowedWin()
	case r.Kind == MissesWin:
		return c.answered(r.Kind, fmt.Sprintf("This misses %s.", c.theWin()))
	case r.Kind == MissesPiece && !c.takesBack(c.before.Line[0]):
		return Reason{Kind: r.Kind, Text: "This misses winning a piece."}
	}
	return Reason{Kind: r.Kind, Text: r.Text, Squares: r.Squares}
}

// answered returns a reason whose line is the start of the play that is expected after the move.
func (c choice) answered(kind Kind, text string) Reason {
	return Reason{Kind: kind, Text: text, Line: c.played()[1:].through(shownPlies).moves()}
}

// played returns the move, and the play that is expected after it.
func (c choice) played() line {
	return replay(c.game.Position, append([]rules.Move{c.move}, c.after.Line...))
}

// better returns the play that was expected before the move.
func (c choice) better() line { return replay(c.game.Position, c.before.Line) }
