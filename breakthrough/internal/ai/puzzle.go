package ai

import (
	"context"
	"math/rand/v2"
	"slices"

	"gridgames/breakthrough/internal/forced"
	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

const (
	// Puzzles are found in quick games. The opening is careless, so that no two are alike.
	openingPlies = 30
	playNodes    = 200

	// siftNodes are for a search that spares the solver most positions.
	siftNodes = 3000
)

var carelessOpener = casual{evaluate: evaluateFormation, noise: 100}

// Puzzle returns a position from the computer's own games in which White wins
// in n moves and no sooner, and needs an idea to do so. It fails only if ctx ends.
func (e *Engine) Puzzle(ctx context.Context, n int, rng *rand.Rand) (rules.Position, error) {
	c := composer{NewSearcher(nnue.Default(), NewSmallTable()), new(forced.Solver), n}
	for {
		if err := e.takeCore(ctx); err != nil {
			return rules.Position{}, err
		}
		p, found := c.find(c.play(rng))
		e.leaveCore()
		if found {
			return p, nil
		}
	}
}

// A composer looks for a win in so many moves.
type composer struct {
	searcher *Searcher
	solver   *forced.Solver
	moves    int
}

func (c composer) search(p rules.Position, limits Limits) Result {
	return c.searcher.Search(context.Background(), p, limits)
}

// play returns the positions of a game in which a move was made.
func (c composer) play(rng *rand.Rand) (positions []rules.Position) {
	for p := rules.Start(); !p.Lost(); {
		positions = append(positions, p)
		if len(positions) <= openingPlies {
			p = p.After(carelessOpener.choose(p, rng))
		} else {
			p = p.After(c.search(p, Limits{Nodes: playNodes}).Step)
		}
	}
	return positions
}

// find goes back through the winner's positions, for as long as its win is in sight.
func (c composer) find(positions []rules.Position) (rules.Position, bool) {
	wanted := won - Score(2*c.moves-1)
	for i := len(positions) - 1; i >= 0; i -= 2 {
		p := positions[i]
		p.Turn = rules.White // The colours are exchanged if Black is to move.
		best := c.search(p, Limits{Nodes: siftNodes})
		if best.Score < wanted {
			break
		}
		if best.Score > wanted {
			continue
		}
		others := slices.DeleteFunc(p.Steps(nil, rules.Everywhere), func(s rules.Step) bool { return s == best.Step })
		second := c.search(p, Limits{Nodes: siftNodes, Steps: others})
		if second.Score < wanted.later(2) && c.isPuzzle(p) {
			return p, true
		}
	}
	return rules.Position{}, false
}

// isPuzzle proves that White's win has the wanted length, and is worth finding.
func (c composer) isPuzzle(p rules.Position) bool {
	for pieces := p.Own; c.moves >= 3 && pieces != 0; pieces &= pieces - 1 {
		if walksIn(p.View, pieces.First(), c.moves) {
			return false
		}
	}
	line := c.solver.Line(p, c.moves)
	if len(line) != 2*c.moves-1 {
		return false
	}
	// Black can make a win longer by throwing in a piece that White must stop to take.
	isAtHome := func(m rules.Move) bool { return m.From.Row() < 2 && m.To.Row() > m.From.Row() }
	if slices.ContainsFunc(line, isAtHome) {
		return false
	}
	// No other first move may win even with a move more.
	return len(c.solver.Winning(p, c.moves+1, 2)) == 1
}

// walksIn reports whether the mover wins within n moves, all made by one piece.
func walksIn(v rules.View, piece rules.Square, n int) bool {
	if 7-piece.Row() > n {
		return false
	}
	var list [rules.MaxMoves]rules.Step
	for _, step := range v.Steps(list[:0], rules.Row1<<(8*piece.Row()+8)) {
		if step.From() == piece && !canStop(v.After(step), step.To(), n-1) {
			return true
		}
	}
	return false
}

// canStop reports whether the mover has an answer to a piece that is walking in. Its square is in its owner's view.
func canStop(v rules.View, piece rules.Square, n int) bool {
	if v.Lost() {
		return false
	}
	var list [rules.MaxMoves]rules.Step
	for _, step := range v.Steps(list[:0], rules.Everywhere) {
		next := v.After(step)
		if next.Lost() || !next.Own.Has(piece) || !walksIn(next, piece, n) {
			return true
		}
	}
	return false
}
