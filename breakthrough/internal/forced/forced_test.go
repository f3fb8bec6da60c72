package forced

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gridgames/breakthrough/internal/rules"
)

// plainWins tries every move of both sides.
func plainWins(p rules.Position, n int) bool {
	return n > 0 && slices.ContainsFunc(p.Steps(nil, rules.Everywhere), func(s rules.Step) bool { return plainLoses(p.After(s), n-1) })
}

func plainLoses(p rules.Position, n int) bool {
	escapes := func(s rules.Step) bool { return p.After(s).Lost() || !plainWins(p.After(s), n) }
	return p.Lost() || n > 0 && !slices.ContainsFunc(p.Steps(nil, rules.Everywhere), escapes)
}

// scattered returns a game that is not over, with up to so many pieces a side.
func scattered(rng *rand.Rand, pieces int) (p rules.Position) {
	for p.Own == 0 || p.Foe == 0 {
		p = rules.Position{Turn: rules.Side(rng.IntN(2))}
		for range pieces {
			p.Own |= rules.Square(rng.IntN(48)).Bit() &^ p.Foe
			p.Foe |= rules.Square(8+rng.IntN(56)).Bit() &^ p.Own
		}
	}
	return p
}

func TestTheSolverAgreesWithTryingEverything(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(1, 0)), new(Solver)
	lengths := map[int]int{}
	for i := range 900 {
		pieces := 1 + i%6
		most := []int{6, 5, 4, 3, 3, 3}[pieces-1]
		p := scattered(rng, pieces)
		n := s.WinsIn(p, most)
		lengths[n]++
		if n == 0 && plainWins(p, most) || n > 0 && (!plainWins(p, n) || plainWins(p, n-1)) {
			t.Fatalf("%s: WinsIn gives %d", p.FEN(), n)
		}
		if n == 0 {
			continue
		}
		winning := s.Winning(p, n, rules.MaxMoves)
		for _, step := range p.Steps(nil, rules.Everywhere) {
			if slices.Contains(winning, p.Move(step)) != plainLoses(p.After(step), n-1) {
				t.Fatalf("%s: the moves that win in %d are not %v", p.FEN(), n, winning)
			}
		}

		g := rules.NewGameFrom(p)
		for _, m := range s.Line(p, most) {
			g.Play(m)
		}
		if winner, over := g.Winner(); !over || winner != p.Turn || len(g.History) != 2*n-1 {
			t.Fatalf("%s: %v is not the longest defence to a win in %d", p.FEN(), g.History, n)
		}
	}
	if len(lengths) < MaxMoves {
		t.Errorf("not every length came up: %v", lengths)
	}
}

func TestDuties(t *testing.T) {
	for _, c := range []struct {
		fen, defender string
		most          int
		want          []string
	}{
		{"1pp5/8/P7/8/8/8/8/7P w", "b8", 2, []string{"a7"}},
		{"1pp5/8/P7/8/8/8/8/7P w", "c8", 2, []string{"b7"}},
		{"1pp5/8/P7/8/8/8/8/7P w", "c8", 1, nil},
		{"ppp5/8/P7/8/8/8/8/7P w", "c8", 2, nil}, // The piece on a8 can do the same.
		{"7p/8/8/8/8/1p6/1P6/1P6 b", "b1", 2, []string{"a2", "c2"}},
	} {
		p, _ := rules.ParseFEN(c.fen)
		defender, _ := rules.LeadingSquare(c.defender)
		var got []string
		for duties := Duties(p, defender, c.most); duties != 0; duties &= duties - 1 {
			got = append(got, duties.First().Name())
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: within %d moves, %s guards %v, want %v", c.fen, c.most, c.defender, got, c.want)
		}
	}
}
