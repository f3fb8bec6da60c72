package main

import (
	"errors"
	"fmt"
	"io"
	"strconv"

	"gridgames/breakthrough/internal/prompt"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/server"
)

const reviewHelp = `Usage: breakthrough review [flags] FILE [N]

Judge each move of the last game in FILE, or of its Nth. FILE may be - for stdin.
`

// review has a server in this process review a stored game.
func review(in *invocation) error {
	newServer := in.engineFlags(server.DefaultReviewThink, "each ply")
	args, err := in.parse(2)
	if err != nil {
		return err
	}
	game, err := readGame(in.stdin, args)
	if err != nil {
		return err
	}
	fmt.Fprintf(in.stdout, "Review of %s.\n", prompt.Describe(game))
	if len(game.Game.History) == 0 {
		return nil
	}
	own, err := newServer()
	if err != nil {
		return err
	}

	config, address := inProcess(own)
	return prompt.Review(in.interruptible(), config, address, game, in.stdout, in.stderr)
}

var errGameNumber = errors.New("a file's games are numbered from 1")

// readGame reads the game that the arguments FILE and N name.
func readGame(stdin io.Reader, args []string) (game record.Record, err error) {
	if len(args) == 0 {
		return game, usageErrorf("review needs a file, or - for stdin")
	}
	number := record.Last
	if len(args) == 2 {
		number, err = strconv.Atoi(args[1])
		if err != nil || number < 1 {
			return game, usageErrorf("%+q is no game's number: %w", args[1], errGameNumber)
		}
	}
	if args[0] == "-" {
		game, _, err = record.Read(stdin, number)
	} else {
		game, _, err = record.ReadFile(args[0], number)
	}
	return game, err
}
