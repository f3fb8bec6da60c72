package coach

import (
	"strings"
	"testing"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// judge answers an exercise. Unless a win is near, the analyst gives White the chance.
func judge(t *testing.T, e Exercise, move string, chance int, want string) Exercise {
	t.Helper()
	m := parse(t, e.Game.Position, move)[0]
	analyse := func(p rules.Position, moves []rules.Move) Outlook {
		if p != (ply{m, e.Game.Position}).after() {
			return nothingElse(p, moves)
		}
		reply := ply{p.Moves()[0], p}
		return outlookOf(*rules.NewGameFrom(p), chance, []rules.Move{reply.Move, reply.after().Moves()[0]})
	}
	next, err := e.Judge(m, analyse)
	if err != nil || !strings.HasPrefix(next.Answer.Text, want) {
		t.Fatalf("%s: got %+v, %v; want %q", move, next.Answer, err, want)
	}
	if isPlayed := len(next.Game.History) > len(e.Game.History); isPlayed != next.Answer.Right || next.Answer.Instead {
		t.Fatalf("%s: the answer is %+v, and the game %v", move, next.Answer, next.Game.History)
	}
	return next
}

func TestALessonIsPractised(t *testing.T) {
	e := reportOn(t, twoAgainstOne, "c4c5 d6c5 b4c5 b6c5 h2h3", "h2h3 h8h7").Exercises(player.AsWhite)[0]
	if got := e.Task(); got != "Here White played c4-c5. Find a better move." {
		t.Errorf("the task is %q", got)
	}
	first, second := e.WithHint(), e.WithHint().WithHint().WithHint()
	if e.Hint() != "" || first.Hint() != "Move the piece on h2." || second.Hint() != "Play h2-h3." {
		t.Errorf("the hints are %q, %q and %q", e.Hint(), first.Hint(), second.Hint())
	}

	judge(t, e, "c4c5", 60, "This loses a piece")
	judge(t, e, "a1a2", 50, "That takes your chance from 60% to 50%.")
	judge(t, e, "a1b2", 51, "Right: that no longer loses a piece.")
	if solved := judge(t, e, "h2h3", 0, "Right: that no longer loses a piece."); !solved.Solved {
		t.Error("the review's move does not solve it")
	}
	if _, err := e.Judge(rules.Move{From: 0, To: 1}, nil); err == nil {
		t.Error("an illegal move is judged")
	}
}

func TestAWrongAnswerDoesNotGiveTheSolutionAway(t *testing.T) {
	e := reportOn(t, "pppppppp/8/3p4/2p5/1P1P4/4P3"+home, "a1b2 c5d4 e3d4", "d4c5 d6c5 b4c5").Exercises(player.AsWhite)[0]
	if a := judge(t, e, "a1b2", 0, "That takes your chance").Answer; a.Line != nil || a.Squares != 0 {
		t.Errorf("the answer is %+v", a)
	}
	judge(t, e, "d4c5", 0, "Right: that takes on c5, which is attacked twice and guarded once.")

	// After the wrong move, the expected play has the right one.
	e = reportOn(t, "pppppppp/pp6/8/8/2P5/3P4"+home, "c4c5 b7b6 d3d4 b6c5 d4c5", "d3d4 h8g7").Exercises(player.AsWhite)[0]
	want := "This goes forward too soon: the piece is exchanged on c5, and the moves spent on it are lost."
	if a := judge(t, e, "c4c5", 0, want).Answer; a.Text != want || a.Line != nil {
		t.Errorf("the answer is %+v", a)
	}
}

func TestAPuzzle(t *testing.T) {
	if _, err := NewPuzzle(rules.Start()); err == nil {
		t.Error("the first position is taken for a puzzle")
	}
	e, err := NewPuzzle(position(t, "1pp2pp1/8/1P1P4/8/5p2/8/8/8 w"))
	if err != nil || e.Task() != "White wins in 3." {
		t.Fatalf("%q, %v", e.Task(), err)
	}
	if wrong := judge(t, e, "d6e7", 50, "This lets Black win in 2"); !wrong.Helped {
		t.Error("a wrong answer does not count")
	}

	e = judge(t, e, "b6a7", 50, "Right. Black answers b8xa7.")
	e = judge(t, e, "d6c7", 50, "Right. Black answers")
	for _, move := range []string{"c7b8", "c7d8"} {
		end := judge(t, e, move, 50, "Solved: the guard on b8 is drawn away, which opens c7.")
		if helped := end.WithHint(); !end.Solved || end.NextLength() != 4 || helped.NextLength() != 3 {
			t.Errorf("after %s: %+v", move, end)
		}
	}
}

func TestASlowerWinIsNoMistake(t *testing.T) {
	e, _ := NewPuzzle(position(t, "1pp2pp1/8/1P1P4/8/8/8"+home))
	if e = judge(t, e, "a1a2", 50, "That wins too, but more slowly. There is a win in 3."); e.Helped {
		t.Error("it counts as a wrong answer")
	}
}

func TestATaskAcceptsOnlyTheWinThatItAsksFor(t *testing.T) {
	g := rules.NewGameFrom(position(t, "6pp/3pp3/7P/2p2P2/8/2P5/3PP1P1/3P2P1 w"))
	before := outlookOf(*g, 0, nil)
	g.PlayText("h6h7")
	after := Outlook{Ply: 1, Chance: 50, Line: parse(t, g.Position, "g8h7")}
	e := NewReport(*g).With(after, nil).With(before, nothingElse).Exercises(player.AsWhite)[0]
	if got := e.Task(); got != "Here White played h6-h7. Find the win in 4." {
		t.Fatalf("the task is %q", got)
	}
	judge(t, e, "g2g3", 100, "That wins too, but more slowly. There is a win in 4.")
	judge(t, e, "h6h7", 50, "That is no win in 4: Black has an answer.")
	judge(t, e, "f5g6", 50, "Right: the guard on g8 is drawn away, which opens h7.")
}

func TestEveryWinAtOnceIsRight(t *testing.T) {
	e := reportOn(t, "p7/3P4/8/8/8/8/8/P7 w", "a1a2", "").Exercises(player.AsWhite)[0]
	judge(t, e, "d7c8", 0, "Right: ")
	judge(t, e, "d7e8", 0, "Right: ")
}

func TestALessonFromALostGameWantsALongerDefence(t *testing.T) {
	e := longReport(t, lostGame, "a8a7", "f8g7", Outlook{Chance: 100, WinsIn: 7}, Outlook{Chance: 100, WinsIn: 3}).Exercises(player.AsBlack)[0]
	judge(t, e, "f8g7", 0, "Right: that guards h6, and holds out longer.")
	judge(t, e, "b8a7", 0, "White was already far ahead. This lets White win in 3")
}

func TestAnAnswerInALostGameIsJudgedByItsLength(t *testing.T) {
	// White wins in 3, and each piece that Black throws in adds a move.
	g := rules.NewGameFrom(position(t, "1pp2pp1/1pp5/1pp1P1P1/6p1/pP6/p4p2/P1PP1P2/1PP2P2 b"))
	e := Exercise{Game: *g, Played: parse(t, g.Position, "g5g4")[0], best: outlookOf(*g, 0, nil)}
	g.Play(e.Played)
	e.mistake = outlookOf(*g, 0, nil)
	judge(t, e, "g5h4", 0, "That lets White win in 3.")
	judge(t, e, "a3b2", 0, "Right: that holds out longer.")
	judge(t, e, "f3e2", 0, "Right: that holds out longer.")
}
