package server

import (
	"container/list"
	"context"
	"errors"
	"io"
	"net"
	"sync"
	"syscall"
	"time"

	"gridgames/breakthrough/internal/protocol"
)

const (
	spareDescriptors = 16
	acceptRetry      = 50 * time.Millisecond
	burstGap         = 10 * time.Second // trouble this long after the last is logged anew
)

// Serve holds a conversation with each client until ctx ends, and then tells
// them so. It closes the listener.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	defer context.AfterFunc(ctx, func() { listener.Close() })()
	var clients sync.WaitGroup
	defer clients.Wait()

	var lastTrouble time.Time
	trouble := func(format string, args ...any) {
		if time.Since(lastTrouble) > burstGap {
			s.logf(format, args...)
		}
		lastTrouble = time.Now()
	}

	room := lobby{seats: seats(s.MaxClients)}
	for {
		socket, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil { // most likely out of descriptors
			trouble("cannot accept, and will keep trying: %v", err)
			room.evict()
			time.Sleep(acceptRetry)
			continue
		}
		if room.full() {
			trouble("all %d seats are taken", room.seats)
			if !room.evict() {
				io.WriteString(socket, protocol.Busy+"\r\n") // cannot block a new socket
				socket.Close()
				continue
			}
		}
		g := room.admit(socket)
		clients.Add(1)
		go func() {
			defer clients.Done()
			defer room.leave(g)
			c := &conversation{name: socket.RemoteAddr().String(), greeting: "\r\n", attentive: true}
			c.welcomed = func() { room.welcome(g) }
			s.logf("%s connected", c.name)
			s.logf("%s left: %s", c.name, parting(s.hold(ctx, c, socket, socket)))
			hangUp(socket)
		}()
	}
}

func parting(reason error) string {
	var failure *net.OpError
	switch {
	case reason == io.EOF:
		return "end of input"
	case errors.Is(reason, net.ErrClosed):
		return "its seat was needed"
	case errors.As(reason, &failure):
		return failure.Err.Error()
	}
	return reason.Error()
}

// hangUp closes a socket gently. With input unread, a plain Close would reset
// the connection, and the client could lose our last lines.
func hangUp(socket net.Conn) {
	if tcp, ok := socket.(*net.TCPConn); ok {
		tcp.CloseWrite()
		tcp.SetDeadline(time.Now().Add(grace))
		io.Copy(io.Discard, socket)
	}
	socket.Close()
}

// seats returns how many clients the process has descriptors for, up to wanted.
func seats(wanted int) int {
	var files syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files) == nil && uint64(files.Cur) < uint64(wanted)+spareDescriptors {
		return max(int(files.Cur)-spareDescriptors, 1)
	}
	return wanted
}

// A lobby counts clients, and knows who has waited longest at the password.
type lobby struct {
	seats int

	mu        sync.Mutex
	taken     int
	strangers list.List // of *guest, oldest first
}

type guest struct {
	socket  net.Conn
	place   *list.Element
	evicted bool
}

func (l *lobby) full() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.taken >= l.seats
}

func (l *lobby) admit(socket net.Conn) *guest {
	l.mu.Lock()
	defer l.mu.Unlock()
	g := &guest{socket: socket}
	g.place = l.strangers.PushBack(g)
	l.taken++
	return g
}

func (l *lobby) welcome(g *guest) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.strangers.Remove(g.place)
}

// evict frees the oldest stranger's seat, if there is a stranger.
func (l *lobby) evict() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	oldest := l.strangers.Front()
	if oldest == nil {
		return false
	}
	g := l.strangers.Remove(oldest).(*guest)
	g.socket.Close()
	g.evicted = true
	l.taken--
	return true
}

func (l *lobby) leave(g *guest) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.strangers.Remove(g.place)
	if !g.evicted {
		l.taken--
	}
}
