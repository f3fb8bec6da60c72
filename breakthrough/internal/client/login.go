package client

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"time"

	"gridgames/breakthrough/internal/protocol"
)

// A Server is somewhere to log in.
type Server struct {
	Address, Password string
	Own               bool // it runs in this process, and so has no time limits
}

// A Config says how a client reaches servers, and how it treats them.
type Config struct {
	Dial   Dialer
	Limits Limits
	Log    func(Line) // gets each line of the conversation
}

// A Dialer connects to an address. Its context lasts as long as the connection is wanted.
type Dialer func(ctx context.Context, address string) (net.Conn, error)

// TCP is the usual Dialer.
func TCP(ctx context.Context, address string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "tcp", address)
}

// Limits are the longest waits for a server that is not our own. Zero is no limit.
type Limits struct {
	Login time.Duration // from dialling to WELCOME
	Move  time.Duration // for a move, and for any answer that is sure to come
	Ack   time.Duration // for an OK that some servers never send
	Trail time.Duration // for a line that belongs with the one before
	Typo  time.Duration // for a move, after a line that only starts like one
}

// DefaultLimits suit a server anywhere on the Internet.
var DefaultLimits = Limits{
	Login: 9 * time.Second, // leaves time to answer AI-AI within ten
	Move:  5 * time.Minute,
	Ack:   time.Second,
	Trail: 200 * time.Millisecond,
	Typo:  5 * time.Second,
}

// Check refuses what no server could accept, without waiting for one to say so.
func (s Server) Check() error {
	if err := protocol.CheckPassword(s.Password); err != nil || s.Own {
		return err
	}
	_, port, _ := net.SplitHostPort(s.Address)
	return protocol.CheckPort(port)
}

// Dial connects to a server and logs in. The context limits only that.
func Dial(ctx context.Context, config Config, server Server) (*Client, error) {
	if err := server.Check(); err != nil {
		return nil, err
	}
	server.Password = strings.TrimSpace(server.Password)
	c := &Client{link: link{config: config, server: server, limits: config.Limits}}
	c.knowledge = knowledge{isOurs: server.Own, acknowledged: map[protocol.Verb]bool{}}
	if server.Own {
		c.limits = Limits{}
	}
	c.config.Log(Line{Kind: Aside, Text: "connecting to " + server.Address})

	began := time.Now()
	if err := c.connect(ctx); err != nil {
		return nil, err
	}
	limit := c.limits.Login
	if limit > 0 {
		limit = max(limit-time.Since(began), time.Nanosecond)
	}
	ctx, cancel := c.within(ctx, limit)
	defer cancel()
	if err := c.greet(ctx); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// connect opens the socket, which outlives ctx.
func (c *Client) connect(ctx context.Context) error {
	ctx, cancel := c.within(ctx, c.limits.Login)
	defer cancel()
	wanted, release := context.WithCancel(context.Background())
	stop := context.AfterFunc(ctx, release)
	socket, err := c.config.Dial(wanted, c.server.Address)
	stop()
	if err == nil {
		c.attach(socket, release)
		return nil
	}

	release()
	switch cause := context.Cause(ctx); cause {
	case nil:
		return unreachable(c.server.Address, err)
	case ErrSilent:
		return unreachable(c.server.Address, os.ErrDeadlineExceeded)
	default:
		return cause
	}
}

// greet gives the password, but only to a server that asks for one.
func (c *Client) greet(ctx context.Context) error {
	a, err := c.await(ctx, 0, func(a protocol.Ack) bool { return a.Word == protocol.Password || a.Line == protocol.Busy })
	switch {
	case errors.Is(err, ErrSilent) || errors.Is(err, ErrClosed) || err == errFlood:
		return NoGreeting{fmt.Errorf("no password prompt came, so this may be no Breakthrough server: %w", err)}
	case err != nil:
		return err
	case a.Line == protocol.Busy:
		return ErrBusy
	}

	if err := c.write(c.server.Password, protocol.Mask); err != nil {
		return err
	}
	a, err = c.await(ctx, 0, func(a protocol.Ack) bool { return a.Word == protocol.Welcome || refusesPassword(a) })
	if errors.Is(err, ErrClosed) || refusesPassword(a) {
		return ErrPassword
	}
	c.prompts = nil
	return err
}

// refusesPassword reports whether a line refuses the password. Some servers ask
// again or say ILLEGAL, where ours hangs up.
func refusesPassword(a protocol.Ack) bool {
	return a.Word == protocol.Password || a.Word == protocol.Illegal
}

// unreachable strips a dialling error of the addresses that it repeats or reveals.
func unreachable(address string, err error) error {
	text := err.Error()
	cause := strings.TrimSpace(text[strings.LastIndexByte(text, ':')+1:])
	if errors.As(err, new(*net.DNSError)) {
		cause = "the name cannot be resolved"
	} else if os.IsTimeout(err) {
		cause = "no answer in time"
	}
	return NoGreeting{fmt.Errorf("cannot reach %.80s: %s", address, cause)}
}
