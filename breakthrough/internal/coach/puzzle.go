package coach

import (
	"fmt"
	"strconv"
)

// These bound the winner's moves in a puzzle.
const (
	ShortestPuzzle = 2
	LongestPuzzle  = 6
)

// ParsePuzzleLength reads the number of moves in which a puzzle is to be won.
func ParsePuzzleLength(word string) (int, error) {
	n, err := strconv.Atoi(word)
	if err != nil || n < ShortestPuzzle || n > LongestPuzzle {
		return 0, fmt.Errorf("a puzzle is a win in %d to %d moves: give a number in that range", ShortestPuzzle, LongestPuzzle)
	}
	return n, nil
}
