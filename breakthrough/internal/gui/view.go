package gui

import (
	"cmp"
	"context"
	"errors"
	"net"
	"strings"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
	"gridgames/breakthrough/internal/session"
)

// A view is all that the page shows. files/view.js has the same types.
// Squares are spelled "e2", moves "e2e3", and sides and seats in lower case.
type view struct {
	Server        place `json:"server"`
	Connected     bool  `json:"connected"`
	CanGoHome     bool  `json:"canGoHome"`     // set if there is a built-in server, and we are not on it
	CanResume     bool  `json:"canResume"`     // set once a lost server is back
	NeedsPassword bool  `json:"needsPassword"` // the lost server refuses the old one
	Display       bool  `json:"display"`

	Game        int           `json:"game"` // changes when another game takes this one's place
	Phase       session.Phase `json:"phase"`
	Seat        string        `json:"seat"`     // empty in AI-AI
	Watching    bool          `json:"watching"` // it is other people's game, or AI-AI
	Try         bool          `json:"try"`      // "back" returns to its parent
	Level       player.Level  `json:"level"`
	White       contestant    `json:"white"`
	Black       contestant    `json:"black"`
	First       position      `json:"first"`
	Moves       []string      `json:"moves"`       // that lead to the board
	LookingBack bool          `json:"lookingBack"` // the game goes on after those,
	Ahead       []string      `json:"ahead"`       // with these moves or only with its ending
	Winner      string        `json:"winner"`
	Resigned    bool          `json:"resigned"`
	Ending      string        `json:"ending"`  // such as "time forfeit", or "Black resigned", if the record gives a cause
	Record      string        `json:"record"`  // what Download writes
	Unsaved     bool          `json:"unsaved"` // that has moves which no file had
	UnsavedTry  bool          `json:"unsavedTry"`
	CanUndo     bool          `json:"canUndo"`
	CanRedo     bool          `json:"canRedo"`

	Legal       []string     `json:"legal"` // empty unless the person may move
	Hint        string       `json:"hint"`
	HintOutlook *outlook     `json:"hintOutlook"`
	Review      *review      `json:"review"`
	Exercise    *exercise    `json:"exercise"`
	Suggested   player.Level `json:"suggested"` // for the next game, after a clear win or loss

	Doing   string   `json:"doing"`
	Waiting []string `json:"waiting"`
	Attempt attempt  `json:"attempt"`
	Served  int      `json:"served"`  // counts the messages that have been answered
	Notice  string   `json:"notice"`  // what went wrong with the last message, or since
	Note    string   `json:"note"`    // what was done in place of what was asked
	Stopped string   `json:"stopped"` // why the game or the link has stopped
	Console []line   `json:"console"`
}

// A place is a server, as the forms need it.
type place struct {
	Name     string `json:"name"`
	Host     string `json:"host"`
	Port     string `json:"port"`
	Password string `json:"password"` // given only for our own, so that it can play itself
}

type contestant struct {
	Name  string       `json:"name"`
	Level player.Level `json:"level"` // empty for a person
}

type position struct {
	White  []string `json:"white"`
	Black  []string `json:"black"`
	Turn   string   `json:"turn"`
	Number int      `json:"number"` // of the move to come
}

// An attempt is the latest request of a dialog, which stays open until that has worked.
type attempt struct {
	Number  int     `json:"number"`
	Done    bool    `json:"done"`
	Failure string  `json:"failure"`
	Games   []entry `json:"games"` // set if "open" has found several, and so has opened none
}

// tasks are what the status says of a request in progress. It shows any other as the first that waits.
var tasks = map[string]string{
	"connect": "connecting", "home": "connecting", "resume": "connecting", "watch": "connecting", "new": "starting",
	"puzzle": "puzzling", "hint": "hinting", "move": "moving", "review": "reviewing", "retry": "preparing",
}

type line struct {
	Number int             `json:"number"`
	Kind   client.LineKind `json:"kind"`
	Text   string          `json:"text"`
}

// view must be called with the mutex held.
func (b *bridge) view() view {
	s := &b.latest
	v := view{
		Server:        b.place(s.Server),
		Connected:     s.Link == nil,
		CanGoHome:     b.Home.Own && (!s.Server.Own || s.Link != nil),
		CanResume:     b.isBack,
		NeedsPassword: errors.Is(s.Link, client.ErrPassword),
		Display:       s.Display,
		Game:          s.Number,
		Phase:         s.Phase(),
		Seat:          strings.ToLower(s.Seat.String()),
		Watching:      s.Watching(),
		Try:           s.Parent != nil,
		Level:         s.Level,
		White:         b.player(&s.Game, rules.White),
		Black:         b.player(&s.Game, rules.Black),
		First:         firstPosition(&s.Board),
		Moves:         spell(s.Board.History),
		LookingBack:   s.IsLookingBack(),
		Ahead:         []string{},
		Resigned:      s.Board.Resigned(),
		Record:        record.Text(s.Records()...),
		Unsaved:       len(s.Unsaved()) > 0,
		UnsavedTry:    s.IsUnsavedTry(),
		CanUndo:       s.CanUndo(),
		CanRedo:       s.CanRedo(),
		Legal:         spell(s.Legal()),
		Review:        b.review(),
		Exercise:      newExercise(s.Exercise),
		Suggested:     s.Suggestion(),
		Waiting:       []string{},
		Attempt:       b.attempt,
		Served:        b.served,
		Notice:        explain(b.err),
		Note:          b.note,
		Stopped:       s.Stopped,
		Console:       append([]line{}, b.console...),
	}
	if v.LookingBack {
		v.Ahead = spell(s.Record.Game.History[len(v.Moves):])
	}
	if winner, over := s.Board.Winner(); over {
		v.Winner, v.Ending = strings.ToLower(winner.String()), s.Record.Ending()
	}
	if s.Hint != nil {
		v.Hint, v.HintOutlook = s.Hint.Line[0].UCI(), newOutlook(*s.Hint)
	}
	if s.Match != nil {
		v.Seat = ""
	}
	if s.IsLost() && !b.isBack {
		v.Stopped = s.Link.Error()
	}
	b.showRequests(&v)
	return v
}

func (b *bridge) showRequests(v *view) {
	requests := b.waiting
	if b.doing != nil {
		v.Doing = cmp.Or(tasks[b.doing.kind()], "asking")
	}
	if v.Doing == "asking" {
		requests = append([]*request{b.doing}, requests...)
	}
	for _, r := range requests {
		label := r.word
		if r.word == "say" || r.is("move", "level") {
			label = b.latest.Passwords.Redact(r.rest)
		}
		v.Waiting = append(v.Waiting, label)
	}
	if v.Doing == "moving" && v.Phase == session.Yours {
		v.Phase = session.Thinking
	}
}

// explain returns "" for no error.
func explain(err error) string {
	if err == nil {
		return ""
	}
	if errors.Is(err, context.Canceled) {
		return "the request was cancelled"
	}
	return err.Error()
}

// place describes the server in use, which is the one at home until one has let us in.
func (b *bridge) place(server client.Server) place {
	server = cmp.Or(server, b.Home)
	p := place{Name: b.serverName(server.Address)}
	p.Host, p.Port, _ = net.SplitHostPort(server.Address)
	if server.Own {
		p.Password = server.Password
	}
	return p
}

func (b *bridge) serverName(address string) string {
	if b.isBuiltIn(address) {
		return "Built-in server"
	}
	return address
}

// player returns who plays a side: by the record's name, unless that was made up from a server's level.
func (b *bridge) player(g *session.Game, side rules.Side) contestant {
	name, server := g.Name(side), b.place(b.latest.Server).Name
	switch {
	case g.Match != nil && side == rules.Black:
		return contestant{b.serverName(g.Match.Address), g.Match.Black}
	case g.Match != nil:
		return contestant{server, g.Match.White}
	case g.Watching(), g.Record.Seat.Holds(side):
		return contestant{Name: cmp.Or(name, side.String())}
	}
	level := cmp.Or(g.Record.Level, g.Level)
	if name == "" || strings.HasPrefix(name, level.Title()) {
		name = server
	}
	return contestant{name, level}
}

func firstPosition(game *rules.Game) position {
	p := game.First
	return position{
		White:  squares(p.Pieces(rules.White)),
		Black:  squares(p.Pieces(rules.Black)),
		Turn:   strings.ToLower(p.Turn.String()),
		Number: game.MoveNumber(0),
	}
}

func squares(set rules.Bitboard) []string {
	names := []string{}
	for s := range rules.Square(64) {
		if set.Has(s) {
			names = append(names, s.Name())
		}
	}
	return names
}

func spell(moves []rules.Move) []string {
	names := []string{}
	for _, m := range moves {
		names = append(names, m.UCI())
	}
	return names
}
