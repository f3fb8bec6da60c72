package session_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/mock"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
	"gridgames/breakthrough/internal/server"
	"gridgames/breakthrough/internal/session"
)

var (
	ctx   = context.Background()
	there = client.Server{Address: "there:1", Password: mock.Password}
)

// A person uses a session, and knows its view after the last call that was checked.
type person struct {
	*testing.T
	*session.View
	s     *session.Session
	shown string            // the console and the notes
	hear  func(line string) // if set, it gets each line of the console
}

// playing returns a person who has begun an EASY game.
func playing(t *testing.T, config client.Config) *person {
	p := &person{T: t}
	config.Log = func(l client.Line) {
		p.shown += l.Text + "\n"
		if p.hear != nil {
			p.hear(l.Text)
		}
	}
	p.s = session.New(session.Config{Client: config, Note: func(text string) { p.shown += text + "\n" }})
	t.Cleanup(p.s.Close)
	p.must(p.s.Connect(ctx, there))
	p.must(p.s.NewGame(ctx, "", player.Easy))
	return p
}

// ours returns one of our servers whose HARD answers at once, and which can play itself.
func ours() *server.Server {
	s := &server.Server{Password: mock.Password, Engine: ai.NewEngine(0, 300, ai.NewSmallTable()), AdviceNodes: 300}
	s.Dial = s.Pipe
	return s
}

func atOurs(t *testing.T) *person { return playing(t, client.Config{Dial: ours().Pipe}) }

// settle waits for any moves that follow a call, and returns the first error.
func (p *person) settle(err error) error {
	for err == nil && p.s.View().Phase() == session.Thinking {
		err = p.s.Wait(ctx)
	}
	p.View = p.s.View()
	return err
}

func (p *person) must(err error) {
	p.Helper()
	if err := p.settle(err); err != nil {
		p.Fatalf("%v\n%s", err, p.shown)
	}
}

func (p *person) wantError(err error, want string) {
	p.Helper()
	if err := p.settle(err); err == nil || !strings.Contains(client.Explain(err), want) {
		p.Fatalf("got %v, want %q\n%s", err, want, p.shown)
	}
}

func (p *person) wantShown(want string) {
	p.Helper()
	if !strings.Contains(p.shown, want) {
		p.Fatalf("%q is missing from:\n%s", want, p.shown)
	}
}

// wantInStep checks that the server has the session's position, by the moves that it lists.
func (p *person) wantInStep(plies int) {
	p.Helper()
	p.must(p.s.ListMoves(ctx))
	if len(p.Game.History) != plies || !slices.Equal(p.Legal, p.Game.Moves()) {
		p.Fatalf("want %d plies; after %v the server lists %v", plies, p.Game.History, p.Legal)
	}
}

// wantSaved checks that each record to be saved holds a text.
func (p *person) wantSaved(texts ...string) {
	p.Helper()
	holds := func(r record.Record, text string) bool { return strings.Contains(r.String(), text) }
	if !slices.EqualFunc(p.Records(), texts, holds) {
		p.Fatalf("want %q, and these are saved:\n%s", texts, record.Text(p.Records()...))
	}
}

func (p *person) move(text string) error {
	m, err := rules.ParseMove(text, p.s.View().Mover())
	if err != nil {
		p.Fatal(err)
	}
	return p.s.Move(ctx, m)
}

// load returns the record as it would be written.
func (p *person) load(text string) string {
	p.Helper()
	r, _, err := record.Read(strings.NewReader(text), record.Last)
	if err != nil {
		p.Fatal(err)
	}
	p.must(p.s.Load(ctx, r, "", 0))
	return r.String()
}

// until returns a context that ends when the console shows a line that starts with prefix.
func (p *person) until(prefix string) context.Context {
	ctx, cancel := context.WithCancel(ctx)
	p.hear = func(line string) {
		if strings.HasPrefix(line, prefix) {
			cancel()
		}
	}
	return ctx
}
