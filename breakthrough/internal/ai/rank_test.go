package ai

import (
	"slices"
	"testing"

	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

func TestRankGivesEachStepItsOwnProof(t *testing.T) {
	s, compared := NewSearcher(nnue.Default(), NewSmallTable()), 0
	for _, p := range sparse(11, 100) {
		ranks := s.Rank(background, p, Limits{Nodes: 20_000}, rules.MaxMoves)
		if want := len(p.Steps(nil, rules.Everywhere)); len(ranks) != want {
			t.Fatalf("%s: %d results for %d steps", p.FEN(), len(ranks), want)
		}
		for _, r := range ranks {
			reply, _ := alphaBeta(p.View.After(r.Step), 5)
			if want := -reply.later(1); want.isProven() && r.Nodes < 20_000 {
				compared++
				if r.Score != want {
					t.Errorf("%s: %v scores %d, want %d", p.FEN(), p.Move(r.Step), r.Score, want)
				}
			}
		}
	}
	if compared < 100 {
		t.Errorf("only %d steps were compared", compared)
	}
}

func TestAStepThatWasChosenAtTheLastMomentHasALine(t *testing.T) {
	onlyComputes(t)
	s, cutShort, alone := NewSearcher(nnue.Default(), NewSmallTable()), 0, 0
	for _, p := range positions(15, 1500, 100) {
		if r := s.Search(background, p, Limits{Nodes: 500}); r.AtLeast && r.Depth > 1 && !r.Score.isProven() {
			cutShort++
			if len(r.Line(p)) == 1 {
				alone++
			}
		}
	}
	if cutShort < 10 || alone > cutShort/20 {
		t.Errorf("%d of %d lines have one move", alone, cutShort)
	}
}

func TestARankingCutShortHasDifferentStepsInOrder(t *testing.T) {
	s := NewSearcher(nnue.Default(), NewSmallTable())
	for i, p := range positions(12, 100, 100) {
		allowed := p.Steps(nil, rules.Everywhere)
		allowed = allowed[len(allowed)/2:]
		ranks := s.Rank(background, p, Limits{Nodes: int64(1 + 30*i), Steps: allowed}, 4)
		if len(ranks) != min(4, len(allowed)) {
			t.Fatalf("%s: %d results", p.FEN(), len(ranks))
		}
		var seen []rules.Step
		for place, r := range ranks {
			isInOrder := r.Place == place && r.Score <= ranks[max(place-1, 0)].Score
			if !isInOrder || slices.Contains(seen, r.Step) || !slices.Contains(allowed, r.Step) || r.Line(p)[0] != p.Move(r.Step) {
				t.Fatalf("%s: place %d has %v with %d, after %v", p.FEN(), place, p.Move(r.Step), r.Score, seen)
			}
			seen = append(seen, r.Step)
		}
	}
}

func TestAStepThatIsProvenLostIsRankedOnce(t *testing.T) {
	p, _ := rules.ParseFEN("1pp2p2/p1p3pp/p1p2p2/2P2P1p/1PP5/p1P2P2/3P4/PPP2PP1 b")
	for nodes := int64(10_000); nodes <= 80_000; nodes += 10_000 {
		steps := map[rules.Step]bool{}
		for _, r := range NewSearcher(nnue.Default(), NewSmallTable()).Rank(background, p, Limits{Nodes: nodes}, 6) {
			steps[r.Step] = true
		}
		if len(steps) != 6 {
			t.Errorf("%d nodes rank %d different steps", nodes, len(steps))
		}
	}
}
