package main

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
"battleship COMMAND -h" describes one command, with all of its flags.
`

const playHelp = `battleship [play] [FLAG...]

Play the computer. You attack first.
` + playFlagsHelp

const hostHelp = `battleship host [ADDR] [FLAG...]

Wait for one opponent on ADDR (default :2170), and attack second.
` + playFlagsHelp

const joinHelp = `battleship join HOST[:PORT] [FLAG...]

Connect to an opponent who hosts (default port 2170), and attack first.
` + playFlagsHelp

const playFlagsHelp = `
  -level L          the computer's strength: easy, medium or hard (default)
  -auto             start with the computer playing for you
  -first, -second   attack first or second; in a series it then alternates
  -games N          games in a series (default 1)
  -pace D           the computer's pause before it moves for you (default 500ms)
  -timeout D        the longest wait for the opponent (default: no limit)
  -seed N           repeat the computer's choices
  -gui              play in a browser too
  -no-browser       with -gui, only print the page's address

In a game, Ctrl-C switches between you and the computer; help lists the rest.
After it, review shows how well you shot.
`

const botHelp = `battleship bot [FLAG...]

Be the computer, with the protocol on stdin and stdout, and attack second.

  -level L          the computer's strength: easy, medium or hard (default)
  -first, -second   attack first or second; in a series it then alternates
  -games N          games in a series (default: until the input ends)
  -timeout D        the longest wait for the opponent (default: no limit)
  -seed N           repeat the computer's choices
`

const tournamentHelp = `battleship tournament ENTRY... [FLAG...]

Referee a round robin. An entry is easy, medium, hard or NAME=COMMAND.
A command is run by sh, with $SEAT (first or second) and $GAMES set. It speaks
on stdin and stdout or, if it mentions $PORT, connects to that loopback port.
A wrong reply forfeits its game. An entry that keeps denying hits comes last.

  -games N          games between each two entries (default 100)
  -timeout D        the longest wait for a message (default 10s)
  -seed N           repeat the levels' choices (default: random, and printed)
  -jobs N           series to play at once (default 1)
  -log DIR          keep each series' messages, stderr and verdicts in DIR
`

const versionHelp = `battleship version

Print the commit that this program was built from.
`

// helpFor returns the help of the command that the first word names, or else
// that of the whole program.
func helpFor(words []string) string {
	if len(words) > 0 {
		if command, ok := commands[words[0]]; ok {
			return command.help
		}
	}
	return usage
}
