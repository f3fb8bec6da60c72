package ai

import (
	"context"
	"math/bits"
	"math/rand/v2"

	"gridgames/breakthrough/internal/forced"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// puzzleLevel plays the games in which puzzles are found. It is quick, keeps its
// home guards, and errs often enough to leave wins on the board.
const puzzleLevel player.Level = 2

// Puzzle returns a position from the computer's own games in which White wins
// in n moves and no sooner, and only one first move does that. From n = 3 that
// move is not made by a foremost piece. It fails only if ctx ends.
func (e *Engine) Puzzle(ctx context.Context, n int, rng *rand.Rand) (rules.Position, error) {
	solver := new(forced.Solver)
	for {
		if err := e.takeCore(ctx); err != nil {
			return rules.Position{}, err
		}
		p, found := findPuzzle(solver, playAlone(rng), n)
		e.leaveCore()
		if found {
			return p, nil
		}
	}
}

// playAlone returns the positions of a game in which a move was made.
func playAlone(rng *rand.Rand) (positions []rules.Position) {
	for p := rules.Start(); !p.Lost(); p = p.After(players[puzzleLevel].choose(p, rng)) {
		positions = append(positions, p)
	}
	return positions
}

// findPuzzle looks near the end of a game, since a win is seldom left untaken for long.
func findPuzzle(solver *forced.Solver, positions []rules.Position, n int) (rules.Position, bool) {
	first := max(len(positions)-2*n-4, 0)
	for _, p := range positions[first:] {
		p.Turn = rules.White // The colours are exchanged if Black is to move.
		if isPuzzle(solver, p, n) {
			return p, true
		}
	}
	return rules.Position{}, false
}

func isPuzzle(solver *forced.Solver, p rules.Position, n int) bool {
	mustCapture := p.Foe&rules.Row2 != 0
	if mustCapture || solver.WinsIn(p, n) != n {
		return false
	}
	answers := solver.Winning(p, n)
	foremost := rules.Square(bits.Len64(uint64(p.Own)) - 1)
	return len(answers) == 1 && (n < 3 || answers[0].From.Row() < foremost.Row())
}
