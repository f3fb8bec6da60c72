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
	if v.Mark != "?!" || !strings.HasPrefix(v.Reason.Text, "Black was already far ahead. This lets Black win in 2") ||
		!strings.HasSuffix(v.Reason.Text, "keeps the piece on b1, which guards a2, and holds out longer.") {
		t.Errorf("got %+v", v)
	}
}

// In lostGame, White wins in 7 at the latest. After a8-a7 it wins in 3, and after f8-g7 the piece on h5 cannot go on.
const lostGame = "ppp1pp2/2p1pp2/p4p2/2PP3P/pP1PpP2/P7/1P2PP2/1P3P2 b"

func TestALostGameHasALessonOnlyIfThereWasADefence(t *testing.T) {
	for _, c := range []struct {
		fen, played, better string
		before, after       int // the lengths of White's win
		want                string
	}{
		{lostGame, "a8a7", "f8g7", 7, 3, "White was already far ahead. This lets White win in 3: the piece on h5 cannot be stopped. " +
			"The better move guards h6, and holds out longer."},
		{lostGame, "a8a7", "f8g7", 4, 3, ""}, // One move is too little.
		// The better move only throws a piece in.
		{"1pp2pp1/1pp5/1pp1P1P1/6p1/pP6/p4p2/P1PP1P2/1PP2P2 b", "g5g4", "a3b2", 5, 3, ""},
		// A long proof's length is only a bound, and the solver finds that the better move loses as soon.
		{"1pp2pp1/8/1P1P3P/8/8/8/8/1PP2PP1 b", "f8g7", "g8g7", 7, 3, ""},
	} {
		v := longReport(t, c.fen, c.played, c.better, Outlook{Chance: 100, WinsIn: c.before}, Outlook{Chance: 100, WinsIn: c.after}).Verdict(0)
		if v.Reason.Text != c.want || (v.Mark == "?!") != (c.want != "") {
			t.Errorf("%s, where %s was better: got %+v, want %q", c.played, c.better, v, c.want)
		}
	}
}
