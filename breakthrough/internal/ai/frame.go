package ai

import (
	"unsafe"

	"gridgames/breakthrough/internal/rules"
)

// A frame is the search's state at one ply.
type frame struct {
	view     rules.View
	hash     hash
	step     rules.Step // the step that led here
	captured bool       // whether it took a piece
	isFirst  bool       // whether it was the first that its node tried
	isSummed bool       // whether the network's sums are those of the view
	isForced bool       // whether the mover must defend, so that the evaluation means nothing

	keys    correctionKeys
	ownEval Score // the network's score, corrected
	eval    Score // the same, drawn towards the last ply's
	doubt   doubt

	line line // It is kept only at a principal node.
	picker
	tried [rules.MaxMoves]rules.Step
}

// enter makes a step, or a pass, from the view at ply.
func (s *Searcher) enter(v rules.View, step rules.Step, ply int) rules.View {
	child := v.Turned()
	if step != rules.Pass {
		child = v.After(step)
	}
	next := &s.frames[ply+1]
	next.view, next.hash, next.isSummed = child, newHash(child), false
	prefetch(unsafe.Pointer(s.memos.score(next.hash)))
	next.step, next.captured = step, v.Foe.Has(step.To())
	next.line.length = 0
	s.nodes++
	if s.nodes >= s.nextPoll {
		s.poll(child)
	}
	return child
}

// evaluate sets the evaluation of the view at ply, in which a step must land within some squares.
func (s *Searcher) evaluate(v rules.View, ply int, within rules.Bitboard) {
	f, last := &s.frames[ply], &s.frames[ply-1]
	f.isForced = within != rules.Everywhere
	f.doubt = s.Tuning.doubt(v)
	f.keys = newCorrectionKeys(v, f.step, last.step)
	corrected := s.scoreAt(ply) + s.corrections.of(&f.keys, &s.Tuning)
	f.ownEval = max(-maxEval, min(corrected, maxEval))
	f.eval = f.ownEval

	// The last evaluation allowed for the best step. So if a step seems to gain, or the
	// likeliest one seems to lose, one of the two evaluations is wrong.
	gain := -f.ownEval - last.ownEval
	if !f.captured && !last.isForced && (gain > 0 || f.isFirst) {
		f.eval += gain * s.Tuning.Smoothing / 128
	}
}
