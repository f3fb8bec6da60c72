package game

import (
	"fmt"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/rules"
)

// A Phase is a stage of a game.
type Phase uint8

const (
	Placing   Phase = iota // We are to place a ship.
	Waiting                // The opponent is to send READY.
	Aiming                 // We are to fire.
	Fired                  // The opponent is to answer our shot.
	Defending              // The opponent is to fire.
	Over                   // A game has just ended. Another phase follows at once.
	Offering               // The person is to accept or decline a rematch.
	Closed                 // The session has ended.
)

// A View is all that the player may see at one moment. It is a copy, which
// any goroutine may keep and use.
type View struct {
	Phase     Phase
	Auto      bool        // whether the computer plays this side
	Fleet     rules.Fleet // ours
	Upper     rules.Chart // our shots, which have won once it is beaten
	Lower     rules.Chart // the opponent's shots
	Won, Lost int         // games of the series
	Notice    string      // news or a refusal, in this view only

	// Revealed is the local computer's fleet once the game is over, and otherwise empty.
	Revealed rules.Fleet

	// RematchWanted is set when a remote opponent has sent READY during our offer.
	RematchWanted bool

	// Review is that of the last finished game. It is nil if there is none, or if
	// the person fired no shot in it.
	Review *ai.Review

	belief *ai.Belief
}

// Asks reports whether the session waits for the person.
func (v *View) Asks() bool {
	return v.Phase == Offering || (v.ourMove() && !v.Auto)
}

func (v *View) ourMove() bool { return v.Phase == Placing || v.Phase == Aiming }

// Begun reports whether a shot of this game has been answered.
func (v *View) Begun() bool { return v.Upper.Shots+v.Lower.Shots > 0 }

// LastShots puts each side's latest shot into words.
func (v *View) LastShots() (ours, theirs string) {
	return "You: " + lastShot(&v.Upper), "Opponent: " + lastShot(&v.Lower)
}

func lastShot(chart *rules.Chart) string {
	switch {
	case chart.Shots == 0:
		return "no shot yet"
	case chart.Reply == rules.Miss:
		return fmt.Sprintf("%v, miss", chart.Last)
	case chart.Reply == rules.Hit:
		return fmt.Sprintf("%v, hit", chart.Last)
	case chart.Reply == rules.Done:
		return fmt.Sprintf("%v, sank the last ship", chart.Last)
	}
	return fmt.Sprintf("%v, sank the %v", chart.Last, rules.Ship(chart.Reply))
}

// Advice returns the hint, and the computer's estimate for each cell of the
// upper grid. It takes up to a few milliseconds.
func (v *View) Advice() (hint rules.Cell, odds ai.Odds) { return v.belief.Advise(&v.Upper) }
