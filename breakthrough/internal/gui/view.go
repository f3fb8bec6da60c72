package gui

import (
	"net"
	"strings"

	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// consoleLines is how much of the conversation is kept.
const consoleLines = 400

// A view is all that the page shows. files/view.js has the same type.
type view struct {
	Server    place `json:"server"`
	Connected bool  `json:"connected"`
	CanGoHome bool  `json:"canGoHome"` // there is a built-in server, and we are not on it
	Display   bool  `json:"display"`

	Phase    phase    `json:"phase"`
	White    player   `json:"white"`
	Black    player   `json:"black"`
	Moves    []string `json:"moves"` // each as "e2e3"
	Legal    []string `json:"legal"` // none if the server does not list them
	Hint     string   `json:"hint"`
	HintText string   `json:"hintText"`

	Doing   task   `json:"doing"`
	Served  int    `json:"served"` // requests that have been answered
	Notice  string `json:"notice"` // what went wrong with the last, or since
	Console []line `json:"console"`
}

// A place is a server, as the forms need it.
type place struct {
	Name     string `json:"name"`
	Host     string `json:"host"`
	Port     string `json:"port"`
	Password string `json:"password"` // only of our own, for it to play itself
}

type player struct {
	Name  string         `json:"name"`
	Level protocol.Level `json:"level"` // none for a person
}

type phase string

const (
	unstarted phase = "unstarted"
	yours     phase = "yours"
	thinking  phase = "thinking"
	finished  phase = "finished" // the last move won
	abandoned phase = "abandoned"
)

// A task is a request that may take a while.
type task string

const (
	idle       task = ""
	connecting task = "connecting"
	hinting    task = "hinting"
	moving     task = "moving"
)

type line struct {
	Number int      `json:"number"`
	Kind   lineKind `json:"kind"`
	Text   string   `json:"text"`
}

type lineKind string

const (
	sent    lineKind = "sent"
	heard   lineKind = "heard"
	routine lineKind = "routine" // the page's own MOVES, and the list
	aside   lineKind = "aside"   // not on the wire
)

// log adds to the console, and shows it at once.
func (c *conversation) log(kind lineKind, text string) {
	c.record(kind, text)
	c.publish()
}

func (c *conversation) record(kind lineKind, text string) {
	number := 1
	if n := len(c.console); n > 0 {
		number, c.console = c.console[n-1].Number+1, c.console[max(n+1-consoleLines, 0):]
	}
	c.console = append(c.console, line{number, kind, text})
}

func (c *conversation) phase() phase {
	switch {
	case c.game == nil:
		return unstarted
	case c.game.Lost():
		return finished
	case c.link == nil || c.link.Game != c.game || c.link.Aborted:
		return abandoned
	case c.link.Expecting() || c.doing == moving:
		return thinking
	}
	return yours
}

func (c *conversation) publish() {
	v := view{
		Server:    place{Name: c.name(c.server.Address)},
		Connected: c.link != nil,
		CanGoHome: c.home.Own && (!c.server.Own || c.link == nil),
		Display:   c.display,
		Phase:     c.phase(),
		White:     player{Name: "You"},
		Black:     player{Name: c.name(c.server.Address)},
		Moves:     []string{},
		Legal:     spell(strings.Split(c.current(c.legal), ",")...),
		HintText:  c.current(c.hint),
		Doing:     c.doing,
		Served:    c.served,
		Notice:    c.notice,
		Console:   append([]line{}, c.console...),
	}
	v.Server.Host, v.Server.Port, _ = net.SplitHostPort(c.server.Address)
	if c.server.Own {
		v.Server.Password = c.server.Password
	}
	move, _, _ := strings.Cut(v.HintText, "(")
	v.Hint = strings.Join(spell(move), "")
	if c.game != nil {
		v.Black.Level = c.opening.Level
		if c.opening.Verb == protocol.AIAI {
			v.White, v.Black = v.Black, player{c.name(c.opening.Address()), c.opening.TheirLevel}
		}
		for _, m := range c.game.History {
			v.Moves = append(v.Moves, m.UCI())
		}
	}
	c.page.Show(v)
}

func (c *conversation) name(address string) string {
	if c.home.Own && address == c.home.Address {
		return "Built-in server"
	}
	return address
}

// spell rewrites White's moves for the page, and drops whatever is no move.
func spell(moves ...string) []string {
	spelt := []string{}
	for _, text := range moves {
		if m, err := rules.ParseMove(text, rules.White); err == nil {
			spelt = append(spelt, m.UCI())
		}
	}
	return spelt
}
