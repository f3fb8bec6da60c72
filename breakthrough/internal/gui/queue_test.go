package gui

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/mock"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/server"
	"gridgames/breakthrough/internal/session"
)

// ours returns one of our servers whose HARD answers at once, and which can play itself.
func ours() *server.Server {
	s := &server.Server{Password: mock.Password, Engine: ai.NewEngine(0, 300, ai.NewSmallTable())}
	s.Dial = s.Pipe
	return s
}

// playing returns a tab with a game that has two moves.
func playing(t *testing.T, dial client.Dialer) *tab {
	page := openWith(t, client.Config{Dial: dial})
	page.ask("new white easy")
	page.ask("move e2e3")
	return page
}

// send sends messages, and returns a function that waits until all are answered.
func (t *tab) send(messages ...string) (wait func()) {
	served := t.Served + len(messages)
	for _, message := range messages {
		t.messages <- message
	}
	return func() { t.until("the answers", func() bool { return t.Served >= served }) }
}

func (t *tab) count(prefix string) (n int) {
	for _, l := range t.Console {
		if strings.HasPrefix(l.Text, prefix) {
			n++
		}
	}
	return n
}

// stalling reaches a server, except at the host "slow", which answers once it is released.
func stalling(dial client.Dialer) (stalled client.Dialer, release func()) {
	released := make(chan struct{})
	return func(ctx context.Context, address string) (net.Conn, error) {
		if strings.HasPrefix(address, "slow:") {
			select {
			case <-released:
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
		return dial(ctx, address)
	}, func() { close(released) }
}

func TestRequestsMadeTogetherAreServedInOrder(t *testing.T) {
	page := openWith(t, client.Config{Dial: ours().Pipe})
	page.send("home", "say HUMAN-AI EASY", "move e2e3", "move d2d3", "say UNDO")()
	if len(page.Moves) != 2 || page.Notice != "" {
		t.Errorf("the moves are %v, and the notice %q", page.Moves, page.Notice)
	}
}

func TestWaitingRequestsBelongToTheirGame(t *testing.T) {
	slow := ours()
	slow.Pace = time.Hour
	for _, next := range []string{"new white easy", "say HUMAN-AI EASY"} {
		page := openWith(t, client.Config{Dial: slow.Pipe})
		page.ask("new white easy")
		page.send("move e2e3")()
		page.send("level hard", "say "+mock.Password, "move d2d3")
		page.until("three to wait", func() bool { return len(page.Waiting) == 3 })
		if want := []string{"hard", protocol.Mask, "d2d3"}; !slices.Equal(page.Waiting, want) {
			t.Errorf("%q wait, want %q", page.Waiting, want)
		}
		page.send(next)
		page.until("the new game", func() bool { return page.Phase == session.Yours && page.Doing == "" })
		if page.Level != player.Easy || len(page.Moves) > 0 || len(page.Waiting) > 0 {
			t.Errorf("after %s, the new game is %v with the moves %v, and %v wait", next, page.Level, page.Moves, page.Waiting)
		}
	}
}

func TestOnlySoManyRequestsWait(t *testing.T) {
	page := open(t, mock.Server{Instead: map[string]string{"E2 FWD": "OK\n"}})
	page.ask("new white easy")
	page.send("move e2e3")()
	for range maxWaiting + 1 {
		page.send("undo")
	}
	page.until("a refusal", func() bool { return strings.Contains(page.Notice, "too many") && len(page.Waiting) == maxWaiting })
	page.send("cancel")
	page.until("an empty queue", func() bool { return len(page.Waiting) == 0 })
}

func TestAStalledServerCanBeLeft(t *testing.T) {
	for _, answer := range []string{"", "OK\n"} {
		for _, way := range []string{"say EXIT", "new white"} {
			page := open(t, mock.Server{Instead: map[string]string{"E2 FWD": answer}})
			page.ask("new white easy")
			served := page.Served
			page.send("move e2e3")
			page.until("the move", func() bool { return page.count("E2 FWD") == 1 })
			page.send("undo", way)
			page.until("all three", func() bool { return page.Served == served+3 })
			if page.Phase == session.Thinking || page.count("UNDO") > 0 {
				t.Errorf("after %s the phase is %q: %v", way, page.Phase, page.Console)
			}
		}
	}
}

func TestAFailedRequestLeavesTheMoveThatItInterrupted(t *testing.T) {
	thinking, answer := context.WithCancel(context.Background())
	defer answer()
	page := open(t, mock.Server{Stall: func(line string) func() {
		return map[string]func(){"E2 FWD": func() { <-thinking.Done() }}[line]
	}})
	page.ask("new white easy")
	page.send("move e2e3")
	page.until("the move", func() bool { return page.count("E2 FWD") == 1 })
	if failure := page.try("connect other 1 guess"); !strings.Contains(failure, "refused the password") {
		t.Errorf("the login gave %q", failure)
	}
	answer()
	page.until("the answer", func() bool { return len(page.Moves) == 2 && page.Phase == session.Yours })
}

func TestCancelLeavesTheGame(t *testing.T) {
	for _, slow := range []string{"connect slow 1 pw", "watch 1 1 slow 1 pw"} {
		own := ours()
		own.Dial, _ = stalling(own.Pipe)
		page := playing(t, own.Dial)
		wait := page.send(slow)
		page.until("the attempt", func() bool { return page.Doing == "connecting" })
		page.send("cancel")
		wait()
		page.send("move d2d3")
		page.until("the next moves", func() bool { return len(page.Moves) == 4 })
	}
}

func TestASlowLoginCanBeGivenUpForAnother(t *testing.T) {
	dial, _ := stalling(ours().Pipe)
	page := openWith(t, client.Config{Dial: dial})
	page.send("connect slow 1 pw")
	page.until("the attempt", func() bool { return page.Doing == "connecting" })
	page.send("cancel", "connect quick 1 "+mock.Password)
	page.until("the second server", func() bool { return page.Server.Host == "quick" })
}

func TestADoubleClickStartsOneGame(t *testing.T) {
	own := ours()
	var release func()
	own.Dial, release = stalling(own.Pipe)
	page := playing(t, own.Pipe)
	click := fmt.Sprintf("game %d watch 1 1 slow 1 %s", page.Game, mock.Password)
	page.send(click)
	page.until("the attempt", func() bool { return page.count("AI-AI") == 1 })
	page.send(click)
	release()
	page.until("the game's end", func() bool { return page.Phase == session.Finished })
	if n := page.count("AI-AI"); n != 1 {
		t.Errorf("AI-AI was sent %d times", n)
	}
}

func TestAMoveDuringAReviewIsPlayed(t *testing.T) {
	page := playing(t, ours().Pipe)
	page.send("review", "move d2d3")
	page.until("the moves and the review", func() bool { return len(page.Moves) == 4 && page.Review != nil })
}

func TestALostServerIsLookedFor(t *testing.T) {
	var listening atomic.Pointer[server.Server]
	listening.Store(ours())
	var hangUp atomic.Value
	page := playing(t, func(ctx context.Context, address string) (net.Conn, error) {
		s := listening.Load()
		if s == nil {
			return nil, errors.New("connection refused")
		}
		ctx, stop := context.WithCancel(ctx)
		hangUp.Store(stop)
		return s.Pipe(ctx, address)
	})
	listening.Store(nil)
	hangUp.Load().(context.CancelFunc)()
	page.until("the loss", func() bool { return !page.Connected })
	page.ask("new white easy")
	if !strings.Contains(page.Notice, "connection refused") {
		t.Errorf("New game gave %q", page.Notice)
	}

	changed := ours()
	changed.Password = "another"
	for _, s := range []*server.Server{changed, nil, changed} {
		listening.Store(s)
		page.until("news of the server", func() bool { return page.CanResume == (s != nil) })
	}
	if page.Notice != "" || page.Stopped != "" {
		t.Errorf("%q and %q outlived their cause", page.Notice, page.Stopped)
	}
	page.ask("resume")
	if !page.NeedsPassword {
		t.Errorf("Resume gave %q", page.Notice)
	}
	if failure := page.try("connect home 2 another"); failure != "" || len(page.Moves) != 2 || page.Phase != session.Yours {
		t.Errorf("logging in again gave %q, and the moves %v", failure, page.Moves)
	}
}

func TestTheConsoleKeepsItsEnd(t *testing.T) {
	page := open(t, mock.Server{Instead: map[string]string{"DISPLAY": strings.Repeat("; x\n", consoleLines) + "OK\n"}})
	page.ask("display")
	if last := page.Console[len(page.Console)-1]; len(page.Console) != consoleLines || last.Text != "OK" {
		t.Errorf("the console has %d lines, and ends with %+v", len(page.Console), last)
	}
}

func TestAnExerciseHidesItsAnswer(t *testing.T) {
	page := playing(t, ours().Pipe)
	page.messages <- "text " + part(0, `[Seat "White"] [FEN "8/8/P7/8/8/7p/8/7P w"] a6a7 h3h2 h1g2 h2h1`)
	page.ask("open")
	for range 2 { // After the last mistake comes the first again.
		page.ask("retry")
		text, _ := json.Marshal(page.Exercise)
		if page.Review != nil || page.Exercise == nil || page.Exercise.Played != "h1g2" || strings.Contains(string(text), "a7") {
			t.Fatalf("the exercise is %s, beside the review %+v, with the notice %q", text, page.Review, page.Notice)
		}
	}
	page.ask("hint")
	if e := page.Exercise; e.Piece != "a7" || e.Advised != "" {
		t.Errorf("the first hint gave %+v", e)
	}
	page.ask("back")
	if page.Review == nil || page.Review.Verdicts[2].Reason.Text == "" {
		t.Errorf("afterwards the review is %+v", page.Review)
	}
}

func TestPlayOnDoesNotWaitForAIAI(t *testing.T) {
	slow := ours()
	slow.Pace = time.Hour
	page := openWith(t, client.Config{Dial: slow.Pipe})
	page.send("watch 1 1 home 1 "+mock.Password, "from 0 white")()
	if !page.Try || page.Phase != session.Yours {
		t.Errorf("got %+v", page.view)
	}
}
