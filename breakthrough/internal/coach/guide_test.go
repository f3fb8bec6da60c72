package coach

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/forced"
	"gridgames/breakthrough/internal/rules"
)

var caption = regexp.MustCompile(`^(White|Black) to move (.*): (.*)$`)

func TestTheGuidesDiagramsAreRight(t *testing.T) {
	guide, err := os.ReadFile("../../docs/learning.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := strings.Split(string(guide), "```")
	if len(blocks) < 7 {
		t.Fatalf("only %d diagrams", len(blocks)/2)
	}
	for i := 1; i < len(blocks); i += 2 {
		lines := strings.Split(strings.TrimSpace(blocks[i]), "\n")
		var rows []string
		for _, line := range lines[:8] {
			rows = append(rows, strings.NewReplacer(" ", "", ".", "1", "O", "P", "X", "p").Replace(line[1:]))
		}
		for _, line := range lines[10:] {
			words := caption.FindStringSubmatch(line)
			if words == nil {
				t.Fatalf("%q is no caption", line)
			}
			p := position(t, strings.Join(rows, "/")+" "+strings.ToLower(words[1][:1]))
			moves := parse(t, p, words[3])
			if got := outcome(replay(p, moves)); got != words[2] || replay(p, moves).String() != words[3] {
				t.Errorf("%s\nIn truth it %s: %s", line, got, replay(p, moves).String())
			}
		}
	}
}

// outcome says what a line does for its first mover, if it is the best play to a win or a whole exchange.
func outcome(l line) string {
	mover, solver := l[0].mover(), new(forced.Solver)
	best := solver.Line(l[0].in, plainWin)
	switch {
	case l.isWonBy(mover) && len(l) == len(best) && len(solver.Line(l[0].after(), plainWin)) == len(l)-1:
		return fmt.Sprint("wins in ", (len(l)+1)/2)
	case l.isWonBy(mover.Other()) && len(l) == len(best):
		return fmt.Sprint("loses in ", len(l)/2)
	case !l.last().captures() || covering(l.last().after(), l.last().opponent(), l.last().To) != 0:
		return "shows nothing"
	}
	return map[int]string{0: "gains nothing", 1: "gains a piece"}[l.gain(mover)]
}

func (l line) isWonBy(side rules.Side) bool {
	winner, over := l.last().after().Winner()
	return over && winner == side
}

func TestTheGuideCoversEachKindOfReason(t *testing.T) {
	guide, err := os.ReadFile("../../docs/learning.md")
	if err != nil {
		t.Fatal(err)
	}
	text := strings.Join(strings.Fields(string(guide)), " ")
	for _, lesson := range teaching[1:] {
		if !strings.Contains(text, "*"+lesson.fault+"*") {
			t.Errorf("the guide has nothing on a move that %s", lesson.fault)
		}
	}
}
