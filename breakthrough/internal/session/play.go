package session

import (
	"context"
	"errors"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// Move returns when the server has accepted a move, which starts a try if the game is
// only studied, and is the answer to any exercise. It is for the server to judge a move that the assignment's words can
// spell. Any other is refused here, since another server might misread it.
func (s *Session) Move(ctx context.Context, m rules.Move) error {
	return s.play(ctx, protocol.Statement{Verb: protocol.Play, Move: m, Side: s.view.Game.Turn})
}

func (s *Session) play(ctx context.Context, statement protocol.Statement) error {
	v := s.view
	game := v.Game
	illegal := game.Play(statement.Move)
	isUnspellable := statement.Typed == "" && !statement.Move.IsStep(statement.Side)
	switch {
	case !v.hasGame():
		return errNoGame
	case v.isRunning():
		return errWatching
	case v.Exercise != nil:
		return s.answer(ctx, statement.Move)
	case illegal != nil && (isUnspellable || v.Game.Over() || v.isStudied()):
		return illegal
	case v.isStudied():
		if err := s.Try(ctx, v.Record.Game, len(v.Game.History), player.Watching); err != nil {
			return err
		}
	}
	err := s.tell(ctx, statement)
	if err == (client.Refusal{}) && illegal != nil {
		return illegal
	}
	return err
}

// Undo takes back a resignation, or the person's last move and its answer.
// In other people's game it steps back by one move.
func (s *Session) Undo(ctx context.Context) error {
	v := s.view
	plies, found := v.undoPlies()
	switch {
	case !v.hasGame():
		return errNoGame
	case v.isRunning():
		return errWatching
	case v.Exercise != nil:
		return errors.New("there is no undo in an exercise, which takes a wrong move back by itself")
	case !found:
		return errors.New("there is no move to take back")
	case s.link != nil && holds(s.link.State(), v) && !v.Game.Resigned():
		return s.tell(ctx, protocol.Statement{Verb: protocol.Undo})
	}
	return s.goTo(ctx, *v.Game.UpTo(plies))
}

// Redo goes forward to the person's next turn, or to the end. A try that is
// redone to the end of its finished parent is that game again.
func (s *Session) Redo(ctx context.Context) error {
	v := s.view
	if !v.CanRedo() {
		return errors.New("there is no move to play again")
	}
	whole := v.Record.Game
	for plies := len(v.Game.History) + 1; plies < len(whole.History); plies++ {
		if v.steps().Holds(whole.Mover(plies)) {
			return s.goTo(ctx, *whole.UpTo(plies))
		}
	}
	if last := len(whole.History); v.Watching() && len(v.Game.History) < last {
		return s.goTo(ctx, *whole.UpTo(last)) // A resignation is a step of its own, as it is for Undo.
	}
	if v.Parent != nil && whole.Over() && v.Parent.Game.Includes(&whole) {
		return s.Back(ctx)
	}
	return s.goTo(ctx, whole)
}

// goTo puts another state of the same game on the board.
func (s *Session) goTo(ctx context.Context, game rules.Game) error {
	next := s.view
	next.setGame(game)
	next.setPlayers(next.Seat, next.Level)
	return s.enter(ctx, next)
}

// Sit gives the person a seat. That starts a try if the game is only studied, and ends any exercise.
func (s *Session) Sit(ctx context.Context, seat player.Seat) error {
	next := s.view
	switch {
	case !next.hasGame():
		return errNoGame
	case next.isStudied() && !next.Game.Over():
		next = next.withTry(next.Record.Game, len(next.Game.History), seat)
	}
	next.Exercise, next.leftSeat = nil, ""
	next.setPlayers(seat, next.Level)
	return s.enter(ctx, next)
}

// Swap gives the person the other side.
func (s *Session) Swap(ctx context.Context) error {
	switch s.view.Seat {
	case player.AsWhite:
		return s.Sit(ctx, player.AsBlack)
	case player.AsBlack:
		return s.Sit(ctx, player.AsWhite)
	}
	return errors.New("you play both sides: take White or Black instead")
}

// Resign needs nothing of the server, which simply gets no more moves.
// Of two people at one board, the one who is to move resigns.
func (s *Session) Resign() error {
	v := &s.view
	switch {
	case !v.hasGame():
		return errNoGame
	case v.Watching():
		return errWatching
	case v.Exercise != nil:
		return errors.New("an exercise cannot be resigned: take a hint, or go on to the next")
	case v.isStudied():
		return errors.New("this game has ended already: redo goes forward to its end")
	}
	game := v.Game
	if err := game.Resign(v.Mover()); err != nil {
		return err
	}
	v.setGame(game)
	return nil
}

// SetLevel sends a number only within SETUP, so that it cannot confuse a server that has none.
func (s *Session) SetLevel(ctx context.Context, level player.Level) error {
	named := level.Named()
	switch {
	case s.view.isRunning():
		return errWatching
	case level == named:
		return s.tellLevel(ctx, protocol.Statement{Verb: protocol.SetLevel, Level: level})
	case !s.view.hasGame():
		s.view.Level = level
		return nil
	}
	next := s.view
	next.setPlayers(next.Seat, level)
	if err := s.enter(ctx, next); err != client.ErrNoSetup {
		return err
	}
	if err := s.SetLevel(ctx, named); err != nil {
		return err
	}
	s.noteLevel("this server", level, named)
	return nil
}

func (s *Session) tellLevel(ctx context.Context, statement protocol.Statement) error {
	err := s.tell(ctx, statement)
	if err == nil {
		s.view.setPlayers(s.view.Seat, statement.Level)
	}
	return err
}

// Say sends a typed line as it stands, and follows what it does. It is for the server to refuse what makes no sense.
func (s *Session) Say(ctx context.Context, line string) error {
	v := s.view
	statement, _ := protocol.Parse(line, v.Game.Turn)
	statement.Typed = line
	switch verb := statement.Verb; {
	case line == "":
		return nil
	case verb == protocol.HumanAI || verb == protocol.Setup || verb == protocol.AIAI:
		return s.start(ctx, statement)
	case verb == protocol.Exit:
		s.Leave(ctx)
		return nil
	case verb == protocol.SetLevel:
		return s.tellLevel(ctx, statement)
	case !v.hasGame():
	case verb == protocol.Play:
		return s.play(ctx, statement)
	case verb == protocol.Undo && (v.Watching() || v.Game.Resigned() || v.Exercise != nil):
		return s.Undo(ctx)
	case verb == protocol.Hint || verb == protocol.HintLine:
		return s.hint(ctx, statement)
	case verb == protocol.Review || verb == protocol.ReviewLine:
		return s.review(ctx, statement)
	}
	return s.tell(ctx, statement)
}
