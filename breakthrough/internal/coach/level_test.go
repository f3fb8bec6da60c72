package coach

import (
	"testing"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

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
		if got, found := SuggestLevel(g, c.side, c.level); found != (c.want != 0) || found && got != c.want {
			t.Errorf("%+v: got %q, %v", c, got, found)
		}
	}
}
