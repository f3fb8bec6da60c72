// Package mock is another person's Breakthrough server, for tests. It has the
// habits that students' servers were seen to have, and any fault that a test gives it.
package mock

import (
	"bufio"
	"io"
	"net"
	"strings"
	"sync"
	"testing"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// Password admits a client to every mock.
const Password = "Open; Sesame"

// HangUp, at the end of an answer, closes the connection.
const HangUp = "\x04"

// A Habit is a way in which a server differs from ours.
type Habit uint

const (
	BareGreeting   Habit = 1 << iota // greets with a colon and no line end
	NULAfterLF                       // ends its lines so
	SilentStart                      // does not answer HUMAN-AI
	SilentUndo                       // does not answer UNDO
	Forgetful                        // loses all but the first statement of a read
	MoveBeforeOK                     // sends its move first
	Prose                            // sends boards and chatter with no semicolon
	OnePacket                        // sends a whole answer in one write
	HangsUpAtEnd                     // closes after the last move, with no OK for the client's
	OKAfterIllegal                   // sends both, and no reason
	AsksAgain                        // after a wrong password
	OneClient                        // takes the next client when the last has left
	allHabits      Habit = 1<<iota - 1
)

// Habits has each habit by name, and "none" and "all".
var Habits = map[string]Habit{
	"none": 0, "all": allHabits,
	"BareGreeting": BareGreeting, "NULAfterLF": NULAfterLF, "SilentStart": SilentStart, "SilentUndo": SilentUndo,
	"Forgetful": Forgetful, "MoveBeforeOK": MoveBeforeOK, "Prose": Prose, "OnePacket": OnePacket,
	"HangsUpAtEnd": HangsUpAtEnd, "OKAfterIllegal": OKAfterIllegal, "AsksAgain": AsksAgain, "OneClient": OneClient,
}

// A Server knows only the assignment's statements, and MOVES, with which a test can look at its game.
type Server struct {
	Habits Habit
	Wins   bool // it advances its foremost piece, and not its hindmost

	// Instead gives the whole answer to a statement, which then does nothing else.
	// The entry for "" replaces the greeting.
	Instead map[string]string

	// Talks has it obey DISPLAY, and name the winner.
	Talks bool

	// Choose, if set, picks its moves.
	Choose func(*Conversation) rules.Move

	// Stall, if set, is called with each line after the password. If it returns a
	// function, the line is answered once that has returned.
	Stall func(line string) (wait func())
}

// Start serves on loopback until the test ends, and returns the address.
func (s Server) Start(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	seat := new(sync.Mutex)
	go func() {
		for {
			socket, err := listener.Accept()
			if err != nil {
				return
			}
			s.serve(socket, new(end), seat)
		}
	}()
	return listener.Addr().String()
}

// Script returns White's moves in a whole game against s, which White wins unless s Wins.
func (s Server) Script() (moves []rules.Move) {
	for game := rules.NewGame(); !game.Over(); {
		runs := s.Wins == (game.Turn == rules.Black)
		m := choose(game, runs)
		if game.Turn == rules.White {
			moves = append(moves, m)
		}
		game.Play(m)
	}
	return moves
}

// choose returns the first move that lands furthest forward or, for a side that does not run, furthest back.
func choose(game *rules.Game, runs bool) rules.Move {
	wantsHighRow := runs == (game.Turn == rules.White)
	best := game.Moves()[0]
	for _, m := range game.Moves() {
		if m.To.Row() != best.To.Row() && wantsHighRow == (m.To.Row() > best.To.Row()) {
			best = m
		}
	}
	return best
}

func (s Server) has(h Habit) bool { return s.Habits&h != 0 }

// either returns what a server says with a habit, or without it.
func (s Server) either(h Habit, with, without string) string {
	if s.has(h) {
		return with
	}
	return without
}

// A Conversation is the server's side of one connection.
type Conversation struct {
	Server
	socket *end

	IsLoggedIn, Display bool
	Level               player.Level
	Game                *rules.Game
}

// NewConversation returns one that needs no socket, for a caller of Greeting and Answer.
func (s Server) NewConversation() *Conversation {
	return &Conversation{Server: s, Game: rules.NewGame()}
}

// serve starts a conversation, and returns its end of the socket.
func (s Server) serve(socket net.Conn, peer *end, seat *sync.Mutex) *end {
	c := s.NewConversation()
	c.socket = &end{Conn: socket, peer: peer, lastRead: 1} // It is busy until its first read.
	c.socket.due.Store(1)
	go c.run(seat)
	return c.socket
}

// run holds the seat meanwhile, if the server takes one client at a time.
func (c *Conversation) run(seat *sync.Mutex) {
	defer c.socket.Close()
	if c.has(OneClient) {
		if !seat.TryLock() {
			c.socket.stall(seat.Lock)
		}
		defer seat.Unlock()
	}
	lines := bufio.NewScanner(c.socket)
	if c.has(Forgetful) {
		lines.Split(func(data []byte, _ bool) (int, []byte, error) {
			_, first, err := bufio.ScanLines(data, true)
			return len(data), first, err
		})
	}
	c.write(c.Greeting())
	for lines.Scan() {
		if c.Stall != nil && c.IsLoggedIn {
			if wait := c.Stall(lines.Text()); wait != nil {
				c.socket.stall(wait)
			}
		}
		c.write(c.Answer(lines.Text()))
	}
}

func (c *Conversation) write(text string) {
	text, hangsUp := strings.CutSuffix(text, HangUp)
	packets := strings.SplitAfter(text, "\n")
	if c.has(OnePacket) {
		packets = []string{text}
	}
	for _, packet := range packets {
		io.WriteString(c.socket, strings.ReplaceAll(packet, "\n", c.either(NULAfterLF, "\n\x00", "\n")))
	}
	if hangsUp {
		c.socket.Close()
	}
}

// Greeting returns what the server says first.
func (c *Conversation) Greeting() string {
	if greeting, found := c.Instead[""]; found {
		return greeting
	}
	return c.either(BareGreeting, "Password:", "PASSWORD\n")
}

// Answer carries out a line, and returns all that the server says to it.
func (c *Conversation) Answer(line string) string {
	switch {
	case c.IsLoggedIn:
		return c.obey(line)
	case line != Password:
		return c.either(AsksAgain, c.Greeting(), HangUp)
	}
	c.IsLoggedIn = true
	return c.either(BareGreeting, "WELCOME:", "WELCOME\n")
}

func (c *Conversation) obey(line string) string {
	if answer, found := c.Instead[line]; found {
		return answer
	}
	s, _ := protocol.Parse(line, rules.White)
	lastMove, canUndo := player.AsWhite.LastMove(c.Game)
	named := s.Level != 0 && s.Level == s.Level.Named()
	switch {
	case s.Verb == protocol.Remark:
		return ""
	case s.Verb == protocol.Exit:
		return "BYE\n" + HangUp
	case s.Verb == protocol.HumanAI && named:
		c.Game, c.Level = rules.NewGame(), s.Level
		return c.either(SilentStart, "", "OK\n")
	case s.Verb == protocol.Undo && canUndo:
		c.Game = c.Game.UpTo(lastMove)
		return c.either(SilentUndo, "", "OK\n") + c.report()
	case s.Verb == protocol.Display:
		c.Display = !c.Display
		return "OK\n" + c.report()
	case s.Verb == protocol.SetLevel && named:
		return "OK\n"
	case s.Verb == protocol.Moves:
		return "OK\n" + protocol.MoveList(c.Game.Moves()) + "\n"
	case s.Verb == protocol.Play && strings.EqualFold(line, s.String()):
		if err := c.Game.Play(s.Move); err == nil {
			return c.reply()
		}
	}
	return c.either(OKAfterIllegal, "ILLEGAL\nOK\n", "ILLEGAL\n; not here\n")
}

// reply answers a legal move.
func (c *Conversation) reply() string {
	if c.Game.Over() {
		return c.either(HangsUpAtEnd, HangUp, "OK\n"+c.report())
	}
	m := choose(c.Game, c.Wins)
	if c.Choose != nil {
		m = c.Choose(c)
	}
	c.Game.Play(m)
	first, second := "OK\n", m.String()+"\n"+c.report()
	if c.has(MoveBeforeOK) {
		first, second = second, first
	}
	answer := first + second
	if c.has(Prose) {
		answer = "   A B C D E F G H\n8 |X|\x1b[1mX|\n" + first + "A7 is a fine square\n" + second + "Your turn!\n"
	}
	if c.Game.Over() && c.has(HangsUpAtEnd) {
		answer += HangUp
	}
	return answer
}

// report returns the comments that follow a change, if the server talks.
func (c *Conversation) report() (comments string) {
	if c.Talks && c.Display {
		comments = strings.Join(protocol.Board(c.Game.Position), "\n") + "\n"
	}
	if winner, isOver := c.Game.Winner(); c.Talks && isOver {
		comments += protocol.Result(winner) + "\n"
	}
	return comments
}
