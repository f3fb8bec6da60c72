package main

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// A habit is something that somebody's server does.
type habit uint

const (
	bareGreeting habit = 1 << iota
	nulAfterLF
	silentStart
	oneStatementARead
	moveBeforeOK
	prose
	onePacket
	hangUpAtTheEnd
	silentUndo
	okAfterIllegal
	askAgain
	allHabits habit = 1<<iota - 1
)

var habitNames = strings.Fields("bareGreeting nulAfterLF silentStart oneStatementARead moveBeforeOK prose onePacket hangUpAtTheEnd silentUndo okAfterIllegal askAgain")

// A mock is another person's server. It has no extensions, and always plays its
// first legal move, or if it is to win, its foremost.
type mock struct {
	habits habit
	wins   bool
	fault  func(net.Conn) // if set, takes the place of its second move
}

// listen serves one connection on loopback, and returns the address.
func listen(t *testing.T, serve func(net.Conn)) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		if socket, err := listener.Accept(); err == nil {
			defer socket.Close()
			serve(socket)
		}
	}()
	return listener.Addr().String()
}

func (m mock) has(h habit) bool { return m.habits&h != 0 }

func (m mock) choose(g *rules.Game) rules.Move {
	best := g.Moves()[0]
	for _, move := range g.Moves() {
		if m.wins && move.To.Row() < best.To.Row() || !m.wins && move.To.Row() > best.To.Row() {
			best = move
		}
	}
	return best
}

func (m mock) serve(socket net.Conn) {
	send := func(lines ...string) {
		end := "\n"
		if m.has(nulAfterLF) {
			end = "\n\x00"
		}
		if m.has(onePacket) {
			lines = []string{strings.Join(lines, end)}
		}
		for _, line := range lines {
			io.WriteString(socket, line+end)
		}
	}
	greet := func(word, bare string) {
		if m.has(bareGreeting) {
			io.WriteString(socket, bare)
		} else {
			send(word)
		}
	}
	var unread []string
	receive := func() string {
		for len(unread) == 0 {
			packet := make([]byte, 256)
			n, err := socket.Read(packet)
			if err != nil {
				return "EXIT"
			}
			if unread = strings.Split(strings.TrimSpace(string(packet[:n])), "\n"); m.has(oneStatementARead) {
				unread = unread[:1]
			}
		}
		line := unread[0]
		unread = unread[1:]
		return line
	}

	for greet("PASSWORD", "Password:"); ; greet("PASSWORD", "Password:") {
		if line := receive(); line == "Open; Sesame" {
			break
		} else if !m.has(askAgain) || line == "EXIT" {
			return
		}
	}
	greet("WELCOME", "WELCOME:")
	var game *rules.Game
	for {
		s, err := protocol.Parse(receive())
		switch {
		case s.Verb == protocol.Exit:
			send("BYE")
			return
		case s.Verb == protocol.HumanAI:
			if game = rules.NewGame(); !m.has(silentStart) {
				send("OK")
			}
		case s.Verb == protocol.Undo && game.Undo():
			if !m.has(silentUndo) {
				send("OK")
			}
		case err != nil || s.Verb != protocol.Play || game.Play(s.Move) != nil:
			if send("ILLEGAL"); m.has(okAfterIllegal) {
				send("OK")
			}
		case game.Lost() && m.has(hangUpAtTheEnd):
			return
		case game.Lost():
			send("OK")
		case m.fault != nil && len(game.History) == 3:
			send("OK")
			m.fault(socket)
			return
		default:
			move := m.choose(game)
			game.Play(move)
			lines := []string{"OK", move.String()}
			if m.has(moveBeforeOK) {
				lines = []string{move.String(), "OK"}
			}
			if m.has(prose) {
				lines = []string{"   A B C D E F G H", "8 |X|\x1b[1mX|", lines[0], "A7 is a fine square", lines[1], "Your turn!"}
			}
			if send(lines...); game.Lost() && m.has(hangUpAtTheEnd) {
				return
			}
		}
	}
}

func runWith(input string, args ...string) (output string, status int) {
	var out bytes.Buffer
	status = run(args, strings.NewReader(input), &out, &out)
	return out.String(), status
}

// viaAIAI has our server play the one at address, and then shows that it still answers.
func viaAIAI(address, password string) string {
	statement := fmt.Sprintf("AI-AI %s %s MEDIUM EASY", strings.Replace(address, ":", " ", 1), password)
	out, _ := runWith("pw\n"+statement+"\nEXIT\n", "serve", "-stdio", "-password", "pw", "-seed", "1")
	return out
}

func viaConnect(address, password, input string) (string, int) {
	return runWith(input, "connect", address, "-password", password)
}

// script returns the lines with which White plays a whole game against m.
func (m mock) script() (input string) {
	for g := rules.NewGame(); !g.Lost(); {
		move := m.choose(g)
		if g.Turn == rules.White { // it runs if it is to win, and else dawdles
			for _, other := range g.Moves() {
				if m.wins == (other.To.Row() < move.To.Row()) && other.To.Row() != move.To.Row() {
					move = other
				}
			}
			input += move.UCI() + "\n"
		}
		g.Play(move)
	}
	return input
}

func TestOtherServersHabits(t *testing.T) {
	cases := map[string]habit{"none": 0, "all": allHabits}
	for i, name := range habitNames {
		cases[name] = 1 << i
	}
	for name, habits := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if out := viaAIAI(listen(t, mock{habits: habits}.serve), "Open; Sesame"); !strings.HasSuffix(out, "; GAME OVER WHITE is the winner!\nOK\n") || strings.Contains(out, "fine") {
				t.Errorf("AI-AI:\n%s", out)
			}
			for wins, want := range map[bool]string{false: "You win!", true: "X wins."} {
				m := mock{habits: habits, wins: wins}
				out, status := viaConnect(listen(t, m.serve), "Open; Sesame", "h2h3\nhint\nundo\n"+m.script())
				if status != 0 || !strings.Contains(out, want) || !strings.Contains(out, "The server answered ILLEGAL.") ||
					strings.Contains(out, "\x1b") || strings.Contains(out, "Server: Your turn!") != m.has(prose) {
					t.Errorf("connect, status %d:\n%s", status, out)
				}
			}
			if out := viaAIAI(listen(t, mock{habits: habits}.serve), "wrong"); !strings.HasSuffix(out, "ILLEGAL\n; the server refused the password\nOK\n") {
				t.Errorf("a wrong password:\n%s", out)
			}
		})
	}
}

// says returns a server that sends text and stops sending.
func says(text string) func(net.Conn) {
	return func(socket net.Conn) {
		io.WriteString(socket, text)
		socket.(*net.TCPConn).CloseWrite()
		io.Copy(io.Discard, socket)
	}
}

func TestOtherServersFaults(t *testing.T) {
	for _, c := range []struct{ sends, want string }{
		{"", "the server closed the connection"},
		{"A7 TO A1\n", "the server made an illegal move"},
		{"A7 RIGHT\n", "the server made an illegal move"},
		{"\x1b[2J\x1b[1mB7 FWD\n", "the server closed the connection, after sending lines that are not plain ASCII"},
		{strings.Repeat("; chatter\n", 8000), "the server sent more than 64 KiB without a move"},
		{strings.Repeat("\x00", 80_000), "the server sent more than 64 KiB without a move"},
	} {
		m := mock{fault: says(c.sends)}
		if out := viaAIAI(listen(t, m.serve), "Open; Sesame"); !strings.HasSuffix(out, "; GAME ABORTED "+c.want+"\nOK\n") {
			t.Errorf("AI-AI, %.20q:\n%s", c.sends, out)
		}
		out, status := viaConnect(listen(t, m.serve), "Open; Sesame", "a2a3\nb2b3\n")
		if status != 1 || !strings.HasSuffix(out, "breakthrough: "+c.want+"\n") || strings.Contains(out, "\x1b") {
			t.Errorf("connect, %.20q: status %d, and it ends %q", c.sends, status, out[max(0, len(out)-200):])
		}
	}
}

func TestOtherServices(t *testing.T) {
	heard := make(chan []byte, 1)
	out := viaAIAI(listen(t, func(socket net.Conn) {
		io.WriteString(socket, "220 mail.example ESMTP\r\n\xff\xfd\x18WELCOME\r\n")
		socket.(*net.TCPConn).CloseWrite()
		got, _ := io.ReadAll(socket)
		heard <- got
	}), "hush")
	if got := <-heard; len(got) > 0 || strings.Contains(out, "mail") || !strings.Contains(out, "ILLEGAL\n; no password prompt came") {
		t.Errorf("it heard %q, and we said:\n%s", got, out)
	}
	if out := viaAIAI(listen(t, says("; BUSY\r\n")), "hush"); !strings.Contains(out, "ILLEGAL\n; the server is busy") {
		t.Errorf("a busy server:\n%s", out)
	}
}
