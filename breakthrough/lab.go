//go:build lab

package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"strings"
	"sync"
	"time"

	"gridgames/breakthrough/internal/lab"
	"gridgames/breakthrough/internal/uci"
)

func init() {
	commands["train"] = command{train, trainHelp, "dir generations games seed", 0, ""}
	commands["tune"] = command{tune, tuneHelp, "games nodes seed", 0, ""}
	commands["match"] = command{match, matchHelp, "go go2 clock increment option games seed record", 2, ""}
	commands["try"] = command{try, tryHelp, "hash", 1, "a network's file"}
}

// labOptions are the flags that only these commands take.
type labOptions struct {
	dir, option, record string
	generations         int
	limits              [2]string
	clock, increment    time.Duration
}

func (o *labOptions) declare(flags *flag.FlagSet) {
	flags.Lookup("seed").Usage = "repeat a run's random choices"
	flags.Lookup("games").Usage = "how many games to play"
	flags.StringVar(&o.dir, "dir", ".lab", "where the work is kept, and resumed from")
	flags.IntVar(&o.generations, "generations", 0, "stop after this generation (default: when two in a row gain nothing)")
	flags.StringVar(&o.limits[0], "go", "movetime 10", "the `limit` for each move")
	flags.StringVar(&o.limits[1], "go2", "", "another `limit` for the second engine")
	flags.DurationVar(&o.clock, "clock", 0, "each engine's `time` for a game, in place of -go")
	flags.DurationVar(&o.increment, "increment", 0, "the `time` that each move adds to a clock")
	flags.StringVar(&o.option, "option", "", "`NAME=VALUE` of an option for the first engine")
	flags.StringVar(&o.record, "record", "", "a `file` to keep the results in, and resume from")
}

// labSeed is 1 unless it is given, so that work can be resumed.
func (o *options) labSeed() uint64 {
	if o.given["seed"] {
		return o.seed
	}
	return 1
}

const trainHelp = `Usage: breakthrough train [flags]

Improve the built-in network by self-play, on every core. A generation has
50,000 games, and the seed is 1, unless flags say otherwise.
`

func train(in *invocation) error {
	t := lab.Training{Dir: in.dir, Generations: in.generations, Games: cmp.Or(in.games, 50_000), Seed: in.labSeed()}
	return t.Run(in.stdout)
}

const tuneHelp = `Usage: breakthrough tune [flags]

Improve the search's numbers by self-play, on every core, and print them as Go.
It plays 12,000 games at 8,000 nodes a move, with the seed 1, unless flags say otherwise.
`

func tune(in *invocation) error {
	return lab.Tune(cmp.Or(in.games, 12_000), cmp.Or(in.nodes, 8000), in.labSeed(), in.stdout)
}

const matchHelp = `Usage: breakthrough match [flags] COMMAND COMMAND

Play two UCI engines against each other, and print the first one's score.
It plays 1,000 games, with the seed 1 for their openings, unless flags say otherwise.
`

func match(in *invocation) error {
	if len(in.operands) < 2 {
		return usageErrorf("match needs two engines' commands")
	}
	if in.option != "" && !strings.Contains(in.option, "=") {
		return usageErrorf("-option needs NAME=VALUE")
	}
	m := lab.Match{
		Commands:  [2]string(in.operands),
		Go:        [2]string{in.limits[0], cmp.Or(in.limits[1], in.limits[0])},
		Clock:     in.clock,
		Increment: in.increment,
		Option:    in.option,
		Games:     cmp.Or(in.games, 1000),
		Seed:      in.labSeed(),
		Record:    in.record,
	}
	err := m.Play(in.interruptible(), in.stdout)
	if errors.Is(err, context.Canceled) {
		return errors.New("the match was stopped; one with -record can be resumed")
	}
	return err
}

const tryHelp = `Usage: breakthrough try NETWORK [flags]

Be the uci command, with the network in a file.
`

func try(in *invocation) error {
	weights, err := lab.ReadWeights(in.operands[0])
	if err != nil {
		return err
	}
	return speakUCI(in, uci.Engine{Network: sync.OnceValue(weights.Network), Hash: in.hash})
}
