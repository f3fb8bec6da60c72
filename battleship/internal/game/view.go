package game

import (
	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/rules"
)

// A Phase is what a session waits for.
type Phase uint8

const (
	Placing   Phase = iota // our next ship
	Waiting                // the opponent's READY
	Aiming                 // our shot
	Fired                  // the reply to it
	Defending              // the opponent's shot
	Over                   // nothing: a game has just ended
	Offering               // a yes or no to a rematch
	Closed                 // nothing more: the session has ended
)

// A View is all that the player may see at one moment. It is a copy, which
// any goroutine may keep and use.
type View struct {
	Phase     Phase
	Auto      bool        // the computer plays this side
	Fleet     rules.Fleet // ours
	Upper     rules.Chart // our shots; we have won when it is beaten
	Lower     rules.Chart // the opponent's shots
	Won, Lost int         // games of the series
	Notice    string      // news or a refusal, in this view only

	belief *ai.Belief
}

// Asks reports whether the session waits for the person.
func (v *View) Asks() bool {
	return v.Phase == Offering || v.ourMove() && !v.Auto
}

func (v *View) ourMove() bool { return v.Phase == Placing || v.Phase == Aiming }

// Odds returns the computer's estimate for each cell of the upper grid.
// It takes up to a few milliseconds.
func (v *View) Odds() ai.Odds {
	_, odds := v.belief.Advise(&v.Upper)
	return odds
}
