package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
)

// A link may be down for these reasons without having failed.
var (
	errNoServer = errors.New("there is no connection to a server")
	errLeft     = errors.New("you left the server")
)

// Connect logs in at a server, which is then the opponent. The game stays as it is.
func (s *Session) Connect(ctx context.Context, server client.Server) error {
	v := &s.view
	v.Passwords = v.Passwords.With(server.Password)
	link, err := client.Dial(ctx, s.config.Client, server)
	if err != nil {
		return s.explain(err)
	}
	s.HangUp()
	s.link, v.Server, v.Link = link, server, nil
	s.show(&v.Game)
	if !v.Display {
		return nil
	}
	s.settle(link.Do(ctx, &protocol.Statement{Verb: protocol.Display})) // If the server refuses, the view has it off.
	return cmp.Or(v.Link, ctx.Err())
}

// Resume logs in again at the same server, unless the link is open.
func (s *Session) Resume(ctx context.Context) error {
	v := &s.view
	if s.link != nil || v.Link == errNoServer {
		return v.Link
	}
	err := s.Connect(ctx, v.Server)
	if err != nil && ctx.Err() == nil {
		v.Link = err
	}
	return err
}

// Leave says EXIT and hangs up. The game stays as it is.
func (s *Session) Leave(ctx context.Context) {
	if s.link != nil {
		s.link.Quit(ctx)
	}
	s.HangUp()
	if s.view.Link != errNoServer {
		s.view.Link = errLeft
	}
}

// HangUp closes any link, and so ends any AI-AI game. The next call that needs a link logs in again.
func (s *Session) HangUp() {
	if s.link != nil {
		s.link.Close()
	}
	s.link = nil
	if s.view.isRunning() {
		s.view.Stopped = matchStopped
	}
}

// freeLink sees to it that there is a link, on which the server is not at work.
func (s *Session) freeLink(ctx context.Context) error {
	if s.link != nil && s.link.Owes() {
		s.HangUp()
	}
	return s.Resume(ctx)
}

// agree brings the server up to date with a game's board. If the server lacks the game's level, it changes that.
func (s *Session) agree(ctx context.Context, g *Game) error {
	seat := g.Seat
	if !seat.Holds(g.Board.Turn) && !g.awaitsServer() && !g.Board.Lost() {
		seat = player.AsBoth // The turn is the server's, and it must not move.
	}
	if s.link != nil && s.link.Holds(&g.Board, seat, g.Level) {
		return nil
	}
	if err := s.freeLink(ctx); err != nil {
		return err
	}
	err := s.link.SetUp(ctx, &g.Board, seat, g.Level)
	if played := s.link.State().Level; err == nil && played != g.Level {
		s.noteLevel("this server", g.Level, played)
		g.Level = played
	}
	return s.settle(err)
}

// Wait returns when the server has moved or the link has failed, and perhaps sooner.
// A front end calls it while the phase is [Thinking], and may at any other time.
func (s *Session) Wait(ctx context.Context) error {
	v := &s.view
	if v.Phase() == Thinking && !v.isRunning() {
		err := s.agree(ctx, &v.Game)
		if err != nil && v.Link == nil && ctx.Err() == nil {
			v.Stopped = err.Error()
		}
		if err != nil {
			return err
		}
	}
	if s.link == nil {
		<-ctx.Done()
		return ctx.Err()
	}

	err := s.link.Listen(ctx)
	if v.Phase() == Thinking {
		err = errors.Join(err, s.follow())
	}
	err = s.settle(err)
	if errors.Is(err, client.ErrClosed) && v.Phase() == Finished {
		return nil // Some servers always hang up once the game is over.
	}
	return err
}

// follow takes up what the server has done in the game on the board. It fails if that has given AI-AI up.
func (s *Session) follow() error {
	v, held := &s.view, s.link.State()
	if plies := len(held.Game.History); plies < len(v.Board.History) {
		v.setLine(v.Board.UpTo(plies)) // It has refused the person's move after all.
	}
	for _, m := range held.Game.History[len(v.Board.History):] {
		v.addMove(m, v.Server)
	}
	if v.Match != nil && held.Rival != v.Match.Black {
		s.noteLevel("the other server", v.Match.Black, held.Rival)
		v.setMatch(Match{v.Match.Address, v.Match.White, held.Rival}, v.Server)
	}
	if held.Aborted == "" {
		return nil
	}
	v.Stopped = v.Passwords.Hide(held.Aborted)
	return errors.New(v.Stopped)
}

// settle follows each call of the link, and explains its error. If the link has failed, that is the view's Link.
func (s *Session) settle(err error) error {
	v := &s.view
	v.Display = s.link.State().Display
	switch failure := s.link.Err(); {
	case failure == nil:
		return s.explain(err)
	case failure == context.Canceled:
		s.HangUp()
		return err
	case v.isRunning():
		v.Stopped = s.explain(failure).Error()
	}
	v.Link = s.explain(s.link.Err())
	s.HangUp()
	if err == nil { // The server has hung up in place of its last OK.
		return nil
	}
	return v.Link
}

// An explained error has the server's own words in its text, and no password.
type explained struct {
	text  string
	cause error
}

func (e explained) Error() string { return e.text }
func (e explained) Unwrap() error { return e.cause }

func (s *Session) explain(err error) error {
	if err == nil {
		return nil
	}
	return explained{s.view.Passwords.Hide(client.Explain(err)), err}
}

func (s *Session) noteLevel(server string, wanted, played player.Level) {
	s.listener.Note(fmt.Sprintf("%s has no level %s, so it plays %s", server, wanted, played))
}
