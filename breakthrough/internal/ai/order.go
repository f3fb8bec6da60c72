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

// noCandidate is above all others.
const noCandidate candidate = 1 << 30

// A picker orders one node's steps.
type picker struct {
	list   [rules.MaxMoves]candidate
	count  int
	merits [3]*[256]merit
}

// recall points the picker at the history that bears on its node.
func (s *Searcher) recall(ply int) {
	f, h := &s.frames[ply], &s.history
	f.merits = [3]*[256]merit{&h.alone[(int(s.side)+ply)&1], &h.replies[f.step], &h.sequels[s.frames[max(ply-1, 0)].step]}
}

// list gives a priority to each step that lands within a set of squares.
func (s *Searcher) list(v rules.View, ply int, within rules.Bitboard) {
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
	alone, replies, sequels := f.merits[0], f.merits[1], f.merits[2]
	w := int32(s.P[19])
	for i, step := range steps {
		priority := s.ratings[i] + (int32(alone[step])+int32(replies[step])+int32(sequels[step]))*w>>12
		f.list[i] = candidate(priority)<<8 | candidate(step)
	}
	f.count = len(steps)
}

// after returns the best candidate below last, of which there must be one. Few
// are ever asked for, so a scan beats a sort, provided that it does not branch.
// Inlined, it would.
//
//go:noinline
func (p *picker) after(last candidate) candidate {
	gap := ^uint32(0)
	for _, c := range p.list[:p.count] {
		gap = min(gap, uint32(last-1-c)) // those not below last wrap round
	}
	return last - 1 - candidate(gap)
}

// learn rewards or punishes a step.
func (p *picker) learn(step rules.Step, bonus int32) {
	for _, merits := range p.merits {
		merits[step].learn(bonus)
	}
}
