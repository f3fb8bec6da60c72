package record

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
)

// MaxSize is the most bytes that are read, or kept in one file.
const MaxSize = 16 << 20

// Last stands for the number of a text's last game.
const Last = 0

// ErrTooLarge reports a text of more than MaxSize bytes.
var ErrTooLarge = errors.New("records may take at most 16 MiB")

var errNoGame = errors.New("there is no game in it: a game has moves like 1. e2-e3 d7-d6, in plain text or UTF-8")

// ParseNumber reads a game's number in its file. An empty word stands for Last.
func ParseNumber(word string) (int, error) {
	n, err := strconv.Atoi(word)
	if word != "" && (err != nil || n < 1) {
		return 0, fmt.Errorf("%.20q is no game's number: a file's games are numbered from 1", word)
	}
	return n, nil
}

// Read returns game n of a text, counted from 1, and how many games the text has.
// Only that game is judged, so a bad one does not spoil the others.
func Read(in io.Reader, n int) (r *Record, games int, err error) {
	text, err := readText(in)
	if err != nil {
		return nil, 0, err
	}
	var chosen scanner
	games = eachGame(text, func(i int, game scanner) {
		if i == n || n == Last {
			chosen = game
		}
	})
	if games == 0 {
		return nil, 0, errNoGame
	}
	if n < 0 || n > games {
		return nil, games, fmt.Errorf("there is no game %d: the last is game %d", n, games)
	}
	if r, err = parse(chosen); err != nil {
		return nil, games, fmt.Errorf("game %d, %w", cmp.Or(n, games), err)
	}
	return r, games, nil
}

// ReadFile is Read for a file. Its errors start with the file's name.
func ReadFile(name string, n int) (r *Record, games int, err error) {
	f, err := os.Open(name)
	if err == nil {
		defer f.Close()
		r, games, err = Read(f, n)
	}
	return r, games, inFile(name, err)
}

// readText holds a large text only once. io.ReadAll would leave copies of it
// behind, and io.Copy would link in splice and sendfile.
func readText(in io.Reader) (string, error) {
	var text strings.Builder
	part := make([]byte, 4096)
	for {
		n, err := in.Read(part)
		if text.Len()+n > MaxSize {
			return "", ErrTooLarge
		}
		if text.Len() > MaxSize/16 {
			text.Grow(MaxSize - text.Len()) // Pages that are never written take no memory.
		}
		text.Write(part[:n])
		if err == io.EOF {
			return text.String(), nil
		}
		if err != nil {
			return "", err
		}
	}
}

// A Summary is enough of a game to find it by.
type Summary struct {
	Number       int
	White, Black string // printable, and ? if the name is not known
	Result       string // 1-0, 0-1 or *
	Moves        int    // as they are numbered, so White's move and Black's answer are one
	Err          error  // why the game cannot be read; it then has no Result and no Moves
}

// List calls visit for each game of a text. If none of them can be read, it returns why the first cannot.
func List(in io.Reader, visit func(Summary)) error {
	text, err := readText(in)
	if err != nil {
		return err
	}
	failure := errNoGame
	eachGame(text, func(n int, game scanner) {
		r, err := parse(game)
		s := Summary{Number: n, White: Printable(cmp.Or(r.White, unknown)), Black: Printable(cmp.Or(r.Black, unknown)), Err: err}
		if err == nil {
			failure, s.Result = nil, result(&r.Game)
		} else if n == 1 {
			failure = fmt.Errorf("game 1, %w", err)
		}
		if plies := len(r.Game.History); plies > 0 && err == nil {
			s.Moves = r.Game.MoveNumber(plies-1) - r.Game.Earlier
		}
		visit(s)
	})
	return failure
}

// ListFile is List for a file. Its errors start with the file's name.
func ListFile(name string, visit func(Summary)) error {
	f, err := os.Open(name)
	if err == nil {
		defer f.Close()
		err = List(f, visit)
	}
	return inFile(name, err)
}

// String returns one line, whose columns match those of other games.
func (s Summary) String() string {
	players := fmt.Sprintf("%4d  %-24.24s  %-24.24s", s.Number, s.White, s.Black)
	switch {
	case s.Err != nil:
		return players + "  cannot be read"
	case s.Moves == 1:
		return fmt.Sprintf("%s  %-3s    1 move", players, s.Result)
	}
	return fmt.Sprintf("%s  %-3s  %3d moves", players, s.Result, s.Moves)
}

// inFile puts a file's name before an error, in place of the system call's.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := err.(*os.PathError); ok {
		err = pathError.Err
	}
	return fmt.Errorf("%s: %w", Printable(name), err)
}
