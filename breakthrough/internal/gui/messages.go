package gui

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
)

// A message is a line that the page posts to "messages":
//
//	connect HOST PORT PASSWORD             log in at another server; "home" is the first
//	new SEAT [LEVEL]                       start a game as white, black or both
//	watch LEVEL LEVEL HOST PORT PASSWORD   start an AI-AI game; White's level comes first
//	text OFFSET BASE64                     add bytes to a record's text; offset 0 starts a new one
//	load [N]                               open that text's last game, or its Nth
//	open                                   open its only game, or else list its games in the view's attempt
//	from PLIES SEAT [reviewed]             start a try after so many plies of the game, or of the reviewed game
//	back                                   leave a try
//	retry                                  set the next mistake as an exercise
//	puzzle [N]                             set a win in N moves, or one of the length reached so far
//	continue                               end an exercise, and play on from its position
//	move e2e3
//	level LEVEL
//	say LINE                               send a statement or a comment as it stands
//
// and hint, undo, redo, swap, resign, review, display, resume, cancel and exit, which do what their
// buttons do. With "game N" before it, a message is dropped unless the view's game is still N.
type message struct {
	game       int // the game that the page showed, or 0 for whichever is there
	word, rest string
}

func split(text string) message {
	var m message
	m.word, m.rest, _ = strings.Cut(text, " ")
	number, rest, _ := strings.Cut(m.rest, " ")
	game, err := strconv.Atoi(number)
	if m.word == "game" && err == nil {
		m.game = game
		m.word, m.rest, _ = strings.Cut(rest, " ")
	}
	return m
}

// isAttempt reports whether a dialog waits for the message's outcome.
func (m message) isAttempt() bool {
	return m.word == "connect" || m.word == "home" || m.word == "watch" || m.word == "load" || m.word == "open"
}

// request reads a message. Its errors quote nothing of one that may hold a password.
func (b *bridge) request(m message) (request, error) {
	s := b.session
	switch m.word {
	case "cancel":
		return request{}, nil
	case "display":
		return request{run: s.Display, label: "display"}, nil
	case "exit":
		return request{run: b.leave, leaves: true, label: "leave"}, nil
	case "resume":
		return request{run: s.Resume, leaves: true, task: loggingIn, label: "resume"}, nil
	case "hint":
		return request{run: s.Hint, task: hinting, label: "hint"}, nil
	case "review":
		return request{run: s.Review, task: reviewing, label: "review"}, nil
	case "retry":
		return request{run: b.retry, task: reviewing, label: "practise"}, nil
	case "continue":
		return request{run: s.PlayOn, label: "play on"}, nil
	case "swap":
		return request{run: s.Swap, label: "swap"}, nil
	case "undo":
		return request{run: atOnce(s.Undo), label: "undo"}, nil
	case "redo":
		return request{run: atOnce(s.Redo), label: "redo"}, nil
	case "back":
		return request{run: atOnce(s.Back), label: "back"}, nil
	case "resign":
		return request{run: atOnce(s.Resign), label: "resign"}, nil
	case "puzzle":
		return b.puzzleRequest(m.rest)
	case "say":
		return b.sayRequest(m.rest), nil
	case "home":
		return b.connectRequest(b.Home), nil
	case "connect":
		return b.connectRequest(parseServer(m.rest)), nil
	case "level":
		return b.levelRequest(m.rest)
	case "move":
		return b.moveRequest(m.rest), nil
	case "new":
		return b.newGameRequest(m.rest)
	case "watch":
		return b.matchRequest(m.rest)
	case "from":
		return b.tryRequest(m.rest)
	case "load":
		return b.loadRequest(m.rest)
	case "open":
		return b.openRequest()
	}
	return request{}, errors.New("the program knows no such message")
}

func (b *bridge) leave(ctx context.Context) error {
	b.session.Leave(ctx)
	return nil
}

// atOnce adapts a call that never waits.
func atOnce(call func() error) func(context.Context) error {
	return func(context.Context) error { return call() }
}

func (b *bridge) sayRequest(line string) request {
	r := request{label: line, run: func(ctx context.Context) error { return b.session.Say(ctx, line) }}
	switch statement, _ := protocol.Parse(line, rules.White); statement.Verb {
	case protocol.HumanAI, protocol.Setup, protocol.Exit:
		r.leaves = true
	case protocol.AIAI:
		r.leaves, r.task = true, loggingIn
	case protocol.Play:
		r.task = moving
	}
	return r
}

func (b *bridge) connectRequest(server client.Server) request {
	server.Own = b.isBuiltIn(server.Address)
	run := func(ctx context.Context) error { return b.session.Connect(ctx, server) }
	return request{run: run, leaves: true, task: loggingIn, label: "connect"}
}

func (b *bridge) isBuiltIn(address string) bool { return b.Home.Own && address == b.Home.Address }

// parseServer reads "HOST PORT PASSWORD", and leaves it to the session to judge them.
func parseServer(text string) client.Server {
	host, rest, _ := strings.Cut(text, " ")
	port, password, _ := strings.Cut(rest, " ")
	return client.Server{
		Address:  net.JoinHostPort(strings.Trim(host, "[]"), port),
		Password: strings.TrimSpace(password),
	}
}

func (b *bridge) levelRequest(word string) (request, error) {
	level, err := player.ParseLevel(word)
	run := func(context.Context) error {
		b.session.SetLevel(level)
		return nil
	}
	return request{run: run, label: "level " + level.String(), level: level}, err
}

// moveRequest leaves it to the server to refuse a text that is no move.
func (b *bridge) moveRequest(text string) request {
	r := b.sayRequest(text)
	r.run = func(ctx context.Context) error {
		move, err := rules.ParseMove(text, b.session.View().Mover())
		if err != nil {
			return b.session.Say(ctx, text)
		}
		return b.session.Move(ctx, move)
	}
	return r
}

// newGameRequest reads "SEAT [LEVEL]".
func (b *bridge) newGameRequest(text string) (request, error) {
	side, word, _ := strings.Cut(text, " ")
	seat, err := player.ParseSeat(side)
	var level player.Level
	if err == nil && word != "" {
		level, err = player.ParseLevel(word)
	}
	run := func(ctx context.Context) error { return b.session.NewGame(ctx, seat, level) }
	return request{run: run, leaves: true, task: beginning, label: "new game"}, err
}

// matchRequest reads "WHITE'S-LEVEL BLACK'S-LEVEL HOST PORT PASSWORD".
func (b *bridge) matchRequest(text string) (request, error) {
	first, rest, _ := strings.Cut(text, " ")
	second, server, _ := strings.Cut(rest, " ")
	white, whiteErr := player.ParseLevel(first)
	black, blackErr := player.ParseLevel(second)
	if whiteErr != nil || blackErr != nil {
		return request{}, errors.New("watch takes two levels, a host, a port and a password")
	}
	run := func(ctx context.Context) error { return b.session.Match(ctx, parseServer(server), white, black) }
	return request{run: run, leaves: true, task: loggingIn, label: "AI-AI"}, nil
}

// tryRequest reads "PLIES SEAT [reviewed]".
func (b *bridge) tryRequest(text string) (request, error) {
	number, rest, _ := strings.Cut(text, " ")
	side, source, _ := strings.Cut(rest, " ")
	plies, err := strconv.Atoi(number)
	if err != nil {
		return request{}, fmt.Errorf("%.20q is no number of moves", number)
	}
	seat, err := player.ParseSeat(side)
	run := func(ctx context.Context) error {
		v := b.session.View()
		line := v.Record.Game
		if source == "reviewed" && v.Parent != nil {
			line = v.Parent.Record.Game
		}
		return b.session.Try(ctx, line, plies, seat)
	}
	return request{run: run, label: "play on"}, err
}

// openRequest loads the uploaded text's only game, or else lists its games.
func (b *bridge) openRequest() (request, error) {
	games, err := b.upload.list()
	if err == nil && len(games) <= 1 {
		return b.loadRequest("")
	}
	b.upload = upload{}
	return request{games: games}, err
}

// loadRequest reads "[NUMBER]", and takes that game or the last from the uploaded text.
func (b *bridge) loadRequest(number string) (request, error) {
	n, err := record.ParseNumber(number)
	if err != nil {
		return request{}, err
	}
	r, err := b.upload.take(n)
	run := func(context.Context) error {
		b.session.Load(*r, "", 0)
		return nil
	}
	return request{run: run, leaves: true, label: "load"}, err
}
