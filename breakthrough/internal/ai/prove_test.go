package ai

import (
	"flag"
	"math/rand/v2"
	"testing"

	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

var proofRounds = flag.Int("proofs", 1, "how many times the usual number of proofs to check")

// A solver is plain search, which knows only the rules. For the views that it has
// seen, it keeps whether the game is decided within a number of plies.
type solver map[solverKey]bool

type solverKey struct {
	rules.View
	plies int
}

// decides reports whether the mover wins within an odd number of plies, or loses within an even one.
func (known solver) decides(v rules.View, plies int) bool {
	isAttacker := plies%2 == 1
	if v.Lost() || plies == 0 {
		return v.Lost() && !isAttacker
	}
	answer, isKnown := known[solverKey{v, plies}]
	if isKnown {
		return answer
	}
	answer = !isAttacker
	steps := v.Steps(nil, rules.Row7|rules.Row8)
	for _, step := range v.Steps(steps, ^(rules.Row7 | rules.Row8)) {
		if known.decides(v.After(step), plies-1) == isAttacker {
			answer = isAttacker
			break
		}
	}
	known[solverKey{v, plies}] = answer
	return answer
}

// ending returns a view with a few pieces each, most of them in their own half.
func ending(rng *rand.Rand, pieces int) (v rules.View) {
	square := func() rules.Bitboard { return rules.Square(min(rng.IntN(56), rng.IntN(56))).Bit() }
	for range pieces {
		v.Own |= square()
		v.Foe |= square().Flip()
	}
	v.Own &^= v.Foe
	return v
}

// rootedAt readies a searcher for the prover.
func rootedAt(s *Searcher, v rules.View) *Searcher {
	s.Search(background, rules.Position{View: v}, Limits{Depth: 1})
	s.setRoot(make(ranking, 1))
	return s
}

func TestProofsAgreeWithPlainSearch(t *testing.T) {
	onlyComputes(t)
	rng, s := rand.New(rand.NewPCG(13, 0)), NewSearcher(nnue.Default(), NewSmallTable())
	lengths := map[uint8]int{}
	for i := range 600 * *proofRounds {
		v := ending(rng, 2+i%5)
		if v.Lost() || Forced(v) {
			continue
		}
		r := reach{8 * stepEffort, uint8(12 - i%5)}
		p := rootedAt(s, v).attack(v, 0, r)
		if !p.holds() {
			p = s.defend(v, 0, r)
		}
		if !p.holds() {
			continue
		}
		lengths[p.plies]++
		if p.plies > r.plies || !(solver{}).decides(v, int(p.plies)) {
			t.Fatalf("%x is not decided in %d plies", v, p.plies)
		}

		// Outside the zone, take the attacker's pieces away and give the defender others.
		other := rules.Bitboard(rng.Uint64()&rng.Uint64()&rng.Uint64()&rng.Uint64()) &^ p.zone
		if p.plies%2 == 1 {
			v = rules.View{Own: v.Own & p.zone, Foe: v.Foe&p.zone | other}
		} else {
			v = rules.View{Own: v.Own&p.zone | other, Foe: v.Foe & p.zone}
		}
		if p.zone != rules.Everywhere && v.Own != 0 && v.Foe != 0 && !(solver{}).decides(v, int(p.plies)) {
			t.Fatalf("%x is not decided in %d plies by what is in %x", v, p.plies, p.zone)
		}
	}
	t.Log("proofs by plies:", lengths)
	if lengths[5] == 0 || lengths[8] == 0 || lengths[9] == 0 {
		t.Error("some lengths were never proven")
	}
}

// The other pieces have dozens of moves, and none of them matters.
func TestTheProverLeavesOutStepsThatDoNotMatter(t *testing.T) {
	p, _ := rules.ParseFEN("6pp/5ppp/5ppp/8/P7/8/5PPP/2PPPPPP b")
	s := rootedAt(NewSearcher(nnue.Default(), NewSmallTable()), p.View)
	proof := s.defend(p.View, 0, reach{maxEffort, 8})
	if !proof.holds() || proof.plies != 8 || s.nodes > 200 {
		t.Errorf("got %+v after %d nodes", proof, s.nodes)
	}
}

func TestTakingEveryPieceCanBeTheShortestWin(t *testing.T) {
	p, _ := rules.ParseFEN("8/8/3p4/3PPp2/5P2/5P2/8/8 w")
	r := NewSearcher(nnue.Default(), NewSmallTable()).Search(background, p, Limits{})
	if r.Score != won-3 || len(r.Line(p)) != 3 {
		t.Errorf("%v scores %d", r.Line(p), r.Score)
	}
}

func TestMemosChangeNoResult(t *testing.T) {
	used := NewSearcher(nnue.Default(), NewSmallTable())
	for _, p := range positions(14, 20, 100) {
		limits := Limits{Nodes: 3000}
		want := NewSearcher(nnue.Default(), NewSmallTable()).Search(background, p, limits)
		for range 2 {
			used.Forget()
			got := used.Search(background, p, limits)
			if got.Step != want.Step || got.Score != want.Score || got.Nodes != want.Nodes {
				t.Fatalf("%s: got %d in %d nodes, want %d in %d", p.FEN(), got.Score, got.Nodes, want.Score, want.Nodes)
			}
		}
	}
}
