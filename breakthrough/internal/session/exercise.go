package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
)

// These errors of Retry and Next are good news.
var (
	ErrNoMistake   = errors.New("the review marks no move of yours")
	ErrLastMistake = errors.New("that was the last mistake")
)

// puzzles holds how long the next puzzle is to be.
type puzzles struct {
	asked   int // the length that the person last asked for, or zero
	reached int // the length that they have worked up to
}

// Retry sets the next of the person's mistakes as an exercise, from the costliest
// down, and after the last one the first again. It reviews the Original first, if need be.
func (s *Session) Retry(ctx context.Context) error {
	v := &s.view
	if v.IsPuzzle() {
		return errors.New("a puzzle has no mistakes to retry, since a wrong move is taken back at once")
	}
	if !v.IsReviewed() {
		if err := s.Review(ctx); err != nil {
			return err
		}
	}
	exercises := v.Review.Exercises(v.Student())
	if len(exercises) == 0 {
		return ErrNoMistake
	}

	e := exercises[v.retried%len(exercises)]
	next := v.withTry(e.Game, len(e.Game.History), player.SeatOf(e.Game.Turn))
	e.IsOwn = next.Student() == next.Seat
	next.Exercise, next.retried = &e, e.Number
	return s.enter(ctx, next)
}

// Puzzle replaces the game with a win in so many moves. If that is zero, each puzzle
// is longer than the last one that was solved unaided.
func (s *Session) Puzzle(ctx context.Context, length int) error {
	n := cmp.Or(length, s.puzzles.reached, coach.ShortestPuzzle)
	p, err := s.fetchPuzzle(ctx, n)
	if err != nil {
		return err
	}
	e, err := coach.NewPuzzle(p, n)
	if err != nil {
		return fmt.Errorf("the server's puzzle is wrong: %w", err)
	}

	next := s.view.withOwnGame(e.Game, player.SeatOf(p.Turn), 0)
	next.Exercise, next.leftSeat = &e, s.view.ownSeat()
	next.Record.Tags = []record.Tag{{Name: "Event", Value: fmt.Sprintf("Puzzle: %v wins in %d", p.Turn, n)}}
	next.Record.Black = "The longest defence"
	if err := s.replace(ctx, next, next.setup()); err != nil {
		return err
	}
	s.puzzles.asked = length
	return nil
}

func (s *Session) fetchPuzzle(ctx context.Context, n int) (rules.Position, error) {
	link, err := s.freeLink(ctx, protocol.Puzzle)
	if err != nil {
		return rules.Position{}, err
	}
	if link == s.link {
		defer s.checkLink()
	} else {
		defer link.Close()
	}
	return link.Puzzle(ctx, n)
}

// Next sets another puzzle like the present one, or else the next mistake if there is one.
func (s *Session) Next(ctx context.Context) error {
	v := &s.view
	switch {
	case v.IsPuzzle():
		return s.Puzzle(ctx, s.puzzles.asked)
	case v.IsReviewed() && v.retried > 0 && v.retried == len(v.Review.Mistakes(v.Student())):
		return ErrLastMistake
	}
	return s.Retry(ctx)
}

// PlayOn ends the exercise, and the game goes on from the position on the board.
func (s *Session) PlayOn(ctx context.Context) error {
	switch {
	case s.view.Exercise == nil:
		return errors.New("there is no exercise to play on from")
	case s.view.Game.Over():
		return rules.ErrGameOver
	}
	next := s.view
	next.Exercise = nil
	next.Record.Level = 0 // So the computer is named afresh, in place of a puzzle's defence.
	next.enrol()
	return s.enter(ctx, next)
}

var errSolved = errors.New("this exercise is solved")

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
	if s.view.Exercise.Solved {
		return errSolved
	}
	e, err := s.view.Exercise.Judge(m, func(game rules.Game) (coach.Outlook, error) { return s.analyse(ctx, game.Position) })
	if err != nil {
		return err
	}
	next := s.view
	if e.Answer.Right {
		next.setGame(e.Game)
	}
	next.Exercise = &e
	if err := s.enter(ctx, next); err != nil {
		return err
	}
	if e.IsPuzzle() && s.puzzles.asked == 0 {
		s.puzzles.reached = e.NextLength()
	}
	return nil
}

// analyse has the server review a game that starts at a position, and has no moves.
func (s *Session) analyse(ctx context.Context, p rules.Position) (outlook coach.Outlook, err error) {
	err = s.askReview(ctx, *rules.NewGameFrom(p), protocol.Statement{Verb: protocol.ReviewLine}, func(o coach.Outlook) { outlook = o })
	return outlook, err
}
