package main

import (
	"errors"
	"fmt"

	"gridgames/breakthrough/internal/prompt"
	"gridgames/breakthrough/internal/record"
)

const reviewHelp = `Usage: breakthrough review [flags] FILE [N]

Judge each move of the last game in FILE, or of its Nth. FILE may be - for stdin.
`

func review(in *invocation) error {
	game, err := in.readGame()
	if err != nil {
		return err
	}
	fmt.Fprintf(in.stdout, "Review of %s.\n", prompt.Describe(game))
	if len(game.Game.History) == 0 && !in.given["save"] {
		return nil
	}
	own, err := in.newServer(false)
	if err != nil {
		return err
	}

	ctx := in.interruptible()
	err = prompt.Review(ctx, own.Adviser, game, in.stdout, in.stderr)
	switch {
	case !in.given["save"]:
		return err
	case ctx.Err() != nil:
		return errors.New("the review was stopped, so nothing is saved")
	case err != nil:
		return err
	}
	if err := record.Append(ctx, in.save, game); err != nil {
		return fmt.Errorf("cannot save to %w", err)
	}
	return nil
}

// readGame reads the game that the operands FILE and N name.
func (in *invocation) readGame() (game *record.Record, err error) {
	operands := append(in.operands, "")
	number, err := record.ParseNumber(operands[1])
	if err != nil {
		return game, usageError{err}
	}
	var games int
	if operands[0] == "-" {
		game, games, err = record.Read(in.stdin, number)
	} else {
		game, games, err = record.ReadFile(operands[0], number)
	}
	if err == nil && number == record.Last && games > 1 {
		fmt.Fprintf(in.stderr, "This is the last of %d games: games FILE lists them, and review FILE N takes one.\n", games)
	}
	return game, err
}
