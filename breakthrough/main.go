// Breakthrough plays the board game: at a prompt, as a telnet server, in a
// browser, and as a UCI engine. README.md is its manual.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
)

const usage = `Breakthrough: get a piece to the far row before the computer does.

  breakthrough                          play here
  breakthrough -level hard              play the full engine
  breakthrough gui                      play in a browser
  breakthrough serve -password secret   run a server, then: telnet HOST 3150
  breakthrough connect HOST[:PORT]      play on any server; gui takes one too
  breakthrough uci                      be an engine for match runners
  breakthrough version

"breakthrough COMMAND -h" lists a command's flags; the default command is play.
`

// commit is set by the Makefile.
var commit string

// A command parses its own arguments.
type command func(*invocation) error

// commands gains entries under build tags.
var commands = map[string]command{
	"play":    play,
	"connect": connect,
	"serve":   serve,
	"gui":     gui,
	"uci":     uci,
	"version": version,
	"help":    help,
}

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	name := "play"
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		name, args = args[0], args[1:]
	} else if len(args) > 0 && (args[0] == "-h" || strings.TrimLeft(args[0], "-") == "help") {
		name, args = "help", nil
	}
	err := usageErrorf("there is no command %+q", name)
	if do := commands[name]; do != nil {
		err = do(&invocation{flag.NewFlagSet(name, flag.ContinueOnError), args, stdin, stdout, stderr})
	}

	switch {
	case err == nil, errors.Is(err, flag.ErrHelp), errors.Is(err, context.Canceled):
		return 0
	case errors.As(err, new(usageError)):
		fmt.Fprintf(stderr, "breakthrough: %v; see \"breakthrough help\"\n", err)
		return 2
	case err != errQuiet:
		fmt.Fprintf(stderr, "breakthrough: %v\n", err)
	}
	return 1
}

// errQuiet is a failure that stderr must not hear of.
var errQuiet = errors.New("failed")

// interruptible returns a context that Ctrl-C and SIGTERM end.
func interruptible() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
}

func help(in *invocation) error {
	_, err := io.WriteString(in.stdout, usage)
	return err
}

func version(in *invocation) error {
	if _, err := in.parse(0); err != nil {
		return err
	}
	name := commit
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				name = s.Value
			}
		}
	}
	_, err := fmt.Fprintln(in.stdout, "breakthrough", cmp.Or(name, "unknown"))
	return err
}
