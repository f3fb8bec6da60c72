package session

import (
	"context"
	"errors"

	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/rules"
)

// Hint finds the game's Hint, which is the review's opinion wherever that has one.
// In an exercise it adds to that one's hints instead.
func (s *Session) Hint(ctx context.Context) error {
	v := &s.view
	switch {
	case !v.hasBegun():
		return errNoGame
	case v.Exercise != nil:
		return s.hintInExercise()
	case v.Board.Over():
		return rules.ErrGameOver
	}
	if v.Review != nil && v.Review.Game.Includes(&v.Board) {
		if outlook, known := v.Review.Outlook(len(v.Board.History)); known {
			v.Hint = &outlook
			return nil
		}
	}
	outlook, err := s.config.Adviser.Hint(ctx, v.Board)
	if err == nil {
		v.Hint = &outlook
	}
	return err
}

// Review judges the Original, unless that is done. If it is cut short, the view keeps the part that was judged.
func (s *Session) Review(ctx context.Context) error { return s.review(ctx, true) }

// review gives the view each part as it comes, or else only the whole.
func (s *Session) review(ctx context.Context, inParts bool) error {
	v := &s.view
	game := v.Original().Line()
	switch {
	case len(game.History) == 0:
		return errors.New("there is no move to review yet")
	case v.IsReviewed():
		return nil
	}
	game = game.UpTo(len(game.History))
	report := coach.NewReport(*game)
	s.listener.Progress(report)
	err := s.config.Adviser.Review(ctx, *game, func(part *coach.Report) {
		report = part
		if inParts {
			v.Review = report
		}
		s.listener.Progress(report)
	})
	if err == nil {
		v.Review, s.retried = report, 0
	}
	return err
}
