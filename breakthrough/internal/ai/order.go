package ai

import (
	"gridgames/breakthrough/internal/rules"
)

// A merit is a running average of how often a step was best, within ±maxMerit.
type merit int16

const maxMerit = 8192

func (m *merit) learn(bonus int32) {
	*m += merit(bonus - int32(*m)*max(bonus, -bonus)/maxMerit)
}

// history is what recent searches add to the network's policy.
type history struct {
	alone   [2][256]merit   // by side and step
	replies [256][256]merit // by the other side's last step, and step
	sequels [256][256]merit // by our own last step, and step
}

// A candidate is a step with its priority in the higher bits, so that
// candidates compare as numbers.
type candidate int32

func (c candidate) step() rules.Step { return rules.Step(c) }
func (c candidate) priority() int    { return int(c >> 8) }

// A picker hands out one node's steps, the most promising first.
type picker struct {
	list   [rules.MaxMoves]candidate
	count  int
	top    int // the highest priority
	merits [3]*[256]merit
}

// begin lists the table's suggestion, if there is one.
func (s *Searcher) begin(ply int, first rules.Step) {
	f, h := &s.frames[ply], &s.history
	f.merits = [3]*[256]merit{&h.alone[(int(s.side)+ply)&1], &h.replies[f.step], &h.sequels[s.frames[max(ply-1, 0)].step]}
	f.list[0], f.count = candidate(first), min(int(first), 1)
}

// complete lists the other steps that land within a set of squares.
func (s *Searcher) complete(v rules.View, ply int, within rules.Bitboard, first rules.Step) {
	f := &s.frames[ply]
	steps := v.Steps(s.steps[:0], within)
	if within == rules.Everywhere {
		s.net.Rate(&s.ratings, &s.sums[ply], steps)
		s.nodes += int64(s.P[39])
	} else { // the policy knows nothing of forced defences: captures go first
		for i, step := range steps {
			s.ratings[i] = int32(v.Foe>>step.To()&1) * 512
		}
	}
	n, top := f.count, int32(-1<<30)
	for i, step := range steps {
		priority := s.ratings[i] + (int32(f.merits[0][step])*int32(s.P[19])+int32(f.merits[1][step])*int32(s.P[19]+s.P[27])+int32(f.merits[2][step])*int32(s.P[19]+s.P[28]))>>12
		top = max(top, priority)
		if step != first {
			f.list[n] = candidate(priority)<<8 | candidate(step)
			n++
		}
	}
	f.count, f.top = n, int(top)
}

// pick brings the best candidate from place i on to place i.
func (p *picker) pick(i int) candidate {
	list := p.list[i:p.count]
	best := list[0]
	for j := 1; j < len(list); j++ {
		c := list[j]
		list[j], best = min(c, best), max(c, best)
	}
	list[0] = best
	return best
}

// learn rewards or punishes a step.
func (p *picker) learn(step rules.Step, bonus int32) {
	for _, merits := range p.merits {
		merits[step].learn(bonus)
	}
}
