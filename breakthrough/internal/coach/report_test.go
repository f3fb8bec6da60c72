package coach

import (
	"slices"
	"testing"

	"gridgames/breakthrough/internal/rules"
)

func TestMarksAndTurns(t *testing.T) {
	// White's chance in each position. The engine would have played only the last move.
	chances := []int{50, 41, 51, 31, 61, 42, 95, 5}
	marks := []string{"", "?!", "?", "??", "?!", "??", ""}

	game := rules.NewGame()
	for range marks {
		game.Play(game.Moves()[0])
	}
	report := NewReport(*game)
	for ply := len(marks); ply >= 0; ply-- {
		best := game.At(ply).Moves()[1]
		if ply == len(marks)-1 {
			best = game.History[ply]
		}
		report = report.With(Outlook{Ply: ply, Chance: chances[ply], Line: []rules.Move{best}})
	}

	for index, want := range marks {
		if got := report.Verdict(index); got.Mark != want {
			t.Errorf("move %d: got %+v, want the mark %q", index, got, want)
		}
	}
	if got, want := report.TurningPoints(), []int{2, 3, 5}; !slices.Equal(got, want) {
		t.Errorf("the game turned on %v, want %v", got, want)
	}
}
