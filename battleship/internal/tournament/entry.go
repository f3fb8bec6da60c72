package tournament

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/game"
	"gridgames/simpsock"
)

// An Entry is a built-in level, or a program.
type Entry struct {
	Name    string // safe to print
	command string // for sh -c; empty for a built-in player

	// builtIn starts a player in this process, and returns the link to it.
	builtIn func(seed uint64, first bool) *simpsock.Conn
}

// ParseEntries reads two or more of "easy", "medium", "hard" and "NAME=COMMAND".
func ParseEntries(words []string) ([]Entry, error) {
	var entries []Entry
	named := map[string]bool{}
	for _, word := range words {
		e, err := parseEntry(word)
		if err != nil {
			return nil, err
		}
		if named[e.Name] {
			return nil, fmt.Errorf("two entries are named %s", e.Name)
		}
		named[e.Name] = true
		entries = append(entries, e)
	}
	if len(entries) < 2 {
		return nil, errors.New("a tournament needs two entries or more, as in: tournament easy hard")
	}
	return entries, nil
}

func parseEntry(word string) (Entry, error) {
	name, command, isProgram := strings.Cut(word, "=")
	e := Entry{Name: Escape(name), command: command}
	switch {
	case !isProgram:
		var level ai.Level
		if err := level.Set(name); err != nil {
			return e, fmt.Errorf("the entry %q is not easy, medium, hard or NAME=COMMAND", word)
		}
		e.builtIn = func(seed uint64, first bool) *simpsock.Conn { return game.Computer(level, seed, first) }
	case name == "" || strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' }):
		return e, fmt.Errorf("the entry %q needs a name of one word before its =", word)
	case strings.TrimSpace(command) == "":
		return e, fmt.Errorf("the entry %s needs a command after its =", e.Name)
	}
	return e, nil
}

// Escape returns printable text as it is. It writes any other as Go would
// between quotes, with escapes such as \x7f and \u202e.
func Escape(text string) string {
	if printable(text) == text {
		return text
	}
	quoted := strconv.Quote(text)
	return quoted[1 : len(quoted)-1]
}
