package gui

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math/rand"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"gridgames/breakthrough/internal/adviser"
	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/mock"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
	"gridgames/breakthrough/internal/session"
)

// A tab stands in for the browser.
type tab struct {
	*testing.T
	messages chan string
	latest   chan view
	view
}

func (t *tab) Messages() <-chan string { return t.messages }

func (t *tab) Show(state any) {
	select {
	case <-t.latest:
	default:
	}
	t.latest <- state.(view)
}

func advised(config client.Config) session.Config {
	return session.Config{Client: config, Adviser: adviser.Adviser{Engine: ours().Engine, Nodes: 300}}
}

// open runs a bridge to a mock server, and returns once it has logged in.
func open(t *testing.T, server mock.Server) *tab { return openWith(t, server.Config(t)) }

func openWith(t *testing.T, config client.Config) *tab {
	home := client.Server{Address: "home:1", Password: mock.Password}
	page := &tab{T: t, messages: make(chan string), latest: make(chan view, 1)}
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		Run(ctx, page, Config{Config: advised(config), Home: home, Retry: time.Millisecond})
	}()
	t.Cleanup(func() {
		stop()
		<-done
	})
	page.until("a login", func() bool { return page.Connected && page.Attempt.Done })
	return page
}

// until follows the views until one is as wanted.
func (t *tab) until(what string, wanted func() bool) {
	t.Helper()
	hung := time.After(20 * time.Second)
	for !wanted() {
		select {
		case t.view = <-t.latest:
		case <-hung:
			t.Fatalf("still waiting for %s, with %+v", what, t.view)
		}
	}
}

// ask sends a message, and waits for its answer and for any move that is due.
func (t *tab) ask(message string) {
	t.Helper()
	served := t.Served
	t.messages <- message
	t.until("an answer to "+message, func() bool { return t.Served > served && t.Phase != session.Thinking })
}

// try sends a dialog's message, and returns why it failed.
func (t *tab) try(message string) string {
	t.Helper()
	number := t.Attempt.Number
	t.messages <- message
	t.until("the outcome of "+message, func() bool { return t.Attempt.Number > number && t.Attempt.Done })
	return t.Attempt.Failure
}

func TestReleasedMessages(t *testing.T) {
	page := open(t, mock.Server{})
	page.ask("say human-ai easy")
	page.until("the legal moves", func() bool { return len(page.Legal) == 22 })
	page.ask("say HARD")
	page.ask("say DISPLAY")
	page.ask("hint")
	if page.Level != player.Hard || !page.Display || !slices.Contains(page.Legal, page.Hint) {
		t.Errorf("got %+v", page.view)
	}
	page.ask("move a2a3")
	if len(page.Moves) != 2 || page.Hint != "" || slices.Contains(page.Legal, "a2a3") {
		t.Errorf("after %v the hint is %q and the moves are %v", page.Moves, page.Hint, page.Legal)
	}

	failure := page.try("connect " + page.Server.Host + " " + page.Server.Port + " guess")
	if !strings.Contains(failure, "refused the password") || len(page.Moves) != 2 {
		t.Errorf("a wrong password gave %q, and left the moves %v", failure, page.Moves)
	}
	failure = page.try("home")
	if failure != "" || len(page.Moves) != 2 {
		t.Errorf("home gave %q, and the moves %v", failure, page.Moves)
	}
}

func TestOnlyTheMoveAskedForIsPlayed(t *testing.T) {
	page := open(t, mock.Server{})
	page.ask("new white easy")
	page.ask("move e2e3")
	var played []string
	for _, target := range squares(rules.Everywhere) {
		if target == "e3" {
			continue
		}
		page.ask("move e3" + target)
		if len(page.Moves) > 2 {
			played = append(played, target+": "+page.Moves[2])
			page.ask("undo")
		} else if page.Notice == "" {
			t.Errorf("e3%s was refused without a word", target)
		}
	}
	if want := []string{"d4: e3d4", "e4: e3e4", "f4: e3f4"}; !slices.Equal(played, want) {
		t.Errorf("these targets led to a move: %q", played)
	}
}

func TestAMessageForAnEarlierGameIsDropped(t *testing.T) {
	page := open(t, mock.Server{})
	page.ask("new white easy")
	earlier := page.Game
	page.ask("new white easy")
	page.ask(fmt.Sprintf("game %d move a2a3", earlier))
	page.ask(fmt.Sprintf("game %d move b2b3", page.Game))
	if len(page.Moves) != 2 || page.Moves[0] != "b2b3" {
		t.Errorf("the moves are %v", page.Moves)
	}
}

func TestNoViewHoldsAnotherServersPassword(t *testing.T) {
	page := open(t, mock.Server{})
	port := page.Server.Port
	for _, message := range []string{
		"say AI-AI 127.0.0.1 " + port + " hush EASY",
		"say AI-AI 127.0.0.1 " + port + ".0 hush EASY EASY",
		"move AI-AI 127.0.0.1 hush",
		"watch EASY EASY 127.0.0.1 " + port + ".0 hush",
		"watch hush hush 127.0.0.1 " + port + " hush",
		"conect 127.0.0.1 " + port + " hush",
		"connect 127.0.0.1 " + port + " hush",
	} {
		page.ask(message)
		text, _ := json.Marshal(page.view)
		if page.Notice == "" || strings.Contains(string(text), "hush") || strings.Contains(string(text), mock.Password) {
			t.Errorf("%s led to %s", message, text)
		}
	}
	failure := page.try("connect 127.0.0.1 " + port + " " + mock.Password)
	if failure != "" || page.Server.Password != "" {
		t.Errorf("logging in again gave %q and %+v", failure, page.Server)
	}
}

func TestALineThatOnlyStartsLikeAMoveIsNamed(t *testing.T) {
	page := open(t, mock.Server{Instead: map[string]string{"E2 FWD": "OK\nB7 FORWARD\n"}})
	page.ask("new white easy")
	page.ask("move e2e3")
	if !strings.Contains(page.Stopped, "B7") || !strings.Contains(page.Stopped, "FWD") {
		t.Errorf("the game stopped with %q", page.Stopped)
	}
}

func TestBadMessagesAreExplained(t *testing.T) {
	page := open(t, mock.Server{})
	page.ask("new white easy")
	for message, want := range map[string]string{
		"level 10":       `"10" is no level`,
		"new red":        `"red"`,
		"new white 0":    `"0" is no level`,
		"from x white":   `"x" is no number of moves`,
		"puzzle 7":       "2 to 6 moves",
		"open":           "there is no game in it",
		"load 0":         `"0" is no game's number`,
		"load":           "there is no game in it",
		"game one undo":  "no such message",
		"from 1 white":   "only 0 plies",
		"from 0 nowhere": `"nowhere"`,
	} {
		page.ask(message)
		if !strings.Contains(page.Notice, want) {
			t.Errorf("%s: got %q, want %q", message, page.Notice, want)
		}
	}
	page.ask("move e2e3")
	if page.Notice != "" {
		t.Errorf("%q outlived a good move", page.Notice)
	}
}

func TestTheOutcomeOfAnOlderAttemptIsNotTakenForTheLatest(t *testing.T) {
	b := bridge{attempt: attempt{Number: 2}}
	b.finish(&request{attempt: 1}, errors.New("cancelled"))
	if b.attempt.Number != 2 || b.attempt.Done {
		t.Errorf("the page is shown %+v", b.attempt)
	}
}

func TestParseServer(t *testing.T) {
	got := parseServer("[::1] 3150  open sesame ")
	if want := (client.Server{Address: net.JoinHostPort("::1", "3150"), Password: "open sesame"}); got != want {
		t.Errorf("got %+v", got)
	}
}

func part(offset int, text string) string {
	return fmt.Sprint(offset, " ", base64.StdEncoding.EncodeToString([]byte(text)))
}

func TestUpload(t *testing.T) {
	for _, test := range []struct {
		name  string
		parts []string
		want  error
	}{
		{"whole", []string{part(0, "e2e3 {\xff"), part(7, "} e7e6")}, nil},
		{"started again", []string{part(0, "a2a3"), part(9, "x"), part(0, "e2e3e7e6")}, nil},
		{"with a gap", []string{part(0, "e2e3"), part(8, "e7e6")}, errDamagedUpload},
		{"not base64", []string{"0 e2-e3"}, errDamagedUpload},
		{"too large", []string{part(0, strings.Repeat(" ", record.MaxSize+1)), part(record.MaxSize+1, "e2e3")}, record.ErrTooLarge},
	} {
		var u upload
		for _, p := range test.parts {
			u.add(p)
			if len(u.text) > record.MaxSize {
				t.Errorf("%s: %d bytes are kept", test.name, len(u.text))
			}
		}
		b := bridge{}
		b.session = session.New(session.Config{}, &b)
		err := b.load(&request{word: "load", upload: u})
		if moves := b.session.View().Board.History; err != test.want || err == nil && len(moves) != 2 {
			t.Errorf("%s: got %v and the error %v", test.name, moves, err)
		}
	}
}

func TestAPictureIsRefused(t *testing.T) {
	page := open(t, mock.Server{})
	var picture bytes.Buffer
	noise := image.NewGray(image.Rect(0, 0, 200, 200))
	rand.New(rand.NewSource(1)).Read(noise.Pix)
	png.Encode(&picture, noise)
	page.messages <- "text " + part(0, picture.String())
	if failure := page.try("open"); !strings.Contains(failure, "no game in it") || page.Attempt.Games != nil {
		t.Errorf("got %q, and the games %v", failure, page.Attempt.Games)
	}
}

func TestLookingBackKeepsTheWholeList(t *testing.T) {
	page := open(t, mock.Server{})
	page.messages <- "text " + part(0, `[White "Ada"] e2e3 e7e6 d2d3`)
	page.ask("load")
	page.ask("undo")
	page.ask("undo")
	if !page.LookingBack || !slices.Equal(page.Ahead, []string{"e7e6", "d2d3"}) || page.Unsaved {
		t.Errorf("got %+v", page.view)
	}
}
