package ai

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"gridgames/breakthrough/internal/forced"
	"gridgames/breakthrough/internal/rules"
)

// winsAlone tries every move of one piece, against every answer.
func winsAlone(p rules.Position, piece rules.Square, n int) bool {
	return n > 0 && slices.ContainsFunc(p.Moves(), func(m rules.Move) bool {
		next, _ := p.Play(m)
		holds := func(answer rules.Move) bool {
			after, _ := next.Play(answer)
			return answer.To == m.To || !winsAlone(after, m.To, n-1)
		}
		return m.From == piece && !slices.ContainsFunc(next.Moves(), holds)
	})
}

func TestAPuzzleHasOneAnswerAndAnIdea(t *testing.T) {
	onlyComputes(t)
	e, rng, s := NewEngine(0, 1, NewSmallTable()), rand.New(rand.NewPCG(1, 0)), new(forced.Solver)
	for _, n := range []int{2, 3, 3, 3, 4, 4, 4, 5, 6} {
		p, err := e.Puzzle(background, n, rng)
		if err != nil || p.Turn != rules.White || s.WinsIn(p, n) != n {
			t.Fatalf("for a win in %d, got %s, %v", n, p.FEN(), err)
		}
		if answers := s.Winning(p, n+1, rules.MaxMoves); len(answers) != 1 {
			t.Errorf("%s: %v win in %d", p.FEN(), answers, n+1)
		}
		for piece := range rules.Square(64) {
			if n >= 3 && piece.Row()+n >= 7 && winsAlone(p, piece, n) {
				t.Errorf("%s: the piece on %v walks in", p.FEN(), piece)
			}
		}
	}
}

func TestDullWinsAreNoPuzzles(t *testing.T) {
	for _, c := range []struct {
		fen, flaw string
		moves     int
	}{
		{"6pp/3pp3/7P/2p2P2/p7/2P5/3PP1P1/3P2P1 w", "", 4},
		{"pp6/8/8/7P/p7/8/8/8 w", "one piece walks in", 3},
		{"1pp2pp1/8/1P1P4/8/8/8/8/PPPPPPPP w", "any first move wins nearly as fast", 3},
		{"1pp2p2/5pp1/1pP2pp1/p1ppp3/Pp4PP/1P1PP3/1PPP4/2P2PP1 w", "Black throws a piece away", 6},
	} {
		p, err := rules.ParseFEN(c.fen)
		if got := (composer{solver: new(forced.Solver), moves: c.moves}).isPuzzle(p); err != nil || got != (c.flaw == "") {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
}

func TestTheSearchForAPuzzleEndsWithItsContext(t *testing.T) {
	e, rng := NewEngine(0, 1, NewSmallTable()), rand.New(rand.NewPCG(1, 0))
	ctx, cancel := context.WithCancel(background)
	cancel()
	if _, err := e.Puzzle(ctx, 3, rng); err == nil || len(e.cores) > 0 {
		t.Errorf("after the end of its context: %v, with %d cores taken", err, len(e.cores))
	}
}
