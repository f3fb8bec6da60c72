package coach

import (
	"slices"
	"testing"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// marked returns a report in which the moves have some verdicts, in turn. Each has another better move.
func marked(verdicts ...Verdict) *Report {
	report := &Report{Game: *rules.NewGame()}
	for i, v := range verdicts {
		report.Game.Play(report.Game.Moves()[0])
		v.Better.To = rules.Square(i)
		report.verdicts = slices.Insert(report.verdicts, 0, v)
	}
	return report
}

func mark(kind Kind, cost, plies int, square rules.Square) Verdict {
	return Verdict{Mark: "?", Cost: cost, Reason: Reason{Kind: kind, Line: make([]rules.Move, plies), Squares: square.Bit()}}
}

func indexes(lessons []Lesson) (all []int) {
	for _, l := range lessons {
		all = append(all, l.Index)
	}
	return all
}

func TestASideGetsItsWorthiestLessons(t *testing.T) {
	report := marked(
		mark(Unguards, 20, 2, 1), mark(LosesPiece, 20, 2, 1),
		mark(LosesPiece, 20, 2, 2), Verdict{},
		mark(0, 90, 0, 3), Verdict{},
		mark(LosesPiece, 20, 4, 4), Verdict{},
		mark(LetsIn, 45, 3, 5))
	for seat, want := range map[player.Seat][]int{player.AsWhite: {2, 6, 8}, player.AsBlack: {1}, player.AsBoth: {1, 2, 8}} {
		if got := indexes(report.Lessons(seat)); !slices.Equal(got, want) {
			t.Errorf("%s gets %v, want %v", seat, got, want)
		}
	}
	if got := report.Habit(rules.White); got != teaching[LosesPiece].habit {
		t.Errorf("White should work on %q", got)
	}
	if got := marked(mark(0, 90, 0, 1)).Habit(rules.White); got != "" {
		t.Errorf("with no lesson, White should work on %q", got)
	}
}

func TestAnOversightThatLastsIsOneLesson(t *testing.T) {
	for name, report := range map[string]*Report{
		"a square": marked(mark(LetsIn, 20, 3, 9), Verdict{}, mark(LetsIn, 60, 2, 9), Verdict{}, mark(LetsIn, 20, 3, 9)),
		"a win":    marked(mark(MissesWin, 99, 9, 1), Verdict{}, mark(MissesWin, 99, 3, 2), Verdict{}, mark(MissesWin, 99, 5, 3)),
	} {
		if got := report.Lessons(player.AsWhite); len(got) != 1 || got[0].Index != 2 || got[0].Times != 3 {
			t.Errorf("%s that is overlooked three times gives %+v", name, got)
		}
	}
}

func TestAMoveThatRepeatsTwoOversightsJoinsThem(t *testing.T) {
	both := mark(LosesPiece, 20, 2, 1)
	both.Reason.Squares |= rules.Square(2).Bit()
	report := marked(mark(LosesPiece, 20, 2, 1), Verdict{}, mark(LosesPiece, 30, 2, 2), Verdict{}, both)
	if got := report.Lessons(player.AsWhite); len(got) != 1 || got[0].Index != 2 || got[0].Times != 3 {
		t.Errorf("the lessons are %+v", got)
	}
}

func TestALessonThatCannotBeSeenIsSlight(t *testing.T) {
	loss := mark(AllowsWin, 60, 8, 1)
	if got := indexes(marked(loss, Verdict{}, mark(LosesPiece, 10, 2, 2)).Lessons(player.AsWhite)); !slices.Equal(got, []int{2}) {
		t.Errorf("with no remedy, the lessons are %v", got)
	}
	if got := indexes(marked(mark(Unguards, 25, 1, 1), Verdict{}, mark(LosesPiece, 10, 2, 2)).Lessons(player.AsWhite)); !slices.Equal(got, []int{2}) {
		t.Errorf("with no line, the lessons are %v", got)
	}
	loss.Reason.remedy = "guards b2"
	if got := indexes(marked(loss, Verdict{}, mark(LosesPiece, 10, 2, 2)).Lessons(player.AsWhite)); !slices.Equal(got, []int{0, 2}) {
		t.Errorf("with a remedy, the lessons are %v", got)
	}
	loss.Reason.Squares = 0
	if got := indexes(marked(loss, Verdict{}, mark(LosesPiece, 10, 2, 2)).Lessons(player.AsWhite)); !slices.Equal(got, []int{2}) {
		t.Errorf("with no motif, the lessons are %v", got)
	}
}

func TestASlightLessonIsGivenOnlyIfThereIsNoOther(t *testing.T) {
	report := marked(mark(Unguards, 25, 2, 1), mark(Unguards, 25, 2, 1), mark(LosesPiece, 10, 2, 2))
	if got := indexes(report.Lessons(player.AsBoth)); !slices.Equal(got, []int{1, 2}) {
		t.Errorf("the lessons are %v", got)
	}
}

func TestALossThatWasComingAnywayIsSlight(t *testing.T) {
	loss := mark(AllowsWin, 19, 4, 1)
	loss.Reason.remedy = "guards b2, and holds out longer"
	if got := indexes(marked(loss, Verdict{}, mark(Overreaches, 10, 4, 2)).Lessons(player.AsWhite)); !slices.Equal(got, []int{2}) {
		t.Errorf("the lessons are %v", got)
	}
}
