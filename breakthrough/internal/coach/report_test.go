package coach

import (
	"strings"
	"testing"

	"gridgames/breakthrough/internal/rules"
)

func TestMarks(t *testing.T) {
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
		report = report.With(Outlook{Ply: ply, Chance: chances[ply], Line: []rules.Move{best}}, nothingElse)
	}

	for index, want := range marks {
		if got := report.Verdict(index); got.Mark != want {
			t.Errorf("move %d: got %+v, want the mark %q", index, got, want)
		}
	}
}

func TestAShortLossIsMarkedHoweverBadTheGameWas(t *testing.T) {
	g := rules.NewGameFrom(position(t, "1pp2pp1/8/8/8/8/p7/8/PP4PP w"))
	before := Outlook{Chance: 2, Line: parse(t, g.Position, "h1h2")}
	g.PlayText("b1c2")
	v := NewReport(*g).With(outlookOf(*g, 0, nil), nil).With(before, nothingElse).Verdict(0)
	if v.Mark != "?!" || !strings.HasPrefix(v.Reason.Text, "The game was nearly lost. This lets Black win in 2") ||
		!strings.HasSuffix(v.Reason.Text, "keeps the piece on b1, which guards a2.") {
		t.Errorf("got %+v", v)
	}
}
