package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
)

// These errors of Retry and Next are good news.
var (
	ErrNoMistake   = errors.New("the review marks no move of yours")
	ErrLastMistake = errors.New("that was the last mistake")
)

var errSolved = errors.New("this exercise is solved")

// puzzles holds how long the next puzzle is to be.
type puzzles struct {
	asked   int // the length that the person last asked for, or zero
	reached int // the length that they have worked up to
}

// Retry sets the next of the person's mistakes as an exercise, from the costliest
// down, and after the last one the first again. It reviews the Original first, if need be.
func (s *Session) Retry(ctx context.Context) error {
	v := &s.view
	if err := s.Review(ctx); err != nil {
		return err
	}
	exercises := v.Review.Exercises(v.Student())
	if len(exercises) == 0 {
		return ErrNoMistake
	}
	e := exercises[s.retried%len(exercises)]
	next := s.newTry(&v.Game, &e.Game, player.SeatOf(e.Game.Turn))
	e.IsOwn = v.Student() == next.Seat
	next.Exercise, s.retried = &e, e.Number
	s.show(next)
	return nil
}

// Puzzle sets a win in so many moves, as a try. If that is zero, each puzzle
// is longer than the last one that was solved unaided.
func (s *Session) Puzzle(ctx context.Context, length int) error {
	n := cmp.Or(length, s.puzzles.reached, coach.ShortestPuzzle)
	p, err := s.config.Adviser.Puzzle(ctx, n, s.rng)
	if err != nil {
		return err
	}
	e, err := coach.NewPuzzle(p, n)
	if err != nil {
		return err
	}

	s.games++
	next := s.newTry(&s.view.Game, &e.Game, player.SeatOf(p.Turn))
	next.Number, next.Exercise = s.games, &e
	next.Record.Tags = []record.Tag{{Name: "Event", Value: fmt.Sprintf("Puzzle: %v wins in %d", p.Turn, n)}}
	next.Record.Black, next.Record.Level = "The longest defence", 0
	s.show(next)
	s.puzzles.asked = length
	return nil
}

// Next sets another puzzle like the present one, or else the next mistake if there is one.
func (s *Session) Next(ctx context.Context) error {
	v := &s.view
	switch {
	case v.IsPuzzle():
		return s.Puzzle(ctx, s.puzzles.asked)
	case v.IsReviewed() && s.retried > 0 && s.retried == len(v.Review.Mistakes(v.Student())):
		return ErrLastMistake
	}
	return s.Retry(ctx)
}

// PlayOn ends the exercise, and the game goes on from the position on the board.
func (s *Session) PlayOn(ctx context.Context) error {
	switch {
	case s.view.Exercise == nil:
		return errors.New("there is no exercise to play on from")
	case s.view.Board.Over():
		return rules.ErrGameOver
	}
	return s.Sit(ctx, s.view.Seat)
}

func (s *Session) hintInExercise() error {
	if s.view.Exercise.Solved {
		return errSolved
	}
	e := s.view.Exercise.WithHint()
	s.view.Exercise = &e
	return nil
}

// answer returns nil for a wrong move too. The exercise's Answer says which it was.
func (s *Session) answer(ctx context.Context, m rules.Move) error {
	v := &s.view
	if v.Exercise.Solved {
		return errSolved
	}
	e, err := v.Exercise.Judge(m, func(game rules.Game) (coach.Outlook, error) { return s.config.Adviser.Hint(ctx, game) })
	if err != nil {
		return err
	}
	v.Exercise = &e
	v.setLine(&e.Game)
	if e.IsPuzzle() && s.puzzles.asked == 0 {
		s.puzzles.reached = e.NextLength()
	}
	return nil
}
