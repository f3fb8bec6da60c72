package ai

import (
	"math/bits"

	"gridgames/breakthrough/internal/rules"
)

// These bound where each technique applies. They are too coarse for the tuner,
// and were chosen by matches.
const (
	maxCutoffDepth   = 8 // for reverse futility pruning
	maxFutileDepth   = 5 // for futility pruning, after the step and its reduction
	maxCaptureDepth  = 3 // for trying a free capture before the policy is asked
	minSingularDepth = 6
	singularSlack    = 3   // The table's entry may be this many plies shallower.
	maxShortfall     = 300 // A reduction takes no notice of more points than these,
	maxDoubtCaptures = 12  // nor a doubt of more captures.
)

// A doubt says how far a search is likely to stray from the evaluation. Each
// margin is multiplied by it, in 128ths. While the board is full the network is
// out by a few points, and after a dozen captures by hundreds.
type doubt Score

func (t *Tuning) doubt(v rules.View) doubt {
	captures := Score(min(v.Captures(), maxDoubtCaptures))
	return doubt(t.FirstDoubt + captures*captures)
}

func (d doubt) times(margin Score) Score { return margin * Score(d) >> 7 }

// isFarAhead is reverse futility pruning: it reports whether the mover's lead
// is more than the remaining plies are likely to undo.
func (t *Tuning) isFarAhead(f *frame, beta Score, depth int) bool {
	margin := t.CutoffMargin + t.CutoffMarginPerPly*Score(depth)
	return depth <= maxCutoffDepth && beta > -proven && f.eval-f.doubt.times(margin) >= beta
}

// isFutile is futility pruning: it reports whether a step with depth plies to
// follow it is unlikely to lift the evaluation above alpha.
func (t *Tuning) isFutile(f *frame, alpha Score, depth int, surprise Score) bool {
	margin := t.FutileMargin + t.FutileMarginPerPly*Score(depth) - t.FutilePerSurprise*surprise/128
	return depth <= maxFutileDepth && f.eval+f.doubt.times(margin) <= alpha
}

// reduction is late move reduction: it returns how many plies to take from a
// step. That is more if many were tried before it, if it is a surprise, and if
// the evaluation falls short of what is needed.
func (t *Tuning) reduction(depth, tried int, surprise, shortfall Score, principal bool) int {
	logDepth := Score(bits.Len(uint(depth)))
	logTried := Score(bits.Len(uint(tried)))
	shortfall = max(-maxShortfall, min(shortfall, maxShortfall))

	sum := t.ReduceLate * logDepth * logTried
	sum += (t.ReduceSurprise + t.ReduceDeepSurprise*logDepth) * surprise / 128
	sum += t.ReduceShortfall * shortfall / 128
	if principal {
		sum -= t.ReducePrincipal
	}
	return max(0, min(int(sum/256), depth-1))
}

// singularBar returns a score a little below the one that the table has for its
// step. If no other step reaches it, the table's is singular and gets a ply more.
// The entry must be deep enough to trust, and a lower bound.
func (t *Tuning) singularBar(f *frame, known entry, depth int) (bar Score, ok bool) {
	ok = depth >= minSingularDepth &&
		known.depth() >= depth-singularSlack &&
		known.bound()&atLeast != 0 &&
		!known.score().isProven()
	margin := t.SingularMargin * Score(depth) / 16
	return known.score() - f.doubt.times(margin), ok
}

// onlyFreeCapture returns the step that takes a piece for nothing, if there is
// exactly one, and otherwise zero. It is so often best that the policy can wait.
func (s *Searcher) onlyFreeCapture(v rules.View) rules.Step {
	targets := FreeCaptures(v)
	if targets == 0 {
		return 0
	}
	steps := v.Steps(s.steps[:0], targets)
	if len(steps) > 1 {
		return 0
	}
	return steps[0]
}
