package server

import (
	"io"
	"slices"
	"sync"
	"syscall"
)

// spareDescriptors are kept for the standard streams, the listener, the runtime
// and a few AI-AI games.
const spareDescriptors = 16

// A lobby has a seat for each client that the server can hold. A client that
// has not logged in can lose its seat, so that strangers cannot fill the server.
type lobby struct {
	seats int

	mu        sync.Mutex
	members   []io.Closer // the sockets of those who have logged in
	strangers []io.Closer // the others, oldest first
}

// newLobby has as many seats as the process has descriptors for, up to wanted.
func newLobby(wanted int) *lobby {
	var files syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files)
	if err != nil || uint64(files.Cur) >= uint64(wanted)+spareDescriptors {
		return &lobby{seats: wanted}
	}
	return &lobby{seats: max(int(files.Cur)-spareDescriptors, 1)}
}

func (l *lobby) full() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.members)+len(l.strangers) >= l.seats
}

// admit seats a new client. The caller has checked that there is room.
func (l *lobby) admit(socket io.Closer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.strangers = append(l.strangers, socket)
}

// markLoggedIn makes a seat safe from eviction.
func (l *lobby) markLoggedIn(socket io.Closer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.strangers, l.members = without(l.strangers, socket), append(l.members, socket)
}

// evictOldest disconnects the client that has waited longest at the password,
// if there is one, and frees its seat at once.
func (l *lobby) evictOldest() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.strangers) > 0 {
		l.strangers[0].Close()
		l.strangers = l.strangers[1:]
	}
}

// release frees the seat of a client that has left.
func (l *lobby) release(socket io.Closer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.strangers, l.members = without(l.strangers, socket), without(l.members, socket)
}

func without(sockets []io.Closer, socket io.Closer) []io.Closer {
	return slices.DeleteFunc(sockets, func(other io.Closer) bool { return other == socket })
}
