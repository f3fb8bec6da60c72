// Package adviser gives hints, reviews and puzzles, as plain calls that fail only
// if their context ends. It counts nodes and not time, so a slow host gives the same advice, later.
package adviser

import (
	"context"
	"math/rand/v2"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/rules"
)

// UsualNodes let a game of 60 plies be reviewed in about 5 s.
const UsualNodes = 240_000

// An Adviser may serve several games at once.
type Adviser struct {
	Engine *ai.Engine // lends its cores and its table
	Nodes  int64      // for a hint, and for an average ply of a review
}

// Hint returns the outlook of a game that is not over. If it is given some moves, no other is allowed.
func (a Adviser) Hint(ctx context.Context, game rules.Game, moves ...rules.Move) (coach.Outlook, error) {
	analysis, err := a.Engine.Analyse(ctx, game.Position, a.Nodes, moves...)
	return outlook(game.Turn, len(game.History), analysis), err
}

// Review calls found with the report as that gains each position in which a move was or is due, from the last.
func (a Adviser) Review(ctx context.Context, game rules.Game, found func(*coach.Report)) error {
	review, err := a.Engine.NewReview(ctx, game, a.Nodes)
	if err != nil {
		return err
	}
	defer review.Close()

	report := coach.NewReport(game)
	for !review.Done() {
		ply, analysis, err := review.Next(ctx)
		if err != nil {
			return err
		}
		report = report.With(outlook(game.Mover(ply), ply, analysis), func(p rules.Position, moves []rules.Move) coach.Outlook {
			return outlook(p.Turn, ply, review.Aside(ctx, p, moves))
		})
		if err := ctx.Err(); err != nil {
			return err
		}
		found(report)
	}
	return nil
}

// Puzzle returns a position in which the mover wins in n moves and no sooner.
func (a Adviser) Puzzle(ctx context.Context, n int, rng *rand.Rand) (rules.Position, error) {
	return a.Engine.Puzzle(ctx, n, rng)
}

// outlook turns an analysis from the mover's to White's point of view.
func outlook(mover rules.Side, ply int, analysis ai.Analysis) coach.Outlook {
	score := analysis.Score
	if mover == rules.Black {
		score = -score
	}
	o := coach.Outlook{Ply: ply, Chance: score.Percent(), Line: analysis.Line}
	if plies, isProven := score.Plies(); isProven {
		o.WinsIn = (plies + 1) / 2
	}
	return o
}
