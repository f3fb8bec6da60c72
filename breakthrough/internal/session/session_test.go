package session_test

import (
	"context"
	"net"
	"strings"
	"testing"
	"time"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/mock"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/session"
)

func TestNoPasswordIsShown(t *testing.T) {
	lines := []string{
		"AI-AI host 3150 hush EASY", "AI-AI host hush EASY HARD", "AI-AI host 43525.0 hush EASY HARD", "ai-ai hush",
		"AI-AI h 1 hush EASY HARD", "AIAI h 1 hush EASY HARD", "PASSWORD hush", "hush", mock.Password, mock.Password + " ; x",
	}
	echoing := mock.Server{Instead: map[string]string{"": "PASSWORD\n; you will type " + mock.Password + "\n"}}
	for _, line := range lines {
		echoing.Instead[line] = "ILLEGAL\n; what is '" + line + "'?\n"
	}
	own := ours()
	own.Dial = nil
	for _, config := range []client.Config{{Dial: own.Pipe}, echoing.Config(t)} {
		p := playing(t, config)
		for _, line := range lines {
			if err := p.s.Say(ctx, line); err != nil {
				p.shown += err.Error()
			}
			if strings.Contains(p.shown, "hush") || strings.Contains(p.shown, "Open") {
				t.Fatalf("after %q this is shown:\n%s", line, p.shown)
			}
		}
	}
}

func TestOnlyPasswordsAreMasked(t *testing.T) {
	p := atOurs(t)
	p.wantError(p.s.Say(ctx, "H2 FORWARD ; a move"), `after H2 must come FWD`)
	p.wantError(p.s.Say(ctx, "how do I move"), `"how" is no statement`)
	p.wantError(p.s.Say(ctx, "AI-AI h 1 "+mock.Password+" EASY"), "two levels")
	p.must(p.s.Say(ctx, "; passed pawn on e4"))
	p.wantShown("\nH2 FORWARD ; a move\n")
	p.wantShown("\n; passed pawn on e4\n")
}

func TestALineIsParsedAsItCame(t *testing.T) {
	for _, password := range []string{"GAME", "OK", "SETUP", "OUTLOOK", "MOVES", "FWD"} {
		own := ours()
		own.Password = password
		own.Dial = mock.Server{Instead: map[string]string{"HUMAN-AI EASY": mock.HangUp}}.Dialer(t)
		p := newPerson(t, client.Config{Dial: own.Pipe})
		p.must(p.s.Connect(ctx, client.Server{Password: password, Own: true}))
		p.must(p.s.NewGame(ctx, player.AsBlack, player.Easy))
		p.must(p.move("e7e6"))
		p.wantError(p.s.Match(ctx, there, player.Easy, player.Easy), "the other server closed the connection")
	}
}

func TestOurOwnServerHasNoTimeLimit(t *testing.T) {
	own := ours()
	const tiny = time.Nanosecond
	config := client.Config{Dial: own.Pipe, Limits: client.Limits{Login: tiny, Move: tiny, Ack: tiny}}
	p := newPerson(t, config)
	p.must(p.s.Connect(ctx, client.Server{Password: own.Password, Own: true}))
	p.must(p.s.NewGame(ctx, 0, 0))
	p.must(p.move("e2e3"))
	p.wantInStep(2)
}

func TestPlayGoesOnWithoutOurExtensions(t *testing.T) {
	for name, answer := range map[string]string{"refused": "ILLEGAL\n", "ignored": "", "accepted like any line": "OK\n"} {
		t.Run(name, func(t *testing.T) {
			answers := map[string]string{"SETUP BLACK EASY e2e3 a7a6": answer}
			p := playing(t, mock.Server{Instead: answers}.Config(t))
			p.must(p.move("e2e3"))
			p.wantError(p.s.Swap(ctx), client.ErrNoSetup.Error())
			p.s.SetLevel(7)
			p.must(p.move("d2d3"))
			p.wantShown("this server has no level 7, so it plays HARD")
			p.must(p.s.Resign())
			p.wantSaved("0-1\"]\n[Seat \"White\"]\n[Level \"HARD\"]")
			p.must(p.s.Undo())
			p.must(p.s.NewGame(ctx, 0, 2))
			p.must(p.move("d2d3"))
			p.wantShown("no level 2, so it plays EASY")
			p.wantSaved(`[Black "EASY at there:1"]`)
		})
	}
}

func TestANewGameFollowsAFault(t *testing.T) {
	p := playing(t, mock.Server{Instead: map[string]string{"E2 FWD": "OK\nE8 FWD\n"}}.Config(t))
	p.wantError(p.move("e2e3"), "illegal move")
	if p.Phase() != session.Abandoned || !p.IsLost() {
		t.Errorf("the phase is %q after %v", p.Phase(), p.Link)
	}
	p.must(p.s.NewGame(ctx, 0, 0))
	p.must(p.move("d2d3"))
	p.wantInStep(2)
}

func TestAServerForOneClientStartsANewGameWhileItThinks(t *testing.T) {
	p := playing(t, mock.Server{Habits: mock.OneClient, Instead: map[string]string{"E2 FWD": "OK\n"}}.Config(t))
	p.move("e2e3")
	p.must(p.s.NewGame(ctx, 0, 0))
	p.must(p.move("d2d3"))
	p.wantSaved("1. d2-d3 a7-a6 *")
}

func TestACancelledCallLeavesTheGameAndTheLink(t *testing.T) {
	for line, call := range map[string]func(context.Context, *session.Session) error{
		"HUMAN-AI":   func(ctx context.Context, s *session.Session) error { return s.Say(ctx, "HUMAN-AI") },
		"SETUP":      func(ctx context.Context, s *session.Session) error { return s.Swap(ctx) },
		"AI-AI":      func(ctx context.Context, s *session.Session) error { return s.Match(ctx, there, 2, 2) },
		"connecting": func(ctx context.Context, s *session.Session) error { return s.Connect(ctx, there) },
		"judged":     func(ctx context.Context, s *session.Session) error { return s.Review(ctx) },
	} {
		t.Run(line, func(t *testing.T) {
			p := atOurs(t)
			p.must(p.move("e2e3"))
			p.wantError(call(p.until(line), p.s), "canceled")
			p.must(nil)
			if p.Link != nil || p.Phase() != session.Yours {
				t.Fatalf("the phase is %q after %q", p.Phase(), p.Stopped)
			}
			p.must(p.move("d2d3"))
			p.wantInStep(4)
		})
	}
}

// departures is a log that passes on each departure of a client.
type departures chan string

func (d departures) log(line string) {
	if strings.Contains(line, " left: ") {
		d <- line
	}
}

func TestLeavingOurServerStopsItsSearch(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	left, endless := make(departures, 10), ours()
	endless.Engine, endless.MaxClients, endless.Log = ai.NewEngine(time.Hour, 0, ai.NewSmallTable()), 10, left.log
	serving, stop := context.WithCancel(ctx)
	defer stop()
	go endless.Serve(serving, listener)

	p := playing(t, client.Config{Dial: func(ctx context.Context, _ string) (net.Conn, error) {
		return client.TCP(ctx, listener.Addr().String())
	}})
	p.must(p.s.Swap(ctx))
	p.s.SetLevel(player.Hard)
	p.move("e7e6")
	p.must(p.s.NewGame(ctx, 0, player.Easy))
	select {
	case <-left:
	case <-time.After(time.Minute):
		t.Error("the server is still thinking for the old link")
	}
}

func TestAStoppedReviewKeepsWhatWasJudged(t *testing.T) {
	p := atOurs(t)
	p.load(`[Seat "Both"] e2e3 e7e6 d2d3 d7d6`)
	p.wantError(p.s.Review(p.until("judged 2")), "canceled")
	if done, total := p.Review.Progress(); done != 2 || total != 4 {
		t.Errorf("%d of %d moves are judged", done, total)
	}
	p.wantInStep(4)
}

func TestALostGameGoesOnEvenWithAnotherPortAndPassword(t *testing.T) {
	own := ours()
	running, stop := context.WithCancel(ctx)
	p := playing(t, client.Config{Dial: func(_ context.Context, address string) (net.Conn, error) { return own.Pipe(running, address) }})
	p.must(p.s.Display(ctx))
	p.must(p.move("e2e3"))
	stop()
	p.wantError(p.s.Wait(ctx), "the server")
	if !p.IsLost() {
		t.Fatalf("the link is %v", p.Link)
	}

	own, running = ours(), ctx
	own.Password = "another"
	p.wantError(p.s.Resume(ctx), "refused the password")
	p.must(p.s.Connect(ctx, client.Server{Address: "there:2", Password: own.Password}))
	p.wantInStep(2)
	if !p.Display || p.Link != nil {
		t.Errorf("got %+v", p.View)
	}
}

func TestAnAbortedMatchSaysWhoFailed(t *testing.T) {
	own := ours()
	own.Dial = mock.Server{Instead: map[string]string{"HUMAN-AI HARD": mock.HangUp}}.Dialer(t)
	p := playing(t, client.Config{Dial: own.Pipe})
	p.wantError(p.s.Match(ctx, there, player.Easy, 8), "the other server closed the connection")
	if p.Phase() != session.Abandoned || p.Link != nil {
		t.Errorf("the phase is %q after %q", p.Phase(), p.Stopped)
	}
	p.must(p.move("e2e3"))
	p.wantInStep(2)
	p.must(p.s.Match(ctx, there, player.Easy, 2))
	p.wantShown("the other server has no level 2, so it plays EASY")
	p.wantSaved(`[Black "EASY at there:1"]`)
}

func TestABadMatchIsRefusedBeforeItIsSent(t *testing.T) {
	p := atOurs(t)
	for _, address := range []string{"a 1 b:1", "a;b:1", ":1"} {
		p.wantError(p.s.Match(ctx, client.Server{Address: address, Password: "pw"}, 2, 2), "needs a host name")
	}
	p.wantError(p.s.Match(ctx, client.Server{Address: "a:1", Password: " "}, 2, 2), "the password is empty")
}

func TestAPlainServerIsSentNoExtension(t *testing.T) {
	other := mock.Server{Wins: true}
	p := playing(t, other.Config(t))
	want := []string{"HUMAN-AI EASY"}
	for _, m := range other.Script() {
		p.must(p.s.Hint(ctx))
		p.must(p.s.Move(ctx, m))
		want = append(want, m.String())
	}
	p.must(p.s.Undo())
	p.must(p.s.Redo())
	p.must(p.s.Retry(ctx))
	p.wantAnswer(p.Exercise.Best().UCI(), true)
	p.must(p.s.Puzzle(ctx, 2, player.AsWhite))
	p.must(p.s.Back())
	p.load(others)
	p.wantSent(strings.Join(want, ", "))
}

func TestAdviceNeedsNoLink(t *testing.T) {
	p := newPerson(t, client.Config{})
	p.load(lost)
	p.must(p.s.Retry(ctx))
	p.wantAnswer("a1b2", true)
	p.must(p.s.NewGame(ctx, player.AsBoth, 0))
	p.must(p.move("e2e3"))
	p.must(p.s.Hint(ctx))
	p.wantError(p.s.NewGame(ctx, player.AsWhite, 0), "no connection")
	p.wantSaved("1. e2-e3 *")
}

func TestAGameOutlivesAPuzzleThatInterruptsAPlainServer(t *testing.T) {
	p := playing(t, mock.Server{}.Config(t))
	p.must(p.move("e2e3"))
	p.move("d2d3")
	p.must(p.s.Puzzle(ctx, 2, player.AsWhite))
	p.s.Wait(ctx) // The server's answer comes meanwhile.
	p.must(p.s.Back())
	if len(p.Board.History) != 4 {
		t.Errorf("the moves are %v", p.Board.History)
	}
}

func TestAServerThatCannotTakeAGameUpIsTheReason(t *testing.T) {
	p := playing(t, mock.Server{}.Config(t))
	r, _, _ := record.Read(strings.NewReader(`[Seat "Black"] e2e3 e7e6`), record.Last)
	p.s.Load(r, 0, 0)
	p.wantError(nil, client.ErrNoSetup.Error())
	if p.Phase() != session.Abandoned || p.Stopped != client.ErrNoSetup.Error() {
		t.Errorf("the phase is %q after %q", p.Phase(), p.Stopped)
	}
	p.must(p.s.Review(ctx))
	p.wantSaved("e7-e6 *")
}

func TestAMoveThatIsRefusedLateIsTakenBack(t *testing.T) {
	p := playing(t, mock.Server{Instead: map[string]string{"E2 FWD": "OK\nILLEGAL: not that one\n"}}.Config(t))
	p.wantError(p.move("e2e3"), "not that one")
	p.must(p.move("d2d3"))
	p.wantSaved("1. d2-d3 a7-a6 *")
}
