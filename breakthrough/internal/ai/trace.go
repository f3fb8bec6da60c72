package ai

import "gridgames/breakthrough/internal/rules"

// traceWin sets the line at ply to one that follows a proof as far as judge can see
// the end. It returns the line's score, or zero if it cannot finish.
//
// The defender could pass in the proof and cannot in the line, so each of the line's
// positions is proven anew. That may show the win to be shorter.
func (s *Searcher) traceWin(v rules.View, ply int, p proof) Score {
	child := s.enter(v, p.step, ply)
	within, verdict := judge(child)
	score := -verdict.later(ply + 1)
	if within != 0 {
		score = -s.traceLoss(child, ply+1, p.plies-1)
	}
	s.frames[ply].line.set(p.step, &s.frames[ply+1].line)
	return score
}

// traceLoss is traceWin for a mover who is known to lose within some plies.
func (s *Searcher) traceLoss(v rules.View, ply int, plies uint8) Score {
	best, longest := -infinity, uint8(0)
	s.startPicking(ply, 0)
	for longest < plies {
		step, _ := s.pick(v, ply, rules.Everywhere)
		if step == 0 {
			break
		}
		if ply == 0 && !s.mayChoose(step) {
			continue
		}
		if longest > 0 && s.refute(v, ply, step, reach{s.effort, longest - 1}).holds() {
			continue
		}

		score := -s.traceAnswer(s.enter(v, step, ply), ply+1, plies-1)
		if !score.isProven() {
			return 0
		}
		if score > best {
			best, longest = score, uint8(won+score-Score(ply))
			s.frames[ply].line.set(step, &s.frames[ply+1].line)
		}
	}
	return best
}

// traceAnswer is traceWin for a mover who is known to win within some plies, but not how.
func (s *Searcher) traceAnswer(v rules.View, ply int, plies uint8) Score {
	if _, verdict := judge(v); verdict > 0 {
		return verdict.later(ply)
	}
	for e := effort(0); e <= maxEffort && !s.stopped; e += stepEffort {
		if p := s.attack(v, ply, reach{e, plies}); p.holds() {
			return s.traceWin(v, ply, p)
		}
	}
	return 0
}
