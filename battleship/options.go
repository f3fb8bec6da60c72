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

const (
	defaultPort = "2170"                 // after the course, COS 217
	defaultPace = 500 * time.Millisecond // long enough to follow the computer's shots
)

// A command is what the program's first word selects.
type command struct {
	run          func(*app, context.Context) error
	help         string   // its synopsis and purpose
	flags        []string // the names of those that it takes
	attacksFirst bool     // without -first or -second
	games        int      // without -games; 0 is no limit

	cleanup time.Duration // how long it may need, beyond stopLimit, to end
}

var playFlags = []string{"level", "auto", "first", "second", "games", "pace", "timeout", "seed", "gui", "no-browser"}

// The lab tag adds one more command.
var commands = map[string]command{
	"play": {run: (*app).play, help: playHelp, flags: playFlags, games: 1, attacksFirst: true},
	"host": {run: (*app).play, help: hostHelp, flags: playFlags, games: 1},
	"join": {run: (*app).play, help: joinHelp, flags: playFlags, games: 1, attacksFirst: true},
	"bot": {
		run:   (*app).bot,
		help:  botHelp,
		flags: []string{"level", "first", "second", "games", "timeout", "seed"},
	},
	"tournament": {
		run:   (*app).tournament,
		help:  tournamentHelp,
		flags: []string{"games", "timeout", "seed", "jobs", "log"},
		games: 100,

		cleanup: 8 * time.Second, // It must stop its entries, even on a busy machine.
	},
	"version": {run: (*app).version, help: versionHelp},
}

// options is the command line.
type options struct {
	command   string
	help      string // the text to print instead of running the command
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
func (o *options) remote() bool { return o.command == "host" || o.command == "join" }

func parseOptions(args []string) (options, error) {
	o := options{command: "play", jobs: 1, config: game.Config{Level: ai.Hard, Pace: defaultPace}}
	var first, second, wantsHelp bool
	flags := flag.NewFlagSet("battleship", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Var(&o.config.Level, "level", "")
	flags.BoolVar(&o.config.Auto, "auto", false, "")
	flags.BoolVar(&first, "first", false, "")
	flags.BoolVar(&second, "second", false, "")
	flags.Func("games", "", countFlag(&o.config.Games))
	flags.Func("pace", "", durationFlag(&o.config.Pace))
	flags.Func("timeout", "", durationFlag(&o.config.Timeout))
	flags.Uint64Var(&o.config.Seed, "seed", rand.Uint64(), "")
	flags.BoolVar(&o.gui, "gui", false, "")
	flags.BoolVar(&o.noBrowser, "no-browser", false, "")
	flags.Func("jobs", "", countFlag(&o.jobs))
	flags.StringVar(&o.logDir, "log", "", "")
	flags.BoolVar(&wantsHelp, "h", false, "")
	flags.BoolVar(&wantsHelp, "help", false, "")

	words, err := parseAmongWords(flags, args)
	if err != nil {
		return o, err
	}
	if len(words) > 0 && words[0] == "help" {
		wantsHelp, words = true, words[1:]
	}
	if wantsHelp {
		o.help = helpFor(words)
		return o, nil
	}
	if len(words) > 0 {
		o.command, words = words[0], words[1:]
	}
	command, ok := commands[o.command]
	if !ok {
		return o, fmt.Errorf("there is no command %q", o.command)
	}

	var given []string
	flags.Visit(func(f *flag.Flag) { given = append(given, f.Name) })
	for _, name := range given {
		if !slices.Contains(command.flags, name) {
			return o, fmt.Errorf("%s does not take -%s", o.command, name)
		}
	}
	if first && second {
		return o, errors.New("-first and -second exclude each other")
	}
	if o.noBrowser && !o.gui {
		return o, errors.New("-no-browser goes with -gui")
	}

	o.seedGiven = slices.Contains(given, "seed")
	o.config.First = first || (command.attacksFirst && !second)
	// Over a socket, a person usually meets a person, and -auto another program.
	o.config.AgainstPerson = o.command == "play" || (o.remote() && !o.config.Auto)
	if o.config.Games == 0 {
		o.config.Games = command.games
	}
	err = o.parseOperands(words)
	return o, err
}

// parseAmongWords parses flags that stand before, between and after other
// words, and returns those words.
func parseAmongWords(flags *flag.FlagSet, args []string) (words []string, err error) {
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if flags.NArg() == 0 {
			return words, nil
		}
		words = append(words, flags.Arg(0))
		args = flags.Args()[1:]
	}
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
	switch o.command {
	case "tournament":
		o.entries, err = tournament.ParseEntries(words)
		return err
	case "host", "join":
		var given string
		if len(words) > 0 {
			given, words = words[0], words[1:]
		}
		defaultHost := "" // A host listens on every interface.
		if o.command == "join" {
			if given == "" {
				return errors.New("join needs the opponent's HOST[:PORT]")
			}
			defaultHost = "localhost"
		}
		o.address, err = parseAddress(given, defaultHost)
		if err != nil {
			return err
		}
	}
	if len(words) > 0 {
		return fmt.Errorf("%s does not take %q", o.command, words[0])
	}
	return nil
}

// parseAddress completes "HOST", ":PORT" or "" to "HOST:PORT".
func parseAddress(given, defaultHost string) (string, error) {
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
	if host == "" {
		host = defaultHost
	}
	return net.JoinHostPort(host, port), nil
}
