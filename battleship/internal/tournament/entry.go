package tournament

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gridgames/battleship/internal/ai"
	"gridgames/simpsock/child"
)

// An Entry is a built-in level, or a program.
type Entry struct {
	Name     string // safe to print
	level    ai.Level
	args     []string // nil for a level
	usesPort bool
}

func (e Entry) isLevel() bool { return e.args == nil }

// ParseEntries reads two or more of "easy", "medium", "hard", "PATH" and
// "NAME=COMMAND". It sorts them by name, so that their order changes nothing.
func ParseEntries(words []string) ([]Entry, error) {
	var entries []Entry
	uses := map[string]int{}
	for _, word := range words {
		e, err := parseEntry(word)
		if err != nil {
			return nil, err
		}
		uses[e.Name]++
		entries = append(entries, e)
	}
	if len(entries) < 2 {
		return nil, errors.New("a tournament needs two entries or more, as in: tournament easy hard")
	}
	for i, word := range words {
		if uses[entries[i].Name] > 1 && isPath(word) {
			entries[i].Name = Escape(word)
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	for i, e := range entries[1:] {
		if e.Name == entries[i].Name {
			return nil, fmt.Errorf("two entries are named %s", e.Name)
		}
	}
	return entries, nil
}

func parseEntry(word string) (Entry, error) {
	if isPath(word) {
		return parsePath(word)
	}
	name, command, isCommand := strings.Cut(word, "=")
	e := Entry{Name: Escape(name)}
	switch {
	case !isCommand && e.level.Set(name) == nil:
		return e, nil
	case !isCommand:
		return e, fmt.Errorf("the entry %q is not easy, medium, hard, NAME=COMMAND or a path such as ./player", word)
	case name == "" || strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' }):
		return e, fmt.Errorf("the entry %q needs a name of one word before its =", word)
	case strings.TrimSpace(command) == "":
		return e, fmt.Errorf("the entry %s needs a command after its =", e.Name)
	}
	e.args = child.Shell(command)
	e.usesPort = strings.Contains(command, "$PORT") || strings.Contains(command, "${PORT")
	return e, nil
}

// isPath tells a path from NAME=COMMAND. A word with = is a path if the folder or
// file that holds the = exists, so that no folder's name reaches a shell.
func isPath(word string) bool {
	name, command, hasEquals := strings.Cut(word, "=")
	beforeSlash, _, _ := strings.Cut(command, "/")
	_, err := os.Lstat(name + "=" + beforeSlash)
	return strings.Contains(word, "/") && (!hasEquals || err == nil)
}

// parsePath names a program after its folder, or in the current one after its
// file. A missing program is an entry too, which forfeits its games.
func parsePath(path string) (Entry, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return Entry{}, fmt.Errorf("the entry %q is a folder: name the program in it", path)
	}
	name := filepath.Base(filepath.Dir(path))
	if name == "." || name == ".." {
		name = filepath.Base(path)
	}
	return Entry{Name: Escape(name), args: []string{path}}, nil
}

// Escape returns printable text as it is. It writes any other as Go would
// between quotes, with escapes such as \t, \x7f and \u202e.
func Escape(text string) string {
	if printable(text) == text && !strings.Contains(text, "\t") {
		return text
	}
	quoted := strconv.Quote(text)
	return quoted[1 : len(quoted)-1]
}
