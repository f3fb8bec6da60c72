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

// A message is a line from the page: "[game NUMBER] WORD REST".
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
	return m.word == "connect" || m.word == "home" || m.word == "watch" || m.readsText()
}

// readsText reports whether the message is about the text that was uploaded before it.
func (m message) readsText() bool { return m.word == "load" || m.word == "open" }

// request reads a message. Its errors quote nothing of one that may hold a password.
func (b *bridge) request(m message) (request, error) {
	s := b.session
	switch m.word {
	case "cancel":
		return request{}, nil
	case "display":
		return request{run: s.Display, kind: displaying, label: "display"}, nil
	case "exit":
		return request{run: b.leave, kind: leaving, label: "leave"}, nil
	case "resume":
		return request{run: s.Resume, kind: starting, task: loggingIn, label: "resume"}, nil
	case "hint":
		return request{run: s.Hint, task: hinting, label: "hint"}, nil
	case "review":
		return request{run: s.Review, task: reviewing, label: "review"}, nil
	case "retry":
		return request{run: b.retry, task: reviewing, label: "practise"}, nil
	case "continue":
		return request{run: s.PlayOn, label: "play on"}, nil
	case "puzzle":
		return b.puzzleRequest(m.rest)
	case "undo":
		return request{run: s.Undo, label: "undo"}, nil
	case "redo":
		return request{run: s.Redo, label: "redo"}, nil
	case "swap":
		return request{run: s.Swap, label: "swap"}, nil
	case "back":
		return request{run: s.Back, label: "back"}, nil
	case "resign":
		return request{run: func(context.Context) error { return s.Resign() }, label: "resign"}, nil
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

// typedRequests say how a typed statement waits, and what the status says of it.
var typedRequests = map[protocol.Verb]request{
	protocol.Remark:     {kind: anyTime},
	protocol.Display:    {kind: displaying},
	protocol.Exit:       {kind: leaving},
	protocol.HumanAI:    {kind: starting},
	protocol.Setup:      {kind: starting},
	protocol.AIAI:       {kind: starting, task: loggingIn},
	protocol.Play:       {task: moving},
	protocol.Hint:       {task: hinting},
	protocol.HintLine:   {task: hinting},
	protocol.Review:     {task: reviewing},
	protocol.ReviewLine: {task: reviewing},
}

func (b *bridge) sayRequest(line string) request {
	statement, _ := protocol.Parse(line, rules.White)
	r := typedRequests[statement.Verb]
	r.label = line
	r.run = func(ctx context.Context) error { return b.session.Say(ctx, line) }
	return r
}

func (b *bridge) connectRequest(server client.Server) request {
	server.Own = b.isBuiltIn(server.Address)
	run := func(ctx context.Context) error { return b.session.Connect(ctx, server) }
	return request{run: run, kind: connecting, task: loggingIn, label: "connect"}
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
	run := func(ctx context.Context) error { return b.session.SetLevel(ctx, level) }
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
	return request{run: run, kind: starting, task: beginning, label: "new game"}, err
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
	return request{run: run, kind: starting, task: loggingIn, label: "AI-AI"}, nil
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
			line = v.Parent.Game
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
	n := record.Last
	if number != "" {
		var err error
		n, err = strconv.Atoi(number)
		if err != nil || n < 1 {
			return request{}, fmt.Errorf("%.20q is no game's number", number)
		}
	}
	r, err := b.upload.take(n)
	run := func(ctx context.Context) error { return b.session.Load(ctx, *r, "", 0) }
	return request{run: run, kind: starting, label: "load"}, err
}
