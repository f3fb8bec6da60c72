package prompt

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/rules"
)

func (p *Prompt) puzzle(ctx context.Context, argument string) error {
	length, err := coach.ParsePuzzleLength(argument)
	if err != nil {
		return err
	}
	return p.setPuzzle(ctx, length)
}

func (p *Prompt) setPuzzle(ctx context.Context, length int) error {
	return p.setExercise(ctx, func(ctx context.Context) error { return p.session.Puzzle(ctx, length, p.view.Seat) })
}

func (p *Prompt) next(ctx context.Context) error {
	if p.view.Exercise == nil && p.view.Parent == nil {
		return errors.New("there is no exercise yet: try retry, or puzzle")
	}
	return p.setExercise(ctx, p.session.Next)
}

// setExercise shows the exercise that a call of the session sets. That may take a review, which Ctrl-C stops.
func (p *Prompt) setExercise(ctx context.Context, set func(context.Context) error) error {
	isFirst := p.view.Exercise == nil
	if err := p.stoppable(ctx, set); err != nil {
		return err
	}

	v := p.view
	caption := task(v.Exercise)
	if isFirst {
		caption += "\nA wrong move is taken back. Type hint for help, or next to pass."
	}
	p.draw(caption)
	return nil
}

// task says which exercise is on the board and what it wants, if there is one to solve.
func task(e *coach.Exercise) string {
	if e == nil || e.Solved {
		return ""
	}
	if e.IsPuzzle() {
		return fmt.Sprintf("You are %s. %s", symbols[e.Game.Turn], e.Task())
	}
	number := e.Game.MoveNumber(len(e.Game.History))
	return fmt.Sprintf("Lesson %d of %d, at move %d. %s", e.Number, e.Of, number, e.Task())
}

// answer has a move judged. The board is drawn again only if the move is right, since nothing else changes it.
func (p *Prompt) answer(ctx context.Context, m rules.Move) error {
	if err := p.stoppable(ctx, func(ctx context.Context) error { return p.session.Move(ctx, m) }); err != nil {
		return err
	}

	v := p.view
	e, answer := v.Exercise, v.Exercise.Answer
	if answer.Right {
		p.draw(strings.TrimSpace(wrap("", "", answer.Text+" "+e.Task())))
	} else {
		fmt.Fprint(p.out, explanation("", &answer.Reason, e.Game.Position), "Your move is taken back. Try again.\n")
	}
	return nil
}

// ending says what may follow an exercise, once it is solved.
func ending(e *coach.Exercise) string {
	switch {
	case !e.Solved:
		return ""
	case e.IsPuzzle():
		return "Type next for another puzzle, save FILE to keep this one, or back.\n"
	case e.Number < e.Of:
		return "Type next for the next lesson, play to go on from here, or back.\n"
	}
	return "That was the last lesson. Type play to go on from here, or back.\n"
}
