package ai

import "gridgames/breakthrough/internal/rules"

// The prover looks for a forced win in a position that the search thinks decided.
// It is far quicker at that than the search, because it need not try every defence.
// It first lets the defender pass. The win that follows depends on only some
// squares, its zone, and it also refutes every step that lands outside them.
//
// So each of the attacker's steps must threaten to win, and the prover misses the
// wins in which the defender loses only by having to move.

// A proof shows that the attacker wins. The zero proof is a failure to show it.
type proof struct {
	// The win stands whatever happens outside the zone, where the attacker may lose
	// pieces and the defender gain them. Inside it the defender may only lose pieces.
	zone rules.Bitboard

	plies uint8      // The win takes no more than these.
	step  rules.Step // the step that wins or, in a failure, the defence that held; or zero
}

func (p proof) holds() bool { return p.zone != 0 }

// A reach bounds the search for a proof.
type reach struct {
	effort effort
	plies  uint8
}

// An effort is spent by the attacker's steps, and faster by those that the policy
// does not expect. Forced steps are free, and so are runners once it is spent.
type effort uint8

const (
	stepEffort        effort = 8
	maxEffort         effort = 30 * stepEffort
	surprisePerEffort Score  = 20

	proofBonus = 500 // the merit of a step that wins
)

// after returns the reach that is left after a ply which costs some effort.
func (r reach) after(cost effort) reach {
	return reach{r.effort - min(cost, r.effort), r.plies - 1}
}

// An attempt is what is known of a view, with one of its sides as the attacker.
type attempt struct {
	zone  rules.Bitboard
	key   uint32
	step  rules.Step
	plies uint8
	reach reach
}

type attempts [1 << 14]attempt

// find returns the attempt with a hash, and whether it answers for a reach.
func (table *attempts) find(h hash, r reach) (p proof, isAnswer bool) {
	a := &table[h%hash(len(table))]
	if a.key != uint32(h>>32) {
		return proof{}, false
	}
	p = proof{a.zone, a.plies, a.step}
	if p.holds() {
		return p, p.plies <= r.plies
	}
	return p, r.effort <= a.reach.effort && r.plies <= a.reach.plies
}

func (table *attempts) store(h hash, p proof, r reach) {
	table[h%hash(len(table))] = attempt{p.zone, uint32(h >> 32), p.step, p.plies, r}
}

// attack tries to prove that the mover wins.
func (s *Searcher) attack(v rules.View, ply int, r reach) proof {
	within, verdict := judge(v)
	if verdict > 0 && won-verdict <= Score(r.plies) {
		return s.shortWin(v, verdict)
	}
	if within == 0 || r.plies < pliesToCross(v) {
		return proof{}
	}
	if within == rules.Everywhere && r.effort < stepEffort {
		within = rules.Row7
	}
	if west, ahead, east := v.Targets(); (west|ahead|east)&within == 0 {
		return proof{}
	}

	h := s.frames[ply].hash
	p, isAnswer := s.attempts.find(h, r)
	if isAnswer {
		return p
	}
	p = s.tryAttacks(v, ply, within, r)
	if !s.stopped {
		s.attempts.store(h, p, r)
	}
	return p
}

// pliesToCross returns how soon the mover's foremost piece could reach the far row.
func pliesToCross(v rules.View) uint8 {
	rowsLeft := v.Own.Flip().First().Row()
	return uint8(2*rowsLeft - 1)
}

// shortWin returns the proof for a win that judge sees.
func (s *Searcher) shortWin(v rules.View, verdict Score) proof {
	if verdict == won-judgedPlies {
		guardWest, guardEast := v.Foe.Below()
		step := v.Steps(s.steps[:0], rules.Row7&^(guardWest|guardEast))[0]
		west, east := step.To().Bit().Above()
		path := step.From().Bit() | step.To().Bit()
		return proof{zone: path | west | east | rules.Row1 | rules.Row2, plies: judgedPlies}
	}
	if runners := v.Own & rules.Row7; runners != 0 {
		return proof{zone: runners.First().Bit() | rules.Row1, plies: 1}
	}
	return proof{zone: rules.Everywhere, plies: 1} // It takes the last piece.
}

func (s *Searcher) tryAttacks(v rules.View, ply int, within rules.Bitboard, r reach) proof {
	s.startPicking(ply, 0)
	for !s.stopped {
		step, surprise := s.pick(v, ply, within)
		var cost Score
		if within == rules.Everywhere {
			cost = Score(stepEffort) + (surprise+surprisePerEffort-1)/surprisePerEffort
		}
		if step == 0 || cost > Score(r.effort) {
			break
		}
		if ply == 0 && !s.mayChoose(step) {
			continue
		}
		p := s.defend(s.enter(v, step, ply), ply+1, r.after(effort(cost)))
		if !p.holds() {
			continue
		}

		for _, merits := range s.frames[ply].merits {
			merits[step].add(proofBonus, maxMerit)
		}
		zone := p.zone.Flip() | step.From().Bit()
		if step.Heading() == rules.Ahead { // Only this heading can be blocked.
			zone |= step.To().Bit()
		}
		return proof{zone, p.plies + 1, step}
	}
	return proof{}
}

// defend tries to prove that the mover loses.
func (s *Searcher) defend(v rules.View, ply int, r reach) proof {
	if v.Lost() {
		return proof{zone: rules.Everywhere}
	}
	if _, verdict := judge(v); verdict > 0 || r.plies == 0 {
		return proof{}
	}

	h := ^s.frames[ply].hash // The same view may be attempted with the mover as the attacker.
	p, isAnswer := s.attempts.find(h, r)
	if isAnswer {
		return p
	}
	if v.Allows(p.step) && !s.refute(v, ply, p.step, r.after(0)).holds() {
		p = proof{step: p.step}
	} else {
		p = s.tryDefences(v, ply, r)
	}
	if !s.stopped {
		s.attempts.store(h, p, r)
	}
	return p
}

func (s *Searcher) tryDefences(v rules.View, ply int, r reach) proof {
	threat := s.refute(v, ply, rules.Pass, r.after(stepEffort))
	if !threat.holds() {
		if ply > 0 {
			return proof{}
		}
		threat.zone = rules.Everywhere // The steps that the root may choose can lose without a threat.
	}

	// A piece that could step into the threat's zone matters too.
	west, east := threat.zone.Below()
	p := proof{threat.zone | west | east | threat.zone>>8, threat.plies + 1, 0}

	steps := v.Steps(s.frames[ply].tried[:0], threat.zone&v.Foe)
	steps = v.Steps(steps, threat.zone&^v.Foe)
	for _, step := range steps {
		if ply == 0 && !s.mayChoose(step) {
			continue
		}
		win := s.refute(v, ply, step, r.after(0))
		if !win.holds() {
			return proof{step: step}
		}
		p.zone |= win.zone
		p.plies = max(p.plies, win.plies+1)
	}
	return p
}

// refute tries to prove that a step loses. The zone is in the mover's view.
func (s *Searcher) refute(v rules.View, ply int, step rules.Step, r reach) proof {
	p := s.attack(s.enter(v, step, ply), ply+1, r)
	p.zone = p.zone.Flip()
	return p
}
