package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strings"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
)

// NewGame starts a game. A zero seat or level stays as it is.
func (s *Session) NewGame(ctx context.Context, seat player.Seat, level player.Level) error {
	next := s.view.withOwnGame(*rules.NewGame(), seat, level)
	return s.replace(ctx, next, next.setup())
}

// Load opens a record. The person's own game, which has a Seat, goes on with its seat
// and level, and so does an unfinished one that names nobody. Other people's is watched.
// A seat or level that is not zero outranks the record's, and in other people's
// unfinished game a seat starts a try.
func (s *Session) Load(ctx context.Context, r record.Record, seat player.Seat, level player.Level) error {
	next := s.view.withGame(&r)
	next.setPlayers(cmp.Or(seat, r.Seat, next.Seat), cmp.Or(level, r.Level, next.Level))
	switch {
	case !next.Watching() || r.Game.Over():
	case r.White == "" && r.Black == "":
		next.enrol()
	case seat != player.Watching:
		next = next.withTry(r.Game, len(r.Game.History), seat)
	}
	return s.replace(ctx, next, next.setup())
}

// Match has the session's server play White against another, while the person watches.
func (s *Session) Match(ctx context.Context, other client.Server, white, black player.Level) error {
	other.Own = false
	if err := other.Check(); err != nil {
		return err
	}
	statement := protocol.Statement{Verb: protocol.AIAI, Level: white, TheirLevel: black}
	statement.Host, statement.Port, _ = net.SplitHostPort(other.Address)
	statement.Password = strings.TrimSpace(other.Password)
	if statement.Host == "" || strings.ContainsAny(statement.Host, " \t;") {
		return errors.New("the other server needs a host name, with no space or semicolon")
	}
	if _, err := protocol.Parse(statement.String(), rules.White); err != nil {
		return err
	}
	return s.start(ctx, statement)
}

// StopMatch ends an AI-AI game that is going on, which only the end of its link can do. The game stays in the view.
func (s *Session) StopMatch() {
	if s.view.isRunning() {
		s.link.Close()
		s.link, s.view.isOwed = nil, false
	}
}

// start begins the game that HUMAN-AI, SETUP or AI-AI asks for.
func (s *Session) start(ctx context.Context, statement protocol.Statement) error {
	var next View
	switch statement.Verb {
	case protocol.HumanAI:
		next = s.view.withOwnGame(*rules.NewGame(), player.AsWhite, statement.Level)
	case protocol.Setup:
		next = s.view.withOwnGame(*statement.Game, statement.Seat, statement.Level)
	case protocol.AIAI:
		next = s.view.withGame(&record.Record{Game: *rules.NewGame()})
		next.Seat, next.Level = player.AsWhite, statement.Level
		next.setMatch(Match{statement.Address(), statement.Level, statement.TheirLevel})
	}
	return s.replace(ctx, next, statement)
}

// Try starts a try after so many plies of a line, which is usually the Original's or
// the Record's. It takes the place of any other try. With a zero seat the person
// takes the side that is to move, or keeps both.
func (s *Session) Try(ctx context.Context, line rules.Game, plies int, seat player.Seat) error {
	switch {
	case !s.view.hasGame():
		return errNoGame
	case plies < 0 || plies > len(line.History):
		return fmt.Errorf("the game has only %d plies", len(line.History))
	case line.UpTo(plies).Over():
		return rules.ErrGameOver
	}
	return s.enter(ctx, s.view.withTry(line, plies, seat))
}

// Back leaves a try for the end of its parent.
func (s *Session) Back(ctx context.Context) error {
	next := s.view
	parent := next.Parent
	if parent == nil {
		return errors.New("there is no try to leave")
	}
	next.Parent, next.Record = nil, *parent
	next.setGame(parent.Game)
	next.setPlayers(cmp.Or(parent.Seat, next.ownSeat()), cmp.Or(parent.Level, next.Level))
	next.leftSeat = ""
	return s.enter(ctx, next)
}

// setup returns the statement that gives a server the view's game.
func (v *View) setup() protocol.Statement {
	return protocol.Statement{Verb: protocol.Setup, Game: &v.Game, Seat: v.serverSeat(), Level: v.Level}
}

// enter goes to another view of the same game or of its family. The server is told only if it needs to be.
func (s *Session) enter(ctx context.Context, next View) error {
	if !s.view.Connected {
		return errNoLink
	}
	if s.link == nil || !holds(s.link.State(), next) {
		return s.replace(ctx, next, next.setup())
	}
	s.view = next
	s.view.Stopped = ""
	return nil
}

// holds reports whether a server has a view's game, and would go on with it as the view asks.
func holds(state client.State, v View) bool {
	return state.Game != nil && sameMoves(state.Game, &v.Game) && state.Seat == v.serverSeat() && state.Level == v.Level
}

// replace sends a statement that gives the server another game, and goes to the next view if that works.
func (s *Session) replace(ctx context.Context, next View, statement protocol.Statement) error {
	link, err := s.freeLink(ctx, statement.Verb)
	if err != nil {
		return err
	}
	if err := link.Do(ctx, statement); err != nil {
		if link == s.link {
			s.follow()
		} else {
			link.Close()
		}
		return err
	}
	s.view = next
	s.adopt(link, next.Server)
	if played := link.State().Level; played != next.Level {
		s.noteLevel("this server", next.Level, played)
	}
	s.follow()
	return nil
}

// freeLink returns a link on which a game can begin. That is a second link if
// the first is busy. AI-AI also gets one, since it may be cancelled while the
// server dials, and only the link's end can stop that.
func (s *Session) freeLink(ctx context.Context, verb protocol.Verb) (*client.Client, error) {
	switch {
	case s.view.Server == client.Server{}:
		return nil, errNoLink
	case s.link == nil:
		return s.dial(ctx, s.view.Server)
	case !s.link.Busy() && verb != protocol.AIAI:
		return s.link, nil
	}

	link, err := s.link.Another(ctx)
	switch {
	case err == nil:
		return link, s.matchDisplay(ctx, link)
	case err != client.ErrBusy:
		return nil, err
	case !s.link.Busy():
		return s.link, nil
	}
	s.link.Close()
	s.checkLink()
	s.view.Stopped = "the server had no room for a second game"
	return s.dial(ctx, s.view.Server)
}
