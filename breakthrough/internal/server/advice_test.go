package server

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/adviser"
	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

func quickEngine() *ai.Engine { return ai.NewEngine(0, 3000, ai.NewSmallTable()) }

func playedAt(white, black player.Level, rng *rand.Rand) rules.Game {
	g, e := rules.NewGame(), quickEngine()
	for !g.Over() {
		m, _ := e.Choose(context.Background(), g.Position, [...]player.Level{white, black}[g.Turn], rng)
		g.Play(m)
	}
	return *g
}

// answers returns the comments with a heading that a new server sends for some statements.
func answers(t *testing.T, e *ai.Engine, heading, statements string) (acks []protocol.Ack) {
	s := newServer()
	s.Engine, s.Adviser = e, adviser.Adviser{Engine: e, Nodes: 3000}
	out, err := converse(s, strings.NewReader(s.Password+"\n"+statements))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(out, "\n") {
		if strings.HasPrefix(line, heading) {
			acks = append(acks, protocol.ParseAck(line))
		}
	}
	return acks
}

func setUp(g rules.Game) string {
	return protocol.Statement{Verb: protocol.Setup, Seat: player.AsBoth, Level: player.Easy, Game: &g}.String() + "\n"
}

func reviewed(t *testing.T, e *ai.Engine, g rules.Game) *coach.Report {
	report := coach.NewReport(g)
	adviser.Adviser{Engine: e, Nodes: 3000}.Review(context.Background(), g, func(o coach.Outlook) { report = report.With(o) })
	if !report.Complete() {
		t.Fatalf("the review stops before ply %d", report.NextPly())
	}
	return report
}

func TestAReviewRepeatsWhateverTheEngineHasDone(t *testing.T) {
	g := playedAt(2, 3, rand.New(rand.NewPCG(1, 0)))
	want := answers(t, quickEngine(), protocol.OutlookIs, setUp(g)+"REVIEW LINE\n")

	table, err := ai.NewTable(4)
	if err != nil {
		t.Fatal(err)
	}
	used := ai.NewEngine(0, 3000, table)
	short := answers(t, used, protocol.OutlookIs, setUp(*g.UpTo(30))+"HINT\n"+setUp(g)+"REVIEW\n")
	if got := answers(t, used, protocol.OutlookIs, setUp(g)+"REVIEW LINE\n"); !slices.Equal(got, want) {
		t.Errorf("got %v, and from a new engine %v", got, want)
	}
	for i, a := range short {
		words := strings.Fields(a.Line)
		if len(words[len(words)-2]) == len("e2e3") && !strings.HasSuffix(words[len(words)-2], "%") || !strings.HasPrefix(want[i].Line, a.Line) {
			t.Errorf("REVIEW gives %q, and REVIEW LINE %q", a.Line, want[i].Line)
		}
	}
}

func TestNeighboursAgreeAndReasonsReplay(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	kinds := map[coach.Kind]bool{}
	for i := range 8 {
		g := playedAt(player.Level(1+i%2), player.Level(1+i/2), rng)
		report := reviewed(t, quickEngine(), g)
		for index := range g.History {
			checkNeighbours(t, report, index)
		}
		for _, index := range report.Mistakes(player.AsBoth) {
			checkReason(t, report, index)
			kinds[report.Verdict(index).Reason.Kind] = true
		}
	}
	if len(kinds) < 6 {
		t.Errorf("only these kinds came up: %v", kinds)
	}
}

func checkNeighbours(t *testing.T, report *coach.Report, index int) {
	mover := report.Game.Mover(index)
	before, _ := report.Outlook(index)
	after, _ := report.Outlook(index + 1)
	was, is := before.ChanceOf(mover), after.ChanceOf(mover)
	isBest := before.Line[0] == report.Game.History[index]
	switch {
	case is > was, isBest && is != was:
	case was == 100 && is < 100 && report.Verdict(index).Mark == "":
	case is == 100 && before.WinsIn > after.WinsIn+1, was == 0 && after.WinsIn > before.WinsIn:
	default:
		return
	}
	t.Errorf("%v is followed by %v", before, after)
}

var squareName = regexp.MustCompile(`\b[a-h][1-8]\b`)

// checkReason replays a mark's line, and checks what the reason says by the rules alone.
func checkReason(t *testing.T, report *coach.Report, index int) {
	v, start := report.Verdict(index), report.Game.At(index)
	r, mover, played := v.Reason, start.Turn, report.Game.History[index]
	opponent := mover.Other()
	check := func(isTrue bool, claim string) {
		if !isTrue {
			t.Errorf("%s, %v: %q, %s: it is false that %s", start.FEN(), played, r.Text, r.Spell(start, played), claim)
		}
	}

	moves := r.Line
	if !r.Instead {
		moves = append([]rules.Move{played}, moves...)
	}
	g := rules.NewGameFrom(start)
	for _, m := range moves {
		check(g.Play(m) == nil, "the line is legal")
	}
	check(len(r.Line) > 0 && (!r.Instead || r.Line[0] == v.Better), "the line starts as it should")
	lead := func(p rules.Position) int { return p.Pieces(mover).Count() - p.Pieces(opponent).Count() }
	winner, over := g.Winner()
	last := moves[len(moves)-1]
	answered := g.At(1)

	switch {
	case r.Kind == coach.MissesWin:
		check(over && winner == mover, "the mover wins")
	case r.Kind == coach.AllowsWin, r.Kind == coach.RunsOut, r.Kind == coach.LeavesHome && over:
		check(over && winner == opponent, "the opponent wins")
	case r.Kind == coach.LosesPiece:
		check(lead(g.Position) < lead(start) || takesBack(&report.Game, index) && lead(g.Position) < lead(answered), "a piece is lost")
	case r.Kind == coach.MissesPiece:
		check(lead(g.Position) > lead(start), "a piece is won")
	case r.Kind == coach.LetsIn, r.Kind == coach.LeavesHome:
		check(last.To.Row()/4 == int(mover) && g.Pieces(opponent).Has(last.To), "an enemy gets into the mover's half")
	case strings.Contains(r.Text, "half, and has no guard"):
		check(played.To.Row()/4 == int(opponent) && diagonals(answered, mover, played.To) == 0, "the piece goes in alone")
	case strings.Contains(r.Text, "met at once"):
		enemy := r.Squares.First()
		check(start.Pieces(opponent).Has(enemy) && enemy.Row()/4 == int(mover), "an enemy is in the mover's half")
		check(v.Better.To == enemy || diagonals(answered, mover, enemy) > 0 && (rules.Move{From: v.Better.To, To: enemy}).IsStep(mover), "the better move meets it")
	case r.Kind == coach.Overreaches, r.Kind == coach.Tolerates:
		check(g.Captures() >= start.Captures()+2 && lead(g.Position) == lead(start), "there is an even exchange")
	}
	if r.Kind == coach.LeavesHome {
		check([...]rules.Bitboard{rules.Row1 | rules.Row2, rules.Row7 | rules.Row8}[mover].Has(played.From), "the piece was at home")
	}

	for _, name := range squareName.FindAllString(r.Text, -1) {
		s, _ := rules.LeadingSquare(name)
		check(start.Pieces(opponent).Has(s) || slices.ContainsFunc(moves, func(m rules.Move) bool { return m.From == s || m.To == s }), name+" is in the line")
		at, guard := answered, mover
		if r.Instead {
			at, guard = start, opponent
		}
		attackers, guards := diagonals(at, guard.Other(), s), diagonals(at, guard, s)
		check(!strings.Contains(r.Text, name+" is attacked twice and guarded once") || attackers == 2 && guards == 1, "it is two against one")
		check(!strings.Contains(r.Text, name+" is attacked and has no guard") || attackers > 0 && guards == 0, "it hangs")
		check(!strings.Contains(r.Text, name+" has no guard") || guards == 0, "it has no guard")
	}
}

func takesBack(g *rules.Game, index int) bool {
	return index > 0 && g.History[index].To == g.History[index-1].To && g.At(index).Captures() > g.At(index-1).Captures()
}

// diagonals counts a side's pieces that are one diagonal step from a square.
func diagonals(p rules.Position, side rules.Side, to rules.Square) (n int) {
	for from := range rules.Square(64) {
		if p.Pieces(side).Has(from) && from.Column() != to.Column() && (rules.Move{From: from, To: to}).IsStep(side) {
			n++
		}
	}
	return n
}

func TestPuzzlesRepeatAndLeaveTheGameAlone(t *testing.T) {
	statements := "HUMAN-AI\nPUZZLE 2\npuzzle 2\nPUZZLE 7\nPUZZLE\nMOVES\n"
	got := answers(t, quickEngine(), ";", statements)
	if again := answers(t, quickEngine(), ";", statements); len(got) != 5 || !slices.Equal(got, again) || got[0] == got[1] {
		t.Fatalf("got %v, and then %v", got, again)
	}
	if rest := fmt.Sprint(got[2:]); strings.Count(rest, "a win in 2 to 6 moves") != 2 || !strings.Contains(rest, protocol.MoveList(rules.Start().Moves())) {
		t.Errorf("got %s", rest)
	}
}
