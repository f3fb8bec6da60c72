package main

import (
	"os"

	"gridgames/battleship/internal/game"
	"gridgames/simpsock"
)

// A terminal is the front end of plain lines. It shows each view, and then
// leaves the screen to its prompter until the next.
type terminal struct {
	prompter
	remote bool      // whether the opponent may take its time
	shown  game.View // the previous view

	// endedByItself is set when the session has closed between games, and not by a quit.
	endedByItself bool
}

func newTerminal(a *app) *terminal {
	coloured := isTerminal(a.rawStdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return &terminal{
		prompter: prompter{
			screen:     screen{out: a.stdout, coloured: coloured},
			input:      simpsock.Attach(a.stdin, nil),
			keyboard:   isTerminal(a.stdin),
			echo:       !isTerminal(a.stdin) || !isTerminal(a.rawStdout),
			stop:       a.stop,
			unattended: a.config.Auto,
			withdraw:   func() {},
		},
		remote: a.remote(),
		shown:  game.View{Phase: game.Closed, Auto: a.config.Auto},
	}
}

// isTerminal reports whether a stream is a character device other than /dev/null.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	null, _ := os.Stat(os.DevNull)
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && !os.SameFile(info, null)
}

// attach greets the person, and makes the terminal a front end of the session.
func (t *terminal) attach(session *game.Session) {
	t.session = session
	if t.shown.Auto {
		t.say("Battleship. %s", game.ComputerPlays)
	} else {
		t.say("Battleship. Type help for the commands; Ctrl-C hands over to the computer.")
	}
	session.Watch(t.show)
}

func (t *terminal) show(v game.View) {
	t.withdraw()
	// A local opponent's READY may come before ours or after, and the output
	// must not depend on which. Its shot comes at once, so one drawing shows both.
	if !t.remote && (v.Phase == game.Waiting || v.Phase == game.Defending) && v.Notice == "" {
		return
	}
	was := t.shown
	t.shown = v
	t.endedByItself = v.Phase == game.Closed && (was.Phase == game.Over || v.Notice != "")

	maybeBySignal := v.Auto != was.Auto || (v.Phase == game.Closed && was.Phase != game.Over)
	if maybeBySignal && !was.Asks() && !t.echo {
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
	if v.Asks() || (v.Phase < game.Over && (v.Auto || t.remote)) {
		t.start(&v)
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
	case v.Phase == game.Over:
		t.announceResult(v)
	}
}

// announceResult gives piped input its review unasked, since to read on after the
// last game might be to wait for ever. The result stays a script's last line.
func (t *terminal) announceResult(v *game.View) {
	if v.Review != nil && !t.keyboard {
		t.review(v)
	}
	if v.Upper.Beaten() {
		t.say("You win in %d shots. Games: you %d, opponent %d.", v.Upper.Shots, v.Won, v.Lost)
	} else {
		t.say("The opponent wins in %d shots. Games: you %d, opponent %d.", v.Lower.Shots, v.Won, v.Lost)
	}
	if v.Review != nil && t.keyboard {
		t.say("Type review to see how well you shot.")
	}
}
