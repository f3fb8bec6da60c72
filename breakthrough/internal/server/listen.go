package server

import (
	"bufio"
	"context"
	"errors"
	"io"
	"math"
	"net"
	"sync"
	"syscall"
	"time"

	"gridgames/breakthrough/internal/protocol"
)

const (
	acceptRetry = 50 * time.Millisecond // the pause after Accept has failed
	burstGap    = 10 * time.Second      // warnings closer together than this are one burst
)

// Serve holds a conversation with each client until ctx ends, and then tells
// them so. It closes the listener.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	stop := context.AfterFunc(ctx, func() { listener.Close() })
	defer stop()
	var clients sync.WaitGroup
	defer clients.Wait()

	// warn logs only the first warning of a burst.
	var lastWarning time.Time
	warn := func(format string, args ...any) {
		if time.Since(lastWarning) > burstGap {
			s.logf(format, args...)
		}
		lastWarning = time.Now()
	}

	room := newLobby(s.MaxClients)
	for {
		socket, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil { // Most likely the process has run out of descriptors.
			warn("cannot accept, and will keep trying: %v", err)
			room.evictOldest()
			time.Sleep(acceptRetry)
			continue
		}
		if room.full() {
			warn("all %d seats are taken", room.seats)
			room.evictOldest()
		}
		if room.full() {
			io.WriteString(socket, protocol.Busy+"\r\n") // A new socket has room for this without blocking.
			socket.Close()
			continue
		}

		room.admit(socket)
		clients.Add(1)
		go func() {
			defer clients.Done()
			defer room.release(socket)
			s.serveClient(ctx, socket, func() { room.markLoggedIn(socket) })
		}()
	}
}

// serveClient holds one client's conversation and closes its socket.
func (s *Server) serveClient(ctx context.Context, socket net.Conn, loggedIn func()) {
	c := &conversation{name: socket.RemoteAddr().String(), greeting: "\r\n", readsAhead: true, welcomed: loggedIn}
	peer, isTCP := socket.RemoteAddr().(*net.TCPAddr)
	c.isLocal = isTCP && peer.IP.IsLoopback()
	s.logf("%s connected", c.name)
	reason := s.runConversation(ctx, c, socket, socket)
	s.logf("%s left: %s", c.name, describeDeparture(reason))
	hangUp(socket)
}

// describeDeparture words the end of a conversation for the log.
func describeDeparture(reason error) string {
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
		bufio.NewReader(socket).Discard(math.MaxInt) // io.Copy would link in splice and sendfile.
	}
	socket.Close()
}

// withoutClose hides a reader's Close, so that a socket stays open for hangUp.
// It keeps the descriptor within reach, which simpsock needs for telnet's Synch.
func withoutClose(r io.Reader) io.Reader {
	type socket interface {
		io.Reader
		syscall.Conn
	}
	if s, ok := r.(socket); ok {
		return struct{ socket }{s}
	}
	return struct{ io.Reader }{r}
}
