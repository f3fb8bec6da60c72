package ai

import (
	"slices"
	"unsafe"

	"gridgames/breakthrough/internal/rules"
)

// A node is a position that search has not been able to settle without trying its steps.
type node struct {
	view        rules.View
	ply, depth  int
	alpha, beta Score
	within      rules.Bitboard // where a step must land
	best        Score          // the score so far
	bestStep    rules.Step     // the step that raised alpha, or zero
	skip        rules.Step     // a step to leave out, or zero
	extension   int            // plies to add to the suggested step
	selective   bool           // whether steps may be pruned
}

// search returns v's score if that lies between alpha and beta, and otherwise a
// bound beyond them. A node is principal if there is room between them. If skip
// is not zero, the node is being searched again without that step.
//
// A proof survives the pruning, which never yields a proven score, and spares
// every step while all so far lose.
func (s *Searcher) search(v rules.View, ply, depth int, alpha, beta Score, skip rules.Step) Score {
	if depth <= 0 {
		return s.quiesce(v, ply, alpha, beta)
	}
	f := &s.frames[ply]
	principal := beta-alpha > 1

	// Short wins and forced defences need no search, except to choose a step at the root.
	within, best := rules.Everywhere, -infinity
	if ply > 0 {
		within, best = judge(v)
		best = best.later(ply)
		if within == 0 || best >= beta {
			return best
		}
		if fastest := won - Score(ply+judgedPlies); alpha >= fastest {
			return fastest
		}
	}

	// An earlier visit may settle the matter, and otherwise suggests a step. The
	// network works while the entry is on its way from memory, if the host allows
	// that. Otherwise it waits to see whether it is needed.
	bucket, key := s.table.bucket(f.hash), f.hash.key(s.exhaustive)
	isNew := ply > 0 && skip == 0
	if isNew && canPrefetch {
		prefetch(unsafe.Pointer(bucket))
		prefetch(unsafe.Pointer(s.memos.policy(f.hash)))
		s.evaluate(v, ply, within)
	}
	known := bucket.find(key)
	if !principal && skip == 0 && known.depth() >= depth {
		score := known.score().later(ply)
		if known.bound()&atLeast != 0 && score >= beta || known.bound()&atMost != 0 && score <= alpha {
			return score
		}
	}
	if isNew && !canPrefetch {
		s.evaluate(v, ply, within)
	}
	if !principal && skip == 0 {
		if score, ok := s.Tuning.discounted(f, known, depth); ok && score >= beta && !beta.isProven() {
			return score
		}
	}
	selective := !s.exhaustive && within == rules.Everywhere && ply > 0
	if selective && !principal && skip == 0 && s.Tuning.isFarAhead(f, beta, depth) {
		return (f.eval + beta) / 2
	}
	suggested := known.step()
	if ply == 0 && s.favourite != 0 {
		suggested = s.favourite
	}
	if !v.Allows(suggested) || !within.Has(suggested.To()) {
		suggested = 0
	}

	// The suggested step gets a ply more if a shallow search finds none to rival
	// it. If a rival is enough for a cutoff as well, one of the two will do.
	extension := 0
	if selective && skip == 0 && suggested != 0 {
		if bar, ok := s.Tuning.singularBar(f, known, depth); ok {
			rival := s.search(v, ply, (depth-1)/2, bar-1, bar, suggested)
			if rival < bar {
				extension = 1
			} else if bar >= beta {
				return bar
			}
		}
	}
	if selective && suggested == 0 && depth <= maxCaptureDepth {
		suggested = s.onlyFreeCapture(v)
	}

	n := node{
		view: v, ply: ply, depth: depth, alpha: alpha, beta: beta,
		within: within, best: best, skip: skip, extension: extension, selective: selective,
	}
	s.startPicking(ply, suggested)
	s.trySteps(&n)
	if s.stopped {
		return 0
	}
	if skip == 0 && (ply > 0 || len(s.limits.Steps)+len(s.placed) == 0) { // A score for some of the steps is not the position's.
		s.remember(&n, bucket, key)
	}
	return n.best
}

// trySteps searches a node's steps in order, until one reaches beta or the rest are futile.
func (s *Searcher) trySteps(n *node) {
	f, t := &s.frames[n.ply], &s.Tuning
	principal := n.beta-n.alpha > 1
	tried := f.tried[:0]
	for {
		step, surprise := s.pick(n.view, n.ply, n.within)
		if step == 0 {
			return
		}
		if step == n.skip || n.ply == 0 && !s.mayChoose(step) {
			continue
		}

		depth, reduction := n.depth-1, 0
		switch {
		case n.within != rules.Everywhere:
			depth++ // A forced defence is free, or sacrifices could push a loss out of sight.
		case step == f.suggested && n.extension != 0:
			depth += n.extension
		case len(tried) == 0 && n.selective && f.goesOnTrading(step):
			depth++
		case len(tried) > 0 && !s.exhaustive:
			reduction = t.reduction(n, len(tried), surprise, n.alpha-f.eval, n.view.Foe.Has(tried[0].To()))
		}
		if n.selective && n.best > -proven && t.isFutile(f, n.alpha, depth-reduction, surprise) {
			if !principal || n.view.Own&rules.Row6 == 0 {
				return // Every later step is a greater surprise.
			}
			if !rules.Row7.Has(step.To()) { // The main line must allow for a sacrifice there, which quiesce can follow to a win.
				continue
			}
		}

		child := s.enter(n.view, step, n.ply)
		score := s.searchChild(n, child, depth, reduction, len(tried) == 0)
		if s.stopped {
			return
		}
		n.best = max(n.best, score)
		if score > n.alpha {
			n.alpha, n.bestStep = score, step
			if principal && score == n.best {
				f.line.set(step, &s.frames[n.ply+1].line)
			}
			if n.ply == 0 {
				s.rootScore = score
			}
		}
		if score >= n.beta {
			f.learn(step, tried, n.depth, t)
			return
		}
		tried = append(tried, step)
	}
}

func (s *Searcher) mayChoose(step rules.Step) bool {
	return s.limits.allow(step) && !slices.Contains(s.placed, step)
}

// searchChild returns a step's score. A step after the first only has to be
// shown no better than a bar, which is tried with a reduced depth and then with the
// whole. Only one that passes both tests gets the node's whole window.
func (s *Searcher) searchChild(n *node, child rules.View, depth, reduction int, isFirst bool) Score {
	s.frames[n.ply+1].isFirst = isFirst
	if !isFirst {
		bar := s.Tuning.bar(n)
		score := -s.search(child, n.ply+1, depth-reduction, -bar-1, -bar, 0)
		if score > bar && reduction > 0 {
			score = -s.search(child, n.ply+1, depth, -bar-1, -bar, 0)
		}
		if score <= bar {
			return min(score, n.alpha)
		}
		if score >= n.beta {
			return score
		}
	}
	return -s.search(child, n.ply+1, depth, -n.beta, -n.alpha, 0)
}

// remember puts a finished node in the table, and learns from how it differs from its evaluation.
func (s *Searcher) remember(n *node, bucket *bucket, key entry) {
	f := &s.frames[n.ply]
	b, step := exact, n.bestStep
	if step == 0 {
		b, step = atMost, f.suggested
	} else if n.best >= n.beta {
		b = atLeast
	}
	bucket.store(newEntry(key, s.age, n.best.later(-n.ply), step, n.depth, b))

	// A bound shows an error only in its own direction. The network leaves
	// captures to the search, so their gain is no error.
	tooLow := n.best > f.eval && b&atLeast != 0
	tooHigh := n.best < f.eval && b&atMost != 0
	took := n.bestStep != 0 && n.view.Foe.Has(n.bestStep.To())
	if n.selective && (tooLow || tooHigh) && !took {
		s.corrections.learn(&f.keys, n.best-f.eval, n.depth, &s.Tuning)
	}
}

// quiesce follows forced defences and free captures, after which the network can be trusted.
func (s *Searcher) quiesce(v rules.View, ply int, alpha, beta Score) Score {
	f := &s.frames[ply]
	within, best := judge(v)
	best = best.later(ply)
	if within == 0 {
		return best
	}
	s.evaluate(v, ply, within)
	if within == rules.Everywhere {
		within, best = FreeCaptures(v), f.eval
	}
	if within == 0 || best >= beta {
		return best
	}

	principal := beta-alpha > 1
	for _, step := range v.Steps(f.tried[:0], within) {
		alpha = max(alpha, best)
		child := s.enter(v, step, ply)
		score := -s.quiesce(child, ply+1, -beta, -alpha)
		if principal && score > alpha {
			f.line.set(step, &s.frames[ply+1].line)
		}
		best = max(best, score)
		if best >= beta {
			break
		}
	}
	return best
}
