package server

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"time"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
	"gridgames/simpsock"
)

// maxWaiting bounds the lines that are read ahead. Any more stay in the socket.
const maxWaiting = 32

// A conversation is the server's state for one client. Only its own goroutine changes it.
type conversation struct {
	*Server
	name       string // in the log
	greeting   string // the end of the first line, before the client has shown its own
	readsAhead bool   // it reads on while it is busy
	inProcess  bool   // the client is our own, and may take any time to read
	isLocal    bool   // the client is on this host
	welcomed   func() // if set, called when the password is right

	ctx       context.Context
	end       context.CancelCauseFunc
	raw       io.Writer
	conn      *simpsock.Conn
	waiting   []line
	rng       *rand.Rand
	passwords protocol.Passwords // ours, and those of AI-AI

	game    *rules.Game // nil before the first
	seat    player.Seat // Watching before the first game, and in AI-AI
	level   player.Level
	display bool
	inMatch bool // an AI-AI game is going on
}

// A line is what the client sent. If it was too long or unprintable, flaw says so and text is an excerpt.
type line struct {
	text string
	flaw *simpsock.BadMessageError
}

func (c *conversation) run() {
	c.login()
	for c.ctx.Err() == nil {
		l, err := c.next()
		if err != nil {
			c.end(err)
		} else {
			c.answer(l)
		}
	}
	reason := context.Cause(c.ctx)
	if reason == errIdle || reason == errStopping {
		c.send(protocol.Goodbye + " " + reason.Error())
	}
}

// login ends the conversation unless its first line is the password.
func (c *conversation) login() {
	timer := c.endAfter(loginLimit, errNoLogin)
	defer timer.Stop()
	c.trace(sent, protocol.Password)
	io.WriteString(c.raw, protocol.Password+c.greeting)
	var guess string
	var err error
	for guess == "" && err == nil {
		guess, err = c.conn.ReceiveMessage(c.ctx)
		guess = strings.TrimSpace(guess)
	}
	if err != nil && !errors.Is(err, simpsock.ErrBadMessage) {
		c.end(err)
		return
	}

	c.trace(received, protocol.Mask)
	if err != nil || !samePassword(guess, c.Password) {
		c.sleepUntil(time.Now().Add(cmp.Or(c.limits.guess, guessDelay)))
		c.end(errPassword)
		return
	}
	if c.welcomed != nil {
		c.welcomed()
	}
	c.send(protocol.Welcome)
}

// samePassword pads both passwords, so that its time does not even tell their lengths apart.
func samePassword(a, b string) bool {
	var x, y [simpsock.MaxMessage + 1]byte
	copy(x[:], a)
	copy(y[:], b)
	return subtle.ConstantTimeCompare(x[:], y[:]) == 1
}

func (c *conversation) endAfter(limit time.Duration, reason error) *time.Timer {
	return time.AfterFunc(limit, func() { c.end(reason) })
}

// next returns the line whose turn it is.
func (c *conversation) next() (line, error) {
	if len(c.waiting) > 0 {
		l := c.waiting[0]
		c.waiting = c.waiting[1:]
		return l, nil
	}
	if c.Idle > 0 {
		timer := c.endAfter(c.Idle, errIdle)
		defer timer.Stop()
	}
	return c.receive(c.ctx)
}

func (c *conversation) receive(ctx context.Context) (line, error) {
	text, err := c.conn.ReceiveMessage(ctx)
	l := line{text: text}
	if err != nil && !errors.As(err, &l.flaw) {
		return line{}, err
	}
	c.trace(received, text)
	return l, nil
}

// parse reads a line in the game as it now stands. A comment may hold any bytes.
func (c *conversation) parse(l line) (*protocol.Statement, error) {
	turn := rules.White
	if c.game != nil && c.seat != player.Watching && !c.game.Over() {
		turn = c.game.Turn
	} else if c.seat == player.AsBlack {
		turn = rules.Black
	}
	s, err := protocol.Parse(l.text, turn)
	if l.flaw == nil || strings.HasPrefix(strings.TrimSpace(l.text), ";") {
		return s, err
	}
	code, _, _ := strings.Cut(l.text, ";")
	intact := strings.HasPrefix(l.flaw.Line, code) && strings.Contains(l.flaw.Line, s.Password)
	if err != nil || l.flaw.TooLong || !intact {
		return new(protocol.Statement), l.flaw
	}
	return s, nil
}

// await does slow work, which must leave the conversation's fields alone. It fails if that does, or if the conversation has ended.
func (c *conversation) await(work func() error) (err error) {
	working, finished := context.WithCancel(context.Background())
	go func() {
		defer finished()
		defer c.recoverPanic()
		err = work()
	}()
	if c.readsAhead {
		c.readAhead(working)
	}
	<-working.Done()
	return cmp.Or(c.ctx.Err(), err)
}

// readAhead collects lines until working ends. So the conversation notices a
// reset, answers telnet, and obeys EXIT and DISPLAY during AI-AI.
func (c *conversation) readAhead(working context.Context) {
	for {
		c.answerUrgent()
		if len(c.waiting) == maxWaiting || c.ctx.Err() != nil {
			return
		}
		l, err := c.receive(working)
		if err == io.EOF || err == context.Canceled {
			return
		}
		if err != nil {
			c.end(err)
			return
		}
		c.waiting = append(c.waiting, l)
	}
}

// answerUrgent answers the waiting lines that need not wait their turn.
func (c *conversation) answerUrgent() {
	var rest []line
	for _, l := range c.waiting {
		if c.isUrgent(l) {
			c.answer(l)
		} else {
			rest = append(rest, l)
		}
	}
	c.waiting = rest
}

func (c *conversation) isUrgent(l line) bool {
	s, _ := c.parse(l)
	if s.Verb == protocol.Exit || s.Verb == protocol.Display {
		return c.inMatch && c.ctx.Err() == nil
	}
	return s.Verb == protocol.Remark
}

func (c *conversation) sleepUntil(due time.Time) error {
	wait, cancel := context.WithDeadline(c.ctx, due)
	defer cancel()
	<-wait.Done()
	return c.ctx.Err()
}

// send logs lines and writes them at once, and ends the conversation if it cannot.
func (c *conversation) send(lines ...string) {
	c.trace(sent, lines...)
	c.write(lines...)
}

// refuse says why a line is illegal. The reason may quote any part of the line,
// so it is not logged if the line holds a password.
func (c *conversation) refuse(l line, reason error) {
	comment := "; " + reason.Error()
	if c.passwords.Hide(l.text) == l.text {
		c.trace(sent, protocol.Illegal, comment)
	} else {
		c.trace(sent, protocol.Illegal, "; "+protocol.Mask)
	}
	c.write(protocol.Illegal, comment)
}

func (c *conversation) write(lines ...string) {
	if err := c.conn.SendMessage(lines...); err != nil {
		c.end(err)
	}
}

// A direction marks a line in the verbose log.
type direction string

const (
	received direction = "<"
	sent     direction = ">"
)

// trace logs lines, which simpsock has made printable, without any password.
func (c *conversation) trace(d direction, lines ...string) {
	if !c.Verbose {
		return
	}
	for _, text := range lines {
		if d == received {
			text = c.passwords.Redact(text)
		}
		c.logf("%s %s %s", c.name, d, c.passwords.Hide(text))
	}
}
