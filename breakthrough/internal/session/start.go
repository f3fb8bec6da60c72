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

// matchStopped is why an AI-AI game ends when the person goes on to something else.
const matchStopped = "you stopped the AI-AI game"

// NewGame starts a game, and logs in again if it needs a server that is not there. A zero seat or level stays as it is.
func (s *Session) NewGame(ctx context.Context, seat player.Seat, level player.Level) error {
	next := s.newGame(rules.NewGame(), seat, level)
	next.namePlayers(s.view.Server)
	if next.Seat != player.AsBoth {
		if err := s.Resume(ctx); err != nil {
			return err
		}
	}
	return s.enter(ctx, next)
}

func (s *Session) newGame(line *rules.Game, seat player.Seat, level player.Level) *Game {
	s.games++
	seat = cmp.Or(seat, s.view.Original().Seat)
	g := &Game{Number: s.games, Seat: seat, Level: cmp.Or(level, s.view.Level)}
	g.setLine(line)
	return g
}

// Load opens a record. The person's own game, which has a Seat, goes on with its seat
// and level, and so does an unfinished one that names nobody. Other people's is watched.
// A seat or level that is not zero outranks the record's, and in other people's
// unfinished game a seat starts a try. A puzzle is set again, as a try of its record.
func (s *Session) Load(r *record.Record, seat player.Seat, level player.Level) {
	next := s.newGame(&r.Game, cmp.Or(seat, r.Seat), cmp.Or(level, r.Level))
	next.Record, next.kept = *r, r.Game
	switch {
	case next.Name(r.Game.First.Turn.Other()) == defender:
		if puzzle, err := s.newPuzzle(next, r.Game.First); err == nil {
			next = puzzle
		}
	case !next.Watching() || r.Game.Over():
	case r.White == "" && r.Black == "":
		next.namePlayers(s.view.Server)
	case seat != player.Watching:
		next = s.newTry(next, &r.Game, seat)
	}
	s.show(next)
}

// Match has the session's server play White against another, while the person watches.
func (s *Session) Match(ctx context.Context, other client.Server, white, black player.Level) error {
	s.view.Passwords = s.view.Passwords.With(other.Password)
	if err := other.Check(); err != nil {
		return err
	}
	statement := &protocol.Statement{Verb: protocol.AIAI, Level: white, TheirLevel: black}
	statement.Host, statement.Port, _ = net.SplitHostPort(other.Address)
	statement.Password = strings.TrimSpace(other.Password)
	if statement.Host == "" || strings.ContainsAny(statement.Host, " \t;") {
		return errors.New("the other server needs a host name, with no space or semicolon")
	}
	return s.start(ctx, statement)
}

// start sends HUMAN-AI, SETUP or AI-AI, and begins the game that it asks for.
func (s *Session) start(ctx context.Context, statement *protocol.Statement) error {
	if err := s.freeLink(ctx); err != nil {
		return err
	}
	err := s.link.Do(ctx, statement)
	held := s.link.State()
	if err := s.settle(err); err != nil {
		return err
	}
	next := s.newGame(held.Game, held.Seat, held.Level)
	if statement.Verb == protocol.AIAI {
		next.Seat = player.AsWhite
		next.setMatch(Match{statement.Address(), held.Level, held.Rival}, s.view.Server)
	} else {
		next.namePlayers(s.view.Server)
	}
	s.show(next)
	return nil
}

// Try starts a try after so many plies of a line, which is usually the
// Record's or the parent's. It takes the place of any other try.
func (s *Session) Try(ctx context.Context, line rules.Game, plies int, seat player.Seat) error {
	switch {
	case !s.view.hasBegun():
		return errNoGame
	case plies < 0 || plies > len(line.History):
		return fmt.Errorf("the game has only %d plies", len(line.History))
	case line.UpTo(plies).Over():
		return rules.ErrGameOver
	}
	return s.enter(ctx, s.newTry(&s.view.Game, line.UpTo(plies), seat))
}

// newTry returns a try of a game, or of that one's parent, which goes on from the end of a line.
func (s *Session) newTry(g *Game, line *rules.Game, seat player.Seat) *Game {
	parent := *g.Original()
	if parent.isRunning() {
		parent.Stopped = matchStopped
	}
	try := &Game{Number: g.Number, Parent: &parent, Seat: seat, Level: g.Level}
	try.setLine(line)
	try.namePlayers(s.view.Server)
	return try
}

// Back leaves a try for its parent, as that was left.
func (s *Session) Back() error {
	if s.view.Parent == nil {
		return errors.New("there is no try to leave")
	}
	parent := *s.view.Parent
	s.show(&parent)
	return nil
}
