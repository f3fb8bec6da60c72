package mock

import (
	"context"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gridgames/breakthrough/internal/client"
)

// Limits are for a client that uses a mock's Dialer. They are short where a
// test must wait them out, and long where they only keep it from hanging.
var Limits = client.Limits{Login: time.Minute, Move: time.Minute, Ack: Moment, Trail: Moment, Typo: Moment}

// Moment is a limit that runs out as soon as a mock has nothing more to say.
const Moment = time.Millisecond

// Config returns a client's settings for reaching s, whatever the address.
func (s Server) Config(t testing.TB) client.Config {
	return client.Config{Dial: s.Dialer(t), Limits: Limits}
}

// Dialer reaches s, whatever the address. On its sockets no limit runs out while
// a line is on its way, so that tests do not depend on the machine's load.
func (s Server) Dialer(t testing.TB) client.Dialer {
	seat := new(sync.Mutex)
	return func(context.Context, string) (net.Conn, error) {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		near, err := net.Dial("tcp", listener.Addr().String())
		if err != nil {
			return nil, err
		}
		t.Cleanup(func() { near.Close() })
		far, err := listener.Accept()
		if err != nil {
			return nil, err
		}
		c := s.converse(far)
		go c.run(seat)
		return &clientEnd{Conn: near, server: c.socket}, nil
	}
}

// A serverEnd counts a mock's bytes.
type serverEnd struct {
	net.Conn
	read     int64
	answered atomic.Int64 // the bytes read when it last asked for more; -1 before that
	written  atomic.Int64
	stalled  atomic.Bool
}

func (e *serverEnd) Read(p []byte) (int, error) {
	e.answered.Store(e.read)
	n, err := e.Conn.Read(p)
	e.read += int64(n)
	return n, err
}

func (e *serverEnd) Write(p []byte) (int, error) {
	e.written.Add(int64(len(p)))
	return e.Conn.Write(p)
}

// Close counts the end of the stream as one more byte, which no client can catch up with.
func (e *serverEnd) Close() error {
	e.written.Add(1)
	return e.Conn.Close()
}

// stall waits, while the client's limits may run out.
func (e *serverEnd) stall(wait func()) {
	e.stalled.Store(true)
	defer e.stalled.Store(false)
	wait()
}

// A clientEnd is a [client.Clock].
type clientEnd struct {
	net.Conn
	server   *serverEnd
	written  atomic.Int64
	read     int64
	consumed atomic.Int64 // the bytes read when the client last ran out of lines
	hasRead  bool
}

// Read follows each chunk with an empty one. simpsock reads one chunk ahead, so it
// asks for more only once the client has taken every line and waits for another.
func (e *clientEnd) Read(p []byte) (int, error) {
	e.hasRead = !e.hasRead
	if !e.hasRead {
		return 0, nil
	}
	e.consumed.Store(e.read)
	n, err := e.Conn.Read(p)
	e.read += int64(n)
	return n, err
}

func (e *clientEnd) Write(p []byte) (int, error) {
	e.written.Add(int64(len(p)))
	return e.Conn.Write(p)
}

// AfterSilence calls expire once the limit has passed and the mock has nothing more to say.
func (e *clientEnd) AfterSilence(ctx context.Context, limit time.Duration, expire func()) {
	go func() {
		for wait := limit; ; wait = Moment {
			select {
			case <-ctx.Done():
				return
			case <-time.After(wait):
			}
			isIdle := e.server.stalled.Load() || e.server.answered.Load() == e.written.Load()
			if isIdle && e.server.written.Load() == e.consumed.Load() {
				expire()
				return
			}
		}
	}()
}
