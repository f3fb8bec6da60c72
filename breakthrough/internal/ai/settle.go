package ai

import "gridgames/breakthrough/internal/rules"

// decided is the score from which the prover gets half of a search's nodes. It is a chance of 96%.
const decided Score = 400

// proveDecided lets the prover catch up with the search, on the results that look decided.
func (s *Searcher) proveDecided(v rules.View, ranks ranking) {
	for !s.stopped && s.effort < maxEffort && s.proverNodes < s.nodes/2 && ranks.needProof() {
		s.effort += stepEffort
		before := s.nodes
		for place := range ranks {
			if ranks[place : place+1].needProof() {
				s.prove(v, ranks, place, MaxPlies)
			}
		}
		s.proverNodes += s.nodes - before
	}
}

func (ranks ranking) needProof() bool {
	for i := range ranks {
		score := ranks[i].Score
		if !score.isProven() && max(score, -score) >= decided {
			return true
		}
	}
	return false
}

// prove tries to prove the result in one place within some plies, and reports whether it did.
func (s *Searcher) prove(v rules.View, ranks ranking, place, plies int) bool {
	s.setRoot(ranks[:place+1])
	r, isWin := reach{s.effort, uint8(plies)}, ranks[place].Score > 0
	var p proof
	if isWin {
		p = s.tryAttacks(v, 0, rules.Everywhere, r)
	} else {
		p = s.tryDefences(v, 0, r)
	}
	if !p.holds() {
		return false
	}

	var score Score
	if isWin {
		score = s.traceWin(v, 0, p)
	} else {
		score = s.traceLoss(v, 0, p.plies)
	}
	if score.isProven() {
		ranks[place:].promote(&s.frames[0].line, score, false)
	}
	return score.isProven()
}

// shortenProof looks for a shorter win than the one that was proven, for either
// side. The prover soon finds most, and then a search without pruning finds any other.
func (s *Searcher) shortenProof(v rules.View, ranks ranking, place int) {
	plies := func() int {
		n, _ := ranks[place].Score.Plies()
		return n
	}
	for plies() > judgedPlies && s.prove(v, ranks, place, plies()-2) {
		s.report(ranks)
	}

	s.exhaustive = true
	for depth := 1; depth <= s.limits.Depth && depth+judgedPlies <= plies() && !s.stopped; depth++ {
		alpha, beta := ranks[place].Score, infinity
		if alpha < 0 {
			alpha, beta = -infinity, alpha+1
		}
		score := s.searchRoot(v, depth, alpha, beta, ranks[:place+1])
		if !s.stopped && alpha < score && score < beta {
			ranks[place:].promote(&s.frames[0].line, score, false)
			s.report(ranks)
		}
	}
}
