package check

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"slices"
	"strings"
	"time"

	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

const secret = "Secret"

// A fake is a server that is right in all but one named flaw. It answers within
// each write, and its silence is a timeout at once, so no test waits for it.
type fake struct {
	flaw   string
	seed   uint64
	isDead bool
	open   int      // connections
	most   int      // at once
	rival  net.Conn // what it has dialled for AI-AI
}

func (f *fake) has(flaw string) bool { return f.flaw == flaw }

func (f *fake) dial(context.Context, string) (net.Conn, error) {
	if f.isDead || f.has("is not running") {
		return nil, errors.New("connection refused")
	}
	f.isDead = f.has("takes one client")
	f.open++
	f.most = max(f.most, f.open)
	f.seed++
	c := &fakeConn{fake: f, rng: rand.New(rand.NewPCG(f.seed, 0)), display: f.has("shows boards unasked")}
	c.handle = c.serve
	switch f.flaw {
	case "does not greet":
	case "greets with no line end":
		c.out.WriteString("Password:")
	default:
		c.say("PASSWORD")
	}
	return c, nil
}

// The fake is also the listener that its AI-AI connects to.
func (f *fake) listen(string) (net.Listener, error) { return f, nil }
func (f *fake) Addr() net.Addr                      { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1} }
func (f *fake) Close() error                        { return nil }

func (f *fake) Accept() (net.Conn, error) {
	if f.rival == nil {
		return nil, net.ErrClosed
	}
	return f.rival, nil
}

type fakeConn struct {
	net.Conn
	*fake
	handle   func(line string)
	out      bytes.Buffer
	isClosed bool
	rng      *rand.Rand

	isLoggedIn, display bool
	level               string
	position            rules.Position
	history             []rules.Position
	undos               int
}

func (c *fakeConn) LocalAddr() net.Addr              { return c.Addr() }
func (c *fakeConn) SetReadDeadline(time.Time) error  { return nil }
func (c *fakeConn) SetWriteDeadline(time.Time) error { return nil }

func (c *fakeConn) Close() error {
	c.open--
	return nil
}

func (c *fakeConn) Read(p []byte) (int, error) {
	switch {
	case c.out.Len() > 0:
		return c.out.Read(p)
	case c.isClosed:
		return 0, io.EOF
	}
	return 0, os.ErrDeadlineExceeded
}

func (c *fakeConn) Write(p []byte) (int, error) {
	for _, line := range strings.Split(strings.TrimSuffix(string(p), "\n"), "\n") {
		switch {
		case c.has("needs CR LF"):
			line = line[:len(line)-1]
		case !c.has("keeps the CR"):
			line = strings.TrimSuffix(line, "\r")
		}
		if !c.isClosed {
			c.handle(line)
		}
		if c.has("loses a second statement") {
			break
		}
	}
	return len(p), nil
}

func (c *fakeConn) say(lines ...string) {
	for _, line := range lines {
		c.out.WriteString(line + "\n")
		if c.has("sends NUL") {
			c.out.WriteByte(0)
		}
	}
}

func (c *fakeConn) sayUnless(flaw, line string) {
	if !c.has(flaw) {
		c.say(line)
	}
}

func (c *fakeConn) crash() { c.isClosed, c.isDead = true, true }

func (c *fakeConn) logIn(line string) {
	switch {
	case line == secret && c.has("welcomes in other words"):
		c.say("Welcome to my server")
		c.isLoggedIn = true
	case line == secret, c.has("takes any password"), c.has("takes a password's start") && strings.HasPrefix(secret, line):
		c.say("WELCOME")
		c.isLoggedIn = true
	case c.has("asks again"):
		c.say("; "+line+" is wrong", "PASSWORD")
	case c.has("stops at a wrong password"):
		c.crash()
	default:
		c.isClosed = true
	}
}

func (c *fakeConn) serve(line string) {
	if !c.isLoggedIn {
		c.logIn(line)
		return
	}
	upper := strings.ToUpper(line)
	level, isStart := strings.CutPrefix(upper, "HUMAN-AI ")
	switch {
	case c.has("knows only capitals") && line != upper, c.has("knows no capitals") && line != strings.ToLower(line):
		c.say("ILLEGAL")
	case len(line) > 1000 && c.has("crashes at a long line"):
		c.crash()
	case len(line) > 1000 && c.has("splits a long line"):
		c.say("ILLEGAL", "ILLEGAL")
	case len(line) > 1000 && c.has("drops a long line's client"):
		c.isClosed = true
	case strings.Contains(line, "\x01") && c.has("repeats raw bytes"):
		c.say("ILLEGAL", "; "+line)
	case strings.HasPrefix(line, ";") && c.has("obeys comments"):
		c.serve(strings.TrimLeft(line, "; "))
	case strings.HasPrefix(line, ";") && c.has("acknowledges comments"):
		c.say("OK")
	case strings.HasPrefix(line, ";") && !c.has("refuses comments"):
	case isStart && !c.has("refuses "+level):
		c.position, c.history, c.level = rules.Start(), nil, level
		c.sayUnless("starts in silence", "OK")
		if c.has("needs the level again") {
			c.level = ""
		}
	case upper == "EASY" || upper == "MEDIUM" || upper == "HARD":
		c.level = upper
		c.say("OK")
	case upper == "EXIT":
		c.sayUnless("exits in silence", "OK")
		c.isClosed = !c.has("does not exit")
	case upper == "DISPLAY":
		c.display = !c.display || c.has("never hides the board")
		c.say("OK")
		c.draw()
	case upper == "UNDO":
		c.undo()
	case strings.HasPrefix(upper, "AI-AI ") && !c.has("has no AI-AI"):
		c.challenge(strings.Fields(line))
	default:
		c.move(upper)
	}
}

func (c *fakeConn) draw() {
	p := c.position
	if c.has("draws the start") || c.has("draws captures wrongly") && p.Captures() > 0 {
		p = rules.Start()
	}
	if !c.display || c.has("draws nothing") {
		return
	}
	for _, line := range protocol.Board(p) {
		if c.has("draws plainly") {
			line = strings.NewReplacer("; ", "", "|", " ", "_", ".").Replace(line)
		}
		c.say(line)
	}
}

func (c *fakeConn) undo() {
	c.undos++
	switch {
	case len(c.history) == 0 && c.has("crashes at an early UNDO"):
		c.crash()
		return
	case len(c.history) == 0 || c.has("undoes only nine") && c.undos > 9:
		c.say("ILLEGAL")
		return
	case c.has("undoes only its own move"):
		c.position = c.history[len(c.history)-1]
		c.position.View, c.position.Turn = rules.View{Own: c.position.Pieces(rules.White), Foe: c.position.Pieces(rules.Black)}, rules.White
	case !c.has("undoes nothing"):
		c.position = c.history[len(c.history)-2]
	}
	c.history = c.history[:len(c.history)-2]
	c.sayUnless("undoes in silence", "OK")
	c.draw()
}

// accepts reports whether the flaw lets an illegal move through.
func (c *fakeConn) accepts(m rules.Move, err error) bool {
	for flaw, reason := range map[string]string{
		"moves from an empty square": "no piece", "moves Black's piece": "is Black's", "moves onto its own": "another of",
		"moves off the edge": "leave the board", "captures straight": "blocked", "plays on": "is over",
	} {
		if c.has(flaw) && strings.Contains(err.Error(), reason) {
			return true
		}
	}
	return false
}

func (c *fakeConn) move(text string) {
	c.undos = 0
	if c.has("exchanges White's sides") {
		text = exchanged(text)
	}
	m, err := rules.ParseMove(text, rules.White)
	after := c.position
	if err == nil {
		after, err = c.position.Play(m)
	}
	switch {
	case errors.Is(err, rules.ErrNotMove) && text == "C2" && c.has("crashes at nonsense"):
		c.crash()
	case errors.Is(err, rules.ErrNotMove) && c.has("acknowledges nonsense"):
		c.say("OK")
	case err != nil && c.accepts(m, err):
		c.say("OK", "B7 FWD")
	case err != nil && c.has("adds OK to ILLEGAL"):
		c.say("OK", "ILLEGAL")
	case err != nil, c.level == "", text[0] == 'H' && c.has("has no column H"), c.has("refuses captures") && after.Captures() > c.position.Captures():
		c.say("ILLEGAL")
	default:
		c.sayUnless("moves before its OK", "OK")
		c.advance(after)
		if !after.Lost() && !c.has("never moves") && !c.has("hangs at "+c.level) {
			c.answer()
		}
	}
}

func (c *fakeConn) answer() {
	moves := c.position.Moves()
	m := moves[c.rng.IntN(len(moves))]
	if c.has("plays to win") {
		m = slices.MinFunc(moves, func(a, b rules.Move) int { return a.To.Row() - b.To.Row() })
	}
	switch {
	case c.has("exchanges Black's sides"):
		c.say(exchanged(m.String()))
	case c.has("moves illegally") && len(c.history) > 38:
		c.say("A1 FWD")
	case c.has("spells moves otherwise"):
		c.say(m.UCI())
	default:
		c.say(m.String())
	}
	if c.has("moves before its OK") {
		c.say("OK")
	}
	after, _ := c.position.Play(m)
	c.advance(after)
}

func (c *fakeConn) advance(after rules.Position) {
	c.history = append(c.history, c.position)
	c.position = after
	c.draw()
	if winner, isOver := after.Winner(); isOver {
		if c.has("moves before its OK") && winner == rules.White {
			c.say("OK")
		}
		c.sayUnless("names no winner", fmt.Sprint("; ", winner, " wins"))
		c.isClosed = c.has("hangs up at the end")
	}
}

// challenge plays White on a new connection, and passes the moves on to c.
func (c *fakeConn) challenge(words []string) {
	c.say("OK")
	game := rules.NewGame()
	rival := &fakeConn{fake: &fake{}}
	rival.handle = func(line string) {
		switch {
		case line == "PASSWORD":
			rival.say(words[3])
		case line == "WELCOME" && c.has("asks for its own level"):
			rival.say("HUMAN-AI " + words[4])
		case line == "WELCOME":
			rival.say("HUMAN-AI " + words[5])
		case line != "OK":
			game.PlayText(line)
			c.sayUnless("relays only its own moves", line)
		}
		if line != "PASSWORD" && line != "WELCOME" && game.Turn == rules.White {
			m := game.Moves()[0]
			game.Play(m)
			rival.say(m.String())
			c.say(m.String())
		}
	}
	c.rival = rival
}
