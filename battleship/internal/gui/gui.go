// Package gui joins the browser page to a session, as one more front end.
//
// gui.go passes commands one way and views the other, draft.go holds the ships
// while they are arranged, and state.go turns a view into what the page is
// shown. The page itself is in files/.
package gui

import (
	"context"
	"embed"
	"io/fs"
	"net"
	"strings"
	"sync"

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

// A Page is the browser's side, as package page provides it. Its messages are
// the commands of [game.Session.Do], and these:
//
//	move 4 B7 down    move a ship of the draft; also across
//	shuffle           draw a new draft
//	ready             place the fleet as drafted
//	human, computer   who is to play
//	next              leave a result for the series' next game
type Page interface {
	Messages() <-chan string
	Show(state any)
}

// ShowListening tells the page where an opponent is awaited, and calls quit if
// the person asks for that. The function that it returns ends this.
func ShowListening(page Page, bound net.Addr, quit func()) (stop func()) {
	s := describe(&game.View{}, rules.Fleet{})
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
func ShowClosed(page Page) { page.Show(describe(&game.View{Phase: game.Closed}, rules.Fleet{})) }

// A bridge adds to a session's view what only the page needs.
type bridge struct {
	page Page

	mu    sync.Mutex
	view  game.View
	draft draft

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
	b := &bridge{page: page, view: game.View{Phase: game.Closed}, draft: newDraft(seed)}
	session.Watch(b.show)
	ended := make(chan error)
	go func() { ended <- session.Run(ctx) }()
	for {
		select {
		case message := <-page.Messages():
			for _, command := range b.translate(message) {
				session.Do(ctx, command)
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
	was := b.view
	if v.Auto != was.Auto {
		v.Notice = "" // That notice speaks of the terminal's keys.
	}
	b.view = v

	newGame := v.Phase == game.Placing && was.Phase >= game.Over
	switch {
	case newGame:
		b.draft.shuffle(v.Fleet)
	case !b.draft.includes(v.Fleet):
		b.draft.makeRoom(v.Fleet)
	}
	switch {
	case v.Phase == game.Over:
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
	s := describe(&v, b.draft.fleet)
	s.Moves = b.draft.moves
	s.Outcomes = b.outcomes
	b.page.Show(s)
}

// translate acts on a message, and returns any commands for the session. A
// button's message that no longer applies, as after a double click, does nothing.
func (b *bridge) translate(message string) (commands []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	word, rest, _ := strings.Cut(message, " ")
	switch word {
	case "human":
		if b.view.Auto {
			return []string{"switch"}
		}
	case "computer":
		if !b.view.Auto {
			return append(b.placements(), "auto")
		}
	case "rematch":
		if b.view.Phase == game.Offering {
			return []string{"rematch"}
		}
	case "ready":
		return b.placements()
	case "shuffle":
		b.view.Notice = ""
		b.draft.shuffle(b.view.Fleet)
	case "move":
		b.view.Notice = ""
		if err := b.draft.move(rest, b.view.Fleet); err != nil {
			b.view.Notice = err.Error()
		}
	case "next":
		b.showsResult = false
	default:
		return []string{message}
	}
	b.publish()
	return nil
}

// placements returns the commands that place the draft, if it is on show.
func (b *bridge) placements() []string {
	if b.showsResult {
		return nil
	}
	return b.draft.commands(b.view.Fleet)
}
