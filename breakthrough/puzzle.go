package main

import (
	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/prompt"
)

const puzzleHelp = `Usage: breakthrough puzzle [flags] [N]

Find White's win in N moves, for N from 2 to 6. Without N, the puzzles get
longer as you solve them. They come from the computer's own games.
`

// puzzle is play that starts with a puzzle.
func puzzle(in *invocation) (err error) {
	first := prompt.Start{Puzzle: true}
	if len(in.operands) > 0 {
		if first.Length, err = coach.ParsePuzzleLength(in.operands[0]); err != nil {
			return usageError{err}
		}
	}
	return in.playHere(first)
}
