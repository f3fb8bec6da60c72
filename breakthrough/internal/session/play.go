package session

import (
	"context"
	"errors"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// Move makes the person's move, which starts a try if the game is fixed, and is the answer to any exercise.
// An opposing server judges any move that the assignment's words can spell. It might misread another.
func (s *Session) Move(ctx context.Context, m rules.Move) error {
	return s.play(ctx, &protocol.Statement{Verb: protocol.Play, Move: m, Side: s.view.Board.Turn})
}

func (s *Session) play(ctx context.Context, statement *protocol.Statement) error {
	g, m := s.draft(), statement.Move
	_, illegal := g.Board.Position.Play(m)
	switch {
	case !g.hasBegun():
		return errNoGame
	case g.Exercise != nil:
		return s.answer(ctx, m)
	case g.Board.Over():
		return rules.ErrGameOver
	case g.awaitsServer():
		return errors.New("it is the computer's move")
	case g.isFixed() && illegal != nil:
		return illegal
	case g.isFixed():
		g = s.newTry(g, &g.Board, g.SeatFor(g.Board.Turn))
	}

	isSent := statement.Typed != "" || g.Seat != player.AsBoth && m.IsStep(statement.Side)
	if !isSent {
		if illegal == nil {
			g.addMove(m, s.view.Server)
			s.show(g)
		}
		return illegal
	}
	if err := s.agree(ctx, g); err != nil {
		return err
	}
	err := s.link.Do(ctx, statement)
	if !s.link.Holds(&g.Board, g.Seat, g.Level) && s.link.State().Game != nil {
		g.addMove(m, s.view.Server)
		s.show(g)
	}
	if err == (client.Refusal{}) && illegal != nil {
		return illegal
	}
	return s.settle(err)
}

// Undo takes back a resignation, or the person's last move and its answer.
// In a game that is fixed it only steps back, by one move if the game is other people's.
func (s *Session) Undo() error {
	g := s.draft()
	plies, found := g.undoPlies()
	switch {
	case g.isRunning():
		return errWatching
	case g.Exercise != nil:
		return errors.New("there is no undo in an exercise, which takes a wrong move back by itself")
	case !found:
		return errors.New("there is no move to take back")
	}
	g.goTo(g.Board.UpTo(plies))
	s.show(g)
	return nil
}

// Redo goes forward to where Undo came from.
func (s *Session) Redo() error {
	g := s.draft()
	if !g.CanRedo() {
		return errors.New("there is no move to play again")
	}
	line := &g.Record.Game
	plies := len(g.Board.History) + 1
	if !g.steps().Holds(line.Mover(plies)) {
		plies++
	}
	if plies <= len(line.History) {
		line = line.UpTo(plies)
	}
	g.goTo(line)
	s.show(g)
	return nil
}

// Sit gives the person a seat. That starts a try if the game is fixed, and ends any exercise.
func (s *Session) Sit(ctx context.Context, seat player.Seat) error {
	g := s.draft()
	switch {
	case !g.hasBegun():
		return errNoGame
	case g.isFixed() && !g.Board.Over():
		g = s.newTry(g, &g.Board, seat)
	}
	g.Seat, g.Exercise = seat, nil
	return s.enter(ctx, g)
}

// Swap gives the person the other side.
func (s *Session) Swap(ctx context.Context) error {
	if s.view.Seat == player.AsBoth {
		return errors.New("you play both sides: take White or Black instead")
	}
	return s.Sit(ctx, player.AsBoth&^s.view.Seat)
}

// Resign gives the game up. Of two people at one board, the one who is to move resigns.
func (s *Session) Resign() error {
	g := s.draft()
	switch {
	case !g.hasBegun():
		return errNoGame
	case g.Watching():
		return errWatching
	case g.Exercise != nil:
		return errors.New("an exercise cannot be resigned: take a hint, or go on to the next")
	case g.IsLookingBack():
		return errors.New("this game has ended already: redo goes forward to its end")
	}
	line := g.Board
	if err := line.Resign(g.Mover()); err != nil {
		return err
	}
	g.setLine(&line)
	s.show(g)
	return nil
}

// SetLevel chooses the level of the computer's moves to come.
func (s *Session) SetLevel(level player.Level) { s.view.Level = level }
