package main

import (
	"flag"
	"fmt"
)

const usage = `Battleship, against the computer, a friend or another program.

  battleship                        play the computer
  battleship -level easy            play a gentler one; also medium and hard
  battleship -gui                   play in a browser
  battleship host [ADDR]            wait for an opponent (default :2170)
  battleship join HOST[:PORT]       connect to one
  battleship bot                    be the computer, on stdin and stdout
  battleship tournament ENTRY...    referee levels and programs
  battleship version

In a game, Ctrl-C switches between you and the computer; help lists the rest.
"battleship COMMAND -h" describes a command and its flags; the default is play.
`

const (
	playHelp    = "battleship [play]\n\nPlay the computer. You attack first.\n"
	hostHelp    = "battleship host [ADDR]\n\nWait for one opponent on ADDR (default :2170), and attack second.\n"
	joinHelp    = "battleship join HOST[:PORT]\n\nConnect to an opponent who hosts (default port 2170), and attack first.\n"
	botHelp     = "battleship bot\n\nBe the computer, with the protocol on stdin and stdout, and attack second.\n"
	versionHelp = "battleship version\n\nPrint the commit that this program was built from.\n"
)

const tournamentHelp = `battleship tournament ENTRY...

Referee a round robin. An entry is easy, medium, hard, a program's PATH, or
NAME=COMMAND for sh. It gets $SEAT (first or second) and $GAMES, and speaks on
stdin and stdout or, if COMMAND mentions $PORT, connects to that loopback port.
A wrong reply forfeits its game. An entry that keeps denying hits comes last.
`

// describe returns the help of the command that the first word names, or else
// that of the whole program.
func describe(words []string, flags *flag.FlagSet) string {
	if len(words) == 0 || commands[words[0]].help == "" {
		return usage
	}
	c := commands[words[0]]
	text := c.help
	for _, name := range c.flags {
		text += fmt.Sprintf("  -%-12s%s\n", name, flags.Lookup(name).Usage)
	}
	return text
}
