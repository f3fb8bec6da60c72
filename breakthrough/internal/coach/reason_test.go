package coach

import (
	"math/rand/v2"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/forced"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

func position(t *testing.T, fen string) rules.Position {
	t.Helper()
	p, err := rules.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func parse(t *testing.T, p rules.Position, text string) []rules.Move {
	t.Helper()
	g := rules.NewGameFrom(p)
	for _, word := range strings.Fields(text) {
		if _, err := g.PlayText(word); err != nil {
			t.Fatalf("%s in %s: %v", word, text, err)
		}
	}
	return g.History
}

// outlookOf is exact if there is a short win. Otherwise it has the given line and chance for White.
func outlookOf(g rules.Game, chance int, line []rules.Move) Outlook {
	o := Outlook{Ply: len(g.History), Chance: chance, Line: line}
	if win := replay(g.Position, new(forced.Solver).Line(g.Position, 5)); win != nil {
		o.Chance, o.WinsIn, o.Line = 100*int(win.last().mover().Other()), (len(win)+1)/2, win.moves()
	}
	return o
}

// reportOn reviews the first move of a line of White's. Unless a win is near, it takes the chance from 60% to 30%.
func reportOn(t *testing.T, fen, played, better string) *Report {
	t.Helper()
	g := rules.NewGameFrom(position(t, fen))
	line := parse(t, g.Position, played)
	before := outlookOf(*g, 60, parse(t, g.Position, better))
	g.Play(line[0])
	return NewReport(*g).With(outlookOf(*g, 30, line[1:])).With(before)
}

const (
	home          = "/8/PPPPPPPP w"
	twoAgainstOne = "pppppppp/8/1p1p4/8/1PP5/8/7P/PPPPPPPP w"
)

func TestReasons(t *testing.T) {
	for _, c := range []struct {
		fen, played, better string
		kind                Kind
		want                string
	}{
		{twoAgainstOne, "c4c5 d6c5 b4c5 b6c5 h2h3", "h2h3 h8h7", LosesPiece,
			"This loses a piece: c5 is attacked twice and guarded once. Line: d6xc5 b4xc5 b6xc5"},
		{"pppppppp/8/8/2p5/3P4/4P3" + home, "e3e4 c5d4 a1b2", "a1b2 c5d4 e3d4", LosesPiece,
			"This loses a piece: d4 is attacked and has no guard, now that e3 has left. Line: c5xd4"},
		{"pppppppp/8/3p4/2p5/1P1P4/4P3" + home, "a1b2 c5d4 e3d4", "d4c5 d6c5 b4c5", MissesPiece,
			"This misses winning a piece: c5 is attacked twice and guarded once. Instead: d4xc5 d6xc5 b4xc5"},
		{"pppppppp/8/8/8/3p4/8/2P5/PPPPPPPP w", "c2b3 d4d3 a1b2 a8b7 h1g2", "a1b2 a8b7", LeavesHome,
			"This takes a guard from the home rows: Black gets a piece in on d3, which c2 was guarding. Line: d4-d3"},
		{"pppppppp/8/8/3p4/8/8" + home, "h1h2 d5d4 a1b2 a8b7 h2h3", "c1c2 a8b7", LetsIn,
			"This lets a piece in: Black settles one on d4, in White's half. Line: d5-d4"},
		{"pppppppp/8/3p4/8/1PP5/8" + home, "c4c5 d6c5 b4c5 a8b7", "a1b2 a8b7", Overreaches,
			"This goes forward too soon: the piece is exchanged on c5, and the moves spent on it are lost. Line: d6xc5 b4xc5"},
		{"pppppppp/8/8/8/2P5/8" + home, "c4c5 a8b7 a1b2", "a1b2 a8b7", Overreaches,
			"This goes forward too soon: c5 is in Black's half, and has no guard. Line: a8-b7 a1-b2"},
		{"pppppppp/8/8/8/8/3p4" + home, "a1b2 a8b7 h1g2", "f1e2 d3e2 d1e2", Tolerates,
			"This misses the chance to exchange Black's advanced piece on d3. Instead: f1-e2 d3xe2 d1xe2"},
		{"pppppppp/8/8/8/8/3p4" + home, "a1b2 a8b7 f1e2 d3e2 d1e2", "f1e2 d3e2 d1e2", Tolerates,
			"This leaves Black's advanced piece on d3 alone, when it should be met at once. Instead: f1-e2 d3xe2 d1xe2"},
		{"pppppppp/8/8/8/8/8" + home, "a1a2 a8b7 h1g2", "a1b2 a8b7", Position,
			"No piece is lost at once: the loss is one of position. Line: a8-b7 h1-g2"},
		{"pppppppp/8/8/8/8/8" + home, "a1a2 a8b7", "a1b2", Position,
			"The server gave too little of the line to show why. Line: a8-b7"},

		// The solver supplies these lines.
		{"1pp2pp1/8/8/8/8/p7/8/PP4PP w", "b1c2", "h1h2 g8g7", LeavesHome,
			"This takes a guard of a2 from the home rows, and Black forces a win. Black's piece on a3 is already in, and ahead of it a2 has no guard. Line: a3-a2"},
		{"1pp2pp1/8/8/8/8/1p1p4/2P5/1PP2PP1 w", "g1g2", "c2d3 g8g7", AllowsWin,
			"This lets Black force a win. Black's break is on"},
		{"1pp2pp1/8/1P1P4/8/8/8" + home, "a1a2", "", MissesWin,
			"This still wins, but misses a win in 3. White's break is on"},
		{"1pp5/8/8/6P1/1p6/8/8/5PP1 w", "g1g2", "", MissesWin,
			"This loses by force, and misses a win in 3. White's break is on f6, where nothing can take the piece. Beyond that, e7 has no guard. Black's own runner is one move too slow."},
		{"1p6/1p6/8/1P6/5p2/8/4P3/4P3 w", "b5b6", "b5a6", RunsOut,
			"White runs out of safe moves: after f4-e3, every move gives way."},
	} {
		report := reportOn(t, c.fen, c.played, c.better)
		r := report.Verdict(0).Reason
		got := r.Text + " " + r.Spell(report.Game.First, report.Game.History[0])
		if r.Kind != c.kind || !strings.HasPrefix(got, c.want) {
			t.Errorf("%s, %s:\n got %d, %s\nwant %d, %s", c.fen, c.played, r.Kind, got, c.kind, c.want)
		}
	}
}

func TestALineDoesNotStopInTheMiddleOfAnExchange(t *testing.T) {
	report := reportOn(t, "pppppppp/8/8/2p5/3P4/4P3"+home, "a1a2 a8b7 h1h2 h8g7 h2h3 g8f7 g1g2 f8e7 f1f2 b7b6 e1e2 e8d7 d4c5 b6c5 h3h4", "a1b2 a8b7")
	got := report.Verdict(0).Reason.Spell(report.Game.First, report.Game.History[0])
	if want := " e8-d7 d4xc5 b6xc5"; !strings.HasSuffix(got, want) {
		t.Errorf("%q does not end with %q", got, want)
	}
}

// A server may say anything that is legal, such as a proof whose line proves nothing.
func TestAnyOutlooksGetAReasonThatIsLegal(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	wander := func(g rules.Game, plies int) rules.Game {
		for ; plies > 0 && !g.Over(); plies-- {
			moves := g.Moves()
			g.Play(moves[rng.IntN(len(moves))])
		}
		return g
	}
	for range 10 {
		game := wander(*rules.NewGame(), 200)
		report := NewReport(game)
		for !report.Complete() {
			o := Outlook{Ply: report.NextPly(), Chance: 25 * rng.IntN(5), WinsIn: rng.IntN(9)}
			o.Line = wander(*game.UpTo(o.Ply), 1+rng.IntN(20)).History[o.Ply:]
			report = report.With(o)
		}
		for _, index := range report.Mistakes(player.AsBoth) {
			r, g := report.Verdict(index).Reason, game.UpTo(index+1)
			if r.Instead {
				g = game.UpTo(index)
			}
			for _, m := range r.Line {
				if err := g.Play(m); err != nil || r.Text == "" {
					t.Fatalf("%+v at ply %d of %v: %v", r, index, game.History, err)
				}
			}
		}
	}
}
