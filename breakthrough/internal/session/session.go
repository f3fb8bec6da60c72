// Package session owns a person's game, for the prompt and the page alike. A server
// is only the opponent: it is sent nothing until a move is wanted from it, or made
// against it. Hints, reviews and puzzles come from an [Adviser].
//
// A Session is for one goroutine. Each call blocks until it is done or its context
// ends, and changes the game only if it works.
//
//	game.go      a game, the place in it, and its tries
//	view.go      what a front end is shown, and what it saves
//	start.go     starting a game or a try
//	play.go      moving, taking back and changing seats or levels
//	link.go      the link to the server, and bringing that up to date
//	console.go   statements that a person types
//	advice.go    hints and reviews
//	exercise.go  practising lessons, and puzzles
package session

import (
	"context"
	"errors"
	"math/rand/v2"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

var (
	errNoGame   = errors.New("there is no game yet")
	errWatching = errors.New("you are only watching this game")
)

// An Adviser is package adviser's.
type Adviser interface {
	Hint(context.Context, rules.Game, ...rules.Move) (coach.Outlook, error)
	Review(ctx context.Context, game rules.Game, found func(*coach.Report)) error
	Puzzle(ctx context.Context, n int, rng *rand.Rand) (rules.Position, error)
}

// A Config says how a session reaches servers, and who advises it.
type Config struct {
	Client  client.Config
	Adviser Adviser
	Seed    uint64 // chooses the puzzles
}

// A Listener is told what happens during a call.
type Listener interface {
	Log(client.Line)        // a line of the conversation, with no password in it
	Note(text string)       // what was done besides, or in place of, what was asked
	Progress(*coach.Report) // a review, as it grows
	Dropped(*Game)          // a game that was not saved, and is now gone
}

// A Session is one person's games, one after another.
type Session struct {
	config   Config
	listener Listener
	rng      *rand.Rand
	view     View
	games    int // how many have begun
	retried  int // the Number of the latest of the review's exercises to be set
	puzzles  puzzles

	link         *client.Client // nil until one is needed
	saidPassword bool           // the last line that was typed held one, and was no statement
}

// New returns a session that has no server, and shows the usual start until a game has begun.
func New(config Config, listener Listener) *Session {
	s := &Session{config: config, listener: listener, rng: rand.New(rand.NewPCG(config.Seed, 1))}
	s.config.Client.Log = s.log
	s.view.Seat, s.view.Level, s.view.Link = player.AsWhite, player.Medium, errNoServer
	s.view.setLine(rules.NewGame())
	s.view.namePlayers(client.Server{})
	return s
}

// View returns the session as it stands, which later calls change. A copy of it is a snapshot.
func (s *Session) View() *View { return &s.view }

// MarkSaved notes that the view's Records have been saved.
func (s *Session) MarkSaved() {
	g := &s.view.Game
	g.kept = *g.Line()
	if g.Parent != nil {
		parent := *g.Parent
		parent.kept = *parent.Line()
		g.Parent = &parent
	}
}

// draft returns a copy of the game on the board, to be changed and then shown.
func (s *Session) draft() *Game {
	g := s.view.Game
	return &g
}

// enter puts a game on the board. If the server is to move in it, that must first agree to.
func (s *Session) enter(ctx context.Context, next *Game) error {
	if next.awaitsServer() {
		if err := s.agree(ctx, next); err != nil {
			return err
		}
	}
	s.show(next)
	return nil
}

// show puts a game on the board, and lets go of all that belonged only to the one before.
func (s *Session) show(next *Game) {
	v := &s.view
	if v.isRunning() && next.Match != v.Match {
		s.HangUp()
	}
	for _, g := range v.Unsaved() {
		if !next.Record.Game.Includes(g.Line()) && !next.Original().Record.Game.Includes(g.Line()) {
			s.listener.Dropped(g)
		}
	}
	if v.Review != nil && !next.Original().Record.Game.Includes(&v.Review.Game) {
		v.Review = nil
	}
	if next.Parent != nil && v.Parent == nil && next.Exercise == nil {
		s.listener.Note("this is a try: the game stays as it was, and back returns to it")
	}
	if next.Match == nil {
		next.Stopped = ""
	}
	v.Game = *next
}
