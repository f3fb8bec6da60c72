package session

import (
	"context"
	"errors"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// ListMoves asks for the view's Legal. It is for the phase [Yours].
func (s *Session) ListMoves(ctx context.Context) error {
	if err := s.prepare(ctx, s.view.Game); err != nil {
		return err
	}
	defer s.follow()
	moves, err := s.link.Moves(ctx)
	if err != nil && !errors.As(err, new(client.Lack)) {
		return err
	}
	s.view.Legal = append([]rules.Move{}, moves...)
	return nil
}

// Hint asks for the view's Hint, with the chance and the line if the server has them.
// In an exercise it adds to that one's hints instead.
func (s *Session) Hint(ctx context.Context) error {
	if s.view.Exercise != nil {
		return s.hintInExercise()
	}
	return s.hint(ctx, protocol.Statement{Verb: protocol.HintLine})
}

func (s *Session) hint(ctx context.Context, statement protocol.Statement) error {
	if s.view.Game.Over() {
		return rules.ErrGameOver
	}
	if err := s.prepare(ctx, s.view.Game); err != nil {
		return err
	}
	defer s.follow()
	s.view.Hint = nil
	advice, err := s.link.Hint(ctx, statement)
	if err == nil {
		s.view.Hint = &advice
	}
	return err
}

// Review has the server judge the Original. If it is cut short, the view keeps the part that was judged.
func (s *Session) Review(ctx context.Context) error {
	return s.review(ctx, protocol.Statement{Verb: protocol.ReviewLine})
}

func (s *Session) review(ctx context.Context, statement protocol.Statement) error {
	v := &s.view
	game := v.Original().Game
	if len(game.History) == 0 {
		return errors.New("there is no move to review yet")
	}
	if statement.Typed == "" && v.IsReviewed() && v.Review.HasLines() {
		return nil
	}
	report := coach.NewReport(*game.UpTo(len(game.History)))
	return s.askReview(ctx, game, statement, func(outlook coach.Outlook) {
		report = report.With(outlook)
		v.Review, v.retried = report, 0
		if s.config.Progress != nil {
			s.config.Progress(report)
		}
	})
}

// askReview has the server review any game, and then gives it the one on the board again.
func (s *Session) askReview(ctx context.Context, game rules.Game, statement protocol.Statement, each func(coach.Outlook)) error {
	if err := s.prepare(ctx, game); err != nil {
		return err
	}
	err := s.link.Review(ctx, statement, each)
	s.checkLink()
	if s.link != nil && !sameMoves(&game, &s.view.Game) {
		return errors.Join(err, s.putBack(ctx))
	}
	return err
}

// prepare sees to it that there is a link, and that the server has a game to give advice on.
// If that is not the game on the board, the caller must call putBack.
func (s *Session) prepare(ctx context.Context, game rules.Game) error {
	switch {
	case !s.view.hasGame():
		return errNoGame
	case s.view.isRunning():
		return errWatching
	}
	if err := s.relink(ctx); err != nil {
		return err
	}
	if held := s.link.State().Game; held != nil && sameMoves(held, &game) {
		return nil
	}
	err := s.link.Do(ctx, protocol.Statement{Verb: protocol.Setup, Game: &game, Seat: player.AsBoth, Level: s.view.Level})
	s.checkLink()
	return err
}

// putBack gives the server the game on the board again, or else closes the link.
func (s *Session) putBack(ctx context.Context) error {
	err := s.link.Do(ctx, s.view.setup())
	if err != nil {
		s.link.Close()
	}
	s.checkLink()
	return err
}
