package check

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"strings"
	"sync"
	"time"

	"gridgames/breakthrough/internal/mock"
	"gridgames/breakthrough/internal/rules"
)

// crash, at the end of a mock's answer, ends its program.
const crash = "\x03"

// A fakeHost runs a mock with no sockets. The mock answers within each write, and a
// wait for more moves the host's clock to its end, so that no test waits on real time.
type fakeHost struct {
	mock.Server
	answer     func(c talk, line string) string
	keepsBoard bool          // from one client to the next
	clients    int           // that it serves before it exits, if not 0
	diesOfDrop bool          // when a client closes first
	needsCR    bool          // It takes the byte before each LF for one.
	keepsCR    bool          // as part of the line
	startUp    time.Duration // before it listens
	restarts   bool          // someone starts it again whenever it exits
	think      time.Duration // before each answer to a move
	babble     string        // sent again and again, in place of silence

	clock, upAt time.Time
	isRunning   bool
	served      int
	last        *mock.Conversation
	open, most  int // connections, now and at once
}

// correct is a mock with no fault, which moves at random.
func correct(seed uint64) mock.Server {
	rng := rand.New(rand.NewPCG(seed, 0))
	return mock.Server{Talks: true, Choose: func(c *mock.Conversation) rules.Move {
		moves := c.Game.Moves()
		return moves[rng.IntN(len(moves))]
	}}
}

func exitsWithOK(c *mock.Conversation, line string) string {
	return strings.Replace(c.Answer(line), "BYE", "OK", 1)
}

func (h *fakeHost) now() time.Time        { return h.clock }
func (h *fakeHost) sleep(d time.Duration) { h.clock = h.clock.Add(d) }
func (h *fakeHost) stop()                 { h.isRunning = false }

func (h *fakeHost) start(string) error {
	h.isRunning, h.served, h.last, h.upAt = true, 0, nil, h.clock.Add(h.startUp)
	return nil
}

func (h *fakeHost) exit() {
	h.stop()
	if h.restarts {
		h.start("")
	}
}

func (h *fakeHost) ending(time.Duration) []string {
	if h.isRunning || h.restarts {
		return nil
	}
	return []string{"exit status 1", "last words of " + mock.Password}
}

func (h *fakeHost) dial(context.Context, string) (net.Conn, error) {
	if !h.isRunning || h.clock.Before(h.upAt) {
		return nil, errors.New("connection refused")
	}
	h.served++
	h.open++
	h.most = max(h.most, h.open)
	w := &wire{host: h, talk: h.NewConversation()}
	if h.keepsBoard && h.last != nil {
		w.kept = h.last.Game
	}
	h.last = w.talk
	w.say(w.talk.Greeting())
	return w, nil
}

// A wire is the client's end of a connection to a fakeHost's mock.
type wire struct {
	net.Conn
	host     *fakeHost
	talk     *mock.Conversation
	kept     *rules.Game
	unread   bytes.Buffer
	hasEnded bool
	readyAt  time.Time // for the answer to a move
	deadline time.Time
	closing  sync.Once // An interruption closes it too.
}

func (w *wire) LocalAddr() net.Addr              { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)} }
func (w *wire) SetWriteDeadline(time.Time) error { return nil }

func (w *wire) SetReadDeadline(t time.Time) error {
	w.deadline = t
	return nil
}

func (w *wire) Close() error {
	w.closing.Do(func() {
		h := w.host
		h.open--
		if h.served == h.clients || h.diesOfDrop && !w.hasEnded {
			h.exit()
		}
	})
	return nil
}

func (w *wire) Read(p []byte) (int, error) {
	h := w.host
	h.sleep(max(0, min(w.readyAt.Sub(h.clock), w.deadline.Sub(h.clock))))
	switch {
	case !h.clock.Before(w.deadline):
	case w.unread.Len() > 0:
		return w.unread.Read(p)
	case w.hasEnded:
		return 0, io.EOF
	case h.babble != "":
		h.sleep(10 * time.Millisecond)
		w.unread.WriteString(h.babble)
		return w.unread.Read(p)
	default:
		h.clock = w.deadline
	}
	return 0, os.ErrDeadlineExceeded
}

func (w *wire) Write(p []byte) (int, error) {
	for _, line := range strings.Split(strings.TrimSuffix(string(p), "\n"), "\n") {
		if w.hasEnded {
			break
		}
		if w.host.needsCR {
			line = line[:len(line)-1]
		}
		if !w.host.keepsCR {
			line = strings.TrimSuffix(line, "\r")
		}
		plies := len(w.talk.Game.History)
		w.say(w.host.answer(w.talk, line))
		if len(w.talk.Game.History) > plies {
			w.readyAt = w.host.clock.Add(w.host.think)
		}
		if w.kept != nil && strings.HasPrefix(line, "HUMAN-AI") {
			w.talk.Game = w.kept
		}
		if w.talk.Habits&mock.Forgetful != 0 {
			break
		}
	}
	return len(p), nil
}

func (w *wire) say(text string) {
	text, crashes := strings.CutSuffix(text, crash)
	text, hangsUp := strings.CutSuffix(text, mock.HangUp)
	if w.talk.Habits&mock.NULAfterLF != 0 {
		text = strings.ReplaceAll(text, "\n", "\n\x00")
	}
	w.unread.WriteString(text)
	w.hasEnded = crashes || hangsUp
	if crashes {
		w.host.exit()
	}
}
