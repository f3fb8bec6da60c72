package server

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/adviser"
	"gridgames/breakthrough/internal/ai"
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
	return (&protocol.Statement{Verb: protocol.Setup, Seat: player.AsBoth, Level: player.Easy, Game: &g}).String() + "\n"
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
