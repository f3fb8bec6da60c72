package main

import (
	"os"

	"gridgames/battleship/internal/game"
)

// A terminal is the front end of plain lines. It shows each view, and then
// leaves the screen to its prompter until the next.
type terminal struct {
	screen
	prompter *prompter
	remote   bool      // whether the opponent may take its time
	shown    game.View // the previous view

	// endedByItself is set when the session has closed between games, and not by a quit.
	endedByItself bool
}

func newTerminal(a *app) *terminal {
	coloured := isTerminal(a.rawStdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	s := screen{out: a.stdout, coloured: coloured}
	return &terminal{
		screen:   s,
		prompter: newPrompter(a, s),
		remote:   a.remote(),
		shown:    game.View{Phase: game.Closed, Auto: a.config.Auto},
	}
}

// awaitOpponent lets a person quit before there is a session.
func (t *terminal) awaitOpponent() {
	if !t.shown.Auto {
		t.prompter.wait(new(game.View), "There is no opponent yet. Type quit to leave.")
	}
}

// attach greets the person, and makes the terminal a front end of the session.
func (t *terminal) attach(session *game.Session) {
	t.prompter.withdraw()
	t.prompter.session = session
	if t.shown.Auto {
		t.say("Battleship. %s", game.ComputerPlays)
	} else {
		t.say("Battleship. Type help for the commands; Ctrl-C hands over to the computer.")
	}
	session.Watch(t.show)
}

func (t *terminal) show(v game.View) {
	t.prompter.withdraw()
	// A local opponent's READY may come before ours or after, and the output
	// must not depend on which. Its shot comes at once, so one drawing shows both.
	if !t.remote && (v.Phase == game.Waiting || v.Phase == game.Defending) && v.Notice == "" {
		return
	}
	was := t.shown
	t.shown = v
	t.endedByItself = v.Phase == game.Closed && (was.Phase == game.Over || v.Notice != "")

	maybeBySignal := v.Auto != was.Auto || (v.Phase == game.Closed && was.Phase != game.Over)
	if maybeBySignal && !was.Asks() && !t.prompter.echo {
		t.say("") // This ends the line on which the terminal has shown "^C" or "^\".
	}
	if gridsHaveNews(&was, &v) {
		t.grids(&v)
		if v.Auto && v.Phase < game.Over {
			t.say("%s", game.ComputerPlays)
		}
	}
	if v.Notice != "" {
		t.say("%s", v.Notice)
	}
	if v.Phase != was.Phase {
		t.announce(&v)
	}

	switch {
	case v.Asks():
		t.prompter.ask(&v)
	case v.Auto:
		t.prompter.ignore()
	case t.remote && v.Phase < game.Over:
		t.prompter.wait(&v, "It is not your move, so that was ignored.")
	}
}

// gridsHaveNews reports whether to draw the grids again. While ships are being
// placed, only a person needs to see them.
func gridsHaveNews(was, v *game.View) bool {
	if v.Phase == game.Placing {
		return v.Asks() && (v.Fleet != was.Fleet || was.Phase != game.Placing || was.Auto)
	}
	return v.Fleet != was.Fleet || v.Upper != was.Upper || v.Lower != was.Lower
}

// announce says what a new phase means.
func (t *terminal) announce(v *game.View) {
	switch {
	case v.Phase == game.Placing && !v.Auto:
		t.say("Place your ships, as in B2 across or B2 down, or type random.")
	case v.Phase == game.Waiting:
		t.say("Waiting for the opponent's ships.")
	case v.Phase == game.Defending && !v.Auto:
		t.say("Waiting for the opponent's shot.")
	case v.Phase == game.Over && v.Upper.Beaten():
		t.say("You win in %d shots. Games: you %d, opponent %d.", v.Upper.Shots, v.Won, v.Lost)
	case v.Phase == game.Over:
		t.say("The opponent wins in %d shots. Games: you %d, opponent %d.", v.Lower.Shots, v.Won, v.Lost)
	}
	if v.Phase == game.Over && v.Reviewable != nil && t.prompter.keyboard != nil {
		t.say(reviewOffer)
	}
}
