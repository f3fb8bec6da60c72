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
		ours := &clientEnd{end: end{Conn: near}}
		ours.peer = s.serve(far, &ours.end, seat)
		return ours, nil
	}
}

// An end is one side of a mock's socket. It knows whether its reader has anything left to do.
type end struct {
	net.Conn
	peer      *end
	due       atomic.Int64 // the bytes written to it, less those after which its reader has asked for more
	lastRead  int
	isStalled atomic.Bool
}

func (e *end) Read(p []byte) (n int, err error) {
	e.due.Add(-int64(e.lastRead))
	e.lastRead, err = e.Conn.Read(p)
	return e.lastRead, err
}

func (e *end) Write(p []byte) (int, error) {
	e.peer.due.Add(int64(len(p)))
	return e.Conn.Write(p)
}

// Close counts the end of the stream as one more byte, which the peer can never be done with.
func (e *end) Close() error {
	e.peer.due.Add(1)
	return e.Conn.Close()
}

// stall waits, while the client's limits may run out.
func (e *end) stall(wait func()) {
	e.isStalled.Store(true)
	defer e.isStalled.Store(false)
	wait()
}

// A clientEnd is a [client.Clock].
type clientEnd struct {
	end
	hasRead bool
}

// Read follows each chunk with an empty one. simpsock reads one chunk ahead, so it
// asks for more only once the client has taken every line and waits for another.
func (e *clientEnd) Read(p []byte) (int, error) {
	e.hasRead = !e.hasRead
	if !e.hasRead {
		return 0, nil
	}
	return e.end.Read(p)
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
			isIdle := e.peer.isStalled.Load() || e.peer.due.Load() == 0
			if isIdle && e.due.Load() == 0 {
				expire()
				return
			}
		}
	}()
}
