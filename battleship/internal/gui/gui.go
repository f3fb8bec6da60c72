// Package gui joins the browser page to a session, as one more front end.
//
// gui.go passes commands one way and views the other, and state.go turns a view
// into what the page is shown. The page itself is in files/.
package gui

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"net"
	"slices"
	"strings"
	"sync"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/game"
	"gridgames/battleship/internal/rules"
)

//go:embed files
var files embed.FS

// Files returns the page.
func Files() fs.FS {
	page, _ := fs.Sub(files, "files") // fails only for a malformed name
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

// A bridge adds to a session's view what only the page needs.
type bridge struct {
	page     Page
	shuffler *ai.Player

	mu     sync.Mutex
	view   game.View
	draft  rules.Fleet // the view's fleet, completed; the session takes no ship back
	result *game.View  // the game just over, while the next has not been looked at
}

// ShowListening tells the page where an opponent is awaited.
func ShowListening(page Page, bound net.Addr) {
	_, port, _ := net.SplitHostPort(bound.String())
	s := describe(&game.View{}, rules.Fleet{})
	s.Phase, s.Port = "listening", port
	page.Show(s)
}

// Run runs the session with the page attached, and returns what it returns.
func Run(ctx context.Context, page Page, session *game.Session, seed uint64) error {
	b := &bridge{page: page, view: game.View{Phase: game.Closed}}
	b.shuffler = ai.New(ai.Medium, seed+1) // a seed of its own, which no opponent shares
	session.Watch(b.show)
	ended := make(chan error)
	go func() { ended <- session.Run(ctx) }()
	for {
		select {
		case message := <-page.Messages():
			for _, command := range b.translate(message) {
				session.Do(command)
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
	if b.result = nil; was.Phase == game.Over && v.Phase == game.Placing && !v.Auto {
		b.result = &was
	}
	if v.Auto != was.Auto {
		v.Notice = "" // it speaks of the terminal's keys
	}
	differs := func(s rules.Ship) bool { return !v.Fleet[s].Within(b.draft[s]) }
	if v.Phase == game.Placing && was.Phase != game.Placing || slices.ContainsFunc(rules.Ships[:], differs) {
		b.draft = b.shuffler.Hide(v.Fleet)
	}
	b.view = v
	b.publish()
}

func (b *bridge) publish() {
	if b.result != nil {
		b.page.Show(describe(b.result, b.result.Fleet))
	} else {
		b.page.Show(describe(&b.view, b.draft))
	}
}

// translate acts on a message, and returns any commands for the session.
func (b *bridge) translate(message string) (commands []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch word, rest, _ := strings.Cut(message, " "); {
	case word == "human" && b.view.Auto:
		return []string{"switch"}
	case word == "computer" && !b.view.Auto:
		return append(b.placements(), "auto")
	case word == "ready":
		return b.placements()
	case word == "shuffle":
		b.draft, b.view.Notice = b.shuffler.Hide(b.view.Fleet), ""
	case word == "move":
		b.view.Notice = ""
		if err := b.move(rest); err != nil {
			b.view.Notice = err.Error()
		}
	case word == "next":
		b.result = nil
	case word != "human" && word != "computer":
		return []string{message}
	}
	b.publish()
	return nil
}

// placements returns the commands that place the draft, if it is on show.
func (b *bridge) placements() (commands []string) {
	for _, s := range rules.Ships {
		if b.view.Fleet[s].Empty() && b.result == nil {
			bow, heading := lie(b.draft[s])
			stern := bow + rules.Cell(s-1)*rules.Cell(heading)
			commands = append(commands, fmt.Sprint(bow, stern))
		}
	}
	return commands
}

// move reads "4 B7 down", and changes the draft or says why not.
func (b *bridge) move(text string) error {
	var s rules.Ship
	var cell, way string
	fmt.Sscan(text, &s, &cell, &way) // what it cannot read stays zero, and is refused
	heading := map[string]rules.Heading{"across": rules.Across, "down": rules.Down}[way]
	bow, err := rules.ParseCell(cell)
	if err != nil || heading == 0 || s < rules.Shortest || s > rules.Longest {
		return fmt.Errorf("%.20q is not a ship and a place, such as 4 B7 down", text)
	}
	if !b.view.Fleet[s].Empty() {
		return fmt.Errorf("the %v is already placed", s)
	}
	draft := b.draft
	draft[s] = rules.Board{}
	if err = draft.Place(s, bow, heading); err == nil {
		b.draft = draft
	}
	return err
}
