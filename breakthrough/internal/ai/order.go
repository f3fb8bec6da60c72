package ai

import (
	"math"

	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

// An average follows the recent changes that were added to it.
type average int16

// add makes a change, and takes back a share of the old value that grows with
// the change. So the average stays within the limit, provided that each change does.
func (a *average) add(change, limit Score) {
	size := max(change, -change)
	*a += average(change - Score(*a)*size/limit)
}

const (
	maxMerit = 8192

	// quietDefenceHandicap puts captures first among forced defences, which the
	// policy was not trained on. Its lead is more than history usually makes up.
	quietDefenceHandicap = 4 * nnue.Logit / handicapUnit
)

// merits says of each step how much better it has done lately than was expected.
type merits [rules.StepValues]average

// history is what recent searches add to the network's policy.
type history struct {
	alone   [2]merits                // by side
	replies [rules.StepValues]merits // by the other side's last step
	sequels [rules.StepValues]merits // by our own last step
}

// A candidate is a step with its priority in the higher bits, so that
// candidates compare as numbers.
type candidate int32

func newCandidate(step rules.Step, priority Score) candidate {
	return candidate(priority)<<8 | candidate(step)
}

func (c candidate) step() rules.Step { return rules.Step(c) }
func (c candidate) priority() Score  { return Score(c >> 8) }

// A picker hands out one node's steps: the suggested one, and then the others
// by priority. Those are listed only when they are needed, since that is the
// costliest part of a node.
type picker struct {
	_ [0]func() // This keeps code for comparing pickers and frames out of the program.

	suggested rules.Step
	stage     pickerStage
	merits    [3]*merits
	top       candidate // the best candidate
	last      candidate // the latest one that was looked at
	left      int       // how many have not been
	count     int
	list      [rules.MaxMoves]candidate
}

type pickerStage uint8

const (
	beforeSuggestion pickerStage = iota
	beforeListing
	listed
)

// startPicking readies the picker at ply. The suggested step may be zero.
func (s *Searcher) startPicking(ply int, suggested rules.Step) {
	f, h := &s.frames[ply], &s.history
	side := (int(s.side) + ply) & 1
	ownLast := s.frames[max(ply-1, 0)].step
	f.merits = [3]*merits{&h.alone[side], &h.replies[f.step], &h.sequels[ownLast]}
	f.suggested, f.stage = suggested, beforeSuggestion
}

// pick returns the next step that lands within a set of squares, or zero, and
// its surprise: how far its priority is below the top one.
func (s *Searcher) pick(v rules.View, ply int, within rules.Bitboard) (step rules.Step, surprise Score) {
	p := &s.frames[ply].picker
	if p.stage == beforeSuggestion {
		p.stage = beforeListing
		if p.suggested != 0 {
			return p.suggested, 0
		}
	}
	if p.stage == beforeListing {
		p.stage = listed
		steps, handicaps := s.rate(v, ply, within)
		p.rank(steps, handicaps, s.Tuning.HistoryWeight)
	}
	for p.left > 0 {
		if p.left < p.count {
			p.last = p.below(p.last)
		}
		p.left--
		if p.last.step() != p.suggested {
			return p.last.step(), p.top.priority() - p.last.priority()
		}
	}
	return 0, 0
}

// rate returns the steps that land within a set of squares, and their handicaps.
func (s *Searcher) rate(v rules.View, ply int, within rules.Bitboard) ([]rules.Step, *handicaps) {
	steps := v.Steps(s.steps[:0], within)
	if within == rules.Everywhere {
		s.nodes += s.RatingCost
		return steps, s.handicapsAt(ply, steps)
	}
	for i, step := range steps {
		s.defences[i] = quietDefenceHandicap
		if v.Foe.Has(step.To()) {
			s.defences[i] = 0
		}
	}
	return steps, &s.defences
}

// rank lists the steps, each with its rating and its history as its priority.
//
// Neither this loop nor below's may branch on a comparison of candidates, which
// no processor can predict. The compiler avoids that only if they are not inlined.
//
//go:noinline
func (p *picker) rank(steps []rules.Step, h *handicaps, historyWeight Score) {
	alone, replies, sequels := p.merits[0][:], p.merits[1][:], p.merits[2][:]
	list, handicap := p.list[:len(steps)], h[:len(steps)]
	top := candidate(math.MinInt32)
	for i, step := range steps {
		merit := Score(alone[step]) + Score(replies[step]) + Score(sequels[step])
		list[i] = newCandidate(step, merit*historyWeight>>12-Score(handicap[i])*handicapUnit)
		top = max(top, list[i])
	}
	p.top, p.last = top, top
	p.count, p.left = len(steps), len(steps)
}

// below returns the best candidate below last, of which there must be one. Few
// are ever asked for, so a scan for each is quicker than a sort.
//
//go:noinline
func (p *picker) below(last candidate) candidate {
	gap := uint32(math.MaxUint32)
	for _, c := range p.list[:p.count] {
		gap = min(gap, uint32(last-1-c)) // If c is not below last, this wraps round to a huge gap.
	}
	return last - 1 - candidate(gap)
}

// learn rewards the step that cut off a search, and punishes those tried before
// it. A step that came first was expected to, so it has little to teach.
func (p *picker) learn(best rules.Step, failures []rules.Step, depth int, t *Tuning) {
	bonus := min(t.Bonus+t.BonusPerPly*Score(depth), t.MaxBonus)
	if len(failures) == 0 {
		bonus = bonus * t.FirstBonus / 128
	}
	for _, merits := range p.merits {
		merits[best].add(bonus, maxMerit)
		for _, step := range failures {
			merits[step].add(-bonus, maxMerit)
		}
	}
}
