package coach

import (
	"strings"
	"testing"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

func TestTheLessonIsTheKindThatRecurs(t *testing.T) {
	report := &Report{Game: *rules.NewGame()}
	// Black's kinds and White's alternate, from the last move.
	for _, kind := range []Kind{Position, LosesPiece, Position, LetsIn, AllowsWin, LosesPiece} {
		report.Game.Play(report.Game.Moves()[0])
		report.verdicts = append(report.verdicts, Verdict{Mark: "?", Cost: 20, Reason: Reason{Kind: kind}})
	}
	white, black := report.Lesson(rules.White, player.AsWhite), report.Lesson(rules.Black, player.AsBoth)
	if !strings.HasPrefix(white, "2 of your moves lost a piece. ") || black != "" {
		t.Errorf("White's is %q, and Black's %q", white, black)
	}
	for kind := Position + 1; kind < kinds; kind++ {
		if lessons[kind].habit == "" {
			t.Errorf("kind %d has no lesson", kind)
		}
	}
}

func TestALevelIsSuggestedAfterAClearResult(t *testing.T) {
	const (
		walkover = "a2a3 h7h6 a3a4 g7g6 a4a5 f7f6 a5a6 e7e6 a6b7 d7d6 b7a8"
		race     = "a2a3 h7h6 a3a4 h6h5 a4a5 h5h4 a5a6 h4h3 a6b7 h3g2 b7a8"
	)
	for _, c := range []struct {
		moves       string
		side        rules.Side
		level, want player.Level
	}{
		{walkover, rules.White, 3, player.Medium},
		{walkover, rules.Black, 3, 2},
		{walkover, rules.White, player.Hard, 0},
		{walkover, rules.Black, player.Easy, 0},
		{race, rules.White, 3, 0},
		{"a2a3", rules.White, 3, 0},
	} {
		g := rules.NewGame()
		for _, m := range parse(t, g.Position, c.moves) {
			g.Play(m)
		}
		if got, found := SuggestLevel(g, c.side, c.level); got != c.want || found != (c.want != 0) {
			t.Errorf("%+v: got %q, %v", c, got, found)
		}
	}
}
