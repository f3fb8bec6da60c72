// Package prompt lets a person play by typing. It reads a line, calls the session, and draws.
//
//	prompt.go    the loop
//	input.go     reading lines and passwords; terminal.go hides typing
//	commands.go  the commands, and those of play
//	files.go     saving, loading and listing
//	match.go     AI-AI
//	review.go    reviews and tries; report.go prints a review
//	exercise.go  retrying mistakes, and puzzles
//	screen.go    boards and results
package prompt

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/session"
	"gridgames/simpsock"
)

// A Prompt is one person's dialogue with a session.
type Prompt struct {
	// FirstLine, if set, sees the first line before it is obeyed. Its error ends Run.
	FirstLine func(line string) error

	screen
	session     *session.Session
	stdin       io.Reader
	keyboard    *simpsock.Conn
	interactive bool   // input comes from a terminal, which echoes it
	question    string // the prompt, while the cursor stands after it
	kept        []keptGame

	stop atomic.Pointer[context.CancelFunc] // ends the command that Ctrl-C may stop
}

// New returns a prompt that is not logged in.
func New(stdin io.Reader, stdout io.Writer, config client.Config) *Prompt {
	p := &Prompt{screen: newScreen(stdout), stdin: stdin, keyboard: simpsock.Attach(stdin, nil), interactive: IsTerminal(stdin)}
	config.Log = p.overhear
	p.session = session.New(session.Config{Client: config, Note: p.say, Progress: p.showProgress})
	return p
}

// Keyboard returns the input that the prompt has not read.
func (p *Prompt) Keyboard() *simpsock.Conn { return p.keyboard }

// Login asks for the password if the server has none. At a terminal, a wrong one may be typed again.
func (p *Prompt) Login(ctx context.Context, server client.Server) error {
	if server.Password != "" {
		return p.session.Connect(ctx, server)
	}
	for {
		var err error
		if server.Password, err = p.askPassword(ctx); err != nil {
			return err
		}
		err = p.session.Connect(ctx, server)
		if !errors.Is(err, client.ErrPassword) || !p.interactive {
			return err
		}
		p.explain(err)
	}
}

// A Start is the first game. A zero seat or level is the record's, or the usual one.
type Start struct {
	Seat  player.Seat
	Level player.Level

	Puzzle bool // It is a puzzle instead,
	Length int  // of this length or, if that is zero, the shortest.

	record *record.Record // set by Read
	file   string         // that the record is in
	lastOf int            // how many games that has, if there are several and none was chosen
}

// Run plays until the person quits or the link is lost.
func (p *Prompt) Run(ctx context.Context, first Start) error {
	defer p.session.Close()
	if first.record == nil {
		fmt.Fprintln(p.out, howToWin)
	}
	err := p.begin(ctx, first)
	if errors.As(err, new(client.Lack)) {
		p.explain(err)
		err = p.begin(ctx, Start{Level: first.Level})
	}
	if err != nil {
		return fmt.Errorf("cannot start a game: %w", err)
	}

	defer func() { p.printUnsaved(unsaved(p.view())...) }()
	for {
		if err == nil {
			err = p.followServer(ctx)
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case p.isCutOff():
			return errors.New(p.view().Stopped)
		case err == io.EOF:
			p.session.Leave(ctx)
			return nil
		case errors.As(err, new(inputFailure)):
			return err
		case err != nil:
			p.explain(err)
		}

		var line string
		line, err = p.ask(ctx)
		if check := p.FirstLine; check != nil {
			p.FirstLine = nil
			if err := check(line); err != nil {
				return err
			}
		}
		if err == nil {
			err = p.obey(ctx, line)
		}
	}
}

func (p *Prompt) view() *session.View { return p.session.View() }

// isCutOff reports whether the link is gone in the middle of a game.
func (p *Prompt) isCutOff() bool { return !p.view().Connected && p.view().Phase() != session.Finished }

// followServer draws the moves that the server owes, as they come.
func (p *Prompt) followServer(ctx context.Context) error {
	for p.view().Phase() == session.Thinking {
		plies := len(p.view().Game.History)
		if err := p.session.Wait(ctx); err != nil {
			return err
		}
		if len(p.view().Game.History) > plies {
			p.drawMove(p.view())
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

// stoppable does work that a person's Ctrl-C stops, without ending the game too.
func (p *Prompt) stoppable(ctx context.Context, work func(context.Context) error) (stopped bool, err error) {
	working, stop := context.WithCancel(ctx)
	defer stop()
	if p.interactive {
		p.stop.Store(&stop)
		defer p.stop.Store(nil)
	}
	err = work(working)
	if err != nil && working.Err() != nil && ctx.Err() == nil {
		return true, nil
	}
	return false, err
}

// overhear shows what the server says to the person, and then repeats any question that it interrupted.
func (p *Prompt) overhear(line client.Line) {
	if !line.Prose {
		return
	}
	if p.question != "" {
		fmt.Fprintln(p.out)
	}
	fmt.Fprintf(p.out, "Server: %s\n%s", strings.TrimPrefix(line.Text, "; "), p.question)
}
