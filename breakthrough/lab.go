//go:build lab

package main

import (
	"cmp"
	"strings"
	"sync"

	"gridgames/breakthrough/internal/lab"
	"gridgames/breakthrough/internal/uci"
)

func init() {
	commands["train"] = command{train, trainHelp}
	commands["tune"] = command{tune, tuneHelp}
	commands["match"] = command{match, matchHelp}
	commands["try"] = command{try, tryHelp}
}

const trainHelp = `Usage: breakthrough train [flags]

Improve the built-in network by self-play, on every core.
`

func train(in *invocation) error {
	var t lab.Training
	in.flags.StringVar(&t.Dir, "dir", ".lab", "where the work is kept, and resumed from")
	in.flags.IntVar(&t.Generations, "generations", 0, "stop after this generation (default: when two in a row gain nothing)")
	in.flags.IntVar(&t.Games, "games", 50_000, "games of self-play in a generation")
	in.flags.Uint64Var(&t.Seed, "seed", 1, "seed of the games")
	if _, err := in.parse(0); err != nil {
		return err
	}
	if t.Games == 0 {
		return usageErrorf("train needs a game")
	}
	return t.Run(in.stdout)
}

const tuneHelp = `Usage: breakthrough tune [flags]

Improve the search's numbers by self-play, on every core, and print them as Go.
`

func tune(in *invocation) error {
	games := in.flags.Int("games", 12_000, "games in all")
	nodes := in.flags.Int64("nodes", 8000, "the limit for each move")
	seed := in.flags.Uint64("seed", 1, "seed of the games")
	if _, err := in.parse(0); err != nil {
		return err
	}
	if *nodes == 0 {
		return usageErrorf("tune needs a limit of at least one node")
	}
	return lab.Tune(*games, *nodes, *seed, in.stdout)
}

const matchHelp = `Usage: breakthrough match [flags] COMMAND COMMAND

Play two UCI engines against each other, and print the first one's score.
`

func match(in *invocation) error {
	var m lab.Match
	in.flags.StringVar(&m.Go[0], "go", "movetime 10", "the `limit` for each move")
	in.flags.StringVar(&m.Go[1], "go2", "", "another `limit` for the second engine")
	in.flags.DurationVar(&m.Clock.Start, "clock", 0, "each engine's `time` for a game, in place of -go")
	in.flags.DurationVar(&m.Clock.Increment, "increment", 0, "the `time` that each move adds to a clock")
	in.flags.StringVar(&m.Option, "option", "", "`NAME=VALUE` of an option for the first engine")
	in.flags.IntVar(&m.Games, "games", 1000, "games in all")
	in.flags.Uint64Var(&m.Seed, "seed", 1, "seed of the openings")
	in.flags.StringVar(&m.Record, "record", "", "a `file` to keep the results in, and resume from")
	engines, err := in.parse(2)
	if err != nil {
		return err
	}
	if len(engines) < 2 || m.Games == 0 {
		return usageErrorf("match needs two engines' commands, and a game")
	}
	if m.Option != "" && !strings.Contains(m.Option, "=") {
		return usageErrorf("-option needs NAME=VALUE")
	}
	m.Commands = [2]string(engines)
	m.Go[1] = cmp.Or(m.Go[1], m.Go[0])
	return m.Play(in.stdout)
}

const tryHelp = `Usage: breakthrough try NETWORK [flags]

Be the uci command, with the network in a file.
`

func try(in *invocation) error {
	hash := in.hashFlag()
	files, err := in.parse(1)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return usageErrorf("try needs a network's file")
	}
	weights, err := lab.ReadWeights(files[0])
	if err != nil {
		return err
	}
	return speakUCI(in, uci.Engine{Network: sync.OnceValue(weights.Network), Hash: *hash})
}
