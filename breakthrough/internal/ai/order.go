package ai

import "gridgames/breakthrough/internal/rules"

// A merit is a running average of how often a step was best, within ±maxMerit.
type merit int16

const maxMerit = 8192

func (m *merit) learn(bonus int32) {
	*m += merit(bonus - int32(*m)*max(bonus, -bonus)/maxMerit)
}

// history is what a searcher has learned about steps.
type history struct {
	alone   [2][4][256]merit // by side, situation and step
	replies [256][256]merit  // by the other side's last step, and step
	sequels [256][256]merit  // by our own last step, and step
}

// A candidate is a step with its priority in the higher bits, so that
// candidates compare as numbers.
type candidate int32

func (c candidate) step() rules.Step { return rules.Step(c) }
func (c candidate) priority() int32  { return int32(c >> 8) }

// A picker hands out one node's steps, the most promising first.
type picker struct {
	list    [rules.MaxMoves]candidate
	count   int
	alone   *[4][256]merit
	replies *[256]merit
	sequels *[256]merit
	foe     rules.Bitboard
	risky   [4]rules.Bitboard // by heading
}

// situation tells apart captures from quiet steps, and safe ones from risky ones.
func (p *picker) situation(s rules.Step) int {
	to := s.To()
	return int(p.foe>>to&1<<1 | p.risky[s.Heading()]>>to&1)
}

// situationPriority is for a safe step, a sacrifice, a free capture and a trade.
var situationPriority = [4]int32{0, -8000, 40000, 8000}

func (p *picker) prepare(h *history, v rules.View, side rules.Side, last, before rules.Step) {
	straight, diagonal := exchanges(v)
	p.risky = [4]rules.Bitboard{diagonal, straight, diagonal}
	p.foe, p.count = v.Foe, 0
	p.alone, p.replies, p.sequels = &h.alone[side], &h.replies[last], &h.sequels[before]
}

// add lists the steps that land within a set of squares, but for one.
func (p *picker) add(v rules.View, within rules.Bitboard, except rules.Step) {
	west, ahead, east := v.Targets()
	n := p.count
	for h, b := range [...]rules.Bitboard{west, ahead, east} {
		for b &= within; b != 0; b &= b - 1 {
			s := rules.NewStep(b.First(), rules.Heading(h))
			if s == except {
				continue
			}
			k := p.situation(s)
			priority := situationPriority[k] + int32(p.alone[k][s]) + int32(p.replies[s]) + int32(p.sequels[s])
			p.list[n] = candidate(priority)<<8 | candidate(s)
			n++
		}
	}
	p.count = n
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
func (p *picker) learn(s rules.Step, bonus int32) {
	p.alone[p.situation(s)][s].learn(bonus)
	p.replies[s].learn(bonus)
	p.sequels[s].learn(bonus)
}
