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
	tableSlack       = 3   // An entry may be this many plies too shallow, and still be of some use.
	maxShortfall     = 300 // A reduction takes no notice of more points than these.
	maxDoubt         = 190
)

// A doubt says how far a search is likely to stray from the evaluation. Each
// margin is multiplied by it, in 128ths. While the board is full and the armies are
// apart the network is out by a few points, and after a dozen captures by hundreds.
type doubt Score

func (t *Tuning) doubt(v rules.View) doubt {
	const most = 4 // More invaders or contacts than these add no doubt.
	west, east := v.Own.Above()
	contacts := v.Foe & (west | east)
	invaders := v.Own&(rules.Row5|rules.Row6) | v.Foe&(rules.Row4|rules.Row3)
	unrest := Score(2*v.Captures() + 3*min(invaders.Count(), most) + min(contacts.Count(), most))
	return doubt(min(t.FirstDoubt+unrest*unrest*t.UnrestDoubt/256, maxDoubt))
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
// the evaluation falls short of what is needed. It is less if the first step was
// a capture, which says little of the others.
func (t *Tuning) reduction(n *node, tried int, surprise, shortfall Score, afterCapture bool) int {
	logDepth := Score(bits.Len(uint(n.depth)))
	logTried := Score(bits.Len(uint(tried)))
	shortfall = max(-maxShortfall, min(shortfall, maxShortfall))

	sum := t.ReduceLate * logDepth * logTried
	sum += (t.ReduceSurprise + t.ReduceDeepSurprise*logDepth) * surprise / 128
	sum += t.ReduceShortfall * shortfall / 128
	if n.beta-n.alpha > 1 {
		sum -= t.ReducePrincipal
	}
	if afterCapture {
		sum -= t.ReduceAfterCapture
	}
	return max(0, min(int(sum/256), n.depth-1))
}

// goesOnTrading reports whether a step takes back, or takes for nothing. If such a step
// is tried first it costs no depth, so that an exchange is seen to its end.
func (f *frame) goesOnTrading(step rules.Step) bool {
	takesBack := f.captured && f.step.To().Bit().Flip().Has(step.To())
	return takesBack || FreeCaptures(f.view).Has(step.To())
}

// bar returns the score that a step must beat to displace an earlier one. At the root
// that is a little more than alpha, since a change of mind costs more than it is worth.
func (t *Tuning) bar(n *node) Score {
	if n.ply > 0 || n.alpha.isProven() {
		return n.alpha
	}
	return min(n.alpha+1+t.doubt(n.view).times(t.Loyalty), n.beta-1)
}

// discounted returns what a lower bound from a slightly shallower search is worth at a depth.
func (t *Tuning) discounted(f *frame, known entry, depth int) (score Score, ok bool) {
	missing := depth - known.depth()
	ok = 0 < missing && missing <= tableSlack && known.bound()&atLeast != 0 && !known.score().isProven()
	return known.score() - f.doubt.times(t.DiscountPerPly*Score(missing)), ok
}

// singularBar returns a score a little below the one that the table has for its
// step. If no other step reaches it, the table's is singular and gets a ply more.
// The entry must be deep enough to trust, and a lower bound.
func (t *Tuning) singularBar(f *frame, known entry, depth int) (bar Score, ok bool) {
	ok = depth >= minSingularDepth &&
		known.depth() >= depth-tableSlack &&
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
