package gui

import (
	"cmp"
	"context"
	"errors"
	"net"
	"strings"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
	"gridgames/breakthrough/internal/session"
)

// A view is all that the page shows. files/view.js has the same types.
// Squares are spelled "e2", moves "e2e3", and sides and seats in lower case.
type view struct {
	Server    place `json:"server"`
	Connected bool  `json:"connected"`
	CanGoHome bool  `json:"canGoHome"` // set if there is a built-in server, and we are not on it
	CanResume bool  `json:"canResume"` // set once a lost server is back
	Display   bool  `json:"display"`

	Lost          bool `json:"lost"`          // the link has failed, and "connect" to the same server resumes the game
	NeedsPassword bool `json:"needsPassword"` // the lost server refuses the old one

	Game     int           `json:"game"` // changes when another game takes this one's place
	Phase    session.Phase `json:"phase"`
	Seat     string        `json:"seat"`     // empty in AI-AI
	Watching bool          `json:"watching"` // it is other people's game, or AI-AI
	Try      bool          `json:"try"`      // "back" returns to its parent
	Level    player.Level  `json:"level"`
	Chosen   player.Level  `json:"chosen"` // the level, once the requests that wait have been served
	White    contestant    `json:"white"`
	Black    contestant    `json:"black"`
	First    position      `json:"first"`
	Moves    []string      `json:"moves"`
	Winner   string        `json:"winner"`
	Resigned bool          `json:"resigned"`
	Ending   string        `json:"ending"` // such as "time forfeit", or "Black resigned", if the record gives a cause
	Record   string        `json:"record"` // what Download writes
	CanUndo  bool          `json:"canUndo"`
	CanRedo  bool          `json:"canRedo"`

	Legal       []string     `json:"legal"` // empty if the server does not list moves
	Hint        string       `json:"hint"`
	HintText    string       `json:"hintText"`
	HintOutlook *outlook     `json:"hintOutlook"`
	Review      *review      `json:"review"`
	Exercise    *exercise    `json:"exercise"`
	Suggested   player.Level `json:"suggested"` // for the next game, after a clear win or loss

	Doing   task     `json:"doing"`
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

// A task is what the status says of the request in progress.
type task string

const (
	asking    task = "asking" // stands for any request that has no task of its own, and is the first in the view's Waiting
	loggingIn task = "connecting"
	beginning task = "starting"
	puzzling  task = "puzzling"
	hinting   task = "hinting"
	moving    task = "moving"
	reviewing task = "reviewing"
)

type line struct {
	Number int             `json:"number"`
	Kind   client.LineKind `json:"kind"`
	Text   string          `json:"text"`
}

// view must be called with the mutex held.
func (b *bridge) view() view {
	s := b.latest
	v := view{
		Server:        b.place(s.Server),
		Connected:     s.Connected,
		CanGoHome:     b.Home.Own && (!s.Server.Own || !s.Connected),
		CanResume:     b.isBack,
		Display:       s.Display,
		Game:          s.Number,
		Phase:         s.Phase(),
		Seat:          strings.ToLower(string(s.Seat)),
		Level:         s.Level,
		Chosen:        s.Level,
		White:         b.player(s.Record, rules.White),
		Black:         b.player(s.Record, rules.Black),
		First:         firstPosition(rules.NewGame()),
		Moves:         spell(s.Game.History),
		CanUndo:       s.CanUndo(),
		CanRedo:       s.CanRedo(),
		Legal:         spell(s.Legal),
		Review:        b.review(),
		Exercise:      newExercise(s.Exercise),
		Try:           s.Parent != nil,
		Watching:      s.Watching(),
		Lost:          s.Lost,
		NeedsPassword: s.Lost && errors.Is(b.err, client.ErrPassword),
		Waiting:       []string{},
		Attempt:       b.attempt,
		Served:        b.served,
		Notice:        explain(b.err),
		Note:          b.note,
		Stopped:       s.Stopped,
		Console:       append([]line{}, b.console...),
	}
	if v.Phase != session.Unstarted {
		v.First = firstPosition(&s.Game)
		v.Resigned = s.Game.Resigned()
		v.Ending = s.Record.Ending()
		v.Record = record.Text(s.Records()...)
		if winner, over := s.Game.Winner(); over {
			v.Winner = strings.ToLower(winner.String())
		}
	}
	if level, found := s.Suggestion(); found {
		v.Suggested = level
	}
	if s.Hint != nil {
		v.HintText = s.Hint.Text
		if s.Hint.Move != (rules.Move{}) {
			v.Hint = s.Hint.Move.UCI()
		}
		if s.Hint.Outlook != nil {
			v.HintOutlook = newOutlook(*s.Hint.Outlook)
		}
	}
	if s.Watching() && s.Match != nil {
		v.Seat, v.Level = "", s.Match.White
	}
	if r := b.doing; r != nil && !r.isChore() {
		v.Doing = cmp.Or(r.task, asking)
		v.Chosen = cmp.Or(r.level, v.Chosen)
	}
	if v.Doing == moving && v.Phase == session.Yours {
		v.Phase = session.Thinking
	}
	if v.Doing == asking {
		v.Waiting = append(v.Waiting, b.label(b.doing))
	}
	for _, r := range b.waiting {
		v.Waiting = append(v.Waiting, b.label(r))
		v.Chosen = cmp.Or(r.level, v.Chosen)
	}
	return v
}

func (b *bridge) label(r *request) string {
	shown, _ := protocol.Redact(r.label, b.latest.Server.Password)
	return shown
}

// explain returns "" for no error.
func explain(err error) string {
	if err == nil {
		return ""
	}
	if errors.Is(err, context.Canceled) {
		return "the request was cancelled"
	}
	return client.Explain(err)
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

// player returns who plays a side: by the record's name, unless that was made up from the server's level.
func (b *bridge) player(r record.Record, side rules.Side) contestant {
	s := b.latest
	name := record.Printable([...]string{rules.White: r.White, rules.Black: r.Black}[side])
	isWatched := r.Seat == player.Watching
	switch {
	case isWatched && s.Match != nil && side == rules.Black:
		return contestant{b.serverName(s.Match.Address), s.Match.Black}
	case isWatched && s.Match != nil:
		return contestant{b.place(s.Server).Name, s.Match.White}
	case s.Phase() == session.Unstarted && s.Seat.Holds(side):
		return contestant{Name: "You"}
	case isWatched && s.Phase() != session.Unstarted, r.Seat.Holds(side):
		return contestant{Name: cmp.Or(name, side.String())}
	}
	level := cmp.Or(r.Level, s.Level)
	if name == "" || strings.HasPrefix(name, level.Title()) {
		name = b.place(s.Server).Name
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
			names = append(names, spellSquare(s))
		}
	}
	return names
}

func spellSquare(s rules.Square) string { return strings.ToLower(s.String()) }

func spell(moves []rules.Move) []string {
	names := []string{}
	for _, m := range moves {
		names = append(names, m.UCI())
	}
	return names
}
