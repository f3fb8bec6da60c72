package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"gridgames/battleship/internal/game"
	"gridgames/simpsock"
)

const promptHelp = `  B7 across, B7 down   place a ship from its top or left end (also h and v)
  B7 B9, B9-B7         place it by its two ends
  random               place the remaining ships for me
  B7                   fire; column 10 is B10 or B0
  hint                 suggest a shot
  odds                 show each cell's chance of a hit
  auto, or Ctrl-C      let the computer play; Ctrl-C takes over again
  quit, or Ctrl-D      leave
  Pegs are X for a hit and o for a miss, with the last shots in [brackets].
`

// A terminal is the front end of plain lines: it draws views and, when the
// session waits for the person, prompts.
type terminal struct {
	screen
	keys   *simpsock.Conn
	do     func(command string)
	echo   bool // the input is not on the screen already
	remote bool // the opponent may take its time

	shown game.View // the previous view
	hush  func()    // withdraws the prompt, and returns once it has left the screen alone
}

func newTerminal(a *app, do func(string)) *terminal {
	t := &terminal{
		screen: screen{a.stdout, isTerminal(a.stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"},
		keys:   simpsock.Attach(a.stdin, nil),
		do:     do,
		echo:   !isTerminal(a.stdin) || !isTerminal(a.stdout),
		remote: a.command != "play",
		shown:  game.View{Phase: game.Closed, Auto: a.config.Auto},
		hush:   func() {},
	}
	if a.config.Auto {
		t.say("Battleship. " + game.ComputerPlays)
	} else {
		t.say("Battleship. Type help for the commands; Ctrl-C hands over to the computer.")
	}
	return t
}

func (t *terminal) show(v game.View) {
	t.hush()
	t.hush = func() {}
	// A local opponent's READY may come before ours or after, and the output
	// must not depend on which. Its shot comes at once, so one drawing shows both.
	if !t.remote && (v.Phase == game.Waiting || v.Phase == game.Defending) && v.Notice == "" {
		return
	}
	was := t.shown
	t.shown = v

	signalled := v.Auto != was.Auto || v.Phase == game.Closed && was.Phase != game.Over
	if signalled && !was.Asks() && !t.echo {
		t.say("") // the terminal may have shown "^C" or "^\"
	}
	if redraws(&was, &v) {
		t.grids(&v)
		if v.Auto && v.Phase < game.Over {
			t.say(game.ComputerPlays)
		}
	}
	if v.Notice != "" {
		t.say("%s", v.Notice)
	}
	if v.Phase != was.Phase {
		t.announce(&v)
	}
	if v.Asks() {
		t.ask(&v)
	}
}

// redraws reports whether the grids have news. While placing, only a person
// needs to see them.
func redraws(was, v *game.View) bool {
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
}

// ask prompts in the background, since Ctrl-C, the opponent or another front
// end may make the question moot.
func (t *terminal) ask(v *game.View) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	t.hush = func() { cancel(); <-done }
	go func() {
		command, ok := t.prompt(ctx, v)
		close(done)
		if ok {
			t.do(command)
		}
	}()
}

// prompt returns the next command that is meant for the session.
func (t *terminal) prompt(ctx context.Context, v *game.View) (command string, ok bool) {
	for {
		switch v.Phase {
		case game.Placing:
			fmt.Fprintf(t.out, "Place the %v %s> ", v.Fleet.Next(), hull(v.Fleet.Next()))
		case game.Aiming:
			fmt.Fprint(t.out, "Your shot> ")
		default:
			fmt.Fprint(t.out, "Rematch? (yes or no)> ")
		}
		line, err := t.keys.ReceiveMessage(ctx)
		if err != nil && !errors.Is(err, simpsock.ErrBadMessage) {
			if t.say(""); err != io.EOF && ctx.Err() == nil {
				t.say("Cannot read the input: %v.", err)
			}
			return "quit", ctx.Err() == nil
		}
		if t.echo {
			t.say("%s", line)
		}
		switch word := strings.ToLower(strings.TrimSpace(line)); {
		case err != nil:
			t.say("Ignored (%v).", err)
		case word == "help" || word == "?":
			fmt.Fprint(t.out, promptHelp)
		case word == "odds" && v.Phase == game.Aiming:
			t.odds(v)
		case word != "":
			return line, true
		}
	}
}
