// Package simpsock carries messages, each one line of printable ASCII, over
// TCP or any reader and writer.
//
// It reads leniently and writes strictly. A line may end with LF, CRLF, CR,
// CR NUL or NUL, and the peer may be a person in a telnet client: options are
// refused, erase keys take effect, and "Are you there" is answered with "; yes".
// No input makes a [Conn] grow.
//
// Start with [Setup], then use [Conn.SendMessage] and [Conn.ReceiveMessage].
package simpsock

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
)

// MaxMessage is the most bytes in a message, not counting its line end.
const MaxMessage = 1024

// ErrBadMessage reports a line that is longer than [MaxMessage] or holds
// anything but printable ASCII and tabs. The Conn stays usable.
var ErrBadMessage = errors.New("bad message")

// A BadMessageError is the [ErrBadMessage] of a particular line. It is for a
// reader that lets part of a line, such as a comment, hold any bytes.
type BadMessageError struct {
	Line    string // as it came, up to MaxMessage bytes; it is not safe to print
	TooLong bool
}

func (e *BadMessageError) Error() string {
	if e.TooLong {
		return fmt.Sprintf("%v: longer than %d bytes", ErrBadMessage, MaxMessage)
	}
	return ErrBadMessage.Error() + ": plain ASCII is expected"
}

func (e *BadMessageError) Unwrap() error { return ErrBadMessage }

// A Conn is one end of a conversation. One goroutine at a time may receive,
// while any number send or close.
type Conn struct {
	r       io.Reader
	reading sync.Once
	decoder decoder       // belongs to the goroutine in read
	wanted  chan []string // tells that goroutine that a receive waits, and with which prompts
	lines   chan string   // closed after readErr is set
	readErr error

	w       io.Writer
	writing sync.Mutex
	dialled bool        // the peer is a server, and gets no CR and no telnet answer
	crlf    atomic.Bool // the peer is a terminal, and needs CR

	closing sync.Once
	closed  chan struct{}
}

// Setup makes a TCP link to one peer. Given "host:2170" it dials; given
// ":2170" it waits on every interface for a peer to connect.
//
// Given a listening function it always waits, on addr alone, and calls the
// function with the bound address first. That is how to learn the port
// that ":0" chose. The context limits only the making of the link.
func Setup(ctx context.Context, addr string, listening ...func(net.Addr)) (*Conn, error) {
	if len(listening) == 0 && !strings.HasPrefix(addr, ":") {
		socket, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
		if err != nil {
			return nil, err
		}
		c := Attach(socket, socket)
		c.dialled = true
		return c, nil
	}

	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	stop := context.AfterFunc(ctx, func() { listener.Close() })
	defer stop()
	for _, announce := range listening {
		announce(listener.Addr())
	}
	socket, err := listener.Accept()
	if err != nil {
		if ctx.Err() != nil {
			err = ctx.Err()
		}
		return nil, err
	}
	return Attach(socket, socket), nil
}

// Attach makes a Conn of an accepted socket, standard streams or a pair of
// pipes. It reads a little ahead, so both ends of an unbuffered pipe may send
// their first message before either receives.
//
// With a nil w, r is a keyboard or a file rather than a peer: it is left alone
// until the first receive, empty lines count as messages, and NUL, telnet
// commands and erase keys are as unprintable as other bytes.
func Attach(r io.Reader, w io.Writer) *Conn {
	c := &Conn{r: r, w: w, wanted: make(chan []string), lines: make(chan string), closed: make(chan struct{})}
	if w == nil {
		c.decoder.textOnly = true
	} else {
		keepUrgentBytes(r)
		c.startReading()
	}
	return c
}

// startReading leaves all that may block to a goroutine, so that a receive can be
// cancelled whatever the reader and writer.
func (c *Conn) startReading() {
	c.reading.Do(func() { go c.read() })
}

func (c *Conn) read() {
	defer close(c.lines)
	buffer := make([]byte, MaxMessage)
	var unread []byte
	for !c.decoder.ended && (len(unread) > 0 || c.readErr == nil) {
		if len(unread) == 0 {
			var n int
			n, c.readErr = c.r.Read(buffer)
			unread = buffer[:n]
			continue
		}
		select {
		case prompts := <-c.wanted:
			unread = c.decode(unread, prompts)
		case <-c.closed:
			c.readErr = net.ErrClosed
			return
		}
	}
	if c.decoder.ended {
		c.readErr = io.EOF
	} else if c.readErr == io.EOF && len(c.decoder.line) > 0 {
		c.deliver()
	}
}

// decode consumes bytes until they finish a line, and returns the rest. It waits for the
// peer to take any telnet answers, which so cannot pile up or follow the line's reply.
func (c *Conn) decode(unread []byte, prompts []string) []byte {
	d := &c.decoder
	finished := false
	for len(unread) > 0 && !finished && !d.ended {
		finished = d.feed(unread[0]) || isPrompt(d.line, prompts)
		unread = unread[1:]
	}
	if !c.dialled && !d.textOnly {
		c.crlf.Store(d.sawCR || d.sawTelnet)
		c.write(d.answers) // If the link has failed, the next read or send says so.
	}
	d.answers = nil
	if finished {
		c.deliver()
	}
	return unread
}

func isPrompt(line []byte, prompts []string) bool {
	for _, prompt := range prompts {
		if len(line) > 0 && strings.EqualFold(string(line), prompt) {
			return true
		}
	}
	return false
}

// deliver holds the decoder's line until a receive takes it.
func (c *Conn) deliver() {
	select {
	case c.lines <- string(c.decoder.take()):
	case <-c.closed:
	}
}

// SendMessage sends the lines in one write. If any is no valid message, it
// sends none and returns [ErrBadMessage]. Lines end with LF, or with CRLF once
// a peer that we did not dial has sent CR or a telnet command.
func (c *Conn) SendMessage(lines ...string) error {
	end := "\n"
	if c.crlf.Load() {
		end = "\r\n"
	}
	var out []byte
	for _, line := range lines {
		if _, err := check([]byte(line)); err != nil {
			return err
		}
		out = append(out, line...)
		out = append(out, end...)
	}
	return c.write(out)
}

func (c *Conn) write(out []byte) error {
	if c.w == nil {
		return errors.New("simpsock: no writer attached")
	}
	if len(out) == 0 {
		return nil
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	_, err := c.w.Write(out)
	return err
}

// ReceiveMessage returns the next line that is not empty, without its line end,
// or [io.EOF] when the input has ended. A line is also finished by the end of
// input, and as soon as it equals one of prompts in any letter case.
//
// With [ErrBadMessage] comes an excerpt: at most the line's first [MaxMessage]
// bytes, with '?' for each unprintable one. Cancelling ctx loses no input.
// Telnet commands are answered only during a receive. If the peer does not take
// the answers, the receive waits for it, until ctx ends or the Conn is closed.
func (c *Conn) ReceiveMessage(ctx context.Context, prompts ...string) (string, error) {
	c.startReading()
	for ctx.Err() == nil {
		select {
		case c.wanted <- prompts:
		case line, open := <-c.lines:
			if !open {
				return "", c.readErr
			}
			return check([]byte(line))
		case <-c.closed:
			return "", net.ErrClosed
		case <-ctx.Done():
		}
	}
	return "", ctx.Err()
}

// Close ends any receive, and closes the reader and writer if they can be closed.
func (c *Conn) Close() (err error) {
	c.closing.Do(func() {
		close(c.closed)
		if w, ok := c.w.(io.Closer); ok {
			err = w.Close()
		}
		if r, ok := c.r.(io.Closer); ok {
			r.Close() // Its error is dropped: it is often the writer again, and holds no unsent data.
		}
	})
	return err
}

// check makes line printable in place, and says why it is no valid message.
func check(line []byte) (string, error) {
	tooLong := len(line) > MaxMessage
	line = line[:min(len(line), MaxMessage)]
	original := string(line)
	for i, b := range line {
		if (b < ' ' || b > '~') && b != '\t' {
			line[i] = '?'
		}
	}
	if tooLong || string(line) != original {
		return string(line), &BadMessageError{Line: original, TooLong: tooLong}
	}
	return original, nil
}
