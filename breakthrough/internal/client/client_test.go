package client_test

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/mock"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

var ctx = context.Background()

// A tester has a client, and the lines that it has logged.
type tester struct {
	*testing.T
	*client.Client
	lines []client.Line
}

func login(t *testing.T, config client.Config, password string) (*tester, error) {
	p := &tester{T: t}
	log := config.Log
	config.Log = func(l client.Line) {
		p.lines = append(p.lines, l)
		if log != nil {
			log(l)
		}
	}
	var err error
	p.Client, err = client.Dial(ctx, config, client.Server{Address: "other:1", Password: password})
	return p, err
}

// playing returns a player who has begun an EASY game.
func playing(t *testing.T, config client.Config) *tester {
	t.Helper()
	p, err := login(t, config, mock.Password)
	if err != nil {
		t.Fatal(err)
	}
	p.must("HUMAN-AI EASY")
	return p
}

// say sends a statement in our spelling, and waits for any move that answers it.
func (p *tester) say(line string) error {
	s, _ := protocol.Parse(line, rules.White)
	err := p.Do(ctx, s)
	for err == nil && p.Owes() {
		err = p.Listen(ctx)
	}
	return err
}

func (p *tester) must(line string) {
	p.Helper()
	if err := p.say(line); err != nil {
		p.Fatalf("%s: %v\n%v", line, err, p.lines)
	}
}

func (p *tester) want(err error, text string, plies int) {
	p.Helper()
	got := ""
	if err != nil {
		got = client.Explain(err)
	}
	if !strings.Contains(got, text) || (text == "") != (err == nil) || len(p.State().Game.History) != plies {
		p.Fatalf("got %q after %v, want %q after %d plies\n%v", got, p.State().Game.History, text, plies, p.lines)
	}
}

func instead(statement, answer string) mock.Server {
	return mock.Server{Instead: map[string]string{statement: answer}}
}

// gate returns a wait, and a function that ends it, as the end of the test does.
func gate(t *testing.T) (wait, open func()) {
	opened, open := context.WithCancel(ctx)
	t.Cleanup(open)
	return func() { <-opened.Done() }, open
}

func TestAGameFinishesAgainstEachHabit(t *testing.T) {
	for name, habits := range mock.Habits {
		for _, wins := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				other := mock.Server{Habits: habits, Wins: wins}
				p := playing(t, other.Config(t))
				if err := p.say("e1e2"); !errors.As(err, new(client.Refusal)) {
					t.Fatalf("an illegal move gave %v", err)
				}
				p.must("e2e3")
				p.want(p.say("UNDO"), "", 0)
				for _, m := range other.Script() {
					p.must(m.UCI())
				}
				p.Quit(ctx)
				if winner, over := p.State().Game.Winner(); !over || (winner == rules.Black) != wins {
					t.Errorf("the game is over: %v, and won by %v", over, winner)
				}
			})
		}
	}
}

func TestAFaultIsNamed(t *testing.T) {
	const (
		illegal   = "the server made an illegal move: "
		exchanged = "; it would be legal with LEFT and RIGHT exchanged (they are the mover's own, so Black's LEFT is towards H)"
		typo      = ", after a line that starts with B8 but is no move: expected B8 FWD, B8 LEFT or B8 RIGHT"
		flood     = "the server sent more than 64 KiB without a move"
	)
	for answer, want := range map[string]string{
		"OK\n" + mock.HangUp:             "the server closed the connection",
		"OK\ne8 fwd ; hush\n":            illegal + "E8 FWD: E7 holds another of Black's pieces",
		"OK\nA7 TO A1\n":                 illegal + "A7 TO A1: A7 to A1 is not one step forward, straight or diagonal",
		"OK\nH7 LEFT\n":                  illegal + "H7 LEFT would leave the board" + exchanged,
		"OK\nB8 FORWARD\n":               "the server did not answer in time" + typo,
		"B8 FORWARD\n":                   "the server did not answer in time" + typo,
		"OK\nB8 FORWARD\n" + mock.HangUp: "the server closed the connection" + typo,
		"OK\n\x1b[2J\n" + mock.HangUp:    "the server closed the connection, after sending lines that are not plain ASCII",

		strings.Repeat("; "+strings.Repeat("x", 998)+"\n", 80): flood,
		strings.Repeat("\x00", 80_000):                         flood,
	} {
		p := playing(t, instead("E2 FWD", answer).Config(t))
		if err := p.say("e2e3"); err == nil || err.Error() != want || p.Client.Err() != err {
			t.Errorf("%.20q led to %v, want %q", answer, err, want)
		}
	}
}

func TestALongConversationIsNoFlood(t *testing.T) {
	chatter := strings.Repeat("; "+strings.Repeat("x", 98)+"\n", 200) // 20 kB
	p := playing(t, instead("DISPLAY", chatter+"OK\n").Config(t))
	for range 5 {
		p.must("DISPLAY")
	}
}

func TestExchangedDirectionsAreNamedAfterTheBoardsHaveParted(t *testing.T) {
	// The server means C6 by "D7 LEFT", where we put the piece on E6.
	answers := map[string]string{"A2 FWD": "OK\nD7 LEFT\n", "B2 FWD": "OK\nC6 FWD\n"}
	p := playing(t, mock.Server{Instead: answers}.Config(t))
	p.must("a2a3")
	p.want(p.say("b2b3"), "C6 FWD: there is no piece on C6; it would be legal with LEFT and RIGHT exchanged", 3)
}

func TestProseAboutOurMoveIsNoTypo(t *testing.T) {
	config := instead("E2 FWD", "E2 goes up\nOK\nE3 is yours\n; B8 FORWARD\n").Config(t)
	config.Limits.Move = mock.Moment
	if err := playing(t, config).say("e2e3"); err != client.ErrSilent {
		t.Errorf("got %v", err)
	}
}

func TestAnILLEGALAfterTheOKTakesTheMoveBack(t *testing.T) {
	p := playing(t, instead("E2 FWD", "OK\nILLEGAL: no\n").Config(t))
	p.want(p.say("e2e3"), "no", 0)
	p.want(p.say("d2d3"), "", 2)
}

func TestARefusedLoginIsExplained(t *testing.T) {
	for _, test := range []struct {
		other          mock.Server
		password, want string
	}{
		{mock.Server{}, "guess", "refused the password"},
		{mock.Server{Habits: mock.AsksAgain}, "guess", "refused the password"},
		{instead("", "220 mail\n"+mock.HangUp), "guess", "no Breakthrough server"},
		{instead("", "; BUSY\n"+mock.HangUp), "guess", "the server is busy"},
		{mock.Server{}, "   ", "the password is empty"},
		{mock.Server{}, mock.Password + "\nEXIT", "one line of plain ASCII"},
	} {
		if _, err := login(t, test.other.Config(t), test.password); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func TestALoginHasATimeLimit(t *testing.T) {
	socket, _ := instead("", "").Dialer(t)(ctx, "")
	config := client.Config{Limits: client.Limits{Login: mock.Moment}}
	config.Dial = func(context.Context, string) (net.Conn, error) { return socket, nil }
	if _, err := login(t, config, "pw"); !errors.Is(err, client.ErrSilent) {
		t.Errorf("a server with no greeting gave %v", err)
	}

	config.Dial = func(ctx context.Context, _ string) (net.Conn, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	if _, err := login(t, config, "pw"); err == nil || err.Error() != "cannot reach other:1: no answer in time" {
		t.Errorf("a host that does not answer gave %v", err)
	}
}

func TestAServerThatDoesNotReadIsDropped(t *testing.T) {
	deaf := func(context.Context, string) (net.Conn, error) {
		near, far := net.Pipe()
		go io.WriteString(far, "PASSWORD\n")
		t.Cleanup(func() { far.Close() })
		return near, nil
	}
	if _, err := login(t, client.Config{Dial: deaf, Limits: client.Limits{Login: mock.Moment}}, "pw"); err == nil {
		t.Error("it let us in")
	}
}

func TestSilenceIsNoOKFromAServerThatHasAnswered(t *testing.T) {
	wait, _ := gate(t)
	undos := 0
	config := mock.Server{Stall: func(line string) func() {
		if line == "UNDO" {
			undos++
		}
		return map[int]func(){2: wait}[undos]
	}}.Config(t)
	config.Limits.Move = mock.Moment
	p := playing(t, config)
	p.must("d2d3")
	p.must("UNDO")
	p.must("e2e3")
	p.want(p.say("UNDO"), "did not answer in time", 2)
}

func TestALateAnswerToAFirstUndoIsNotMisread(t *testing.T) {
	for answer, isHeld := range map[string]bool{"OK\n": true, "ILLEGAL\n; never\n": false} {
		wait, open := gate(t)
		other := instead("UNDO", answer)
		other.Instead["D2 FWD"] = "OK\nH7 FWD\n"
		other.Stall = func(line string) func() { return map[string]func(){"UNDO": wait}[line] }
		p := playing(t, other.Config(t))
		p.must("a2a3")
		p.want(p.say("UNDO"), "", 0)
		open()
		err := p.say("d2d3")
		if (err == nil) != isHeld || (p.State().Game != nil) != isHeld {
			t.Errorf("after %q, a move gave %v and the game %v", answer, err, p.State().Game)
		}
	}
}

func TestSetUpSendsTheLeast(t *testing.T) {
	for _, test := range []struct{ held, wanted, sent string }{
		{"e2e3", "WHITE EASY e2e3 a7a6", ""},
		{"e2e3", "WHITE HARD e2e3 a7a6", "HARD"},
		{"e2e3", "WHITE EASY", "HUMAN-AI EASY"},
		{"e2e3", "WHITE MEDIUM d2d3", "HUMAN-AI MEDIUM, D2 FWD"},
		{"e2e3 d2d3 c2c3", "WHITE EASY e2e3 a7a6", "UNDO, UNDO"},
		{"e2e3 d2d3", "WHITE EASY e2e3 a7a6 h2h3", "UNDO, H2 FWD"},
		{"e2e3", "WHITE 8 e2e3 a7a6", "SETUP WHITE 8 e2e3 a7a6, HARD"},
		{"e2e3", "WHITE EASY e2e3 h7h6", "SETUP WHITE EASY e2e3 h7h6"},
		{"e2e3", "BLACK EASY e2e3 a7a6", "SETUP BLACK EASY e2e3 a7a6"},
	} {
		p := playing(t, mock.Server{}.Config(t))
		for _, move := range strings.Fields(test.held) {
			p.must(move)
		}
		p.lines = nil
		s, _ := protocol.Parse("SETUP "+test.wanted, rules.White)
		err := p.SetUp(ctx, s.Game, s.Seat, s.Level)
		var sent []string
		for _, l := range p.lines {
			if l.Kind == client.Sent {
				sent = append(sent, l.Text)
			}
		}
		if got := strings.Join(sent, ", "); got != test.sent || (err == nil) != p.Holds(s.Game, s.Seat, s.Level.Named()) {
			t.Errorf("from %s to %s: sent %q, want %q; %v", test.held, test.wanted, got, test.sent, err)
		}
	}
}

func TestACancelledMoveIsTakenUpLater(t *testing.T) {
	wait, open := gate(t)
	moving, cancel := context.WithCancel(ctx)
	p := playing(t, mock.Server{Stall: func(line string) func() {
		if line != "E2 FWD" {
			return nil
		}
		cancel()
		return wait
	}}.Config(t))
	move, _ := protocol.Parse("e2e3", rules.White)
	p.want(p.Do(moving, move), "context canceled", 1)
	open()
	p.want(p.Listen(ctx), "", 2)
}

func TestAnAnswerToSETUPThatComesTooLateEndsTheLink(t *testing.T) {
	answers := map[string]string{"SETUP BLACK EASY": "", "E2 FWD": protocol.SetupDone + "\nOK\n"}
	p := playing(t, mock.Server{Instead: answers}.Config(t))
	p.want(p.say("SETUP BLACK EASY"), "can only play a game from the start", 0)
	p.want(p.say("e2e3"), "answered too late", 0)
}
