package uci

import (
	"context"
	"slices"
	"strings"

	"gridgames/simpsock"
)

// maxWaiting is how many commands are read ahead of the one being obeyed.
const maxWaiting = 1000

var commandNames = []string{
	"uci", "debug", "isready", "setoption", "register", "ucinewgame",
	"position", "go", "stop", "ponderhit", "quit", "bench",
}

// A command is one line of input.
type command struct {
	name string // empty for a blank line
	args []string
	err  error // why the line is damaged or missing

	// ctx ends when a later line says "stop", even if this one is still waiting its turn.
	ctx context.Context
}

// parseCommand skips the unknown words before a command's name, as the
// specification asks. A line that has no such name is named by its first word.
func parseCommand(line string) (name string, args []string) {
	words := strings.Fields(line)
	if len(words) == 0 {
		return "", nil
	}
	isName := func(word string) bool { return slices.Contains(commandNames, word) }
	first := max(0, slices.IndexFunc(words, isName))
	return words[first], words[first+1:]
}

// readAhead passes on commands as they arrive, and closes the channel when ctx ends.
// Once the input has ended or failed, every further command says so.
func readAhead(ctx context.Context, in *simpsock.Conn, commands chan<- command) {
	defer close(commands)
	untilStop, stop := context.WithCancel(ctx)
	for {
		line, err := in.ReceiveMessage(ctx)
		if err != nil { // Each '?' stands for a bad byte, which must not hide the command's name.
			line = strings.ReplaceAll(line, "?", " ")
		}
		name, args := parseCommand(line)
		select {
		case commands <- command{name, args, err, untilStop}:
		case <-ctx.Done():
			stop()
			return
		}
		if name == "stop" {
			stop()
			untilStop, stop = context.WithCancel(ctx)
		}
	}
}
