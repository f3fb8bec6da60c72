package main

import (
	"cmp"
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

const (
	defaultPort = "2170"                 // after the course, COS 217
	defaultPace = 500 * time.Millisecond // long enough to follow the computer's shots
)

// A command is what the program's first word selects.
type command struct {
	run          func(*app, context.Context) error
	help         string        // its synopsis and purpose
	flags        []string      // the names of those that it takes
	attacksFirst bool          // without -first or -second
	games        int           // without -games; 0 is no limit
	cleanup      time.Duration // how long it may need to end, beyond the app's patience
}

var (
	playFlags       = []string{"level", "auto", "first", "second", "games", "pace", "timeout", "seed", "gui", "no-browser"}
	botFlags        = []string{"level", "first", "second", "games", "timeout", "seed"}
	tournamentFlags = []string{"games", "timeout", "seed", "jobs", "log"}
)

// The lab tag adds one more command.
var commands = map[string]command{
	"play":       {run: (*app).play, help: playHelp, flags: playFlags, games: 1, attacksFirst: true},
	"host":       {run: (*app).play, help: hostHelp, flags: playFlags, games: 1},
	"join":       {run: (*app).play, help: joinHelp, flags: playFlags, games: 1, attacksFirst: true},
	"bot":        {run: (*app).bot, help: botHelp, flags: botFlags},
	"tournament": {run: (*app).tournament, help: tournamentHelp, flags: tournamentFlags, games: 100, cleanup: 8 * time.Second},
	"version":    {run: (*app).print, help: versionHelp},
}

// options is the command line.
type options struct {
	name      string // of the command
	command   command
	text      string // what help and version print
	config    game.Config
	seedGiven bool

	// These belong to play, host and join.
	address        string
	gui, noBrowser bool

	// These belong to tournament.
	entries []tournament.Entry
	jobs    int
	logDir  string
}

// remote reports whether the opponent is at the other end of a socket.
func (o *options) remote() bool { return o.name == "host" || o.name == "join" }

func parseOptions(args []string) (options, error) {
	o := options{name: "play", jobs: 1, config: game.Config{Level: ai.Hard, Pace: defaultPace}}
	var first, second, wantsHelp bool
	flags := flag.NewFlagSet("battleship", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Var(&o.config.Level, "level", "the computer's strength: easy, medium or hard (default)")
	flags.BoolVar(&o.config.Auto, "auto", false, "start with the computer playing for you")
	flags.BoolVar(&first, "first", false, "attack first; in a series it then alternates")
	flags.BoolVar(&second, "second", false, "attack second")
	flags.Func("games", "games in a series (default 1; bot: no limit; tournament: 100)", countFlag(&o.config.Games))
	flags.Func("pace", "the computer's pause before it moves for you (default 500ms)", durationFlag(&o.config.Pace))
	flags.Func("timeout", "the longest wait for a message (default none; tournament: 10s)", durationFlag(&o.config.Timeout))
	flags.Uint64Var(&o.config.Seed, "seed", rand.Uint64(), "a number that repeats the computer's choices")
	flags.BoolVar(&o.gui, "gui", false, "play in a browser too")
	flags.BoolVar(&o.noBrowser, "no-browser", false, "with -gui, only print the page's address")
	flags.Func("jobs", "how many series to play at once (default 1)", countFlag(&o.jobs))
	flags.StringVar(&o.logDir, "log", "", "a folder to keep each series' messages, stderr and verdicts in")
	flags.BoolVar(&wantsHelp, "h", false, "")
	flags.BoolVar(&wantsHelp, "help", false, "")

	var words []string // Flags may stand before, between and after them.
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return o, err
		}
		if args = flags.Args(); len(args) > 0 {
			words, args = append(words, args[0]), args[1:]
		}
	}
	if len(words) > 0 && words[0] == "help" {
		wantsHelp, words = true, words[1:]
	}
	if wantsHelp {
		o.command.run, o.text = (*app).print, describe(words, flags)
		return o, nil
	}
	if len(words) > 0 {
		o.name, words = words[0], words[1:]
	}
	o.command = commands[o.name]
	if o.command.run == nil {
		return o, fmt.Errorf("there is no command %q", o.name)
	}

	var given []string
	flags.Visit(func(f *flag.Flag) { given = append(given, f.Name) })
	for _, name := range given {
		if !slices.Contains(o.command.flags, name) {
			return o, fmt.Errorf("%s does not take -%s", o.name, name)
		}
	}
	if first && second {
		return o, errors.New("-first and -second exclude each other")
	}
	if o.noBrowser && !o.gui {
		return o, errors.New("-no-browser goes with -gui")
	}

	o.seedGiven = slices.Contains(given, "seed")
	o.config.First = first || (o.command.attacksFirst && !second)
	// Over a socket, a person usually meets a person, and -auto another program.
	o.config.AgainstPerson = o.name == "play" || (o.remote() && !o.config.Auto)
	o.config.Games = cmp.Or(o.config.Games, o.command.games)
	err := o.parseOperands(words)
	return o, err
}

func countFlag(count *int) func(string) error {
	return func(text string) error {
		n, err := strconv.Atoi(text)
		if err != nil || n < 1 {
			return errors.New("a whole number from 1 up is expected")
		}
		*count = n
		return nil
	}
}

func durationFlag(duration *time.Duration) func(string) error {
	return func(text string) error {
		d, err := time.ParseDuration(text)
		if err != nil || d < 0 {
			return errors.New("a time such as 500ms or 10s is expected")
		}
		*duration = d
		return nil
	}
}

// parseOperands reads the words after the command.
func (o *options) parseOperands(words []string) (err error) {
	switch o.name {
	case "version":
		o.text = "battleship " + commit + "\n"
	case "tournament":
		o.entries, err = tournament.ParseEntries(words)
		return err
	case "host", "join":
		var given string
		if len(words) > 0 {
			given, words = words[0], words[1:]
		}
		if o.address, err = parseAddress(given, o.name == "join"); err != nil {
			return err
		}
	}
	if len(words) > 0 {
		return fmt.Errorf("%s does not take %q", o.name, words[0])
	}
	return nil
}

// parseAddress completes "HOST", ":PORT" or "" to "HOST:PORT". With no HOST, a host listens on every interface.
func parseAddress(given string, joins bool) (string, error) {
	if joins && given == "" {
		return "", errors.New("join needs the opponent's HOST[:PORT]")
	}
	host, port, err := net.SplitHostPort(given)
	if err != nil {
		host, port = strings.Trim(given, "[]"), defaultPort
	}
	if _, err := strconv.Atoi(host); err == nil {
		return "", fmt.Errorf("%q is no host: for a port, write localhost:%s or :%s", given, host, host)
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", fmt.Errorf("the port in %q must be a number up to 65535", given)
	}
	if joins && host == "" {
		host = "localhost"
	}
	return net.JoinHostPort(host, port), nil
}
