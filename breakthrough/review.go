package main

import (
	"fmt"
	"io"
	"strconv"

	"gridgames/breakthrough/internal/prompt"
	"gridgames/breakthrough/internal/record"
)

const reviewHelp = `Usage: breakthrough review [flags] FILE [N]

Judge each move of the last game in FILE, or of its Nth. FILE may be - for stdin.
`

// review has a server in this process review a stored game.
func review(in *invocation) error {
	game, games, err := readGame(in.stdin, in.operands)
	if err != nil {
		return err
	}
	if len(in.operands) == 1 && games > 1 {
		fmt.Fprintf(in.stderr, "This is the last of %d games: games FILE lists them, and review FILE N takes one.\n", games)
	}
	fmt.Fprintf(in.stdout, "Review of %s.\n", prompt.Describe(game))
	if len(game.Game.History) == 0 {
		return nil
	}
	own, err := in.newServer()
	if err != nil {
		return err
	}

	config, address := inProcess(own)
	game.Notes, err = prompt.Review(in.interruptible(), config, address, game, in.stdout, in.stderr)
	if err != nil || !in.given["save"] {
		return err
	}
	if err := record.Append(in.ctx, in.save, game); err != nil {
		return fmt.Errorf("cannot save to %w", err)
	}
	return nil
}

// readGame reads the game that the arguments FILE and N name, and counts the file's games.
func readGame(stdin io.Reader, args []string) (game record.Record, games int, err error) {
	if len(args) == 0 {
		return game, 0, usageErrorf("review needs a file, or - for stdin")
	}
	number := record.Last
	if len(args) == 2 {
		number, err = strconv.Atoi(args[1])
		if err != nil || number < 1 {
			return game, 0, usageErrorf("%+q is no game's number: %w", args[1], record.ErrNumber)
		}
	}
	if args[0] == "-" {
		return record.Read(stdin, number)
	}
	return record.ReadFile(args[0], number)
}
