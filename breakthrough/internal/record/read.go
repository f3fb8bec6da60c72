package record

import (
	"cmp"
	"errors"
	"fmt"
	"io"
)

// MaxSize is the most bytes that are read, or kept in one file.
const MaxSize = 16 << 20

// Last stands for the number of a text's last game.
const Last = 0

// ErrTooLarge reports a text of more than MaxSize bytes.
var ErrTooLarge = errors.New("records may take at most 16 MiB")

var errNoGame = errors.New("there is no game in it")

// Read returns game n of a text, counted from 1, and how many games the text has.
// Only that game is judged, so a bad one does not spoil the others.
func Read(in io.Reader, n int) (r Record, games int, err error) {
	text, err := readText(in)
	if err != nil {
		return Record{}, 0, err
	}
	var chosen scanner
	eachGame(text, func(start scanner) {
		games++
		if games == n || n == Last {
			chosen = start
		}
	})
	switch {
	case games == 0:
		return Record{}, 0, errNoGame
	case n < 0 || n > games:
		return Record{}, games, fmt.Errorf("there is no game %d: the last is game %d", n, games)
	case n == Last:
		n = games
	}
	r, err = parse(chosen)
	if err != nil {
		return Record{}, games, fmt.Errorf("game %d, %w", n, err)
	}
	return r, games, nil
}

func readText(in io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(in, MaxSize+1)) // io.Copy would link in splice and sendfile.
	if err != nil {
		return "", err
	}
	if len(text) > MaxSize {
		return "", ErrTooLarge
	}
	return string(text), nil
}

// A Summary is enough of a game to find it by.
type Summary struct {
	Number       int
	White, Black string // ? if the name is not known
	Result       string // 1-0, 0-1 or *
	Moves        int    // as they are numbered, so White's move and Black's answer are one
	Err          error  // why the game cannot be read; it then has no Result and no Moves
}

// List returns a Summary of each game of a text. If its only game is bad, it returns why.
func List(in io.Reader) ([]Summary, error) {
	text, err := readText(in)
	if err != nil {
		return nil, err
	}
	var list []Summary
	eachGame(text, func(start scanner) {
		r, err := parse(start)
		s := Summary{Number: len(list) + 1, White: cmp.Or(r.White, unknownName), Black: cmp.Or(r.Black, unknownName), Err: err}
		if plies := len(r.Game.History); err == nil {
			s.Result = result(&r.Game)
			if plies > 0 {
				s.Moves = r.Game.MoveNumber(plies-1) - r.Game.Earlier
			}
		}
		list = append(list, s)
	})
	switch {
	case len(list) == 0:
		return nil, errNoGame
	case len(list) == 1 && list[0].Err != nil:
		return nil, fmt.Errorf("game 1, %w", list[0].Err)
	}
	return list, nil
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
