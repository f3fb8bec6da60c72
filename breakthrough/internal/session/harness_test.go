package session_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/adviser"
	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/mock"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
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
	s       *session.Session
	shown   string // the console and the notes
	sent    []string
	dropped []*record.Record
	hear    func(news string) // if set, it gets each line of the console, and each step of a review
}

func (p *person) Log(l client.Line) {
	if l.Kind == client.Sent {
		p.sent = append(p.sent, l.Text)
	}
	p.Note(l.Text)
}

func (p *person) Note(text string) {
	p.shown += text + "\n"
	if p.hear != nil {
		p.hear(text)
	}
}

func (p *person) Progress(r *coach.Report) {
	done, _ := r.Progress()
	p.Note(fmt.Sprint("judged ", done))
}

func (p *person) Dropped(g *session.Game) { p.dropped = append(p.dropped, g.Saved()) }

func newPerson(t *testing.T, config client.Config) *person {
	p := &person{T: t}
	p.s = session.New(session.Config{Client: config, Adviser: ours().Adviser}, p)
	t.Cleanup(p.s.HangUp)
	return p
}

// playing returns a person who has begun an EASY game.
func playing(t *testing.T, config client.Config) *person {
	p := newPerson(t, config)
	p.must(p.s.Connect(ctx, there))
	p.must(p.s.NewGame(ctx, 0, player.Easy))
	return p
}

// ours returns one of our servers whose HARD answers at once, and which can play itself.
func ours() *server.Server {
	s := &server.Server{Password: mock.Password, Engine: ai.NewEngine(0, 300, ai.NewSmallTable())}
	s.Dial, s.Adviser = s.Pipe, adviser.Adviser{Engine: s.Engine, Nodes: 300}
	return s
}

func atOurs(t *testing.T) *person { return playing(t, client.Config{Dial: ours().Pipe}) }

// settle waits for any moves that follow a call, and returns the first error.
func (p *person) settle(err error) error {
	for err == nil && p.s.View().Phase() == session.Thinking {
		err = p.s.Wait(ctx)
	}
	snapshot := *p.s.View()
	p.View = &snapshot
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
	if err := p.settle(err); err == nil || !strings.Contains(err.Error(), want) {
		p.Fatalf("got %v, want %q\n%s", err, want, p.shown)
	}
}

func (p *person) wantShown(want string) {
	p.Helper()
	if !strings.Contains(p.shown, want) {
		p.Fatalf("%q is missing from:\n%s", want, p.shown)
	}
}

// wantInStep checks that the server can be given the session's position, by the moves that it then lists.
func (p *person) wantInStep(plies int) {
	p.Helper()
	p.must(p.s.Say(ctx, "MOVES"))
	p.s.Wait(p.until(protocol.MovesAre))
	if len(p.Board.History) != plies || !strings.HasSuffix(p.shown, protocol.MoveList(p.Board.Position.Moves())+"\n") {
		p.Fatalf("want %d plies, and have %v:\n%s", plies, p.Board.History, p.shown)
	}
}

// wantSent checks the statements since the last check, or since the login.
func (p *person) wantSent(want string) {
	p.Helper()
	if got := strings.TrimPrefix(strings.Join(p.sent, ", "), protocol.Mask); strings.TrimPrefix(got, ", ") != want {
		p.Fatalf("sent %q, want %q", got, want)
	}
	p.sent = nil
}

// wantSaved checks that each record to be saved holds a text.
func (p *person) wantSaved(texts ...string) {
	p.Helper()
	holds := func(r *record.Record, text string) bool { return strings.Contains(r.String(), text) }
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
	p.s.Load(r, 0, 0)
	p.must(nil)
	return r.String()
}

// until returns a context that ends when the person is shown a line that starts with prefix.
func (p *person) until(prefix string) context.Context {
	ctx, cancel := context.WithCancel(ctx)
	p.hear = func(line string) {
		if strings.HasPrefix(line, prefix) {
			cancel()
		}
	}
	return ctx
}
