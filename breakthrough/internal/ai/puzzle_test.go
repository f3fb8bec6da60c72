package ai

import (
	"context"
	"math/rand/v2"
	"testing"

	"gridgames/breakthrough/internal/forced"
	"gridgames/breakthrough/internal/rules"
)

func TestAPuzzleHasOneAnswerAndNoShorterOne(t *testing.T) {
	e, rng, s := NewEngine(0, 1, NewSmallTable()), rand.New(rand.NewPCG(1, 0)), new(forced.Solver)
	for n := 2; n <= forced.MaxMoves; n++ {
		p, err := e.Puzzle(background, n, rng)
		if err != nil || p.Turn != rules.White {
			t.Fatalf("got %s, %v", p.FEN(), err)
		}
		var answers []rules.Move
		for _, m := range p.Moves() {
			next, _ := p.Play(m)
			if left := s.LosesIn(next, n-1); left == n-1 {
				answers = append(answers, m)
			} else if left > 0 || next.Lost() {
				t.Errorf("%s: %v wins in fewer than %d", p.FEN(), m, n)
			}
		}
		if len(answers) != 1 {
			t.Fatalf("%s: %v win in %d", p.FEN(), answers, n)
		}
		if isForemost := p.Own>>(8*(answers[0].From.Row()+1)) == 0; isForemost && n >= 3 {
			t.Errorf("%s: %v only pushes a foremost piece", p.FEN(), answers[0])
		}
	}

	ctx, cancel := context.WithCancel(background)
	cancel()
	if _, err := e.Puzzle(ctx, 3, rng); err == nil || len(e.cores) > 0 {
		t.Errorf("after the end of its context: %v, with %d cores taken", err, len(e.cores))
	}
}
