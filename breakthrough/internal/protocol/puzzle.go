package protocol

import (
	"fmt"
	"strings"

	"gridgames/breakthrough/internal/rules"
)

// These bound the winner's moves in a puzzle.
const (
	ShortestPuzzle = 2
	LongestPuzzle  = 6
)

// ParsePuzzleLength reads the number of moves in which a puzzle is to be won.
func ParsePuzzleLength(word string) (int, error) {
	n, ok := parseCount(word, LongestPuzzle)
	if !ok || n < ShortestPuzzle {
		return 0, fmt.Errorf("a puzzle is a win in %d to %d moves: give a number in that range", ShortestPuzzle, LongestPuzzle)
	}
	return n, nil
}

// PuzzleComment is the comment that answers PUZZLE.
func PuzzleComment(p rules.Position, winsIn int) string {
	return fmt.Sprintf("%s %d %s", PuzzleIs, winsIn, p.FEN())
}

// ParsePuzzle reads the position from a comment that starts with [PuzzleIs].
func ParsePuzzle(a Ack) (rules.Position, error) {
	rest, _ := a.After(PuzzleIs)
	_, fen, _ := strings.Cut(rest, " ")
	if fen == "" {
		return rules.Position{}, fmt.Errorf("%.30q holds no position", a.Line)
	}
	return rules.ParseFEN(fen)
}
