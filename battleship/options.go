package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/game"
	"gridgames/battleship/internal/tournament"
)

const usage = `Battleship, against the computer, a friend or another program.

  battleship                        play the computer
  battleship -level easy            play a gentler one
  battleship host [ADDR]            wait for an opponent (default :2170)
  battleship join HOST[:PORT]       connect to one
  battleship bot                    be the computer, on stdin and stdout
  battleship tournament ENTRY...    referee levels and NAME=COMMAND programs
  battleship version

  -level L          the computer's strength: easy, medium or hard (default)
  -auto             start with the computer playing for you
  -first, -second   who attacks first (default: you, but not in host and bot)
  -games N          games in a series (default 1; in a tournament, 100)
  -pace D           the computer's pause on a terminal (default 500ms)
  -timeout D        the longest wait for the opponent (in a tournament, 10s)
  -seed N           repeat the computer's choices
  -gui              play in a browser too; -no-browser only prints the address

In a game, Ctrl-C switches between you and the computer; help lists the rest.
`

const defaultPort = "2170"

// A command is what the program's first word selects.
type command struct {
	run   func(*app, context.Context) error
	flags string // those that it takes
	first bool   // it attacks first unless told
	games int    // its default
}

const playFlags = "level auto first second games pace timeout seed gui no-browser"

var commands = map[string]command{
	"play":       {(*app).play, playFlags, true, 1},
	"host":       {(*app).play, playFlags, false, 1},
	"join":       {(*app).play, playFlags, true, 1},
	"bot":        {(*app).bot, "level first second games timeout seed", false, 0},
	"tournament": {(*app).tournament, "games timeout seed", false, 100},
	"version":    {run: (*app).version},
}

// options is the command line.
type options struct {
	command string
	address string // of host and join
	entries []tournament.Entry
	config  game.Config

	gui, noBrowser bool
}

func parseOptions(args []string) (o options, err error) {
	c := &o.config
	c.Level = ai.Hard
	flags := flag.NewFlagSet("battleship", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Var(&c.Level, "level", "")
	flags.BoolVar(&c.Auto, "auto", false, "")
	first, second := flags.Bool("first", false, ""), flags.Bool("second", false, "")
	flags.Func("games", "", func(text string) (err error) {
		if c.Games, err = strconv.Atoi(text); err != nil || c.Games < 1 {
			return errors.New("a whole number from 1 up is expected")
		}
		return nil
	})
	c.Pace = 500 * time.Millisecond
	flags.Func("pace", "", duration(&c.Pace))
	flags.Func("timeout", "", duration(&c.Timeout))
	flags.Uint64Var(&c.Seed, "seed", rand.Uint64(), "")
	flags.BoolVar(&o.gui, "gui", false, "")
	flags.BoolVar(&o.noBrowser, "no-browser", false, "")

	var words []string // flags may stand before, between and after them
	for {
		if err := flags.Parse(args); err != nil {
			return o, err
		}
		if flags.NArg() == 0 {
			break
		}
		words, args = append(words, flags.Arg(0)), flags.Args()[1:]
	}
	o.command = "play"
	if len(words) > 0 {
		o.command, words = words[0], words[1:]
	}
	command, ok := commands[o.command]
	switch {
	case o.command == "help":
		return o, flag.ErrHelp
	case !ok:
		return o, fmt.Errorf("there is no command %q", o.command)
	case *first && *second:
		return o, errors.New("-first and -second exclude each other")
	case o.noBrowser && !o.gui:
		return o, errors.New("-no-browser goes with -gui")
	}
	flags.Visit(func(f *flag.Flag) {
		if !slices.Contains(strings.Fields(command.flags), f.Name) {
			err = fmt.Errorf("%s does not take -%s", o.command, f.Name)
		}
	})
	if err != nil {
		return o, err
	}
	c.First = *first || command.first && !*second
	if c.Games == 0 {
		c.Games = command.games
	}
	err = o.operands(words)
	return o, err
}

func duration(d *time.Duration) func(string) error {
	return func(text string) (err error) {
		if *d, err = time.ParseDuration(text); err != nil || *d < 0 {
			return errors.New("a time such as 500ms or 10s is expected")
		}
		return nil
	}
}

// operands reads the words after the command.
func (o *options) operands(words []string) (err error) {
	if o.command == "tournament" {
		o.entries, err = tournament.ParseEntries(words)
		return err
	}
	if o.command == "host" || o.command == "join" {
		given := ""
		if len(words) > 0 {
			given, words = words[0], words[1:]
		}
		host, port, err := net.SplitHostPort(given)
		if err != nil {
			host, port = strings.Trim(given, "[]"), defaultPort
		}
		if _, err := strconv.Atoi(host); err == nil {
			return fmt.Errorf("%q is no host: for a port, write localhost:%s or :%[2]s", given, host)
		}
		if _, err := strconv.ParseUint(port, 10, 16); err != nil {
			return fmt.Errorf("the port in %q must be a number up to 65535", given)
		}
		if host == "" && o.command == "join" {
			if given == "" {
				return errors.New("join needs the opponent's HOST[:PORT]")
			}
			host = "localhost"
		}
		o.address = net.JoinHostPort(host, port)
	}
	if len(words) > 0 {
		return fmt.Errorf("%s does not take %q", o.command, words[0])
	}
	return nil
}
