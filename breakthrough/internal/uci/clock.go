package uci

import (
	"math"
	"time"

	"gridgames/breakthrough/internal/rules"
)

const (
	// movesAhead is how many moves share a clock. Early in a game, about this
	// many are left that need thought.
	movesAhead = 20

	// longGame is how many more moves a clock must be able to pay the overhead for.
	longGame = 60
)

// A budget is the time for one move.
type budget struct {
	enough time.Duration // No iteration begins after this.
	most   time.Duration // The search is cut short here.
}

// unlimited is the budget of a search that is not limited by time.
var unlimited = budget{math.MaxInt64, math.MaxInt64}

// budget returns the shorter of the request's movetime and its share of the mover's clock.
func (r request) budget(p rules.Position, overhead time.Duration) budget {
	b := unlimited
	side := [...]string{"w", "b"}[p.Turn]
	if left, ok := r.duration(side + "time"); ok {
		moves := time.Duration(longGame)
		if n := r.numbers["movestogo"]; n > 0 {
			moves = min(moves, time.Duration(n))
		}

		// The increment pays for the overhead as far as it can, and the rest is set aside.
		increment, _ := r.duration(side + "inc")
		reserve := overhead + max(0, overhead-increment)*(moves-1)
		left = max(0, left-reserve)
		share := left/min(moves, movesAhead) + max(0, increment-overhead)

		// An iteration takes about half as long as all those before it, so one that
		// begins at two thirds of the share ends with it.
		b = budget{enough: share * 2 / 3, most: min(2*share, left/2)}
	}
	if movetime, ok := r.duration("movetime"); ok {
		b.most = min(b.most, movetime)
	}
	return b
}
