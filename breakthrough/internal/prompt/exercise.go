package prompt

import (
	"context"
	"errors"
	"fmt"

	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
	"gridgames/breakthrough/internal/session"
)

// puzzle reads the length, if there is one.
func (p *Prompt) puzzle(ctx context.Context, argument string) (err error) {
	length := 0
	if argument != "" {
		if length, err = coach.ParsePuzzleLength(argument); err != nil {
			return err
		}
	}
	return p.setPuzzle(ctx, length)
}

func (p *Prompt) setPuzzle(ctx context.Context, length int) error {
	return p.setExercise(ctx, func(ctx context.Context) error { return p.session.Puzzle(ctx, length) })
}

func (p *Prompt) next(ctx context.Context) error {
	if p.view().Exercise == nil && p.view().Parent == nil {
		return errors.New("there is no exercise yet: try retry, or puzzle")
	}
	return p.setExercise(ctx, p.session.Next)
}

// setExercise shows the exercise that a call of the session sets. That may take a review, which Ctrl-C stops.
func (p *Prompt) setExercise(ctx context.Context, set func(context.Context) error) error {
	old := p.view()
	stopped, err := p.stoppable(ctx, set)
	p.setProgress(0, 0)
	switch {
	case stopped:
		fmt.Fprintln(p.out, "\nStopped.")
		return nil
	case err == session.ErrLastMistake:
		return fmt.Errorf("%w: type back to leave it, or retry to begin again", err)
	case err != nil:
		return err
	}

	v := p.view()
	if v.IsPuzzle() {
		p.printUnsaved(unsaved(old)...)
	} else {
		p.printUnsaved(old.Records()[1:]...)
	}
	caption := task(v.Exercise)
	if old.Exercise == nil {
		caption += "\nA wrong move is taken back. Type hint for help, or next to pass."
	}
	p.draw(caption, v)
	return nil
}

// task says which exercise is on the board, and what it wants.
func task(e *coach.Exercise) string {
	if e.IsPuzzle() {
		return fmt.Sprintf("You are %s. %s", symbols[e.Game.Turn], e.Task())
	}
	number := e.Game.MoveNumber(len(e.Game.History))
	return fmt.Sprintf("Mistake %d of %d, at move %d. %s", e.Number, e.Of, number, e.Task())
}

// answer has a move judged. The board is drawn again only if the move is right, since nothing else changes it.
func (p *Prompt) answer(ctx context.Context, m rules.Move) error {
	stopped, err := p.stoppable(ctx, func(ctx context.Context) error { return p.session.Move(ctx, m) })
	if stopped {
		fmt.Fprintln(p.out, "\nStopped.")
	}
	if stopped || err != nil {
		return err
	}

	v := p.view()
	e, answer := v.Exercise, v.Exercise.Answer
	switch {
	case !answer.Right:
		fmt.Fprint(p.out, explanation("", answer.Reason, answer.In, m), "Your move is taken back. Try again.\n")
	case !e.Solved:
		p.draw(answer.Text+" "+e.Task(), v)
	default:
		p.draw(answer.Text, v)
	}
	return nil
}

// ending says what may follow an exercise, once it is solved.
func ending(e *coach.Exercise) string {
	switch {
	case !e.Solved:
		return ""
	case e.IsPuzzle():
		return "Type next for another puzzle, save FILE to keep this one, or new for a game.\n"
	case e.Number < e.Of:
		return "Type next for the next mistake, play to go on from here, or back.\n"
	}
	return "That was the last mistake. Type play to go on from here, or back.\n"
}

func (p *Prompt) playOn(ctx context.Context) error {
	if err := p.session.PlayOn(ctx); err != nil {
		return err
	}
	p.draw("The game goes on. "+seats(p.view()), p.view())
	return nil
}

// unsaved returns the games that would be lost with a view. A puzzle is not worth printing.
func unsaved(v *session.View) []record.Record {
	if v.IsPuzzle() {
		return nil
	}
	return v.Records()
}
