package prompt

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/session"
	"gridgames/simpsock"
)

// An inputFailure is an error of stdin itself, after which nothing more can be read.
type inputFailure struct{ error }

// ask returns the next line that is not blank. It may hold any printable UTF-8, and its comment any bytes.
func (p *Prompt) ask(ctx context.Context) (line, error) {
	var text string
	var err error
	for strings.TrimSpace(text) == "" && err == nil {
		if p.interactive || p.question == "" {
			p.question = question(p.view)
			fmt.Fprint(p.out, p.question)
		}
		text, err = p.read(ctx)
	}
	p.question = ""
	var bad *simpsock.BadMessageError
	if errors.As(err, &bad) {
		text = bad.Line
	}
	if !p.interactive || text == "" {
		fmt.Fprintln(p.out, p.shown(text))
	}

	l, splitErr := split(strings.ReplaceAll(text, "\t", " "))
	switch {
	case err == nil:
	case err == io.EOF || ctx.Err() != nil:
		return l, err
	case bad == nil:
		return l, inputFailure{err}
	case record.Printable(l.text) != l.text, bad.TooLong && l.text == l.whole:
		return l, err
	}
	return l, splitErr
}

// shown returns typed text as it may be repeated.
func (p *Prompt) shown(text string) string {
	text = p.view.Passwords.Redact(text)
	return record.Printable(strings.Join(strings.Fields(text), " "))
}

func question(v *session.View) string {
	switch {
	case v.IsPuzzle() && v.Exercise.Solved:
		return "next, back or quit: "
	case v.Exercise != nil && v.Exercise.Solved:
		return "next, play or back: "
	case v.Board.Over():
		return "new, undo or quit: "
	case len(v.Legal()) == 0:
		return "resume, undo or quit: "
	case v.Watching() || v.Seat == player.AsBoth:
		return symbols[v.Board.Turn] + "'s move: "
	}
	return "Your move: "
}

// read waits for a line. A person meanwhile hears whatever the server says, and if the link fails.
func (p *Prompt) read(ctx context.Context) (text string, err error) {
	if !p.interactive {
		return p.Keyboard.ReceiveMessage(ctx)
	}
	reading, stop := context.WithCancel(context.Background())
	go func() {
		defer stop()
		text, err = p.Keyboard.ReceiveMessage(ctx)
	}()
	for reading.Err() == nil {
		if err := p.session.Wait(reading); err != nil && !errors.Is(err, context.Canceled) {
			p.Note(err.Error())
		}
	}
	return text, err
}

// askPassword differs from other questions in that its answer is never shown.
func (p *Prompt) askPassword(ctx context.Context) (string, error) {
	const question = "Password: "
	if p.interactive {
		restore, err := hideTyping(p.stdin.(*os.File), func() { fmt.Fprint(p.out, question) })
		if err != nil {
			return "", err
		}
		defer restore()
	}
	for {
		fmt.Fprint(p.out, question)
		text, err := p.Keyboard.ReceiveMessage(ctx)
		fmt.Fprintln(p.out)
		text = strings.TrimSpace(text)
		if errors.Is(err, simpsock.ErrBadMessage) {
			p.Note(err.Error())
		} else if text != "" || err != nil {
			return text, err
		}
	}
}
