package ai

import (
	"slices"

	"gridgames/breakthrough/internal/rules"
)

// A Result is a search's choice so far.
type Result struct {
	Step    rules.Step
	Score   Score
	AtLeast bool // The search stopped before it knew by how much Step beats Score.
	Place   int  // how many steps are ranked above it
	Depth   int
	Nodes   int64
	line    line
}

// A line is a principal variation: the best steps of both sides in turn.
type line struct {
	length uint8
	steps  [MaxPlies]rules.Step
}

// set makes l a step followed by the rest.
func (l *line) set(first rules.Step, rest *line) {
	l.steps[0] = first
	copy(l.steps[1:], rest.steps[:rest.length])
	l.length = 1 + rest.length
}

// A ranking holds the results for different steps, best first.
type ranking []Result

// promote puts a new line first, and moves the others down. If the score is only
// a bound then so little of the line is known that an older one which starts the
// same way is kept.
func (ranks ranking) promote(l *line, score Score, atLeast bool) {
	step := l.steps[0]
	old := 0
	for old < len(ranks)-1 && ranks[old].Step != step {
		old++
	}
	r := ranks[old]
	if !atLeast || r.Step != step || score.isProven() {
		r.line = *l
	}
	r.Step, r.Score, r.AtLeast = step, score, atLeast
	copy(ranks[1:], ranks[:old])
	ranks[0] = r
}

// settle sorts and numbers the results. The search for a lower place can find more than
// that for a higher one did.
func (ranks ranking) settle(nodes int64) {
	for place := range ranks {
		for i := place; i > 0 && ranks[i].Score > ranks[i-1].Score; i-- {
			ranks[i], ranks[i-1] = ranks[i-1], ranks[i]
		}
	}
	for place := range ranks {
		ranks[place].Place, ranks[place].Nodes = place, nodes
	}
}

func (ranks ranking) isProven() bool {
	return !slices.ContainsFunc(ranks, func(r Result) bool { return !r.Score.isProven() })
}

// lengthen adds the table's steps to a line of which a search learned only the start.
func (r *Result) lengthen(v rules.View, t *Table) {
	l := &r.line
	for _, step := range l.steps[:l.length] {
		v = v.After(step)
	}
	for int(l.length) < r.Depth && !v.Lost() {
		h := newHash(v)
		step := t.bucket(h).find(h.key(false)).step()
		if !v.Allows(step) {
			return
		}
		l.steps[l.length] = step
		l.length++
		v = v.After(step)
	}
}

// Line returns the play that the search of p expects, starting with its choice.
// If the score is proven and not AtLeast, the line runs to the end of the game.
func (r *Result) Line(p rules.Position) (moves []rules.Move) {
	for _, step := range r.line.steps[:r.line.length] {
		moves = append(moves, p.Move(step))
		p = p.After(step)
	}
	// The search stops where judge can see the end.
	for r.Score.isProven() && !r.AtLeast && !p.Lost() {
		step := bestJudgedStep(p.View)
		if step == 0 {
			break
		}
		moves = append(moves, p.Move(step))
		p = p.After(step)
	}
	return moves
}

// bestJudgedStep returns the best of the steps that judge settles, or zero if there is none.
func bestJudgedStep(v rules.View) (best rules.Step) {
	bestScore := -infinity
	for _, step := range v.Steps(nil, rules.Everywhere) {
		within, reply := judge(v.After(step))
		if within == 0 && -reply > bestScore {
			best, bestScore = step, -reply
		}
	}
	return best
}
