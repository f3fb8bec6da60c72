package prompt

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
	"gridgames/breakthrough/internal/session"
	"gridgames/simpsock"
)

// An inputFailure is an error of stdin itself, after which nothing more can be read.
type inputFailure struct{ error }

// ask returns the next line that is not blank, without any comment.
func (p *Prompt) ask(ctx context.Context) (line string, err error) {
	for line == "" && err == nil {
		if p.interactive || p.question == "" {
			p.question = question(p.view())
			fmt.Fprint(p.out, p.question)
		}
		line, err = p.read(ctx)
		line = strings.TrimSpace(line)
	}
	p.question = ""
	if !p.interactive || line == "" {
		fmt.Fprintln(p.out, shown(line))
	}
	return strings.TrimSpace(withoutComment(line)), err
}

// shown returns a typed line as it may be repeated.
func shown(line string) string {
	line, _ = protocol.Redact(line)
	return strings.Join(strings.Fields(line), " ")
}

// withoutComment cuts a line at its first semicolon that is not in a file's name or in AI-AI's password.
func withoutComment(line string) string {
	if s, _ := protocol.Parse(line, rules.White); s.Verb == protocol.AIAI {
		return line
	}
	start := 0
	if command, name, found := fileCommand(line); found {
		start = len(line) - len(name) + nameLength(command, name)
	}
	code, _, _ := strings.Cut(line[start:], ";")
	return line[:start] + code
}

func question(v *session.View) string {
	switch {
	case v.IsPuzzle() && v.Exercise.Solved:
		return "next, new or quit: "
	case v.Exercise != nil && v.Exercise.Solved:
		return "next, play or back: "
	case v.Game.Over():
		return "new, undo or quit: "
	case v.Watching() || v.Seat != player.SeatOf(v.Game.Turn):
		return symbols[v.Game.Turn] + "'s move: "
	}
	return "Your move: "
}

// read waits for a line. A person meanwhile hears whatever the server says, and
// the wait ends early if the game is lost with its link.
func (p *Prompt) read(ctx context.Context) (line string, err error) {
	if !p.interactive {
		return p.receive(ctx)
	}
	reading, stop := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer stop()
		line, err = p.receive(reading)
	}()
	for reading.Err() == nil && p.view().Connected {
		p.session.Wait(reading) // If it fails, the view says why.
	}
	if p.isCutOff() {
		stop()
	}
	<-done
	return line, err
}

func (p *Prompt) receive(ctx context.Context) (string, error) {
	line, err := p.keyboard.ReceiveMessage(ctx)
	var bad *simpsock.BadMessageError
	switch {
	case errors.As(err, &bad):
		return acceptNonASCII(line, bad)
	case err != nil && err != io.EOF && ctx.Err() == nil:
		return line, inputFailure{err}
	}
	return line, err
}

// acceptNonASCII accepts a line that is not plain ASCII, if that is only in its comment, in a
// file's name or in a move such as e2–e3. The excerpt has a question mark for each such byte.
func acceptNonASCII(excerpt string, bad *simpsock.BadMessageError) (string, error) {
	code := withoutComment(bad.Line)
	if bad.TooLong && code == bad.Line {
		return excerpt, bad
	}
	_, err := rules.ParseMove(code, rules.White)
	if strings.HasPrefix(excerpt, code) || namesFile(code) || err == nil {
		return code + excerpt[len(code):], nil
	}
	return excerpt, bad
}

// askPassword differs from other questions in that its answer is never shown.
func (p *Prompt) askPassword(ctx context.Context) (string, error) {
	const question = "Password: "
	if p.interactive {
		restore := hideTyping(p.stdin, func() { fmt.Fprint(p.out, question) })
		defer restore()
	}
	for {
		fmt.Fprint(p.out, question)
		line, err := p.keyboard.ReceiveMessage(ctx)
		fmt.Fprintln(p.out)
		line = strings.TrimSpace(line)
		if errors.Is(err, simpsock.ErrBadMessage) {
			p.explain(err)
		} else if line != "" || err != nil {
			return line, err
		}
	}
}
