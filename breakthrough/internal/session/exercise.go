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

// defender names the other player in a puzzle's record, and so shows that it is one.
const defender = "The longest defence"

var errSolved = errors.New("this exercise is solved")

// puzzles holds how long the next puzzle is to be.
type puzzles struct {
	asked   int // the length that the person last asked for, or zero
	reached int // the length that they have worked up to
}

// Retry sets the next of the person's lessons as an exercise, and after the last
// one the first again. It reviews the Original first, if need be, and shows none of that.
func (s *Session) Retry(ctx context.Context) error {
	v := &s.view
	if err := s.review(ctx, false); err != nil {
		return err
	}
	exercises := v.Review.Exercises(v.Student())
	if len(exercises) == 0 {
		return errors.New("the review finds no lesson to practise")
	}
	e := exercises[s.retried%len(exercises)]
	next := s.newTry(&v.Game, &e.Game, player.SeatOf(e.Game.Turn))
	e.IsOwn = v.Student() == next.Seat
	next.Exercise, s.retried = &e, e.Number
	s.show(next)
	return nil
}

// Puzzle sets a win in so many moves as a try, for Black if that is the seat. If the
// length is zero, each puzzle is longer than the last one that was solved unaided.
func (s *Session) Puzzle(ctx context.Context, length int, seat player.Seat) error {
	p, err := s.config.Adviser.Puzzle(ctx, cmp.Or(length, s.puzzles.reached, coach.FirstPuzzle), s.rng)
	if err != nil {
		return err
	}
	p.Turn = seat.Side(rules.White) // A position is kept as its mover sees it, so this exchanges the colours.
	next, err := s.newPuzzle(&s.view.Game, p)
	if err != nil {
		return err
	}
	s.show(next)
	s.puzzles.asked = length
	return nil
}

func (s *Session) newPuzzle(parent *Game, p rules.Position) (*Game, error) {
	e, err := coach.NewPuzzle(p)
	s.games++
	next := s.newTry(parent, &e.Game, player.SeatOf(p.Turn))
	next.Number, next.Exercise, next.wasPuzzle = s.games, &e, true
	r := &next.Record
	r.Tags = []record.Tag{{Name: "Event", Value: fmt.Sprintf("Puzzle: %v wins in %d", p.Turn, e.Length)}}
	r.White, r.Black, r.Level = "You", defender, 0
	if p.Turn == rules.Black {
		r.White, r.Black = r.Black, r.White
	}
	return next, err
}

// Next sets another puzzle like the present one, or else the next lesson if there is one.
func (s *Session) Next(ctx context.Context) error {
	v := &s.view
	switch {
	case v.wasPuzzle:
		return s.Puzzle(ctx, s.puzzles.asked, v.Seat)
	case v.IsReviewed() && s.retried > 0 && s.retried == len(v.Review.Lessons(v.Student())):
		return errors.New("that was the last lesson: go back, or retry to begin again")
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
	e, err := v.Exercise.Judge(m, func(p rules.Position, moves []rules.Move) coach.Outlook {
		outlook, _ := s.config.Adviser.Hint(ctx, *rules.NewGameFrom(p), moves...) // It fails only if ctx ends.
		return outlook
	})
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	v.Exercise = &e
	v.setLine(&e.Game)
	if e.IsPuzzle() && s.puzzles.asked == 0 {
		s.puzzles.reached = e.NextLength()
	}
	return nil
}
