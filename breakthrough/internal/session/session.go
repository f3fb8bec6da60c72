// Package session keeps a person's game, seat and level, for the prompt and the
// page alike, and has a server play along through package client.
//
// A Session is for one goroutine. Each call blocks until it is done or its context
// ends, and one that replaces the game changes nothing unless it works. Those may be
// made at any time, and the rest when the phase is not [Thinking].
//
// Studying a game never changes it. A person's own unfinished game goes on from its
// end. Going back to play differently, or moving in other people's game, starts a
// try: a new game with its own players, which remembers its parent.
//
//	session.go   the server and the link to it
//	view.go      what a front end is shown, and what is saved
//	change.go    how a view gets another game, position or players
//	start.go     starting a game or a try
//	play.go      moving, taking back and changing seats or levels
//	advice.go    legal moves, hints and reviews
//	exercise.go  retrying mistakes, and puzzles
package session

import (
	"context"
	"errors"
	"fmt"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
)

var (
	errNoLink   = errors.New("there is no connection to a server")
	errNoGame   = errors.New("there is no game yet")
	errWatching = errors.New("you are only watching this game")
)

// A Config says how a session reaches servers, and whom it tells what happens during a call.
type Config struct {
	Client   client.Config
	Note     func(text string)   // if set, it is told what was done in place of what was asked
	Progress func(*coach.Report) // if set, it is shown a review as that grows
}

// A Session is one person's seat at a server, or at one after another.
type Session struct {
	config  Config
	view    View
	puzzles puzzles

	// An open link holds the view's game. There is none while the view is still
	// Connected if a cancelled call has closed it, and the next call then logs in again.
	link *client.Client
}

// New returns a session that is not connected.
func New(config Config) *Session {
	return &Session{config: config, view: View{Seat: player.AsWhite, Level: player.Medium}}
}

// Connect logs in at a server, where there is no game yet. At the address of a
// server that was lost, it resumes the game instead, perhaps with a new password.
func (s *Session) Connect(ctx context.Context, server client.Server) error {
	link, err := s.dial(ctx, server)
	if err != nil {
		return err
	}
	v := s.view
	s.adopt(link, server)
	if v.Lost && v.Server.Address == server.Address {
		return s.restore(ctx)
	}
	s.view = s.view.withGame(nil)
	return nil
}

// Resume logs in again after a lost link, and sets the game up as it stands.
func (s *Session) Resume(ctx context.Context) error {
	switch {
	case s.link != nil:
		return nil
	case s.view.Server == client.Server{}:
		return errNoLink
	}
	link, err := s.dial(ctx, s.view.Server)
	if err != nil {
		return err
	}
	s.adopt(link, s.view.Server)
	return s.restore(ctx)
}

// Leave hangs up. The game stays in the view.
func (s *Session) Leave(ctx context.Context) {
	if s.link != nil {
		s.link.Quit(ctx)
	}
	if s.view.Connected {
		s.view.Stopped = "you left the server"
	}
	s.link = nil
	v := &s.view
	v.Connected, v.Lost, v.Legal, v.isOwed = false, false, nil, false
}

// Close drops the link.
func (s *Session) Close() {
	if s.link != nil {
		s.link.Close()
	}
}

// Wait returns when the server has moved or the link has failed, and perhaps sooner.
// A front end calls it while the phase is [Thinking], and may whenever it is Connected.
func (s *Session) Wait(ctx context.Context) error {
	if s.link == nil {
		return s.relink(ctx)
	}
	wasStopped := s.view.Stopped != ""
	err := s.link.Listen(ctx)
	s.follow()
	switch {
	case err == client.ErrClosed && s.view.Phase() == Finished:
		return nil // Some servers always hang up once the game is over.
	case err == nil && !wasStopped && s.view.Stopped != "":
		return errors.New(s.view.Stopped)
	}
	return err
}

// Display has the server start or stop sending boards.
func (s *Session) Display(ctx context.Context) error {
	return s.tell(ctx, protocol.Statement{Verb: protocol.Display})
}

// dial returns a new link that has DISPLAY as the view has it.
func (s *Session) dial(ctx context.Context, server client.Server) (*client.Client, error) {
	link, err := client.Dial(ctx, s.config.Client, server)
	if err != nil {
		return nil, err
	}
	return link, s.matchDisplay(ctx, link)
}

// matchDisplay closes a new link if it fails.
func (s *Session) matchDisplay(ctx context.Context, link *client.Client) error {
	if !s.view.Display {
		return nil
	}
	err := link.Do(ctx, protocol.Statement{Verb: protocol.Display})
	if errors.As(err, new(client.Refusal)) {
		s.notef("this server refused DISPLAY, so it is off")
		return nil
	} else if err != nil {
		link.Close()
	}
	return err
}

// adopt makes a link the session's, in place of any other.
func (s *Session) adopt(link *client.Client, server client.Server) {
	if link != s.link {
		s.Close()
	}
	s.link = link
	v := &s.view
	v.Server, v.Display = server, link.State().Display
	v.Connected, v.Lost, v.Stopped = true, false, ""
}

// restore sets the view's game up on a new link. If the server cannot do that, the game stays to be looked at.
func (s *Session) restore(ctx context.Context) error {
	if !s.view.hasGame() {
		return nil
	}
	err := s.enter(ctx, s.view)
	switch {
	case err != nil && s.link != nil:
		s.view.Stopped = client.Explain(err)
	case err == nil && s.view.isMatch() && !s.view.Record.Game.Over():
		s.view.Stopped = "an AI-AI game cannot be resumed, but you can play on from it"
	}
	return err
}

// relink replaces a link that a cancelled call has closed.
func (s *Session) relink(ctx context.Context) error {
	if !s.view.Connected {
		return errNoLink
	}
	err := s.Resume(ctx)
	if err != nil && s.link == nil && ctx.Err() == nil {
		s.lose(err)
	}
	return err
}

// tell sends a statement on the game's link, and follows what it does.
func (s *Session) tell(ctx context.Context, statement protocol.Statement) error {
	if err := s.relink(ctx); err != nil {
		return err
	}
	defer s.follow()
	return s.link.Do(ctx, statement)
}

// follow brings the view into step with the link, after each call of that.
func (s *Session) follow() {
	v, state := &s.view, s.link.State()
	v.Display, v.isOwed = state.Display, s.link.Owes()
	if state.Game != nil {
		s.followGame(state)
	}
	s.checkLink()
}

func (s *Session) followGame(state client.State) {
	v := &s.view
	if !sameMoves(state.Game, &v.Game) {
		v.setGame(*state.Game)
	}
	switch {
	case state.Seat != player.Watching:
		v.setPlayers(v.Seat, state.Level)
	case state.Rival != v.Match.Black:
		s.noteLevel("the other server", v.Match.Black, state.Rival)
		v.setMatch(Match{v.Match.Address, v.Match.White, state.Rival})
	}
	if state.Aborted != "" {
		v.Stopped = state.Aborted
	}
}

// checkLink lets go of a link that has closed.
func (s *Session) checkLink() {
	err := s.link.Err()
	if err == nil {
		return
	}
	canResume := !s.link.Lacks(protocol.Setup) && !s.link.Lacks(protocol.Moves)
	s.link, s.view.isOwed = nil, false
	if err != client.ErrInterrupted {
		s.lose(err)
		s.view.Lost = s.view.Lost && canResume
	}
}

func (s *Session) lose(reason error) {
	v := &s.view
	v.Connected, v.Lost, v.Stopped, v.Legal = false, v.hasGame(), client.Explain(reason), nil
}

func (s *Session) notef(format string, args ...any) {
	if s.config.Note != nil {
		s.config.Note(fmt.Sprintf(format, args...))
	}
}

func (s *Session) noteLevel(server string, wanted, played player.Level) {
	s.notef("%s has no level %s, so it plays %s", server, wanted, played)
}
