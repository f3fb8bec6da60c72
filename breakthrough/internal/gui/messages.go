package gui

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// A request is a line that the page has posted to "messages":
//
//	connect HOST PORT PASSWORD             log in at another server; "home" is the first
//	new SEAT [LEVEL]                       start a game as white, black or both
//	watch LEVEL LEVEL HOST PORT PASSWORD   start an AI-AI game; White's level comes first
//	text OFFSET BASE64                     add bytes to a record's text; offset 0 starts a new one
//	load [N]                               open that text's last game, or its Nth
//	open                                   open its only game, or else list its games in the view's attempt
//	from PLIES SEAT [reviewed]             start a try after so many plies of the game, or of the reviewed game
//	back                                   leave a try
//	retry                                  set the next lesson as an exercise
//	puzzle [N] [black]                     set a win in N moves, or one of the length reached so far
//	continue                               end an exercise, and play on from its position
//	move e2e3
//	level LEVEL
//	say LINE                               send a statement or a comment as it stands
//
// and hint, undo, redo, swap, resign, review, display, resume, cancel and exit, which do what their
// buttons do. With "game N" before it, a request is dropped unless the view's game is still N.
type request struct {
	game       int // zero for whichever is there
	word, rest string

	upload  upload  // for load and open
	attempt int     // its number, if a dialog waits for its outcome
	games   []entry // for that dialog to choose from
}

func parseRequest(line string) *request {
	r := new(request)
	r.word, r.rest, _ = strings.Cut(line, " ")
	number, rest, _ := strings.Cut(r.rest, " ")
	game, err := strconv.Atoi(number)
	if r.word == "game" && err == nil {
		r.game = game
		r.word, r.rest, _ = strings.Cut(rest, " ")
	}
	return r
}

// typedAs has the statements that do what another request does.
var typedAs = map[protocol.Verb]string{
	protocol.HumanAI: "new", protocol.Setup: "new", protocol.AIAI: "watch", protocol.Exit: "exit", protocol.Play: "move",
}

// is reports whether the request has one of some words, or types a statement that does the same.
func (r *request) is(words ...string) bool { return slices.Contains(words, r.kind()) }

func (r *request) kind() string {
	if r.word != "say" {
		return r.word
	}
	statement, _ := protocol.Parse(r.rest, rules.White)
	return typedAs[statement.Verb]
}

// leaves reports whether the request goes to another game or server.
func (r *request) leaves() bool {
	return r.is("new", "watch", "load", "open", "puzzle", "connect", "home", "resume", "exit")
}

// serve carries a request out. Its errors quote nothing of one that may hold a password.
func (b *bridge) serve(ctx context.Context, r *request) error {
	s := b.session
	switch r.word {
	case "home":
		return s.Connect(ctx, b.Home)
	case "connect":
		server := parseServer(r.rest)
		server.Own = b.isBuiltIn(server.Address)
		return s.Connect(ctx, server)
	case "resume":
		return s.Resume(ctx)
	case "exit":
		s.Leave(ctx)
		return nil
	case "display":
		return s.Display(ctx)
	case "say":
		return s.Say(ctx, r.rest)
	case "new":
		return b.newGame(ctx, r.rest)
	case "watch":
		return b.watch(ctx, r.rest)
	case "load", "open":
		return b.load(r)
	case "from":
		return b.try(ctx, r.rest)
	case "back":
		return s.Back()
	case "move":
		m, err := rules.ParseMove(r.rest, s.View().Mover())
		if err != nil {
			return err
		}
		return s.Move(ctx, m)
	case "level":
		level, err := player.ParseLevel(r.rest)
		if err == nil {
			s.SetLevel(level)
		}
		return err
	case "undo":
		return s.Undo()
	case "redo":
		return s.Redo()
	case "swap":
		return s.Swap(ctx)
	case "resign":
		return s.Resign()
	case "hint":
		return s.Hint(ctx)
	case "review":
		return s.Review(ctx)
	case "retry":
		return s.Retry(ctx)
	case "puzzle":
		return b.puzzle(ctx, r.rest)
	case "continue":
		return s.PlayOn(ctx)
	}
	return errors.New("the program knows no such message")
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

func (b *bridge) newGame(ctx context.Context, text string) error {
	side, word, _ := strings.Cut(text, " ")
	seat, err := player.ParseSeat(side)
	var level player.Level
	if err == nil && word != "" {
		level, err = player.ParseLevel(word)
	}
	if err != nil {
		return err
	}
	return b.session.NewGame(ctx, seat, level)
}

func (b *bridge) watch(ctx context.Context, text string) error {
	first, rest, _ := strings.Cut(text, " ")
	second, server, _ := strings.Cut(rest, " ")
	white, whiteErr := player.ParseLevel(first)
	black, blackErr := player.ParseLevel(second)
	if whiteErr != nil || blackErr != nil {
		return errors.New("watch takes two levels, a host, a port and a password")
	}
	return b.session.Match(ctx, parseServer(server), white, black)
}

func (b *bridge) try(ctx context.Context, text string) error {
	number, rest, _ := strings.Cut(text, " ")
	side, source, _ := strings.Cut(rest, " ")
	plies, err := strconv.Atoi(number)
	if err != nil {
		return fmt.Errorf("%.20q is no number of moves", number)
	}
	seat, err := player.ParseSeat(side)
	if err != nil {
		return err
	}
	game := &b.session.View().Game
	if source == "reviewed" {
		game = game.Original()
	}
	return b.session.Try(ctx, game.Record.Game, plies, seat)
}
