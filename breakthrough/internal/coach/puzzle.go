package coach

import (
	"fmt"
	"strconv"

	"gridgames/breakthrough/internal/forced"
	"gridgames/breakthrough/internal/rules"
)

// These bound the winner's moves in a puzzle.
const (
	ShortestPuzzle = 2
	FirstPuzzle    = 3 // of a series
	LongestPuzzle  = 6
)

// ParsePuzzleLength reads the number of moves in which a puzzle is to be won. No word is zero.
func ParsePuzzleLength(word string) (int, error) {
	n, err := strconv.Atoi(word)
	if word != "" && (err != nil || n < ShortestPuzzle || n > LongestPuzzle) {
		return 0, fmt.Errorf("a puzzle is a win in %d to %d moves: give a number in that range", ShortestPuzzle, LongestPuzzle)
	}
	return n, nil
}

// NewPuzzle asks for the mover's shortest win. It fails if there is none that is short enough.
func NewPuzzle(p rules.Position) (Exercise, error) {
	solver := new(forced.Solver)
	e := Exercise{Game: *rules.NewGameFrom(p), Length: solver.WinsIn(p, LongestPuzzle)}
	if e.Length == 0 {
		return e, fmt.Errorf("%s is no win in %d or fewer", p.FEN(), LongestPuzzle)
	}
	e.wantWin(solver, e.Length)
	return e, nil
}

// NextLength returns how long a puzzle should follow this one: longer, if it was solved unaided.
func (e *Exercise) NextLength() int {
	if e.Solved && !e.Helped {
		return min(e.Length+1, LongestPuzzle)
	}
	return e.Length
}
