package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/player"
)

const (
	defaultPort = "3150"
	defaultHash = 16 // MiB
)

// A usageError is a mistake on the command line, for which the exit status is 2.
type usageError struct{ error }

func usageErrorf(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// options is the command line.
type options struct {
	name     string // of the command
	command  command
	operands []string        // the words after the command's name
	given    map[string]bool // the flags that were on it
	isBare   bool            // there are no arguments at all

	think, pace time.Duration
	nodes       int64
	hash        int
	seed        uint64

	level            player.Level
	black, two       bool
	load, gameNumber string
	save             string

	password, passwordFile string
	noBrowser              bool

	listen                 string
	idle                   time.Duration
	maxClients             int
	stdio, noDial, verbose bool

	timeout       time.Duration
	aiai          bool
	serverCommand string
	games         int

	labOptions
}

// declare returns the flags of all commands.
func (o *options) declare() *flag.FlagSet {
	flags := flag.NewFlagSet("breakthrough", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.DurationVar(&o.think, "think", time.Second, "HARD's time for a move; where it makes none, this limits the advice")
	flags.Int64Var(&o.nodes, "nodes", 0, "a limit in nodes, in place of -think")
	o.hash = defaultHash
	flags.Func("hash", fmt.Sprintf("size of HARD's search table in `MiB` (default %d)", o.hash), o.setHash)
	flags.Uint64Var(&o.seed, "seed", 0, "repeat the puzzles, and the choices of levels 1 to 8 (default random)")
	flags.DurationVar(&o.pace, "pace", 50*time.Millisecond, "least time before the computer's move; none in a pipe")

	flags.Func("level", "the opponent's `level`: 1 to 9, easy, medium (the default) or hard", o.setLevel)
	flags.BoolVar(&o.black, "black", false, "play Black, who is drawn X and moves second")
	flags.BoolVar(&o.two, "two", false, "seat two people at the board")
	flags.StringVar(&o.load, "load", "", "open the last game in a `file`, or the one whose number follows")
	flags.StringVar(&o.save, "save", "", "add the game to a `file`, with its marks and reasons as comments")

	flags.StringVar(&o.password, "password", "", "the server's password")
	flags.StringVar(&o.passwordFile, "password-file", "", "a `file` whose first line is the password")
	flags.BoolVar(&o.noBrowser, "no-browser", false, "only print the page's address")

	flags.StringVar(&o.listen, "listen", ":"+defaultPort, "the `address` to listen on")
	flags.BoolVar(&o.stdio, "stdio", false, "hold one conversation on stdin and stdout")
	flags.DurationVar(&o.idle, "idle", time.Hour, "drop a client that is silent this long; 0 is never")
	flags.IntVar(&o.maxClients, "max-clients", defaultMaxClients, "most connections at once")
	flags.BoolVar(&o.noDial, "no-dial", false, "refuse AI-AI, so that clients cannot reach other hosts")
	flags.BoolVar(&o.verbose, "v", false, "also log every statement, comment and reply, without passwords")

	flags.DurationVar(&o.timeout, "timeout", 0, "stop after this long, and report the rows so far")
	flags.BoolVar(&o.aiai, "ai-ai", false, "also try AI-AI, for which the server must be able to dial this machine")
	flags.StringVar(&o.serverCommand, "run", "", "a shell `command` that starts the server, afresh for each row")
	flags.IntVar(&o.games, "games", 0, "also rate each of its three levels in `N` games")
	o.labOptions.declare(flags)
	return flags
}

func (o *options) setHash(text string) (err error) {
	o.hash, err = strconv.Atoi(text)
	if err != nil || o.hash < 1 || o.hash > ai.MaxTable {
		return fmt.Errorf("use a number from 1 to %d", ai.MaxTable)
	}
	return nil
}

func (o *options) setLevel(word string) (err error) {
	if o.level, err = player.ParseLevel(word); err != nil {
		return errors.New("use easy, medium or hard, or 1 to 9")
	}
	return nil
}

// parseOptions reads flags that stand before, between and after the other words.
func parseOptions(args []string) (*options, error) {
	o := &options{given: map[string]bool{}, isBare: len(args) == 0}
	flags := o.declare()
	var wantsHelp bool
	flags.BoolVar(&wantsHelp, "h", false, "")
	flags.BoolVar(&wantsHelp, "help", false, "")
	var words []string
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if args = flags.Args(); len(args) > 0 {
			words, args = append(words, args[0]), args[1:]
		}
	}
	if i := slices.IndexFunc(words, isNumber); i >= 0 && o.load != "" {
		o.gameNumber = words[i]
		words = slices.Delete(words, i, i+1)
	}

	if len(words) > 0 && words[0] == "help" {
		wantsHelp, words = true, words[1:]
	}
	if wantsHelp && (len(words) == 0 || words[0] == "help") {
		o.command.run = printing(usage)
		return o, nil
	}
	o.name = "play"
	if len(words) > 0 {
		o.name, o.operands = words[0], words[1:]
	}
	var found bool
	if o.command, found = commands[o.name]; !found {
		return nil, fmt.Errorf("there is no command %+q", o.name)
	}
	if wantsHelp {
		o.command.run = printing(o.command.describe(flags))
		return o, nil
	}
	return o, o.check(flags)
}

func isNumber(word string) bool {
	_, err := strconv.Atoi(word)
	return err == nil
}

// check notes which flags were given, and refuses what the command does not take.
func (o *options) check(flags *flag.FlagSet) (err error) {
	if most := o.command.operands; len(o.operands) > most {
		return fmt.Errorf("%s does not take the argument %+q", o.name, o.operands[most])
	}
	if len(o.operands) == 0 && o.command.needs != "" {
		return fmt.Errorf("%s needs %s", o.name, o.command.needs)
	}
	flags.Visit(func(f *flag.Flag) {
		o.given[f.Name] = true
		if !slices.Contains(strings.Fields(o.command.flags), f.Name) {
			err = fmt.Errorf("%s does not take -%s", o.name, f.Name)
		} else if isNegative(f.Value) {
			err = fmt.Errorf("-%s cannot be negative", f.Name)
		}
	})
	return err
}

// isNegative reports whether a flag's value is a number or a duration below zero.
func isNegative(value flag.Value) bool {
	getter, ok := value.(flag.Getter)
	if !ok {
		return false
	}
	_, isText := getter.Get().(string)
	return !isText && strings.HasPrefix(value.String(), "-")
}

// describe returns the command's help, and then that of its flags.
func (c command) describe(all *flag.FlagSet) string {
	if c.flags == "" {
		return c.help
	}
	var text strings.Builder
	own := flag.NewFlagSet("", flag.ContinueOnError)
	own.SetOutput(&text)
	for _, name := range strings.Fields(c.flags) {
		f := all.Lookup(name)
		own.Var(f.Value, name, f.Usage)
		own.Lookup(name).DefValue = f.DefValue
	}
	own.PrintDefaults()
	return c.help + "\nFlags:\n" + text.String()
}

// withPort completes HOST, [HOST] or HOST:PORT.
func withPort(address string) (string, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host, port = strings.Trim(address, "[]"), defaultPort
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", usageErrorf("the port in %+q must be a number up to 65535", address)
	}
	return net.JoinHostPort(host, port), nil
}
