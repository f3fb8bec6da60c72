// Package prompt lets a person play by typing. It reads a line, calls the session, and draws.
// A pipe gets the same words as a terminal.
//
//	prompt.go    the loop
//	input.go     reading lines and passwords; terminal.go hides typing
//	line.go      taking a line apart
//	commands.go  the commands, and those of play
//	files.go     saving, loading and listing
//	review.go    reviews and tries; report.go prints a review
//	exercise.go  practising lessons, and puzzles
//	screen.go    boards and results
package prompt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/session"
	"gridgames/simpsock"
)

// ErrUCI ends a prompt whose first line shows that a match runner has started the program.
var ErrUCI = errors.New("the first line is uci")

var errStopped = errors.New("stopped")

// A Prompt is one person's dialogue with a session.
type Prompt struct {
	Keyboard    *simpsock.Conn // has the input that is not read yet
	session     *session.Session
	view        *session.View
	stdin       io.Reader
	out         io.Writer
	colour      bool
	progress    string // the text on the cursor's line, while a review runs
	interactive bool   // input comes from a terminal, which echoes it
	question    string // the prompt, while the cursor stands after it
	loaded      int    // the number in its file of the last game that was loaded

	stop atomic.Pointer[context.CancelFunc] // ends the command that Ctrl-C may stop
}

// New returns a prompt that is not logged in.
func New(stdin io.Reader, stdout io.Writer, config session.Config) *Prompt {
	p := &Prompt{stdin: stdin, out: stdout, Keyboard: simpsock.Attach(stdin, nil), interactive: IsTerminal(stdin)}
	p.colour = IsTerminal(stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	p.session = session.New(config, p)
	p.view = p.session.View()
	return p
}

// Login asks for the password if the server has none. At a terminal, it asks again after a wrong one.
func (p *Prompt) Login(ctx context.Context, server client.Server) (err error) {
	for ; ; server.Password = "" {
		if server.Password == "" {
			if server.Password, err = p.askPassword(ctx); err != nil {
				return err
			}
		}
		err = p.session.Connect(ctx, server)
		if !errors.Is(err, client.ErrPassword) || !p.interactive {
			return err
		}
		p.Note(err.Error())
	}
}

// A Start is the first game. A zero seat or level is the record's, or the usual one.
type Start struct {
	Seat  player.Seat
	Level player.Level

	File   string // If set, a game of this file is opened:
	Number int    // the one with this number, which may be record.Last.

	Puzzle bool // A puzzle is set at once,
	Length int  // of this length or, if that is zero, the first of the series.

	MayBeUCI bool // Run returns ErrUCI if the first line is "uci".
}

// Run plays until the person quits, and then prints any game that they have not saved.
// A pipe's lines were meant for a server that answers, so there it ends when the link fails.
func (p *Prompt) Run(ctx context.Context, first Start) error {
	defer p.session.HangUp()
	if err := p.begin(ctx, first); err != nil {
		return err
	}
	defer func() {
		for _, g := range p.view.Unsaved() {
			p.Dropped(g)
		}
	}()

	var unsaved error
	err := p.followServer(ctx)
	for isFirst := true; ; isFirst = false {
		switch {
		case ctx.Err() != nil:
			return cmp.Or(unsaved, ctx.Err())
		case err == io.EOF:
			p.session.Leave(ctx)
			return unsaved
		case err == nil:
		case errors.As(err, new(inputFailure)), err == p.view.Link && !p.interactive:
			return err
		case err == p.view.Link:
			p.Note(err.Error() + "; resume logs in again")
		default:
			p.Note(err.Error())
		}

		var l line
		l, err = p.ask(ctx)
		if isFirst && first.MayBeUCI && l.text == "uci" {
			return ErrUCI
		}
		if err == nil {
			err = p.obey(ctx, l)
		}
		if err == nil {
			err = p.followServer(ctx)
		} else if l.verb == "save" && (!p.interactive || ctx.Err() != nil) {
			unsaved = err // Nobody is there to put it right.
		}
	}
}

// begin starts the first game. At a server that cannot seat the person as asked, they play White.
func (p *Prompt) begin(ctx context.Context, first Start) error {
	if first.File != "" {
		return p.open(first)
	}
	fmt.Fprintln(p.out, howToWin)
	err := p.session.NewGame(ctx, first.Seat, first.Level)
	if errors.Is(err, client.ErrNoSetup) {
		p.Note(err.Error())
		err = p.session.NewGame(ctx, player.AsWhite, first.Level)
	}
	switch {
	case err != nil:
		return err
	case first.Puzzle:
		return p.setPuzzle(ctx, first.Length)
	}
	p.drawNewGame()
	return nil
}

// followServer draws the moves that the server owes, as they come.
func (p *Prompt) followServer(ctx context.Context) error {
	for p.view.Phase() == session.Thinking {
		plies := len(p.view.Board.History)
		if err := p.session.Wait(ctx); err != nil {
			return err
		}
		if len(p.view.Board.History) > plies {
			p.drawMove()
		}
	}
	return nil
}

// Interrupt is for Ctrl-C, and may be called from any goroutine. It reports whether
// there was a long command to stop. If there was not, the caller should end Run.
func (p *Prompt) Interrupt() bool {
	stop := p.stop.Swap(nil)
	if stop != nil {
		(*stop)()
	}
	return stop != nil
}

// stoppable does work that a person's Ctrl-C ends with errStopped, without ending the game too.
func (p *Prompt) stoppable(ctx context.Context, work func(context.Context) error) error {
	working, stop := context.WithCancel(ctx)
	defer stop()
	if p.interactive {
		p.stop.Store(&stop)
		defer p.stop.Store(nil)
	}
	err := work(working)
	p.setProgress("")
	if err != nil && working.Err() != nil && ctx.Err() == nil {
		fmt.Fprintln(p.out)
		return errStopped
	}
	return err
}

// Log shows what the server says to the person.
func (p *Prompt) Log(l client.Line) {
	if l.Prose {
		p.interject("Server: " + strings.TrimPrefix(l.Text, "; "))
	}
}

// Note shows a phrase as a sentence.
func (p *Prompt) Note(text string) { p.interject(sentence(text)) }

// interject shows a line, and then repeats any question that it has interrupted.
func (p *Prompt) interject(text string) {
	if p.question != "" {
		fmt.Fprintln(p.out)
	}
	fmt.Fprintf(p.out, "%s\n%s", text, p.question)
}

// Dropped keeps a person from losing a game by leaving it.
func (p *Prompt) Dropped(g *session.Game) {
	fmt.Fprintln(p.out, "This game was not saved. To load it later, paste it into a file:")
	for _, line := range strings.Split("\n"+g.Saved().String(), "\n") {
		fmt.Fprintln(p.out, record.Printable(line))
	}
}
