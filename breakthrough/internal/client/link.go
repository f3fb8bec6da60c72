package client

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"gridgames/breakthrough/internal/protocol"
	"gridgames/simpsock"
)

// floodLimit is the most bytes that a server may send from one statement or move to the next.
const floodLimit = 64 << 10

// A link is a client's connection.
type link struct {
	config Config
	server Server
	limits Limits

	socket  net.Conn
	release func() // ends the Dialer's context
	in, out *simpsock.Conn
	meter   meter
	prompts []string      // lines that need no line end, during the login
	unread  *protocol.Ack // a line to be received again
	strayOK bool          // an OK may yet trail the last statement
	clues   clues
	err     error // why the link is closed
}

// A Line is part of the conversation. The login's password is masked, and no other.
type Line struct {
	Kind  LineKind
	Text  string
	Prose bool // the server meant it for a person, and no call's result says the same
}

// A LineKind says where a line came from.
type LineKind string

const (
	Sent  LineKind = "sent"
	Heard LineKind = "heard"
	Aside LineKind = "aside" // not on the wire
)

// Err returns why the link is closed, or nil if it is open.
func (c *Client) Err() error { return c.err }

// attach takes the two directions apart, so that whatever the server sends, it
// gets LF and no answer to a telnet command.
func (l *link) attach(socket net.Conn, release func()) {
	l.socket, l.release, l.prompts = socket, release, protocol.Prompts
	l.meter.Reader = socket
	l.in = simpsock.Attach(&l.meter, io.Discard)
	l.out = simpsock.Attach(strings.NewReader(""), socket)
}

// fail closes the link, and returns the reason in full.
func (c *Client) fail(reason error) error {
	if c.err != nil {
		return c.err
	}
	// Our server goes on thinking after the mere end of input, and stops only at a reset.
	if tcp, ok := c.socket.(*net.TCPConn); ok && c.isOurs && (c.Owes() || reason == context.Canceled) {
		tcp.SetLinger(0)
	}
	c.out.Close()
	c.in.Close()
	c.release()
	c.err = c.clues.explain(reason)
	c.config.Log(Line{Kind: Aside, Text: "disconnected from " + c.server.Address})
	return c.err
}

// send writes a statement, in the person's words if it has them.
func (c *Client) send(s *protocol.Statement) error {
	text := cmp.Or(s.Typed, s.String())
	return c.write(text, text)
}

// write sends a line. A server that takes nothing for as long as a login may last has failed.
func (c *Client) write(text, shown string) error {
	if c.err != nil {
		return c.err
	}
	c.renewAllowance()
	if c.limits.Login > 0 {
		c.socket.SetWriteDeadline(time.Now().Add(c.limits.Login))
	}
	err := c.out.SendMessage(text)
	switch {
	case errors.Is(err, simpsock.ErrBadMessage):
		return err
	case err != nil:
		return c.fail(ErrClosed)
	}
	c.config.Log(Line{Kind: Sent, Text: shown})
	return nil
}

// renewAllowance lets the server start afresh, after a statement or a move.
func (l *link) renewAllowance() {
	l.clues.typo = nil
	l.meter.used.Store(0)
}

// A Clock is a socket that decides by itself when its server has been silent for too long, as a test's does.
type Clock interface {
	AfterSilence(ctx context.Context, limit time.Duration, expire func())
}

// within returns a context that ends with [ErrSilent] after a limit, unless that is zero.
func (l *link) within(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit == 0 {
		return context.WithCancel(ctx)
	}
	if clock, ok := l.socket.(Clock); ok {
		ctx, cancel := context.WithCancelCause(ctx)
		clock.AfterSilence(ctx, limit, func() { cancel(ErrSilent) })
		return ctx, func() { cancel(nil) }
	}
	return context.WithTimeoutCause(ctx, limit, ErrSilent)
}

// await reads until a line is wanted, and acts on the others. After [ErrSilent] the link is still open.
func (c *Client) await(ctx context.Context, limit time.Duration, wanted func(protocol.Ack) bool) (protocol.Ack, error) {
	ctx, cancel := c.within(ctx, limit)
	defer cancel()
	isShortened := false
	for {
		if c.clues.typo != nil && !isShortened {
			ctx, cancel = c.within(ctx, c.limits.Typo)
			defer cancel()
			isShortened = true
		}
		a, err := c.receive(ctx)
		if err != nil || wanted(a) {
			return a, err
		}
		if err := c.hear(a); err != nil {
			return a, err
		}
	}
}

// receive returns the next line. One that is unprintable or too long is no error,
// since it is most likely a comment or a coloured board.
func (c *Client) receive(ctx context.Context) (protocol.Ack, error) {
	if c.err != nil {
		return protocol.Ack{}, c.err
	}
	if a := c.unread; a != nil {
		c.unread = nil
		return *a, nil
	}
	text, err := c.in.ReceiveMessage(ctx, c.prompts...)
	switch {
	case err == nil || errors.Is(err, simpsock.ErrBadMessage):
	case ctx.Err() != nil:
		return protocol.Ack{}, context.Cause(ctx)
	case err == errFlood:
		return protocol.Ack{}, c.fail(err)
	default:
		return protocol.Ack{}, c.fail(ErrClosed)
	}

	a := protocol.ParseAck(text)
	c.clues.garbled = a.IsComment() && (c.clues.garbled || err != nil)
	if reason, found := a.After(protocol.Goodbye); found {
		c.clues.goodbye = &farewell{reason}
	}
	c.config.Log(Line{Kind: Heard, Text: a.Line, Prose: isProse(a)})
	return a, nil
}

func isProse(a protocol.Ack) bool {
	for _, heading := range []string{protocol.GameOver, protocol.GameAborted, protocol.RivalPlays, protocol.Goodbye, protocol.SetupDone} {
		if a.Has(heading) {
			return false
		}
	}
	return a.IsComment() && a.Text() != ""
}

// A meter fails a reader that has used up its allowance.
type meter struct {
	io.Reader
	used atomic.Int32
}

func (m *meter) Read(p []byte) (int, error) {
	if m.used.Load() > floodLimit {
		return 0, errFlood
	}
	n, err := m.Reader.Read(p)
	m.used.Add(int32(n))
	return n, err
}
