// Breakthrough plays the board game: at a prompt, as a telnet server, in a
// browser, and as a UCI engine. README.md is its manual.
//
// This file lists the commands, which are in the files named after them. options.go
// reads the command line, and invocation.go sees to it that a command ends.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
)

const usage = `Breakthrough: get a piece to the far row before the computer does.

  breakthrough                          play here
  breakthrough -level 7 -black          play Black, against a level from 1 to 9
  breakthrough -load FILE [N]           open a file's last game, or its Nth
  breakthrough games FILE               list a file's games
  breakthrough review FILE [N]          see where a game was won and lost
  breakthrough puzzle [N]               find a win in N moves, from 2 to 6
  breakthrough gui                      play in a browser
  breakthrough serve -password secret   run a server, then: telnet HOST 3150
  breakthrough connect HOST[:PORT]      play on any server; gui takes one too
  breakthrough check HOST[:PORT]        try a server against the assignment
  breakthrough uci                      be an engine for match runners
  breakthrough version

"breakthrough COMMAND -h" describes a command; the default command is play.
`

// commit is set by the Makefile.
var commit = "unknown"

// A command is what the program's first word selects.
type command struct {
	run      func(*invocation) error
	help     string // "COMMAND -h" prints this above the flags.
	flags    string // the names of those that it takes
	operands int    // the most words after its name
	needs    string // what the first of those is, if it must be there
}

// These flags go together.
const (
	engineFlags   = "think nodes hash "
	serverFlags   = engineFlags + "seed pace "
	gameFlags     = "level black two load "
	passwordFlags = "password password-file "
)

// The lab tag adds more commands.
var commands = map[string]command{
	"play":    {play, playHelp, serverFlags + gameFlags, 0, ""},
	"connect": {connect, connectHelp, engineFlags + passwordFlags + gameFlags + "seed", 1, "HOST or HOST:PORT"},
	"review":  {review, reviewHelp, engineFlags + "save", 2, "a file, or - for stdin"},
	"puzzle":  {play, puzzleHelp, serverFlags + "black", 1, ""},
	"games":   {games, gamesHelp, "", 1, "a file, or - for stdin"},
	"serve":   {serve, serveHelp, serverFlags + passwordFlags + "listen stdio idle max-clients no-dial v", 0, ""},
	"gui":     {gui, guiHelp, serverFlags + passwordFlags + "no-browser", 1, ""},
	"check":   {checkCommand, checkHelp, passwordFlags + "run games timeout ai-ai", 1, "HOST or HOST:PORT"},
	"uci":     {uciCommand, uciHelp, "hash", 0, ""},
	"version": {printing("breakthrough " + commit + "\n"), versionHelp, "", 0, ""},
}

// errQuiet is a failure that is not reported on stderr.
var errQuiet = errors.New("failed")

func main() {
	// A write to a closed stdout or stderr now fails, where it would have killed
	// the program. Unlike signal.Ignore, this does not pass on to a browser.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run carries out a command line and returns the exit status.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	o, err := parseOptions(args)
	if err != nil {
		err = usageError{err}
	} else {
		err = newInvocation(o, stdin, stdout, stderr).supervise()
	}
	switch {
	case err == nil, errors.Is(err, context.Canceled):
		return 0
	case errors.As(err, new(usageError)):
		fmt.Fprintf(stderr, "breakthrough: %v; see \"breakthrough help\"\n", err)
		return 2
	case err == errQuiet:
		return 1
	}
	fmt.Fprintf(stderr, "breakthrough: %v\n", err)
	return 1
}

// printing returns a command that prints a text.
func printing(text string) func(*invocation) error {
	return func(in *invocation) error {
		_, err := io.WriteString(in.stdout, text)
		return err
	}
}

const versionHelp = `Usage: breakthrough version

Print the commit that this program was built from.
`
