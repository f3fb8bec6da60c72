package adviser

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/forced"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

var quick = Adviser{ai.NewEngine(0, 3000, ai.NewSmallTable()), 3000}

// reviews returns those of some games between the lowest levels.
func reviews(t *testing.T, seed uint64, games int) (reports []*coach.Report) {
	if testing.Short() {
		t.Skip("it is slow, and has no goroutines")
	}
	rng := rand.New(rand.NewPCG(seed, 0))
	for i := range games {
		g, levels := rules.NewGame(), [...]player.Level{player.Level(1 + i%3), player.Level(1 + i/2%4)}
		for !g.Over() {
			m, _ := quick.Engine.Choose(context.Background(), g.Position, levels[g.Turn], rng)
			g.Play(m)
		}
		var report *coach.Report
		err := quick.Review(context.Background(), *g, func(part *coach.Report) { report = part })
		if err != nil || !report.Complete() {
			t.Fatalf("the review of %v is not complete: %v", g.History, err)
		}
		reports = append(reports, report)
	}
	return reports
}

func TestNeighboursAgreeAndReasonsReplay(t *testing.T) {
	kinds := map[coach.Kind]bool{}
	for _, report := range reviews(t, 2, 48) {
		for index := range report.Game.History {
			checkNeighbours(t, report, index)
			if kind := report.Verdict(index).Reason.Kind; kind != 0 {
				checkReason(t, report, index)
				kinds[kind] = true
			}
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

// checkReason replays a reason's line, and checks what it says by the rules alone.
func checkReason(t *testing.T, report *coach.Report, index int) {
	v, start := report.Verdict(index), report.Game.At(index)
	r, mover, opponent, played := v.Reason, start.Turn, start.Turn.Other(), report.Game.History[index]
	check := func(isTrue bool, claim string) {
		if !isTrue {
			t.Errorf("%s, %v: %q, %s: it is false that %s", start.FEN(), played, r.Text, r.Spell(start), claim)
		}
	}

	g := rules.NewGameFrom(start)
	for _, m := range r.Line {
		check(g.Play(m) == nil, "the line is legal")
	}
	check(r.Instead && r.Line[0] == v.Better || !r.Instead && r.Line[0] == played, "the line starts as it should")
	lead := func(p rules.Position) int { return p.Pieces(mover).Count() - p.Pieces(opponent).Count() }
	winner, over := g.Winner()
	last := r.Line[len(r.Line)-1]
	afterBetter, _ := start.Play(v.Better)
	hasLength := regexp.MustCompile(fmt.Sprintf(`wins? (in %d|by force)[:.]`, (len(r.Line)+1)/2)).MatchString(r.Text)

	switch r.Kind {
	case coach.MissesWin:
		check(over && winner == mover && hasLength, "the mover wins")
	case coach.AllowsWin:
		check(over && winner == opponent && hasLength, "the opponent wins")
		check(new(forced.Solver).WinsIn(afterBetter, min(len(r.Line)/2, 4)) == 0, "the better move prevents that")
	case coach.LosesPiece:
		check(lead(g.Position) < lead(g.At(1)), "a piece is lost")
	case coach.MissesPiece:
		check(lead(g.Position) > lead(start), "a piece is won")
	case coach.LetsIn:
		check(g.Pieces(opponent).Has(last.To) && diagonals(g.Position, mover, last.To) == 0, "an enemy settles")
	case coach.Unguards:
		check(len(r.Line) == 1 && played.From.Row() == 7*int(mover), "the piece leaves home")
	case coach.Overreaches:
		check(g.Captures() >= start.Captures()+2 && lead(g.Position) == lead(start), "there is an even exchange")
	}

	for _, name := range squareName.FindAllString(r.Text, -1) {
		s, _ := rules.LeadingSquare(name)
		uses := func(m rules.Move) bool { return m.From == s || m.To == s }
		check(uses(played) || slices.ContainsFunc(r.Line, uses), name+" is in the line")
	}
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

func TestNoAnswerToALessonGivesItAway(t *testing.T) {
	analyse := func(p rules.Position, moves []rules.Move) coach.Outlook {
		o, _ := quick.Hint(context.Background(), *rules.NewGameFrom(p), moves...)
		return o
	}
	wrong := 0
	for _, report := range reviews(t, 3, 3) {
		for _, e := range report.Exercises(player.AsBoth) {
			best := e.Game.Notate(e.Best())
			for _, m := range e.Game.Moves() {
				judged, err := e.Judge(m, analyse)
				a := judged.Answer
				if err != nil || len(a.Text) < len("Right: that wins.") || m == e.Best() && !a.Right || m == e.Played && a.Right {
					t.Fatalf("%s, %v: %+v, %v", e.Game.FEN(), m, a, err)
				}
				if !a.Right {
					wrong++
				}
				if !a.Right && (slices.Contains(a.Line, e.Best()) || strings.Contains(a.Text, best) || strings.Contains(a.Text, "better move")) {
					t.Errorf("%s, %v: %+v gives %s away", e.Game.FEN(), m, a, best)
				}
			}
		}
	}
	if wrong < 50 {
		t.Errorf("only %d answers were wrong", wrong)
	}
}
