package ai

import (
	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

// A merit is a running average of how often a step was best, within ±maxMerit.
type merit int16

const (
	maxMerit      = 8192
	historyWeight = 55 // in 4096ths of a policy unit
)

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
	merits    [3]*[256]merit
	suggested rules.Step // by the table; it has been tried, or is to be skipped
	list      [rules.MaxMoves]candidate
	count     int
	left      int       // candidates not yet handed out, or -1 before they are listed
	last      candidate // the latest of those
	top       int       // the highest priority
}

// prepare readies the picker at ply. It lists nothing yet, since the suggested
// step often settles the node.
func (s *Searcher) prepare(ply int, suggested rules.Step) {
	f, h := &s.frames[ply], &s.history
	side, before := (int(s.side)+ply)&1, s.frames[max(ply-1, 0)].step
	f.merits = [3]*[256]merit{&h.alone[side], &h.replies[f.step], &h.sequels[before]}
	f.suggested, f.left = suggested, -1
}

// next returns the next step that lands within a set of squares, or zero, and
// its surprise: how far its priority is below the top one.
func (s *Searcher) next(v rules.View, ply int, within rules.Bitboard) (step rules.Step, surprise int) {
	f := &s.frames[ply]
	if f.left < 0 {
		s.list(v, ply, within)
	}
	for f.left > 0 {
		if f.last = f.below(f.last); f.left == f.count {
			f.top = f.last.priority()
		}
		if f.left--; f.last.step() != f.suggested {
			return f.last.step(), f.top - f.last.priority()
		}
	}
	return 0, 0
}

// list gives each step a priority: its policy, adjusted by its history.
func (s *Searcher) list(v rules.View, ply int, within rules.Bitboard) {
	f := &s.frames[ply]
	steps := v.Steps(s.steps[:0], within)
	if within == rules.Everywhere {
		s.net.Rate(&s.ratings, &s.sums[ply], steps)
	} else { // the policy knows nothing of forced defences: captures go first
		for i, step := range steps {
			s.ratings[i] = int32(v.Foe>>step.To()&1) * 4 * nnue.Logit
		}
	}
	alone, replies, sequels := f.merits[0], f.merits[1], f.merits[2]
	for i, step := range steps {
		history := int32(alone[step]) + int32(replies[step]) + int32(sequels[step])
		f.list[i] = candidate(s.ratings[i]+history*historyWeight>>12)<<8 | candidate(step)
	}
	f.count, f.left, f.last = len(steps), len(steps), 1<<30
}

// below returns the best candidate below last, of which there must be one. Few
// are ever asked for, so a scan beats a sort, provided that it does not branch.
// Inlined, it would.
//
//go:noinline
func (p *picker) below(last candidate) candidate {
	gap := ^uint32(0)
	for _, c := range p.list[:p.count] {
		gap = min(gap, uint32(last-1-c)) // those not below last wrap round
	}
	return last - 1 - candidate(gap)
}

// learn rewards the step that cut off a search, and punishes those tried before it.
func (p *picker) learn(best rules.Step, failures []rules.Step, depth int) {
	bonus := int32(min(200*depth, 1500))
	for _, merits := range p.merits {
		merits[best].learn(bonus)
		for _, step := range failures {
			merits[step].learn(-bonus)
		}
	}
}
