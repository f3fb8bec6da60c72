package server

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	"gridgames/breakthrough/internal/adviser"
	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/protocol"
)

// patience only keeps a failing test from hanging.
const patience = 30 * time.Second

func newServer() *Server {
	s := &Server{Password: "s3cret", Engine: ai.NewEngine(0, 500, ai.NewSmallTable()), MaxClients: 100, Dial: client.TCP}
	s.Adviser = adviser.Adviser{Engine: s.Engine, Nodes: 500}
	s.limits.guess, s.limits.dial = time.Nanosecond, client.DefaultLimits
	return s
}

func logTo(w io.Writer) func(string) {
	logger := log.New(w, "", 0)
	return func(line string) { logger.Print(line) }
}

// A running server, whose log can be read once stop has returned.
type running struct {
	address string
	stop    func()
	log     bytes.Buffer
}

func start(t *testing.T, s *Server, wrap ...func(net.Listener) net.Listener) *running {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range wrap {
		listener = w(listener)
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	r := &running{address: listener.Addr().String(), stop: func() { cancel(); <-done }}
	s.Log = logTo(&r.log)
	go func() {
		defer close(done)
		s.Serve(ctx, listener)
	}()
	t.Cleanup(r.stop)
	return r
}

func (r *running) aiai(levels string) string {
	return fmt.Sprintf("AI-AI %s s3cret %s\n", strings.Replace(r.address, ":", " ", 1), levels)
}

type peer struct {
	t *testing.T
	*net.TCPConn
	lines *bufio.Reader
}

func (r *running) dial(t *testing.T) peer {
	socket, err := net.Dial("tcp", r.address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { socket.Close() })
	socket.SetDeadline(time.Now().Add(patience))
	return peer{t, socket.(*net.TCPConn), bufio.NewReader(socket)}
}

func (r *running) login(t *testing.T) peer {
	return r.dial(t).say("s3cret\n", "PASSWORD\r\nWELCOME\n")
}

// say sends text and wants exactly this answer next.
func (p peer) say(text, want string) peer {
	p.t.Helper()
	io.WriteString(p, text)
	got := make([]byte, len(want))
	if n, err := io.ReadFull(p.lines, got); string(got) != want {
		p.t.Fatalf("after %q: got %q, %v; want %q", text, got[:n], err, want)
	}
	return p
}

// rest returns all that comes until the server closes.
func (p peer) rest() string {
	p.t.Helper()
	got, err := io.ReadAll(p.lines)
	if err != nil {
		p.t.Fatalf("after %q: %v", got, err)
	}
	return string(got)
}

func (p peer) wantRest(want string) {
	p.t.Helper()
	if got := p.rest(); got != want {
		p.t.Errorf("got %q, want %q", got, want)
	}
}

func converse(s *Server, in io.Reader) (string, error) {
	var out bytes.Buffer
	err := s.Converse(context.Background(), in, &out)
	return out.String(), err
}

func TestTelnet(t *testing.T) {
	p := start(t, newServer()).dial(t)
	p.say("\xff\xfb\x1fs3cret\r\n", "PASSWORD\r\n\xff\xfe\x1fWELCOME\r\n")
	p.say("HUM\xff\xf4\xff\xfd\x06", "\xff\xfc\x06")
	p.say("EAZ\x7fSY\r\x00", "OK\r\n")
	p.say("\x04", "").wantRest("")
}

func TestClientsHaveTheirOwnGames(t *testing.T) {
	r := start(t, newServer())
	var peers []peer
	for column := 'A'; column <= 'H'; column++ {
		p := r.login(t).say(fmt.Sprintf("HUMAN-AI HARD\n%c2 FWD\n", column), "OK\nOK\n")
		peers = append(peers, p)
	}
	for i, p := range peers {
		p.say("DISPLAY\n", "").CloseWrite()
		row := []byte("; 3 |_|_|_|_|_|_|_|_|")
		row[5+2*i] = 'O'
		if !strings.Contains(p.rest(), string(row)) {
			t.Errorf("client %d has no %q", i, row)
		}
	}
}

func TestPlaysItselfAndLogsNoPassword(t *testing.T) {
	r := start(t, newServer())
	p := r.login(t).say(r.aiai("HARD EASY")+"MOVES\n", "OK\n")
	p.CloseWrite()
	if got := p.rest(); !strings.HasSuffix(got, "; GAME OVER WHITE is the winner!\nILLEGAL\n; you have no game: start one with HUMAN-AI\n") {
		t.Errorf("got %q", got)
	}
	r.stop()
	for text, want := range map[string]int{"s3cret": 0, " connected": 2, " left: ": 2, " game: ": 2, " result: White wins": 2} {
		if got := strings.Count(r.log.String(), text); got != want {
			t.Errorf("%q is logged %d times, want %d:\n%s", text, got, want, &r.log)
		}
	}
}

func TestDisplayAndExitActDuringAIAI(t *testing.T) {
	s := newServer()
	s.Pace = time.Hour
	r := start(t, s)
	p := r.login(t).say(r.aiai("EASY EASY")+"HELP\nDISPLAY\n", "OK\nOK\n;    A B C D E F G H\n")
	if got := p.say("EXIT\n", "").rest(); !strings.HasSuffix(got, "; 1 |O|O|O|O|O|O|O|O|\nOK\n") {
		t.Errorf("got %q", got)
	}
}

func TestALeavingClientTakesItsWorkWithIt(t *testing.T) {
	s := newServer()
	s.Engine = ai.NewEngine(time.Hour, 0, ai.NewSmallTable())
	s.Adviser.Nodes = 1 << 40
	r := start(t, s)
	before := runtime.NumGoroutine()
	for _, p := range []peer{
		r.login(t).say("HUMAN-AI HARD\nA2 FWD\n", "OK\nOK\n"),
		r.login(t).say("SETUP BOTH 1 e2e3\nREVIEW\n", "OK\n; SETUP DONE\nOK\n"),
		r.login(t).say(r.aiai("HARD HARD"), "OK\n"),
	} {
		p.SetLinger(0)
		p.Close()
	}
	for end := time.Now().Add(patience); runtime.NumGoroutine() > before; runtime.Gosched() {
		if time.Now().After(end) {
			t.Fatalf("%d goroutines, from %d", runtime.NumGoroutine(), before)
		}
	}
}

func TestAClientOnThisHostIsToldWhyAIAIFails(t *testing.T) {
	s := newServer()
	s.Dial = func(context.Context, string) (net.Conn, error) { return nil, errors.New("connection refused") }
	start(t, s).login(t).say("AI-AI host 1 guess 1 1\n", "ILLEGAL\n; cannot reach host:1: connection refused\n")
}

func TestFullHouse(t *testing.T) {
	s := newServer()
	s.MaxClients = 2
	r := start(t, s)
	oldest, younger := r.dial(t).say("", "PASSWORD\r\n"), r.dial(t).say("", "PASSWORD\r\n")
	r.login(t)
	oldest.wantRest("")
	younger.say("s3cret\n", "WELCOME\n")
	for range 3 {
		r.dial(t).wantRest("; BUSY\r\n")
	}
	r.stop()
	if strings.Count(r.log.String(), "seats are taken") != 1 {
		t.Errorf("the log is:\n%s", &r.log)
	}
}

// An exhausted listener has no descriptors for its first few calls.
type exhausted struct {
	net.Listener
	failures int
}

func (e *exhausted) Accept() (net.Conn, error) {
	e.failures++
	if e.failures <= 3 {
		return nil, syscall.EMFILE
	}
	return e.Listener.Accept()
}

func TestOutOfDescriptors(t *testing.T) {
	r := start(t, newServer(), func(l net.Listener) net.Listener { return &exhausted{Listener: l} })
	r.login(t)
	r.stop()
	if strings.Count(r.log.String(), "cannot accept") != 1 {
		t.Errorf("the log is:\n%s", &r.log)
	}
}

func TestClientsAreDropped(t *testing.T) {
	r := start(t, newServer())
	var guesses []peer
	for _, guess := range []string{"S3CRET\n", "s3cret;\n", "s3cre\n", "s3cret\x1b\n", strings.Repeat("s", 2000)} {
		guesses = append(guesses, r.dial(t).say(guess, "PASSWORD\r\n"))
	}
	for _, p := range guesses {
		p.wantRest("")
	}
	p := r.login(t)
	r.stop()
	p.wantRest("; GOODBYE the server is stopping\n")
}

func TestAFaultEndsOneConversation(t *testing.T) {
	s := newServer()
	s.Engine, s.Adviser.Engine = nil, nil
	r := start(t, s)
	bystander := r.login(t)
	r.login(t).say("HUMAN-AI HARD\nA2 FWD\n", "OK\nOK\n").wantRest("")
	bystander.say("HUMAN-AI EASY\n", "OK\n")
	if _, err := converse(s, strings.NewReader("s3cret\nHUMAN-AI\nHINT\n")); !errors.Is(err, errFault) {
		t.Errorf("got %v", err)
	}
}

// A packets writer keeps each write apart.
type packets struct {
	sync.Mutex
	list []string
}

func (p *packets) Write(data []byte) (int, error) {
	p.Lock()
	defer p.Unlock()
	p.list = append(p.list, string(data))
	return len(data), nil
}

func TestAMoveHasAWriteOfItsOwn(t *testing.T) {
	var out packets
	newServer().Converse(context.Background(), strings.NewReader("s3cret\nDISPLAY\nHUMAN-AI EASY\nA2 FWD\n"), &out)
	if len(out.list) != 7 || !strings.HasPrefix(out.list[4], "OK\n") || !protocol.ParseAck(out.list[5]).IsMove || strings.Contains(out.list[5], ";") {
		t.Errorf("the writes are %q", out.list)
	}
}

func FuzzConversation(f *testing.F) {
	for _, seed := range []string{"e3 fwd", "undo\nundo", "a2 left", "; caf\xc3\xa9", "b2b3 ; \x1b", "\xff\xfd\x01help\r", "AI-AI h 1 p easy easy", "hint\nmoves", "setup black 2 e2e3\na7 left\nundo", "e2e4\n\xff\xfe"} {
		f.Add(seed)
	}
	// The look at the game that follows the input shows whether that changed anything.
	const before, look = "s3cret\nHUMAN-AI EASY\nE2 FWD\n", "\nDISPLAY\nA2 FWD\nUNDO\nUNDO\nUNDO\n"
	engine := ai.NewEngine(0, 1, ai.NewSmallTable())
	talk := func(r io.Reader) string {
		out, _ := converse(&Server{Password: "s3cret", Engine: engine}, r)
		return strings.ReplaceAll(out, "\r", "")
	}
	opening, untouched := talk(strings.NewReader(before)), talk(strings.NewReader(before+look))
	f.Fuzz(func(t *testing.T, in string) {
		got := talk(strings.NewReader(before + in + look))
		if split := talk(iotest.OneByteReader(strings.NewReader(before + in + look))); split != got && !strings.Contains(got, "HINT") && !strings.Contains(got, "OUTLOOK") {
			t.Fatalf("whole: %q; a byte at a time: %q", got, split)
		}
		if strings.Contains(in, "\x04") || strings.Contains(in, "\xff") {
			return // telnet's answers are not text, and Ctrl-D ends the input
		}
		for _, line := range strings.Split(got, "\n") {
			if len(line) > 600 || strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' }) {
				t.Fatalf("the server sent %q", line)
			}
		}
		answer := strings.TrimPrefix(talk(strings.NewReader(before+in)), opening)
		if !strings.Contains("\n"+answer, "\nOK\n") && got != opening+answer+strings.TrimPrefix(untouched, opening) {
			t.Fatalf("nothing was accepted, but the game changed:\n%s", got)
		}
	})
}
