package coach

import (
	"math/rand/v2"
	"slices"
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

// nothingElse says that whoever moves loses, unless a win is near. So a pass is good, and other moves are bad.
func nothingElse(p rules.Position, moves []rules.Move) Outlook {
	if o := outlookOf(*rules.NewGameFrom(p), 0, nil); moves == nil && o.WinsIn > 0 {
		return o
	}
	return Outlook{Chance: certain[p.Turn.Other()]}
}

// urgent is like nothingElse, but a pass is bad for a side too.
func urgent(side rules.Side) Analyst {
	return always(Outlook{Chance: certain[side.Other()]})
}

// reportOn reviews the first move of a line. Unless a win is near, it takes the mover's chance from 60% to 40%.
func reportOn(t *testing.T, fen, played, better string) *Report {
	t.Helper()
	return reportOnCost(t, fen, played, better, 20, nothingElse)
}

func reportOnCost(t *testing.T, fen, played, better string, cost int, analyse Analyst) *Report {
	t.Helper()
	g := rules.NewGameFrom(position(t, fen))
	line := parse(t, g.Position, played)
	mover := g.Turn
	whites := func(chance int) int { return Outlook{Chance: chance}.ChanceOf(mover) }
	before := outlookOf(*g, whites(60), parse(t, g.Position, better))
	g.Play(line[0])
	return NewReport(*g).With(outlookOf(*g, whites(60-cost), line[1:]), nil).With(before, analyse)
}

const (
	home          = "/8/PPPPPPPP w"
	twoAgainstOne = "pppppppp/8/1p1p4/8/1PP5/8/7P/PPPPPPPP w"
)

type reasonCase struct {
	fen, played, better string
	kind                Kind
	want                string
}

// checkReasons lets each reason pass its tests. Where none is wanted, it tries both outcomes of a pass.
func checkReasons(t *testing.T, cost int, cases []reasonCase) {
	for _, c := range cases {
		analysts := []Analyst{nothingElse, urgent(position(t, c.fen).Turn)}
		if c.kind != 0 {
			analysts = analysts[:1]
		}
		for _, analyse := range analysts {
			report := reportOnCost(t, c.fen, c.played, c.better, cost, analyse)
			v := report.Verdict(0)
			got := strings.TrimSpace(v.Reason.Text + " " + v.Reason.Spell(report.Game.First))
			if v.Mark == "" || v.Reason.Kind != c.kind || got != c.want {
				t.Errorf("%s, %s%s:\n got %d, %s\nwant %d, %s", c.fen, c.played, v.Mark, v.Reason.Kind, got, c.kind, c.want)
			}
		}
	}
}

func TestReasons(t *testing.T) {
	checkReasons(t, 20, []reasonCase{
		{twoAgainstOne, "c4c5 d6c5 b4c5 b6c5 h2h3", "h2h3 h8h7", LosesPiece,
			"This loses a piece: c5 is attacked twice and guarded once. Line: c4-c5 d6xc5 b4xc5 b6xc5"},
		{"pppppppp/8/8/2p5/3P4/4P3" + home, "e3e4 c5d4 a1b2", "a1b2 c5d4 e3d4", LosesPiece,
			"This loses a piece: d4 has no guard. The better move keeps the piece on e3, which guards d4. Line: e3-e4 c5xd4"},
		{"pppppppp/8/3p4/2p5/1P1P4/4P3" + home, "a1b2 c5d4 e3d4", "d4c5 d6c5 b4c5", MissesPiece,
			"This misses a capture. The better move takes on c5, which is attacked twice and guarded once. Instead: d4xc5 d6xc5 b4xc5"},
		{"pppppppp/8/8/8/3p4/8/2P5/PPPPPPPP w", "c2b3 d4d3 a1b2 a8b7 h1g2", "a1b2 a8b7", LetsIn,
			"This lets Black settle a piece on d3, two steps from winning. The better move keeps the piece on c2, which guards d3. Line: c2-b3 d4-d3"},
		{"pppppppp/8/8/8/8/8/7P/PPPPPPPP w", "b1b2 a8b7", "h2g3 a8b7", Unguards,
			"This weakens the home row for good: b1 is one of its four main guards. The better move keeps b1 at home."},
		{"pppppppp/8/3p4/8/1PP5/8" + home, "c4c5 d6c5 b4c5 a8b7", "a1b2 a8b7", Overreaches,
			"This goes forward too soon: the piece is exchanged on c5, and the moves spent on it are lost. Line: c4-c5 d6xc5 b4xc5"},
		{"pppppppp/pp6/8/8/2P5/8" + home, "c4c5 h8g7 a1b2 b7b6 h1g2 g7g6 c5b6 a7b6", "a1b2 h8g7", Overreaches,
			"This goes forward too soon: the piece is exchanged on b6, and the moves spent on it are lost. Line: c4-c5 b7-b6 c5xb6 a7xb6"},

		// The solver supplies these lines.
		{"1pp2pp1/8/8/8/8/p7/8/PP4PP w", "b1c2", "h1h2 g8g7", AllowsWin,
			"This lets Black win in 2: the piece on a3 cannot be stopped. The better move keeps the piece on b1, which guards a2. Line: b1-c2 a3-a2 c2-b3 a2-b1"},
		{"1pp2pp1/8/8/8/8/1p1p4/2P5/1PP2PP1 w", "g1g2", "c2d3 g8g7", AllowsWin,
			"This lets Black win in 3: the guard on b1 is drawn away, which opens c2. The better move takes the piece on d3 first. " +
				"Line: g1-g2 b3-a2 b1xa2 d3xc2 g2-f3 c2-b1"},
		{"1pp2pp1/8/8/8/8/7p/P6P/1PP2P2 w", "h2g3", "a2a3 g8g7", AllowsWin,
			"This lets Black win in 2: the piece on h3 cannot be stopped. The better move keeps the piece on h2, which blocks the way. Line: h2-g3 h3-h2 g3-f4 h2-g1"},
		{"1pp2pp1/8/1P1P4/8/8/8" + home, "a1a2", "", MissesWin,
			"This wins too, but more slowly. The better move wins in 3: the guard on b8 is drawn away, which opens c7. Instead: b6-a7 b8xa7 d6-c7 a7-a6 c7-b8"},
		{"1pp5/8/8/6P1/1p6/8/8/5PP1 w", "g1g2", "", MissesWin,
			"This turns a forced win into a loss in 3. The better move wins in 3: the piece on g5 cannot be stopped. Instead: g5-f6 b4-a3 f6-e7 a3-a2 e7-d8"},
	})
}

func TestNoFactMeansNoWords(t *testing.T) {
	checkReasons(t, 20, []reasonCase{
		{"pppppppp/8/8/8/8/8" + home, "a1a2 a8b7 h1g2", "a1b2 a8b7", 0, ""},
		// Nothing attacks c5.
		{"pppppppp/8/8/8/2P5/8" + home, "c4c5 a8b7 a1b2", "d1d2 a8b7", 0, ""},
		// A square so far from home is seldom the fault.
		{"pppppppp/8/8/3p4/8/2P5" + home, "c3b4 d5d4 a1b2 a8b7 h1h2", "a1b2 a8b7", 0, ""},
		// Black can go to d3 after either move.
		{"pppppppp/8/8/8/3p4/8" + home, "h1h2 d4d3 a1b2 a8b7 h2h3", "h1g2 a8b7", 0, ""},
		// To leave an advanced piece alone is seldom the fault.
		{"pppppppp/8/8/8/8/3p4" + home, "a1b2 a8b7 h1g2", "f1e2 d3e2 d1e2", 0, ""},
		// The piece hangs, though Black need not take it at once.
		{"pppppppp/8/1p6/8/2P5/8" + home, "c4c5 a8a7 c5b6 a7b6", "a1b2 a8b7", 0, ""},
		// The exchange is even, whoever takes first.
		{"pppppppp/8/1p6/2p5/3P4/4P3" + home, "h1g2 c5d4 e3d4", "d4c5 b6c5", 0, ""},
		// The piece on d4 can be taken after either move.
		{"pppppppp/8/8/2p5/3P4/8" + home, "h1h2 c5d4 a1b2", "h1g2 a8b7", 0, ""},
	})
}

// These come from games in which the reason is easy to get wrong. The lines are the engine's.
func TestReasonsThatCouldMislead(t *testing.T) {
	checkReasons(t, 20, []reasonCase{
		// Nothing attacks c5, so its lack of a guard is no reason.
		{"ppp1pppp/4p1p1/1P2p3/3pp3/1P6/3PP1P1/6PP/1PP2PPP w",
			"b4c5 c8c7 g2f3 c7b6 c5b6 e7d6 f3e4 e8d7 g3f4", "g2f3 g7g6 g3f4 e5f4 e3f4 e7d6 h2g3 h8g7 h1g2", 0, ""},
		// White could take back on f5, so g4 is not the piece in trouble.
		{"1pp2pp1/1pp3pp/1ppp2p1/1p1pp3/1P1PP1P1/1P1P2P1/P2P2PP/PPP2P2 w", "e4f5 g6f5 d4e5 f5g4 d2e3 d6e5", "d2e3 d5e4 d3e4", 0, ""},
		// The piece on c5 is exchanged, but another ends up further in.
		{"1pp1ppp1/pp1pppp1/4p2p/p1P1P2p/3pPP2/3P4/PP1P2PP/PPPP1PP1 b", "a5a4 h2g3 a7a6 g2f3", "b7b6 c5d6 e7d6 e5d6", 0, ""},
		// The piece is exchanged, but the one in trouble is on e6.
		{"1ppppppp/p3p1pp/p1p1P1p1/p2p4/5P2/1P2P3/PP1P2P1/PPPPPPPP w",
			"f4e5 g7f6 e5f6 e7f6 a2a3 a7b6 b2c3 g8f7 e6f7 e8f7", "d2d3 g6f5 b3c4 d8d7 e6d7 e8d7 g2f3 g7f6 b2c3", 0, ""},
		{"1ppppppp/p3p1pp/p1p1P1p1/p2p4/5P2/1P2P3/PP1P2P1/PPPPPPPP w",
			"f4e5 g8f7 a2a3 f7e6 b2c3", "f4f5 g8f7 e6f7 e8f7", 0, ""},
		// Black could take a piece straight back on f3, though the engine does not.
		{"1pp2pp1/pp4p1/2p2p2/1pP2pp1/3pP3/PP1P1PP1/3P4/1P1P1PP1 b", "g5g4 e4f5 c8d7", "f5f4", 0, ""},
		// Black can take f4 only after an exchange elsewhere.
		{"1ppp1ppp/1pp1p3/2pp4/P3pp2/1P3P1P/Pp1PpP2/1P2P2P/1PPP1PP1 w", "d1c2 b3c2 b1c2 e5f4", "f4g5", 0, ""},
		// After g1-g2, h3 can be exchanged, so no piece is won.
		{"pppp1pp1/1pp2pp1/1p6/1P1Pp1p1/PpP4p/1P2PP1p/1P1PPP1P/1P3PPP w", "e3e4 g7h6 d2d3 f7e6", "g1g2 g7f6 g2h3", 0, ""},
		// The played move takes on e5 too, and the better one only may.
		{"1pp2p2/1p3ppp/1p1P1p2/1p2Pp2/1P2pP2/1PP4p/P6P/1PP2PPP b", "f6e5 f4e5", "e4f3 f4g5 f6e5", 0, ""},
		// The piece falls on c4 and Black takes another on a4, which is no exchange there.
		{"1pp2ppp/p1pp2pp/1p6/1p1pP1P1/1P1P2p1/PP2p3/1P2P1PP/1PP1PPP1 b", "d5c4 a3a4 b5a4 b3c4", "a7a6", 0, ""},
		// Black takes a piece straight back on e3.
		{"1pp1pppp/pp2p2p/6pP/p1p1p1P1/1p3P2/1P2P3/PP4P1/PPPPPPP1 b", "c5d4 f4e5 d4e3 d1d2 e3d2 c1d2 e7d6 e5d6", "e5f4 e3f4", 0, ""},
		// White takes a piece straight back on d4, so the better move wins none.
		{"1pp2ppp/p2pp2p/2p5/p4Pp1/P2pp1P1/1P2PPP1/1PP5/2PP1PP1 b", "c6d5 f3e4 d5e4 e3d4", "e4f3 e3d4", 0, ""},
		// The played move is a capture too, and g5 can wait.
		{"2pp2p1/1p1p1pp1/1p4p1/1p1P2p1/1Ppp1PP1/1P3P2/2P2P1P/1PP2PP1 w", "b3c4 b5c4 h2g3", "f4g5 c4b3 c2b3", 0, ""},
		// There is still time to guard e3.
		{"1pp2ppp/5pp1/1pp5/1p3P1p/4Pp2/1PP5/2P1P3/PPP2PPP w", "e4e5 h5g4 c3d4 f4e3", "c1d2 h5g4", 0, ""},
		// The better move loses in the same way, two moves later.
		{"1pp2ppp/2p5/2p1pP1p/pp2P2p/3PP1pp/1PPP4/5PP1/1PP2PPP b", "e6d5", "c8d7", 0, ""},
		// After g8-g7, h6 can be exchanged.
		{"1ppp1pp1/1p5p/p2p2pP/3p2p1/PP1P1pP1/3P3P/8/PPP1PPP1 w", "e1f2 g8g7 c1d2 g7h6 a1b2", "c1d2 g8g7 h6g7 f8g7", 0, ""},
		// The point is the better move's capture, and the played one makes it a move later.
		{"pppppppp/3pp1p1/1P1p4/3p4/3Pp3/3PP1P1/2P3PP/PPP2PPP b",
			"e7e6 f1e2 e4d3 e2d3 a8a7 b6a7 b8a7 g2f3 d7c6", "e4d3 c2d3 a8a7 b6a7 b8a7 g2f3 a7b6 g3f4 d6c5", 0, ""},
	})
	checkReasons(t, 50, []reasonCase{
		// Black can go to d3 after the exchange too.
		{"1pp2pp1/6pp/4p1p1/1pp3Pp/3pPP2/1PP2PP1/1P6/1PP2PP1 w", "f4e5 d4d3", "c3d4 c5d4", 0, ""},
		// White gets e4, but a pass would lose about as much.
		{"1pp1pppp/1p2p3/1P2pp2/2Pp4/3P4/6PP/6P1/1PP2PPP b",
			"d5c4 g3f4 e8d7 g2f3 c8c7 f3e4 h8g7 h3g4 g7g6", "e6e5 d4e5 f6e5 g2f3 h8g7 f3f4 g7f6 f4e5 f6e5", 0, ""},
		// An even exchange cannot explain so great a cost.
		{"ppp1pppp/1pp4p/2pp3P/3p4/pP1P1p2/p1PP1P2/P1PPPPP1/1PP2PP1 w", "b4a5 b7b6 a5b6 c7b6", "f3e4 a8a7", 0, ""},
	})
}

// reasonIf reviews the first move of a line, given the mover's chances after the better move, after that one, and after a pass.
func reasonIf(t *testing.T, fen, played, better string, before, after, pass int) string {
	t.Helper()
	g := rules.NewGameFrom(position(t, fen))
	line := parse(t, g.First, played)
	whites := func(chance int) int { return Outlook{Chance: chance}.ChanceOf(g.First.Turn) }
	analyse := func(p rules.Position, moves []rules.Move) Outlook {
		if p.Turn == g.First.Turn {
			return nothingElse(p, moves)
		} else if l := replay(g.First, parse(t, g.First, better)); l != nil && p == l[0].after() {
			return Outlook{Chance: whites(before)}
		}
		return Outlook{Chance: whites(pass)}
	}
	best := outlookOf(*g, whites(before), parse(t, g.First, better))
	g.Play(line[0])
	return NewReport(*g).With(outlookOf(*g, whites(after), line[1:]), nil).With(best, analyse).Verdict(0).Reason.Text
}

func TestAMoveIsNotBlamedForWhatAPassWouldLoseToo(t *testing.T) {
	for _, c := range []struct {
		fen, played, better  string
		before, after, least int // The least is the chance that a pass must keep.
	}{
		{"1pp2ppp/p4p2/1p2p3/2ppppP1/7P/2PPP3/P3P1P1/PPP2PP1 b", "f5e4 a1b2 b6b5 h4h5 e4d3 e2d3", "h8g7 a1b2", 60, 40, 47}, // A pass wastes a move.
		{"ppp2ppp/1pp3pp/8/2ppppP1/8/1PP2PPP/2PP2P1/1PPP1PP1 b", "g7g6 g5f6", "c7d6", 34, 22, 28},
		{"4ppp1/p1p3p1/1pp5/p2pP1Pp/3P1P1P/2P2P1P/2P4P/PP6 b", "h5g4 h3g4", "c6c5", 94, 2, 48},
		{"ppp2ppp/1pp2p2/1p1p3p/3pp2p/1P1P3P/1P4PP/PP1PP3/1PP2PPP w", "b3c4 d5c4", "d2e3", 44, 18, 31},
		{"pppp1ppp/3ppp2/Pp3pp1/1PpP4/1p6/1P4P1/1PP1P3/PPP1PPPP b", "d7d6 d5c6", "c8b7", 29, 1, 15},
		{"pppppppp/8/8/8/8/8/7P/PPPPPPPP w", "b1b2 a8b7", "h2g3", 60, 40, 50},
	} {
		for pass, isBlamed := range map[int]bool{c.least - 1: false, c.least: true} {
			if got := reasonIf(t, c.fen, c.played, c.better, c.before, c.after, pass); (got != "") != isBlamed {
				t.Errorf("if a pass keeps %d%%, %s gets %q", pass, c.played, got)
			}
		}
	}
}

func TestARemedySaysWhatSavesTheGame(t *testing.T) {
	const race = "ppp1ppp1/6pp/P3P3/2p1pP2/1pPpp1p1/6P1/1PP2PP1/1PP2PPP b"
	for _, c := range []struct {
		fen, played, better string
		before, pass        int
		want                string
	}{
		{race, "g7g6", "d4d3", 99, 99, "keeps the piece on g7, which guards f6."},
		{race, "g7g6", "d4d3", 99, 50, "keeps the piece on g7, which guards f6."},
		{race, "g7g6", "d4d3", 99, 49, "This lets White win in 4."}, // The point is the race.
		{race, "g7g6", "d4d3", 99, 0, "This lets White win in 4."},
		{race, "g7g6", "d4d3", 19, 1, "keeps the piece on g7, which guards f6, and holds out longer."},
		// Any waiting move would do, so the capture is not the point.
		{"pppp1pp1/p2pp1pp/1p2Pp2/3Pp3/1p6/3P2P1/P2PP1PP/PPP2PPP b", "d7d6", "d7e6", 65, 65, "This lets White win in 4."},
		// Either half of this remedy would lose by itself.
		{"5p2/2p4p/ppp4P/2P5/1P1pP3/5p2/1P6/1PP1PPP1 w", "e4f5", "e1e2", 99, 0, "The better move guards d3 and attacks the piece on f3."},
	} {
		if got := reasonIf(t, c.fen, c.played, c.better, c.before, 0, c.pass); !strings.HasSuffix(got, c.want) {
			t.Errorf("from %d%%, with %d%% after a pass: %q does not end in %q", c.before, c.pass, got, c.want)
		}
	}
}

func TestAWinThatCouldWaitIsNotThePoint(t *testing.T) {
	const fen = "ppp2pp1/4p1p1/pPp1Pp2/2P2p2/PP3P2/p3pP2/2P3P1/1PP2PP1 b"
	for pass, want := range map[int]string{100: "The better move keeps the piece on a8", 0: "This turns a forced win into a loss in 3."} {
		if got := reasonIf(t, fen, "a8a7", "", 100, 0, pass); !strings.Contains(got, want) {
			t.Errorf("with %d%% after a pass: %q lacks %q", pass, got, want)
		}
	}
}

func TestTheFaultIsNamedForAWinThatIsThrownAway(t *testing.T) {
	for _, c := range []struct {
		fen, played, better string
		before, after       Outlook
		want                Kind
	}{
		// The runner is steered at the guards, so the point is where it should have gone.
		{"1p3pp1/1p5p/1pp1p1pp/2p1P1p1/P1P1P1P1/1Pp3PP/5P1P/1PP3P1 w", "e5f6 c5d4", "e5d6", Outlook{Chance: 100, WinsIn: 4}, Outlook{WinsIn: 6}, MissesWin},
		// The win is long, and its first move takes one of the attackers.
		{"1p3p2/1pp2p2/1pp1p3/4P2p/PP1Pp1pP/P2P4/1P2PPP1/2P5 w", "h4g5", "d3e4 g4h3 g2h3 f8g7 e5f6", Outlook{Chance: 100, WinsIn: 8}, Outlook{WinsIn: 4}, AllowsWin},
		// The win could wait, and the guard on g1 could not leave.
		{"1pp3p1/1pp3pp/p1p1p3/P1P1p1pp/1P2P3/p2PP2P/P3P3/PPP2PP1 w", "g1g2 h5h4", "d3d4 e5f4 e3f4", Outlook{Chance: 100, WinsIn: 7}, Outlook{Chance: 1}, 0},
	} {
		if v := longReport(t, c.fen, c.played, c.better, c.before, c.after).Verdict(0); v.Mark != "??" || v.Reason.Kind != c.want {
			t.Errorf("%s gets %+v", c.played, v)
		}
	}
}

func TestASlightCostIsMarkedOnlyWithAReason(t *testing.T) {
	for _, c := range []struct {
		played string
		cost   int
		want   string
	}{{"c4c5 d6c5 b4c5 b6c5", 8, "?!"}, {"c4c5 d6c5 b4c5 b6c5", 7, ""}, {"a1a2 a8b7", 9, ""}} {
		if v := reportOnCost(t, twoAgainstOne, c.played, "h2h3 h8h7", c.cost, nothingElse).Verdict(0); v.Mark != c.want || (v.Reason.Kind != 0) != (c.want != "") {
			t.Errorf("%s, at a cost of %d, gets %+v", c.played, c.cost, v)
		}
	}
}

func TestAWinIsExplainedByWhatTheBoardShows(t *testing.T) {
	for _, c := range []struct{ fen, win, want string }{
		{"8/1pp1pp2/pp3pp1/2PP2p1/3Pp3/6P1/1P2PP1P/1P3P2 w", "c5c6 b7c6 d5c6 a6a5 c6b7 a5a4 b7b8", "the attackers of c6 come to outnumber its guards"},
		{"1p3p2/1p3p1p/1p1p3p/3P3P/2pPp1pP/8/3PP3/PPP2PP1 w", "d4e5 c4b3 e5d6 b3a2 b1a2 e4d3 d6d7 d3e2 d7c8", "the piece that goes to e5 cannot be taken without opening another way in"},
		{"ppp2pp1/2p4p/p1p2pp1/p1Pp1pp1/P2P2p1/PPPPP1PP/2PP2P1/1P3P1P b",
			"f5f4 e3f4 g5f4 c5b6 f4g3 b6c7 b8c7 h3g4 g3f2 d4c5 f2e1", "the piece that goes to f4 cannot be taken without opening another way in"},
		{"1pp2pp1/6p1/Ppppp1p1/p1ppp1p1/P3P1P1/1PP2PPP/2P1P3/PP3PP1 b",
			"e5d4 c3d4 c5d4 e4d5 d4c3 d5c6 c3d2 c6b7 d2c1", "a piece gets through on d4"},
		{"1pp5/8/2p4p/1p2pp1p/PP5P/1P4P1/2PPP3/5P2 w", "b4c5 c8c7 c5d6 c7d6 a4a5 b5a4 a5a6 a4b3 a6b7 b3c2 b7a8", "other moves clear the way for the piece on a4"},
		{"1p6/1p6/1P6/8/5p2/8/4P3/4P3 b", "f4e3 b6a7 b8a7 e2d3 e3e2 d3c4 e2d1", "White runs out of safe moves, and has to give way"},
		{"1p1p2p1/pp1pp1pp/1p2p3/2pPP1pP/2P3p1/1P4P1/3P4/PPP1PPPP w",
			"d5e6 d7e6 c4d5 e6d5 e5e6 g4f3 e6d7 f3e2 d7c8", "the piece that stands in the way on e6 is drawn aside"},
		{"7p/p6p/P7/2P5/8/8/8/8 w", "c5b6 a7b6 a6a7 h7h6 a7a8", "the piece that stands in the way on a7 is drawn aside"},
	} {
		p := position(t, c.fen)
		win := replay(p, parse(t, p, c.win))
		if _, how := win.breach(win); how != c.want {
			t.Errorf("%s: got %q, want %q", c.win, how, c.want)
		}
	}
}

// longReport reviews the first move of a line, between outlooks that are the engine's.
func longReport(t *testing.T, fen, played, better string, before, after Outlook) *Report {
	t.Helper()
	return longReportWith(t, fen, played, better, before, after, nothingElse)
}

// always is an analyst with one answer.
func always(o Outlook) Analyst {
	return func(rules.Position, []rules.Move) Outlook { return o }
}

func longReportWith(t *testing.T, fen, played, better string, before, after Outlook, analyse Analyst) *Report {
	t.Helper()
	g := rules.NewGameFrom(position(t, fen))
	line := parse(t, g.Position, played)
	before.Line = parse(t, g.Position, better)
	after.Ply, after.Line = 1, line[1:]
	g.Play(line[0])
	return NewReport(*g).With(after, nil).With(before, analyse)
}

func TestALongWinThatIsThrownAway(t *testing.T) {
	const fen = "3p4/4p3/p1p1p1p1/ppp1p1p1/6P1/PP2PPP1/3P3P/1PP2P2 w"
	report := longReport(t, fen, "e3e4 c5d4 b1b2", "g3h4 g5h4", Outlook{Chance: 100, WinsIn: 8}, Outlook{Chance: 50})
	if got, want := report.Verdict(0).Reason.Text, "This misses a forced win. The better move wins by force: the piece that stands in the way on g5 is drawn aside."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := report.Exercises(player.AsWhite)[0].Task(); got != "Here White played e3-e4. Find a better move." {
		t.Errorf("the task is %q", got)
	}

	// If it is too long to show, the guard that e3 was is no reason.
	report = longReport(t, fen, "e3e4 c5d4 b1b2", "g3h4 g5h4", Outlook{Chance: 100, WinsIn: 12}, Outlook{Chance: 5})
	if v := report.Verdict(0); v.Mark != "??" || v.Reason.Text != "" {
		t.Errorf("the verdict is %+v", v)
	}
}

func TestALossIsShownWithoutItsDelays(t *testing.T) {
	const (
		fen    = "ppp1pppp/p7/1pP2P1P/7P/1Pp5/p2p1p1p/3P3P/PPPP1PPP b"
		played = "b6b5 h5g6 f3g2 h1g2 h3g2 f1g2 d3c2 d1c2"
	)
	for _, c := range []struct {
		chance int // Black's, after the better move
		want   string
	}{
		{90, "This lets White win by force. Line: b6-b5 h5-g6 c4-b3 h6-h7 g8xh7 g6xh7 b3-a2 h7-g8"},
		{12, ""}, // The better move may well lose in the same way.
	} {
		report := longReport(t, fen, played, "c4b3", Outlook{Chance: 100 - c.chance}, Outlook{Chance: 100, WinsIn: 8})
		r := report.Verdict(0).Reason
		if got := strings.TrimSpace(r.Text + " " + r.Spell(report.Game.First)); got != c.want {
			t.Errorf("from %d%%: got %q, want %q", c.chance, got, c.want)
		}
	}
}

func TestARuleOfThumbIsNoReasonIfAGoodMoveBreaksItToo(t *testing.T) {
	for _, c := range []struct {
		fen, played, better, other string
		kind                       Kind
	}{
		{"pppppppp/8/8/8/8/8/7P/PPPPPPPP w", "b1a2 a8b7", "h2g3 a8b7", "b1c2 a8b7", Unguards},
		{"pppppppp/8/3p4/8/1PP5/8" + home, "c4c5 d6c5 b4c5", "a1b2 a8b7", "c4b5 a8b7", Overreaches},
		{"1pp2pp1/4ppp1/pp2pp2/7P/pPP1PP2/8/8/PPP1PPP1 w", "b4b5 a6b5 c4b5", "e1d2 e7d6", "e4d5 e6d5", Overreaches},
		{"pppppppp/8/8/8/3p4/8" + home, "h1h2 d4d3 a1b2 a8b7 h2h3", "b1c2 a8b7", "a1b2 d4d3", LetsIn},
	} {
		// The better move keeps 60%, and the played one 40%.
		for chance, want := range map[int]Kind{49: c.kind, 50: 0} {
			g := rules.NewGameFrom(position(t, c.fen))
			played, better, other := parse(t, g.First, c.played), parse(t, g.First, c.better), parse(t, g.First, c.other)
			among := func(p rules.Position, moves []rules.Move) Outlook {
				if p != g.First && c.kind == LetsIn {
					return urgent(g.First.Turn)(p, moves)
				} else if p != g.First {
					return nothingElse(p, moves)
				}
				if !slices.Contains(moves, other[0]) || slices.Contains(moves, played[0]) || slices.Contains(moves, better[0]) {
					t.Errorf("%s is compared with %v", c.played, moves)
				}
				return Outlook{Chance: chance, Line: other}
			}
			g.Play(played[0])
			report := NewReport(*g).With(Outlook{Ply: 1, Chance: 40, Line: played[1:]}, nil).With(Outlook{Chance: 60, Line: better}, among)
			if v := report.Verdict(0); v.Mark != "?" || v.Reason.Kind != want {
				t.Errorf("if %s keeps %d%%, %s gets %+v", c.other, chance, c.played, v)
			}
		}
	}
}

func TestALongLossNamesTheGuardThatLeft(t *testing.T) {
	const fen = "1pp1pppp/p6p/1pp1P1p1/4p3/1PP1P3/7p/1P2P3/1PPPPPPP b"
	report := longReport(t, fen, "e8e7 e4d5 c6d5 c4d5 g6f5 b4b5 b8b7", "g8f7", Outlook{Chance: 78}, Outlook{Chance: 100, WinsIn: 8})
	want := "This lets White win by force: the guard on c8 is drawn away, which opens d7. The better move keeps the piece on e8, which guards d7."
	if got := report.Verdict(0).Reason.Text; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAShortLossIsPlainerThanALongWin(t *testing.T) {
	const fen = "1p3pp1/2p4p/2pp1P1p/3p3P/2PP3P/1p1Pp3/8/PPP2PP1 w"
	report := longReport(t, fen, "a1a2", "h4g5 h6g5 f6e7", Outlook{Chance: 100, WinsIn: 7}, Outlook{WinsIn: 3})
	if r := report.Verdict(0).Reason; r.Kind != AllowsWin || !strings.HasSuffix(r.Text, "keeps the piece on a1, which guards b2, and wins by force.") {
		t.Errorf("the reason is %q", r.Text)
	}
}

func TestARuleOfThumbExplainsNoGameThatIsDecided(t *testing.T) {
	const fen = "pppppppp/8/8/8/3p4/8/2P5/PPPPPPPP w"
	for _, c := range []struct {
		before, after Outlook
		mark          string
		want          Kind
	}{
		{Outlook{Chance: 60}, Outlook{Chance: 1}, "??", LetsIn},
		{Outlook{Chance: 19}, Outlook{Chance: 1}, "?!", 0},
		{Outlook{Chance: 60}, Outlook{WinsIn: 12}, "??", 0},
		{Outlook{Chance: 100, WinsIn: 12}, Outlook{Chance: 40}, "??", 0},
	} {
		if v := longReport(t, fen, "c2b3 d4d3 a1b2 a8b7", "a1b2 a8b7", c.before, c.after).Verdict(0); v.Mark != c.mark || v.Reason.Kind != c.want {
			t.Errorf("from %+v to %+v, the verdict is %+v", c.before, c.after, v)
		}
	}
}

// reasonAfterCapture reviews the answer to a capture, which is the first move of the played line.
func reasonAfterCapture(t *testing.T, fen, capture, played, better string, before, after int) string {
	t.Helper()
	g := rules.NewGameFrom(position(t, fen))
	g.Play(parse(t, g.Position, capture)[0])
	line, best := parse(t, g.Position, played), Outlook{Ply: 1, Chance: before, Line: parse(t, g.Position, better)}
	g.Play(line[0])
	return NewReport(*g).With(Outlook{Ply: 2, Chance: after, Line: line[1:]}, nil).With(best, nothingElse).Verdict(1).Reason.Text
}

func TestTakingBackOnePieceForAnotherLosesNone(t *testing.T) {
	const fen = "1pp2ppp/3pp2p/1ppp1ppp/Pp6/2PPP3/1PP1P3/3PP2P/PPP2PPP b"
	if got := reasonAfterCapture(t, fen, "b5c4", "b3c4 b6a5 a1b2", "a5b6", 99, 86); got != "" {
		t.Errorf("the reason is %q", got)
	}
}

func TestACaptureIsNotPraisedForWhatItHappensToAttack(t *testing.T) {
	const fen = "1pp2pp1/p2p4/p3p2p/2p1P3/PpP1PPp1/P5P1/1P3PP1/1P4P1 w"
	report := longReport(t, fen, "g3h4 c5d4", "a3b4", Outlook{Chance: 92}, Outlook{WinsIn: 6})
	if got, want := report.Verdict(0).Reason.Text, "This lets Black win by force."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFailingToTakeBack(t *testing.T) {
	got := reasonAfterCapture(t, "pppppppp/8/8/2p5/3P4/4P3/8/PPPPPPPP b", "c5d4", "e3e4 a8b7 a1b2", "e3d4 a8b7", 50, 20)
	if want := "This does not take back. The better move takes back on d4."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// A collision in the engine's table could give a proof whose line proves nothing.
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
		for ply := len(game.History) - 1; ply >= 0; ply-- {
			o := Outlook{Ply: ply, Chance: 25 * rng.IntN(5), WinsIn: rng.IntN(5)}
			o.Line = wander(*game.UpTo(o.Ply), 1+rng.IntN(20)).History[o.Ply:]
			report = report.With(o, nothingElse)
		}
		for index := range game.History {
			r, g := report.Verdict(index).Reason, game.UpTo(index)
			for _, m := range r.Line {
				if err := g.Play(m); err != nil || r.Text == "" {
					t.Fatalf("%+v at ply %d of %v: %v", r, index, game.History, err)
				}
			}
		}
	}
}

func TestTheEndOfALongLineIsNoReason(t *testing.T) {
	const (
		fen    = "1p3ppp/2pp4/pp1pp3/2pP1p2/4PP2/2P2P2/6P1/PPP2PP1 b"
		played = "c5c4 d5e6 d7e6 c3d4 f5e4 f3e4 b8b7 d4d5 e6d5 e4d5 g8f7"
	)
	report := longReport(t, fen, played, "e6d5", Outlook{Chance: 71}, Outlook{Chance: 100, WinsIn: 11})
	if r := report.Verdict(0).Reason; r.fault != "This lets White win by force." || r.Squares != 0 {
		t.Errorf("the reason is %+v", r)
	}
}

func TestAPieceThatStaysIsCreditedOnlyWithANotableDelay(t *testing.T) {
	const fen = "7p/pp2p2p/1p2p3/p1p1pp2/P1P5/1P2P1pP/2P1P3/2P2PP1 w"
	for pass, isCredited := range map[int]bool{6: false, 7: true} {
		report := longReportWith(t, fen, "c1b2", "c4d5", Outlook{WinsIn: 8}, Outlook{WinsIn: 5}, always(Outlook{WinsIn: pass}))
		got := report.Verdict(0).Reason.Text
		if strings.Contains(got, "keeps the piece on c1") != isCredited {
			t.Errorf("if a pass loses in %d, the reason is %q", pass, got)
		}
	}
}

func TestALineShowsWhyAnOfferedPieceCannotBeTaken(t *testing.T) {
	const fen = "ppp1ppp1/2p5/3p2p1/4p3/2pP1PPP/2P2P2/2P2PP1/PP1P4 b"
	report := longReport(t, fen, "e5f4 a1a2", "e5d4", Outlook{WinsIn: 5}, Outlook{Chance: 98})
	r := report.Verdict(0).Reason
	// It names no motif, since the longest defence fails elsewhere.
	want := "This misses a forced win. The better move wins by force. Instead: e5xd4 c3xd4 c4-c3 d4-c5 c3-d2 c5xd6 d2-c1"
	if got := r.Text + " " + r.Spell(report.Game.First); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAMissedPieceExplainsABlunderOnlyIfThePieceIsWorthIt(t *testing.T) {
	const fen = "1ppp1pp1/5p2/ppp2pp1/1p2P2p/2PP1P1P/1pP4p/6P1/PPP2PP1 w"
	gift := position(t, "1ppp1pp1/5p2/ppp3p1/1p2P2p/2PP1P1P/1pP4p/6P1/PPP2PP1 b")
	for chance, want := range map[int]Kind{34: 0, 35: MissesPiece} {
		analyse := func(p rules.Position, _ []rules.Move) Outlook {
			if p != gift {
				t.Errorf("%s is searched", p.FEN())
			}
			return Outlook{Chance: chance}
		}
		if got := reportOnCost(t, fen, "h4g5 f6g5", "e5f6", 50, analyse).Verdict(0).Reason; got.Kind != want {
			t.Errorf("if the piece is worth %d%%, the reason is %+v", chance, got)
		}
	}
}

func TestADelayWithNoDefenceGetsAMarkAndNoWords(t *testing.T) {
	const fen = "1pp2pp1/1pp5/1pp1P1P1/6p1/pP6/p4p2/P1PP1P2/1PP2P2 b"
	if v := longReport(t, fen, "g5g4", "a3b2", Outlook{Chance: 95}, Outlook{Chance: 100, WinsIn: 3}).Verdict(0); v.Mark != "?!" || v.Reason.Text != "" {
		t.Errorf("the verdict is %+v", v)
	}
}

func TestALineInWhichTheLoserParriesNamesNoMotif(t *testing.T) {
	// The threat is d4-d3. The piece on a4 gets through only because c1-c2 meets that.
	const fen = "1pp2pp1/4p3/2p1P1p1/2p5/p3PP2/PP4PP/3P4/1PP5 b"
	report := longReport(t, fen, "c6b5 a3b4", "c5d4", Outlook{WinsIn: 6}, Outlook{Chance: 40})
	if got, want := report.Verdict(0).Reason.Text, "This misses a forced win. The better move wins by force."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAWinWithTwoSacrificesNamesNoMotif(t *testing.T) {
	// The line ends by drawing f8 away from g7, but the first move is for the one in which d8 takes.
	const fen = "1pppppp1/1p1p4/1P1PPpP1/5P1p/p7/p3pP2/P5P1/1PP2PPP w"
	report := longReport(t, fen, "h1h2 a3b2", "b6a7", Outlook{Chance: 100, WinsIn: 4}, Outlook{Chance: 60})
	if got, want := report.Verdict(0).Reason.Text, "This misses a forced win. The better move wins in 4."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAWinGetsNoMotifWithoutARemedy(t *testing.T) {
	// The line goes through f4, but the fault is that c2 was guarding d3, which it does not use.
	const fen = "1pp3p1/1p4pp/1ppp1pp1/4p1p1/PPPpP1P1/5PPP/P1PP2P1/1P3P2 w"
	for _, pass := range []int{81, 0} {
		if got := reasonIf(t, fen, "c2b3", "a2b3", 25, 0, pass); got != "This lets Black win in 5." {
			t.Errorf("if a pass keeps %d%%, the reason is %q", pass, got)
		}
	}
}

func TestARaceIsToldAsAMissedWinIfAPassLosesToo(t *testing.T) {
	const fen = "1p2p1p1/1p2p3/pP2P3/2Pp3p/4p1p1/1P6/2P2PP1/1PP3P1 b"
	for _, c := range []struct {
		pass Outlook
		want Kind
	}{{Outlook{Chance: 100, WinsIn: 8}, MissesWin}, {Outlook{Chance: 80}, AllowsWin}} {
		report := longReportWith(t, fen, "b7c6", "e4f3", Outlook{WinsIn: 6}, Outlook{Chance: 100, WinsIn: 2}, always(c.pass))
		if got := report.Verdict(0).Reason; got.Kind != c.want {
			t.Errorf("if a pass gives %+v, the reason is %q", c.pass, got.Text)
		}
	}
}

func TestNoDefenceIsNamedAgainstALongWin(t *testing.T) {
	// The better move guards b6, which the line passes by chance. What matters is d6.
	const fen = "ppp2pp1/5pp1/p1p1pp1p/1pPp1p2/pP1P1P2/3PPP1P/1PPPP1P1/1PP3P1 b"
	const played = "a8b7 c5d6 b7b6 d4c5 b6c5 b4a5"
	report := longReportWith(t, fen, played, "b8c7", Outlook{Chance: 50}, Outlook{Chance: 100, WinsIn: 8}, urgent(rules.Black))
	if got, want := report.Verdict(0).Reason.Text, "This lets White win by force."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALostPieceExplainsABlunderOnlyIfThePieceIsWorthIt(t *testing.T) {
	// The capture on c5 also brings a white piece nearer, which may be its point.
	const fen = "1pp2pp1/1p4p1/2p2pp1/1pp3p1/2PP4/1PP1P3/3P1PP1/1PP2P2 b"
	gift := position(t, "1pp2pp1/1p4p1/2p2pp1/6p1/1pPP4/1PP1P3/3P1PP1/1PP2P2 b")
	for chance, want := range map[int]Kind{34: LosesPiece, 35: 0} {
		analyse := func(p rules.Position, _ []rules.Move) Outlook {
			if p == gift {
				return Outlook{Chance: 100 - chance}
			}
			return Outlook{Chance: 100}
		}
		if got := reportOnCost(t, fen, "b5b4 d4c5", "c5d4 e3d4", 50, analyse).Verdict(0).Reason; got.Kind != want {
			t.Errorf("if Black keeps %d%% without the piece, the reason is %+v", chance, got)
		}
	}
}

func TestACaptureIsNotTheRemedyIfThePieceHadToStay(t *testing.T) {
	const fen = "1p3ppp/pp1p4/1pp3p1/2P2p2/P2PpP2/4P2P/1PP3PP/1P6 b"
	for pass, want := range map[int]string{3: "takes the piece on c5 first", 9: "The better move wins by force."} {
		analyse := always(Outlook{Chance: 100, WinsIn: pass})
		report := longReportWith(t, fen, "d7e6", "b6c5 d4c5", Outlook{WinsIn: 12}, Outlook{Chance: 100, WinsIn: 3}, analyse)
		if got := report.Verdict(0).Reason.Text; !strings.Contains(got, want) {
			t.Errorf("if a pass loses in %d, the reason is %q", pass, got)
		}
	}
}

func TestAGuardAndADefenceTogetherExplainALongWin(t *testing.T) {
	const fen = "1pp1pppp/p6p/1pp1P1p1/4p3/1PP1P3/7p/1P2P3/1PPPPPPP b"
	pass := always(Outlook{Chance: 95})
	report := longReportWith(t, fen, "e8e7 e4d5 c6d5 c4d5 g6f5", "g8f7", Outlook{Chance: 78}, Outlook{Chance: 100, WinsIn: 8}, pass)
	const want = "The better move attacks the piece on e6 and keeps the piece on e8, which guards d7."
	if got := report.Verdict(0).Reason.Text; !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
