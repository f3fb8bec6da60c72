package server

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
	"gridgames/simpsock"
)

// maxWaiting bounds the statements that are read ahead. Any more stay in the socket.
const maxWaiting = 32

// A conversation is one client's. Only its own goroutine changes it.
type conversation struct {
	*Server
	name      string // in the log
	greeting  string // the end of the first line, before the client has shown its own
	attentive bool   // it reads on while it is busy
	welcomed  func() // if set, called when the password is right

	ctx     context.Context
	end     context.CancelCauseFunc
	raw     io.Writer
	conn    *simpsock.Conn
	waiting []request
	rng     *rand.Rand

	game     *rules.Game // nil before the first
	level    protocol.Level
	display  bool
	watched  bool // the game is AI-AI
	watching bool // and is going on
}

// A request is a statement, or the reason why a line is none.
type request struct {
	protocol.Statement
	invalid error
}

func (c *conversation) run() {
	c.login()
	for c.ctx.Err() == nil {
		r, err := c.next()
		if err != nil {
			c.end(err)
		} else {
			c.answer(r)
		}
	}
	if reason := context.Cause(c.ctx); reason == errIdle || reason == errStopping {
		c.send("; GOODBYE " + reason.Error())
	}
}

// login ends the conversation unless its first line is the password.
func (c *conversation) login() {
	defer c.endAfter(cmp.Or(c.loginLimit, loginLimit), errNoLogin).Stop()
	io.WriteString(c.raw, protocol.Password+c.greeting)
	var line string
	var err error
	for line == "" && err == nil {
		line, err = c.conn.ReceiveMessage(c.ctx)
		line = strings.TrimSpace(line)
	}
	switch {
	case err != nil && !errors.Is(err, simpsock.ErrBadMessage):
		c.end(err)
	case err != nil || !samePassword(line, c.Password):
		c.sleep(guessDelay)
		c.end(errPassword)
	default:
		if c.welcomed != nil {
			c.welcomed()
		}
		c.send(protocol.Welcome)
	}
}

// samePassword pads both, so that its time does not even tell their lengths apart.
func samePassword(a, b string) bool {
	var x, y [simpsock.MaxMessage + 1]byte
	copy(x[:], a)
	copy(y[:], b)
	return subtle.ConstantTimeCompare(x[:], y[:]) == 1
}

func (c *conversation) endAfter(limit time.Duration, reason error) *time.Timer {
	return time.AfterFunc(limit, func() { c.end(reason) })
}

// next returns the statement whose turn it is.
func (c *conversation) next() (request, error) {
	if len(c.waiting) > 0 {
		r := c.waiting[0]
		c.waiting = c.waiting[1:]
		return r, nil
	}
	if c.Idle > 0 {
		defer c.endAfter(c.Idle, errIdle).Stop()
	}
	return c.receive(c.ctx)
}

func (c *conversation) receive(ctx context.Context) (request, error) {
	line, err := c.conn.ReceiveMessage(ctx)
	if err != nil && !errors.Is(err, simpsock.ErrBadMessage) {
		return request{}, err
	}
	s, invalid := protocol.Parse(line)
	if err != nil {
		// A comment may hold any bytes, which the excerpt shows as question marks.
		allComment := strings.HasPrefix(strings.TrimSpace(line), ";")
		cleanStatement := invalid == nil && len(line) < simpsock.MaxMessage && !strings.Contains(s.String(), "?")
		if !allComment && !cleanStatement {
			invalid = err
		}
	}
	return request{s, invalid}, nil
}

// await does slow work, which must leave the conversation's fields alone.
// Meanwhile an attentive conversation reads on, to notice a reset, to answer
// telnet, and to obey EXIT and DISPLAY during AI-AI. It reports whether the
// conversation goes on.
func (c *conversation) await(work func()) bool {
	working, finished := context.WithCancel(context.Background())
	go func() {
		defer finished()
		defer c.contain()
		work()
	}()
	for c.attentive {
		c.waiting = slices.DeleteFunc(c.waiting, c.interject)
		if len(c.waiting) == maxWaiting || c.ctx.Err() != nil {
			break
		}
		r, err := c.receive(working)
		if err != nil {
			if err != io.EOF && err != context.Canceled {
				c.end(err)
			}
			break
		}
		c.waiting = append(c.waiting, r)
	}
	<-working.Done()
	return c.ctx.Err() == nil
}

// interject answers a statement that need not wait its turn, and reports whether it did.
func (c *conversation) interject(r request) bool {
	urgent := c.watching && c.ctx.Err() == nil && (r.Verb == protocol.Exit || r.Verb == protocol.Display)
	if r.invalid != nil || !urgent && r.Verb != protocol.Remark {
		return false
	}
	c.answer(r)
	return true
}

func (c *conversation) sleep(d time.Duration) {
	wait, cancel := context.WithTimeout(c.ctx, d)
	defer cancel()
	<-wait.Done()
}

// send writes lines at once, and ends the conversation if it cannot.
func (c *conversation) send(lines ...string) {
	if err := c.conn.SendMessage(lines...); err != nil {
		c.end(err)
	}
}
