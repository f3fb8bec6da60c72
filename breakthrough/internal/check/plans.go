package check

import (
	"math"
	"slices"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

const (
	columnH = 7

	// strongest is the best of our levels that needs no time and no table.
	strongest = player.Hard - 1
)

// engine plays the levels up to the strongest.
var engine = ai.NewEngine(0, 0, nil)

// A plan chooses White's move in a game that is not over.
type plan func(d *dialogue, p rules.Position) rules.Move

// maySend reports false for a move from column H, unless the server is known to take one.
func (d *dialogue) maySend(m rules.Move) bool {
	return m.From.Column() != columnH || d.works(rowColumnH)
}

// best returns one of the moves that are worth most. It wins the game only if it must.
// Nor does it capture once a game has gone wrong, since that is where most do.
func (d *dialogue) best(p rules.Position, worth func(rules.Move) int) rules.Move {
	total := func(m rules.Move) int {
		after, _ := p.Play(m)
		isRisky := d.results[rowGame].hasFailed && after.Captures() > p.Captures()
		if after.Lost() || isRisky || !d.maySend(m) {
			return math.MinInt16
		}
		return worth(m)
	}
	moves := p.Moves()
	d.rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	return slices.MaxFunc(moves, func(a, b rules.Move) int { return total(a) - total(b) })
}

// atLevel plays as one of our levels does.
func atLevel(level player.Level) plan {
	return func(d *dialogue, p rules.Position) rules.Move {
		for range attempts {
			if m, _ := engine.Choose(d.ctx, p, level, d.rng); d.maySend(m) {
				return m
			}
		}
		return block(d, p)
	}
}

// block makes the game last. It takes intruders, leaves the home row whole, and puts
// pieces straight in front of Black's where they cannot be taken.
func block(d *dialogue, p rules.Position) rules.Move {
	black := p.Pieces(rules.Black)
	west, east := black.Below()
	return d.best(p, func(m rules.Move) int {
		switch {
		case black.Has(m.To) && m.To.Row() < 3:
			return 30 - m.To.Row()
		case m.From.Row() == 0 || (west | east | black).Has(m.To):
			return -1
		case black.Has(m.To + 8):
			return 10
		}
		return m.To.Row()
	})
}

// giveWay spares Black's runners. It takes the pieces that stay behind, so that
// even a server that hangs back runs out of other moves before White does.
func giveWay(d *dialogue, p rules.Position) rules.Move {
	return d.best(p, func(m rules.Move) int {
		switch {
		case !p.Pieces(rules.Black).Has(m.To):
			return -m.To.Row()
		case m.To.Row() < 4:
			return -20
		}
		return 20
	})
}

// blocked returns White's pieces that have one of Black's straight ahead, but for those in column H.
func blocked(p rules.Position) rules.Bitboard {
	const inColumnH = 0x8080808080808080
	return p.Pieces(rules.White) & (p.Pieces(rules.Black) >> 8) &^ inColumnH
}
