package coach

import (
	"slices"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/forced"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// hopeless reviews a move that loses in some moves, from a chance of 2%. The solver judges a pass, and any other
// position is lost in later moves. Of a choice of moves, the analyst takes the defence if that is among them.
func hopeless(t *testing.T, fen, played, better, defence string, length, later int) *Report {
	t.Helper()
	start := position(t, fen)
	loss := func(n int, line []rules.Move) Outlook {
		return Outlook{Chance: certain[start.Turn.Other()], WinsIn: n, Line: line}
	}
	analyse := func(p rules.Position, moves []rules.Move) Outlook {
		if moves != nil {
			return loss(later, slices.DeleteFunc(parse(t, p, defence), func(m rules.Move) bool { return !slices.Contains(moves, m) }))
		}
		if line := new(forced.Solver).Line(p, plainWin); line != nil {
			return loss((len(line)+1)/2, line)
		}
		return loss(later, nil)
	}
	before := Outlook{Chance: Outlook{Chance: 2}.ChanceOf(start.Turn)}
	return longReportWith(t, fen, played, better, before, loss(length, nil), analyse)
}

func TestReasonsInALostGame(t *testing.T) {
	const guardsD3 = "1pp2pp1/2p2pp1/1p6/1p2p2P/1p2p1PP/1P6/PP1PP3/2P2PP1 w"
	for _, c := range []struct {
		fen, played, better string
		length, later       int
		want                string // the end of the reason; empty for none
	}{
		// The solver cannot see how long this defence lasts, so a search says.
		{guardsD3, "g4f5", "c1c2", 6, 10, "The better move guards d3, and holds out longer."},
		{guardsD3, "g4f5", "c1c2", 6, 9, ""},
		// The better move holds because it guards g3, which the line does not use.
		{"1p3pp1/2pp2p1/6P1/p2ppP2/7p/1P2pP1P/1P6/1PPP1PP1 w", "h3g4", "f1f2", 5, 8, ""},
		// The better move guards d4, but the fault is that c1 was guarding d2.
		{"7p/pp2p2p/1p2p3/p1p1pp2/P1P5/1P2P1pP/2P1P3/2P2PP1 w", "c1b2", "c2c3", 5, 8, ""},
		// The piece had to stay, but in so long a line the square that it guards is not the cause.
		{"1pp2pp1/4p2p/2p1P2p/p6p/2pPpP1P/6P1/PPP1P1P1/2P3P1 b", "b8b7", "h7g6", 6, 10, ""},
		{"2pp2p1/2p1p1p1/1p1p2P1/p2p1p1p/3P4/1P1P1PPP/1PP2PP1/1P6 b", "e7e6", "c8d7", 6, 10, ""},
		// To keep the guard is enough, and the attack on e4 adds nothing.
		{"1pp1ppp1/5pp1/2P5/1p2pp2/4p3/p2Pp2P/4P1P1/PPP2PP1 w", "f1f2", "g2f3", 4, 6,
			"The better move keeps the piece on f1, which guards e2, and holds out longer."},
		// The better move attacks c5, but it holds because it fills d4.
		{"5p2/1p1p2pp/2p2p1p/pppp1P1p/5P1P/PPPP1P2/2P4P/1P3PP1 w", "h2g3", "d3d4", 6, 10, ""},
		// The count on d6 is lost after either move.
		{"ppp2pp1/2pp4/3Pp1p1/1pP1Pp1p/1p4p1/1P4P1/1P2P1P1/1PP2PPP b", "a8a7", "c7d6 c5d6", 5, 8, ""},
	} {
		got := hopeless(t, c.fen, c.played, c.better, "", c.length, c.later).Verdict(0).Reason.Text
		if !strings.HasSuffix(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s, if the better move loses in %d: got %q, want %q", c.played, c.later, got, c.want)
		}
	}
}

func TestADefenceThatHasWordsIsPreferred(t *testing.T) {
	const fen = "ppp3p1/1pp4p/1p2pp2/1P6/3p2P1/1P4pP/1P1P2P1/4PPP1 w"
	v := hopeless(t, fen, "h3h4", "d2d3", "e1e2", 3, 7).Verdict(0)
	if v.Better.UCI() != "e1e2" || !strings.HasSuffix(v.Reason.Text, "The better move guards d3, and holds out longer.") {
		t.Errorf("the verdict is %+v", v)
	}
}

func TestADefenceIsPreferredToAPieceThatIsThrownIn(t *testing.T) {
	const fen = "1pp3p1/1p4p1/p3p1p1/2p1P1p1/1PP2PP1/2p5/8/1PPPPPP1 b"
	for defence, want := range map[string]string{"b8c7": "b8c7", "a6a5": "c3b2"} {
		if v := hopeless(t, fen, "c5b4", "c3b2", defence, 4, 7).Verdict(0); v.Better.UCI() != want {
			t.Errorf("if the best move at home is %s, the verdict is %+v", defence, v)
		}
	}

	e := hopeless(t, fen, "c5b4", "c3b2", "b8c7", 4, 7).Exercises(player.AsBlack)[0].WithHint()
	if got := e.Hint(); got != "Move the piece on b8." {
		t.Errorf("the hint is %q", got)
	}
}

func TestADefenceIsNamedOnlyWhereItIsProvenToBeNeeded(t *testing.T) {
	for _, c := range []struct{ fen, played, better, want string }{
		// The better move attacks c5, but it holds because it fills d4.
		{"1p3p2/4ppp1/1p4pp/p1ppp1p1/P5P1/PPPPP1PP/2P5/1P3PP1 w", "h3h4", "d3d4", "This lets Black win in 6."},
		// It attacks d6, but it holds because it guards f6.
		{"1pp1ppp1/p2p1p2/Pp1P3p/2p1pP2/4Pppp/3P4/PP1PP1PP/1PP3PP b", "f7f6", "e8e7", "This lets White win in 4."},
		// The proof is for c3, but the attack on e3 matters more, beyond the solver's sight.
		{"pppp1ppp/2p5/2P5/2P3p1/1Pp3p1/p3p1P1/P3P1P1/PPPP1PP1 w", "b4b5", "d1d2", "The better move guards c3 and attacks the piece on e3."},
		// It is needed on c6 too, which the line does not use.
		{"1p3pp1/p3p2p/4p3/1Pp1Ppp1/4p3/P5PP/P2PPP2/2P4P b", "h7g6", "b8b7", "The better move guards a6."},
	} {
		p := position(t, c.fen)
		p, _ = p.Play(parse(t, p, c.played)[0])
		loss := Outlook{Chance: certain[p.Turn], WinsIn: new(forced.Solver).WinsIn(p, plainWin)}
		got := longReportWith(t, c.fen, c.played, c.better, Outlook{Chance: 50}, loss, always(loss)).Verdict(0).Reason.Text
		if !strings.HasSuffix(got, c.want) {
			t.Errorf("%s: %q does not end in %q", c.played, got, c.want)
		}
	}
}

func TestADefenceAloneIsNotNamedIfTheMoveGaveSomethingUp(t *testing.T) {
	// The line goes through c3, but f2 was guarding e3, which it does not use.
	const fen = "2p5/2pp4/2p1p2p/2P3p1/2Ppp3/6PP/5PP1/PPP2PP1 w"
	for pass, isNamed := range map[int]bool{6: true, 9: false} {
		report := longReportWith(t, fen, "f2f3", "a1b2", Outlook{Chance: 99}, Outlook{WinsIn: 6}, always(Outlook{WinsIn: pass}))
		if got := report.Verdict(0).Reason.Text; strings.Contains(got, "guards c3") != isNamed {
			t.Errorf("if a pass loses in %d, the reason is %q", pass, got)
		}
	}
}

func TestAMoveIsNotSaidToLoseAGameThatTheBetterOneLosesToo(t *testing.T) {
	const fen = "1pppppp1/p1pp4/1pp3P1/5Pp1/1P1p4/1P4Pp/P4P2/PPP1PPPP b"
	for later, want := range map[int]Kind{0: AllowsWin, 9: 0} {
		analyse := always(Outlook{Chance: 80})
		if later > 0 {
			analyse = always(Outlook{Chance: 100, WinsIn: later})
		}
		report := longReportWith(t, fen, "d4c3", "e8f7", Outlook{Chance: 80}, Outlook{Chance: 100, WinsIn: 6}, analyse)
		if got := report.Verdict(0).Reason; got.Kind != want {
			t.Errorf("if the better move loses in %d, the reason is %q", later, got.Text)
		}
	}
}

func TestAMotifHasToTellTheMovesApart(t *testing.T) {
	// The played move adds a guard to b6, where the attackers win the count.
	const guardsB6 = "1pp2pp1/3p1p1p/p1ppp1p1/P1P5/3P2pP/1P2P3/5PP1/1PPP2P1 b"
	want := "White was already far ahead. This lets White win in 4. The better move keeps the piece on b8, which guards a7, and holds out longer."
	if got := hopeless(t, guardsB6, "b8c7", "f8e7", "", 4, 7).Verdict(0).Reason.Text; got != want {
		t.Errorf("got %q, want %q", got, want)
	}

	// The piece gets in on e6 as well as on d6.
	const entersE6 = "2p2pp1/ppp5/8/1PPP4/4p1p1/3pP3/1P3PP1/PPP2PP1 w"
	report := longReport(t, entersE6, "d5e6 d3e2", "d5d6", Outlook{Chance: 100, WinsIn: 5}, Outlook{Chance: 10})
	if got, want := report.Verdict(0).Reason.Text, "This misses a forced win. The better move wins in 5."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
