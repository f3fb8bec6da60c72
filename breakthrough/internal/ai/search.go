package ai

import (
	"math/bits"

	"gridgames/breakthrough/internal/rules"
)

// A frame is the search's state at one ply.
type frame struct {
	picker
	step     rules.Step // the step that led here
	captured bool
	eval     Score
	best     rules.Step
}

// enter makes a step from the view at ply.
func (s *Searcher) enter(v rules.View, step rules.Step, ply int) rules.View {
	next := &s.frames[ply+1]
	next.step, next.captured = step, v.Foe.Has(step.To())
	if s.nodes++; s.nodes >= s.nextPoll {
		s.poll()
	}
	return v.After(step)
}

// evaluate brings the network up to the view at ply.
func (s *Searcher) evaluate(v rules.View, ply int) Score {
	f := &s.frames[ply]
	score := Score(s.net.Advance(&s.sums[ply], &s.sums[ply-1], v, f.step, f.captured))
	return max(-proven/2, min(score, proven/2))
}

// search returns v's score if that lies between alpha and beta, and otherwise a
// bound beyond them. A step other than zero in skip is left out.
func (s *Searcher) search(v rules.View, ply, depth int, alpha, beta Score, skip rules.Step) Score {
	if depth <= 0 {
		return s.quiesce(v, ply, alpha, beta)
	}
	f := &s.frames[ply]
	principal := beta-alpha > 1

	// Wins within three plies and forced defences need no search.
	within, best := rules.Everywhere, -infinity
	if ply > 0 {
		within, best = judge(v)
		if best = best.later(ply); within == 0 || best >= beta {
			return best
		}
		if fastest := won - Score(ply+3); alpha >= fastest {
			return fastest
		}
	}
	forced := within != rules.Everywhere

	// An earlier visit may settle the matter, and else suggests a step.
	slot, key, known := s.table.find(v, s.salt)
	knownScore := known.score().later(ply)
	if !principal && skip == 0 && known.depth() >= depth &&
		(known.bound()&atLeast != 0 && knownScore >= beta || known.bound()&atMost != 0 && knownScore <= alpha) {
		return knownScore
	}
	first := known.step()
	if !v.Allows(first) || !within.Has(first.To()) {
		first = 0
	}

	if ply > 0 && skip == 0 {
		f.eval = s.evaluate(v, ply)
	}
	improving := ply < 2 || f.eval > s.frames[ply-2].eval
	eval := f.eval
	if s.P[25] > 0 && max(knownScore, -knownScore) < proven && (known.bound()&atLeast != 0 && knownScore > eval || known.bound()&atMost != 0 && knownScore < eval) {
		eval = knownScore
	}
	margin := Score(s.P[1] + s.P[2]*depth)
	if improving {
		margin -= Score(s.P[23])
	}
	selective := !s.exhaustive && !forced && ply > 0

	// Reverse futility: so far ahead that the remaining plies will not undo it.
	if selective && !principal && skip == 0 && depth <= s.P[0] && beta > -proven && eval-margin >= beta {
		return (eval + beta) / 2
	}

	// A node with no suggestion is costly to order, and seldom matters.
	if selective && first == 0 && depth >= s.P[3] {
		depth--
	}

	// Singular extension: look deeper at a step if no other comes near it.
	extension := 0
	if selective && skip == 0 && first != 0 && depth >= s.P[4] && known.depth() >= depth-3 &&
		known.bound()&atLeast != 0 && max(knownScore, -knownScore) < proven {
		bar := knownScore - Score(s.P[5]*depth)
		if rival := s.search(v, ply, (depth-1)/2, bar-1, bar, first); rival < bar {
			extension = 1
			if !principal && rival < bar-Score(s.P[24]) && ply < 2*s.depth {
				extension = 2
			}
		} else if bar >= beta {
			return bar
		}
	}

	s.recall(ply)
	var bestStep rules.Step
	var tried [rules.MaxMoves]rules.Step
	count := 0
	c, top := noCandidate, 0
	for i := -1; ; i++ {
		step := first ^ skip // the suggestion often cuts off before the rest are listed
		if i == 0 {
			s.list(v, ply, within)
		}
		if i >= 0 {
			if i == f.count {
				break
			}
			c = f.after(c)
			if i == 0 {
				top = c.priority()
			}
			if step = c.step(); step == first {
				continue
			}
		} else if step == 0 {
			continue
		}
		quiet := !v.Foe.Has(step.To())

		surprise := top - c.priority()
		reduction := 0
		if count > 0 && !s.exhaustive && !forced {
			r := s.P[22] + s.P[11]*bits.Len(uint(depth))*bits.Len(uint(count)) + surprise*(s.P[12]+s.P[29]*bits.Len(uint(depth)))/128
			if principal {
				r -= s.P[13]
			}
			if !quiet {
				r -= s.P[33]
			}
			if step.To() >= 40 {
				r -= s.P[34]
			}
			if first != 0 && known.bound()&atLeast != 0 {
				r += s.P[35]
			}
			if !improving {
				r += s.P[26]
			}
			r += max(-300, min(int(alpha-f.eval), 300)) * s.P[30] / 64
			reduction = max(0, min(r/256, depth-1))
		}

		// Late quiet steps near the leaves are not tried, nor any that must gain too much.
		if selective && best > -proven {
			if count >= s.P[6]+s.P[7]*depth*depth/4 || surprise > s.P[20]+s.P[21]*depth {
				break
			}
			if left := depth - 1 - reduction; quiet && left < s.P[8] && f.eval+Score(s.P[9]+s.P[10]*left-surprise*s.P[31]/128) <= alpha {
				continue
			}
		}

		next := depth - 1
		if step == first {
			next += extension
		}
		if forced && s.P[14] > 0 {
			next = depth
		}
		child := s.enter(v, step, ply)
		var score Score
		if count > 0 {
			// Later steps only have to be shown worse, and the latest get fewer plies for it.
			if s.P[15] == 0 {
				reduction = min(reduction, max(next-1, 0))
			}
			score = -s.search(child, ply+1, next-reduction, -alpha-1, -alpha, 0)
			if score > alpha && reduction > 0 {
				score = -s.search(child, ply+1, next, -alpha-1, -alpha, 0)
			}
		}
		if count == 0 || alpha < score && score < beta {
			score = -s.search(child, ply+1, next, -beta, -alpha, 0)
		}
		if s.stopped {
			return 0
		}
		best = max(best, score)
		if score > alpha {
			alpha, bestStep, f.best = score, step, step
			if ply == 0 {
				s.rootScore = score
			}
			if score >= beta {
				bonus := int32(min(s.P[16]*depth, 1500))
				f.learn(step, bonus)
				for _, failure := range tried[:count] {
					f.learn(failure, -bonus)
				}
				break
			}
		}
		tried[count] = step
		count++
	}

	if skip == 0 {
		b := atLeast | atMost
		if bestStep == 0 {
			b, bestStep = atMost, first
		} else if best >= beta {
			b = atLeast
		}
		slot.store(newEntry(key, s.age, best.later(-ply), bestStep, depth, b))
	}
	return best
}

// quiesce follows captures and forced defences until the network can be trusted.
func (s *Searcher) quiesce(v rules.View, ply int, alpha, beta Score) Score {
	within, best := judge(v)
	if best = best.later(ply); within == 0 {
		return best
	}
	eval := s.evaluate(v, ply)
	if within == rules.Everywhere {
		if best = eval; best >= beta {
			return best
		}
		_, trades := exchanges(v)
		within = v.Foe &^ trades
		if eval+Score(s.P[32]) < alpha {
			return best
		}
	}
	west, ahead, east := v.Targets()
	for h, b := range [...]rules.Bitboard{west, east, ahead} {
		for b &= within; b != 0 && best < beta; b &= b - 1 {
			step := rules.NewStep(b.First(), [...]rules.Heading{rules.West, rules.East, rules.Ahead}[h])
			best = max(best, -s.quiesce(s.enter(v, step, ply), ply+1, -beta, -max(alpha, best)))
		}
	}
	return best
}
