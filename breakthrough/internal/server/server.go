// Package server plays Breakthrough against clients.
//
// [Server.Serve] (listen.go) admits clients within the limits, and
// [Server.Converse] takes a single one on any stream. Either way a conversation
// (conversation.go) logs the client in and reads its statements, which
// answer.go, advice.go and aiai.go carry out.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"sync/atomic"
	"time"

	"gridgames/breakthrough/internal/adviser"
	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/client"
	"gridgames/simpsock"
)

const (
	loginLimit = time.Minute
	writeLimit = 30 * time.Second
	guessDelay = time.Second            // before a wrong password's connection closes
	grace      = 300 * time.Millisecond // for a conversation's last words
)

// Reasons why a conversation ends.
var (
	errPassword = errors.New("wrong password")
	errExit     = errors.New("EXIT")
	errIdle     = errors.New("idle for too long")
	errNoLogin  = errors.New("no password in time")
	errStalled  = errors.New("the client does not read")
	errFault    = errors.New("internal error")
	errStopping = errors.New("the server is stopping")
)

// A Server's settings must not change once it is in use.
type Server struct {
	Password   string
	Engine     *ai.Engine
	Adviser    adviser.Adviser
	Seed       uint64
	Pace       time.Duration // the least time from OK to the engine's move
	Idle       time.Duration // how long a client may be silent; zero is for ever
	MaxClients int
	Dial       client.Dialer     // nil forbids AI-AI
	Log        func(line string) // nil is silent
	Verbose    bool              // the log also has every line of each conversation

	limits        limits
	conversations atomic.Uint64
}

// limits lets tests shorten a server's waits. Each is zero for the usual one.
type limits struct {
	guess time.Duration
	dial  client.Limits
}

// Converse holds one conversation, strictly in order, so that a transcript
// repeats. It returns nil after EXIT, the end of input or the end of ctx.
func (s *Server) Converse(ctx context.Context, r io.Reader, w io.Writer) error {
	err := s.runConversation(ctx, &conversation{name: "stdio", greeting: "\n"}, r, w)
	if err == errExit || err == io.EOF || err == errStopping {
		return nil
	}
	return err
}

// Pipe is a [client.Dialer] that reaches s without a socket, whatever the address.
// The conversation, and any search for it, ends when ctx does.
func (s *Server) Pipe(ctx context.Context, _ string) (net.Conn, error) {
	near, far := net.Pipe()
	go func() {
		defer far.Close()
		s.runConversation(ctx, &conversation{greeting: "\n", inProcess: true, isLocal: true}, far, far) // The client sees the link end.
	}()
	return near, nil
}

// runConversation runs a conversation and returns why it ended. It does not wait for one
// that is stuck in a write, which only closing its stream can release.
func (s *Server) runConversation(ctx context.Context, c *conversation, r io.Reader, w io.Writer) error {
	c.Server, c.rng = s, rand.New(rand.NewPCG(s.Seed, s.conversations.Add(1)))
	c.passwords = c.passwords.With(s.Password)
	c.ctx, c.end = context.WithCancelCause(context.Background())
	stop := context.AfterFunc(ctx, func() { c.end(errStopping) })
	defer stop()
	c.raw = w
	if !c.inProcess {
		c.raw = &limitedWriter{w, c.end}
	}
	c.conn = simpsock.Attach(withoutClose(r), c.raw)
	defer c.conn.Close()

	done := make(chan struct{})
	go func() {
		defer close(done)
		defer c.recoverPanic()
		c.run()
	}()
	<-c.ctx.Done()
	late := time.NewTimer(grace)
	defer late.Stop()
	select {
	case <-done:
	case <-late.C:
	}
	return context.Cause(c.ctx)
}

// recoverPanic, when deferred, keeps a panic from ending any conversation but its own.
func (c *conversation) recoverPanic() {
	if fault := recover(); fault != nil {
		c.end(fmt.Errorf("%w: %+q", errFault, fmt.Sprint(fault)))
	}
}

func (s *Server) logf(format string, args ...any) {
	if s.Log != nil {
		s.Log(fmt.Sprintf(format, args...))
	}
}

// A limitedWriter ends its conversation when a write fails or takes too long.
type limitedWriter struct {
	w   io.Writer
	end context.CancelCauseFunc
}

func (w *limitedWriter) Write(p []byte) (int, error) {
	timer := time.AfterFunc(writeLimit, func() { w.end(errStalled) })
	defer timer.Stop()
	n, err := w.w.Write(p)
	if err != nil {
		w.end(err)
	}
	return n, err
}
