package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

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

// readAheadLimit is how long discardTypeAhead waits for a line that simpsock has
// already read from the keyboard.
const readAheadLimit = 10 * time.Millisecond

// A prompter reads the person's commands. It reads in a goroutine, since Ctrl-C,
// the opponent or the page may change the question at any moment.
//
// Piped input is read only at prompts, and none of it is lost. What is typed on
// a keyboard counts only at the prompt at which it was typed.
type prompter struct {
	screen
	input    *simpsock.Conn
	keyboard *os.File                // stdin if it is a terminal, and otherwise nil
	echo     bool                    // whether the input is missing from the output unless we copy it
	session  *game.Session           // nil until there is an opponent
	stop     context.CancelCauseFunc // ends the program

	// withdraw ends the goroutine, if there is one, and waits for it.
	withdraw func()

	untaken string // a command that was read just as its prompt was withdrawn
	stale   bool   // whether there has been a time without a prompt since the last one

	reviewed *game.Reviewable // the last game whose review was shown
}

func newPrompter(a *app, s screen) *prompter {
	p := &prompter{
		screen:   s,
		input:    simpsock.Attach(a.stdin, nil),
		echo:     !isTerminal(a.stdin) || !isTerminal(a.rawStdout),
		stop:     a.stop,
		withdraw: func() {},
	}
	if isTerminal(a.stdin) {
		p.keyboard = a.stdin.(*os.File)
	}
	return p
}

// start runs read in the goroutine, until it returns or is withdrawn.
func (p *prompter) start(read func(context.Context)) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	p.withdraw = func() {
		cancel()
		<-done
	}
	go func() {
		defer close(done)
		read(ctx)
	}()
}

// ask prompts until the session has taken a command.
func (p *prompter) ask(v *game.View) {
	if p.stale && p.keyboard != nil {
		p.discardTypeAhead()
	}
	p.stale = false
	p.start(func(ctx context.Context) {
		for again := true; again; {
			again = p.askOnce(ctx, v)
		}
	})
}

// askOnce shows the prompt and deals with one line. It reports whether to ask again.
func (p *prompter) askOnce(ctx context.Context, v *game.View) (again bool) {
	fmt.Fprint(p.out, question(v))
	line, err := p.nextLine(ctx)
	if endsReading(err) {
		p.say("")
		p.endInput(ctx, err)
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
	default:
		p.deliver(ctx, line)
		return false
	}
	return true
}

func (p *prompter) nextLine(ctx context.Context) (string, error) {
	if p.untaken != "" {
		return p.untaken, nil
	}
	return p.input.ReceiveMessage(ctx)
}

// endsReading reports whether a receive failed for more than one bad line.
func endsReading(err error) bool { return err != nil && !errors.Is(err, simpsock.ErrBadMessage) }

func question(v *game.View) string {
	switch v.Phase {
	case game.Placing:
		return fmt.Sprintf("Place the %v %s> ", v.Fleet.Next(), hull(v.Fleet.Next()))
	case game.Aiming:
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
func (p *prompter) endInput(ctx context.Context, err error) {
	switch {
	case err == io.EOF:
		p.quit(ctx)
	case ctx.Err() == nil:
		p.stop(fmt.Errorf("cannot read the input: %w", err))
	}
}

func (p *prompter) quit(ctx context.Context) {
	if p.session == nil {
		p.stop(nil)
	} else {
		p.session.Do(ctx, "quit")
	}
}

// wait reads a keyboard while there is no question. The person may leave, review
// or hand over to the computer, and any other line gets the refusal.
func (p *prompter) wait(v *game.View, refusal string) {
	p.stale = true
	if p.keyboard == nil {
		return
	}
	p.start(func(ctx context.Context) {
		for {
			line, err := p.input.ReceiveMessage(ctx)
			word := strings.ToLower(strings.TrimSpace(line))
			switch {
			case endsReading(err):
				p.endInput(ctx, err)
				return
			case word == "quit" || word == "exit":
				p.quit(ctx)
				return
			case word == "auto" && p.session != nil:
				p.session.Do(ctx, word)
			case word == "help" || word == "?":
				fmt.Fprint(p.out, promptHelp)
			case word == "review":
				p.review(v)
			case word != "":
				p.say("%s", refusal)
			}
		}
	})
}

// ignore leaves the keyboard alone while the computer plays. The program may
// then be in the background, where a read would suspend it.
func (p *prompter) ignore() { p.stale = true }

// discardTypeAhead forgets what was typed before the prompt that is about to appear.
func (p *prompter) discardTypeAhead() {
	p.untaken = ""
	discardTypedInput(p.keyboard)
	ctx, cancel := context.WithTimeout(context.Background(), readAheadLimit)
	defer cancel()
	for {
		_, err := p.input.ReceiveMessage(ctx)
		if endsReading(err) {
			return
		}
	}
}
