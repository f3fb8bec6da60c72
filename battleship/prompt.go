package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/game"
	"gridgames/simpsock"
)

const promptHelp = `  B7 across, B7 down   place a ship from its top or left end (also h and v)
  B7 B9, B9-B7         place it by its two ends
  undo                 take back the last ship
  random               place the remaining ships for me
  B7                   fire; column 10 is B10 or B0
  hint                 suggest a shot
  odds                 show each cell's chance of a hit
  review               after a game, see how well you shot
  auto, or Ctrl-C      let the computer play; Ctrl-C takes over again
  quit, or Ctrl-D      leave
  Pegs are X for a hit and o for a miss, with the last shots in [brackets].
`

// A prompter reads the person's commands. It reads in a goroutine, since Ctrl-C,
// the opponent or the page may change the question at any moment.
//
// Piped input is read only at prompts, and none of it is lost. A keyboard is
// read between them too, so that a line entered then is not taken for a shot.
type prompter struct {
	screen
	input    *simpsock.Conn
	keyboard bool                    // whether stdin is a terminal
	echo     bool                    // whether the input is missing from the output unless we copy it
	session  *game.Session           // nil until there is an opponent
	stop     context.CancelCauseFunc // ends the program

	// unattended lasts while the computer has played from the start. The program
	// may then be in the background, where reading the keyboard would suspend it.
	unattended bool

	withdraw func()     // ends the goroutine, if there is one, and waits for it
	untaken  string     // a command that was read just as its prompt was withdrawn
	reviewed *ai.Review // the last that was shown
}

// start reads lines until the session has taken one, or until it is withdrawn.
func (p *prompter) start(v *game.View) {
	switch {
	case v.Asks():
		p.unattended = false
	case p.keyboard && !p.unattended:
		p.untaken = ""
	default:
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	p.withdraw = func() {
		cancel()
		<-done
	}
	go func() {
		defer close(done)
		for again := true; again; {
			again = p.readOne(ctx, v)
		}
	}()
}

// readOne shows the prompt, if there is one, and deals with a line. It reports whether to read another.
func (p *prompter) readOne(ctx context.Context, v *game.View) (again bool) {
	fmt.Fprint(p.out, question(v))
	if p.untaken != "" {
		p.deliver(ctx, p.untaken)
		return false
	}
	line, err := p.input.ReceiveMessage(ctx)
	if err != nil && !errors.Is(err, simpsock.ErrBadMessage) {
		p.endInput(ctx, v, err)
		return false
	}

	word := strings.ToLower(strings.TrimSpace(line))
	switch {
	case err != nil:
		p.echoLine(line)
		p.say("Ignored (%v).", err)
	case word == "":
		p.echoLine(line)
	case word == "help" || word == "?":
		p.echoLine(line)
		fmt.Fprint(p.out, promptHelp)
	case word == "odds" && v.Phase == game.Aiming:
		p.echoLine(line)
		p.odds(v)
	case word == "review":
		p.echoLine(line)
		p.review(v)
	case p.session == nil && (word == "quit" || word == "exit"):
		p.stop(nil)
	case p.session == nil:
		p.say("There is no opponent yet. Type quit to leave.")
	case v.Asks() || word == "quit" || word == "exit" || word == "auto":
		p.deliver(ctx, line)
		return false
	default:
		p.say("It is not your move, so that was ignored.")
	}
	return true
}

func question(v *game.View) string {
	switch {
	case !v.Asks():
		return ""
	case v.Phase == game.Placing:
		return fmt.Sprintf("Place the %v %s> ", v.Fleet.Next(), hull(v.Fleet.Next()))
	case v.Phase == game.Aiming:
		return "Your shot (or auto)> "
	}
	return "Rematch? (yes or no)> "
}

// deliver hands a command to the session. If the prompt is withdrawn first, the
// command is kept for the next one.
func (p *prompter) deliver(ctx context.Context, command string) {
	taken := p.session.Do(ctx, command)
	if !taken {
		p.untaken = command
		p.say("")
		return
	}
	if p.echo || p.untaken != "" {
		p.say("%s", command)
	}
	p.untaken = ""
}

func (p *prompter) echoLine(line string) {
	if p.echo {
		p.say("%s", line)
	}
}

// endInput acts on the error that ended a read.
func (p *prompter) endInput(ctx context.Context, v *game.View, err error) {
	if v.Asks() {
		p.say("") // This ends the prompt's line.
	}
	switch {
	case err == io.EOF && p.session == nil:
		p.stop(nil)
	case err == io.EOF:
		p.session.Do(ctx, "quit")
	case ctx.Err() == nil:
		p.stop(fmt.Errorf("cannot read the input: %w", err))
	}
}
