package uci

import (
	"math"
	"time"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/rules"
)

const (
	// Thought pays little until the armies meet, and the game is then decided within a dozen
	// moves. So a move gets one of many parts of the clock at first, and then one of few.
	firstParts, lastParts = 70, 5
	crisisAge             = 52 // in plies
	pliesPerCapture       = 5

	// longGame is how many more moves a clock must be able to pay the overhead for.
	longGame = 60
)

// A budget is the time for one move.
type budget struct {
	enough time.Duration // No iteration begins after about this.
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
		parts := time.Duration(max(lastParts, firstParts-(firstParts-lastParts)*age(p.View)/crisisAge))
		if n := time.Duration(r.numbers["movestogo"]); n > 0 {
			moves, parts = min(moves, n), min(parts, n)
		}

		// The increment pays for the overhead as far as it can, and the rest is set aside.
		increment, _ := r.duration(side + "inc")
		reserve := overhead + max(0, overhead-increment)*(moves-1)
		left = max(0, left-reserve)
		share := left/parts + max(0, increment-overhead)

		// An iteration takes about half as long as all those before it, so one that
		// begins at two thirds of the share ends with it.
		b = budget{enough: share * 2 / 3, most: min(4*share, left/2)}
	}
	if movetime, ok := r.duration("movetime"); ok {
		b.most = min(b.most, movetime)
	}
	return b
}

// age guesses how many plies a game has had, from how far the pieces have come.
func age(v rules.View) int {
	rows := 0
	for _, pieces := range [...]rules.Bitboard{v.Own, v.Foe.Flip()} {
		for ; pieces != 0; pieces &= pieces - 1 {
			rows += pieces.First().Row()
		}
	}
	rowsAtFirst := (v.Own | v.Foe).Count() / 2 // Half of them start on the second row.
	return max(0, rows-rowsAtFirst+pliesPerCapture*v.Captures())
}

// A trend follows a search's iterations, to tell how sure it is.
type trend struct {
	step   rules.Step
	steady int         // iterations since the step changed
	scores [2]ai.Score // of the last two, the earlier first
}

// stretch takes the next iteration, and returns how much thought is enough. That is more
// than usual if the step has just changed or the score is falling, and otherwise less.
func (t *trend) stretch(r ai.Result, usual time.Duration) time.Duration {
	if r.Depth <= len(t.scores) {
		t.scores[0] = r.Score
	}
	t.steady++
	if r.Step != t.step {
		t.step, t.steady = r.Step, 0
	}
	fall := int(t.scores[0] - r.Score)
	t.scores = [2]ai.Score{t.scores[1], r.Score}

	stepPercent := max(60, 150-20*t.steady)
	scorePercent := max(80, min(100+fall*5/3, 160))
	return usual / (100 * 100) * time.Duration(stepPercent*scorePercent)
}
