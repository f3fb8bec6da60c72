package prompt

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
)

// review shows the lessons or, given a move's number, that move with its board.
func (p *Prompt) review(ctx context.Context, argument string) error {
	game := p.view.Original().Line()
	index, err := findMove(game, p.view.Student(), argument)
	if argument != "" && err != nil {
		return err
	}
	if err := p.stoppable(ctx, p.session.Review); err != nil {
		return err
	}
	v := p.view
	if v.Parent != nil {
		fmt.Fprintln(p.out, "This is the review of the game that your try came from.")
	}
	if argument != "" {
		reason := v.Review.Verdict(index).Reason
		fmt.Fprint(p.out, p.board(game.UpTo(index), v.Seat), heading(v.Review, index, 1, v.Student()))
		fmt.Fprint(p.out, explanation("  ", &reason, game.At(index)))
		return nil
	}
	fmt.Fprint(p.out, course(v.Review, v.Student()), lessons(v.Review, v.Student()))
	if len(v.Review.Lessons(v.Student())) > 0 {
		fmt.Fprintln(p.out, "Type review N to see move N with its board, or retry to practise the lessons.")
	}
	return nil
}

// retry starts a try at a move of the game, or of a try's parent. With no move it sets an exercise.
func (p *Prompt) retry(ctx context.Context, argument string) error {
	if argument == "" {
		return p.setExercise(ctx, p.session.Retry)
	}
	original := *p.view.Original()
	game := &original.Record.Game
	index, err := findMove(game, cmp.Or(original.Record.Seat, p.view.Seat), argument)
	if err != nil {
		return err
	}
	if err := p.session.Try(ctx, *game, index, p.view.SeatFor(game.Mover(index))); err != nil {
		return err
	}
	p.draw(fmt.Sprintf("%s Here the game went on %s.", seats(p.view), numberedMove(game, index)))
	return nil
}

// back leaves a try for its parent.
func (p *Prompt) back() error {
	if err := p.session.Back(); err != nil {
		return err
	}
	p.draw(fmt.Sprintf("Back in %s.", Describe(p.view.Saved())))
	return nil
}

// findMove returns the index of a move. "13" is the person's, "13." White's and "13..." Black's.
func findMove(game *rules.Game, seat player.Seat, argument string) (int, error) {
	for index := range game.History {
		number := record.MoveNumber(game, index)
		isOwn := seat.Holds(game.Mover(index))
		if argument == number || isOwn && argument == strings.TrimRight(number, ".") {
			return index, nil
		}
	}
	return 0, fmt.Errorf("the game has no move %.20q: give its number, such as 12", argument)
}
