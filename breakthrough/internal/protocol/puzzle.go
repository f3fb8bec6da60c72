package protocol

import (
	"fmt"
	"strings"

	"gridgames/breakthrough/internal/rules"
)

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
