// Package gui joins the browser page to a session, as one more front end.
//
// gui.go passes commands one way and views the other, and state.go turns a view
// into what the page is shown. The page itself is in files/.
package gui

import (
	"context"
	"embed"
	"io/fs"
	"net"
	"sync"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/game"
	"gridgames/battleship/internal/rules"
)

//go:embed files
var files embed.FS

// Files returns the page.
func Files() fs.FS {
	page, _ := fs.Sub(files, "files") // It fails only for a malformed name.
	return page
}

// A Page is the browser's side, as package page provides it. Its messages are the
// commands of [game.Session.Do], "shuffle" for a new draft, and "next" to leave a
// result for the series' next game.
type Page interface {
	Messages() <-chan string
	Show(state any)
}

// ShowListening tells the page where an opponent is awaited, and calls quit if
// the person asks for that. The function that it returns ends this.
func ShowListening(page Page, bound net.Addr, quit func()) (stop func()) {
	s := describe(&game.View{})
	s.Phase = "listening"
	_, s.Port, _ = net.SplitHostPort(bound.String())
	page.Show(s)

	stopped := make(chan struct{})
	go func() {
		for {
			select {
			case message := <-page.Messages():
				if message == "quit" {
					quit()
				}
			case <-stopped:
				return
			}
		}
	}()
	return func() { stopped <- struct{}{} }
}

// ShowClosed tells the page that the program ends without a game.
func ShowClosed(page Page) { page.Show(describe(&game.View{Phase: game.Closed})) }

// A bridge adds to a session's view what only the page needs.
type bridge struct {
	page     Page
	shuffler *ai.Player

	mu    sync.Mutex
	view  game.View
	draft rules.Fleet

	// The result is the last view of the last game. It stays on show, although
	// the next game has been set up, until the person or the computer goes on to that.
	result      *game.View
	showsResult bool

	outcomes []outcome // of the latest games
}

// maxOutcomes bounds the list of results, which every state carries.
const maxOutcomes = 100

// Run runs the session with the page attached, and returns what it returns.
func Run(ctx context.Context, page Page, session *game.Session, seed uint64) error {
	b := &bridge{page: page, shuffler: ai.New(ai.Medium, seed+1)} // Neither player has this seed.
	b.shuffle()
	session.Watch(b.show)
	ended := make(chan error)
	go func() { ended <- session.Run(ctx) }()
	for {
		select {
		case message := <-page.Messages():
			if !b.obey(message) {
				session.Do(ctx, message)
			}
		case err := <-ended:
			if err != nil {
				b.view.Notice = err.Error()
				b.publish()
			}
			return err
		}
	}
}

func (b *bridge) show(v game.View) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if v.Auto != b.view.Auto {
		v.Notice = "" // That notice speaks of the terminal's keys.
	}
	b.view = v
	switch {
	case v.Phase == game.Over:
		b.shuffle()
		b.result = &v
		b.showsResult = true
		b.outcomes = append(b.outcomes, describeOutcome(&v))
		b.outcomes = b.outcomes[max(0, len(b.outcomes)-maxOutcomes):]
	case v.Phase == game.Closed:
		b.showsResult = b.result != nil && !v.Begun()
	case v.Fleet != (rules.Fleet{}):
		b.showsResult = false
	}
	b.publish()
}

func (b *bridge) shuffle() { b.draft = b.shuffler.Hide(rules.Fleet{}) }

func (b *bridge) publish() {
	v := b.view
	if b.showsResult {
		v = *b.result
		v.Notice = b.view.Notice
		v.Auto = b.view.Auto
		if b.view.Phase == game.Closed {
			v.Phase = game.Closed
		}
	}
	s := describe(&v)
	s.Draft = describeGrid(new(rules.Chart), b.draft).Ships
	s.Outcomes = b.outcomes
	b.page.Show(s)
}

// obey acts on the messages that are the bridge's own, and reports whether this is one.
func (b *bridge) obey(message string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch message {
	case "shuffle":
		b.shuffle()
	case "next":
		b.showsResult = false
	default:
		return false
	}
	b.publish()
	return true
}
