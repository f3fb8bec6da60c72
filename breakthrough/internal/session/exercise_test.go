package session_test

import (
	"context"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// White overlooks a piece that is about to win. Every verdict is proven.
const lostAtOnce = `[Seat "White"] [Level "EASY"] [FEN "p7/8/7P/8/8/8/1p6/P3PPPP w"] h1h2 b2b1`

func (p *person) wantAnswer(move string, right bool) {
	p.Helper()
	p.must(p.move(move))
	if answer := p.Exercise.Answer; answer.Right != right {
		p.Fatalf("%s: %+v", move, answer)
	}
}

func TestRetryLeavesTheGameAsItWas(t *testing.T) {
	p := atOurs(t)
	whole := p.load(lostAtOnce)
	p.must(p.s.Retry(ctx))
	p.wantAnswer("g1g2", false)
	p.wantInStep(0)
	p.wantError(p.s.Undo(), "by itself")
	p.wantError(p.s.Say(ctx, "UNDO"), "by itself")
	p.wantError(p.s.Resign(), "cannot be resigned")
	p.must(p.s.Hint(ctx))
	if p.Exercise.Hint() != "Move the piece on a1." || p.Hint != nil {
		t.Errorf("the hints are %q and %v", p.Exercise.Hint(), p.Hint)
	}

	p.wantAnswer("a1b2", true)
	p.wantInStep(1)
	p.wantSaved(whole)
	p.wantError(p.move("a8a7"), "solved")
	p.wantError(p.s.Next(ctx), "the last lesson")
	p.must(p.s.PlayOn(ctx))
	p.wantInStep(2)
	p.wantSaved(whole, "1. a1xb2")

	p.must(p.s.Retry(ctx))
	p.wantInStep(0)
	p.must(p.s.Back())
	if text := p.Annotated().String(); p.Exercise != nil || !strings.Contains(text, "1. h1-h2?? {White's chance goes from 100% to 0%") {
		t.Errorf("the exercise is %v, and the record:\n%s", p.Exercise, text)
	}
}

func TestAStoppedJudgeChangesNothing(t *testing.T) {
	p := atOurs(t)
	p.load(lostAtOnce)
	p.must(p.s.Retry(ctx))
	stopped, stop := context.WithCancel(ctx)
	stop()
	p.wantError(p.s.Say(stopped, "g1g2"), "canceled")
	if p.Exercise == nil || p.Exercise.Answer != nil {
		t.Fatalf("the exercise is %+v", p.Exercise)
	}
	p.wantAnswer("a1b2", true)
	p.wantInStep(1)
}

func TestPuzzlesGrowAsTheyAreSolved(t *testing.T) {
	p := atOurs(t)
	solve := func(length int) {
		t.Helper()
		if p.Exercise.Length != length {
			t.Fatalf("the puzzle is a win in %d, and not %d", p.Exercise.Length, length)
		}
		for range length {
			p.wantAnswer(p.Exercise.Best().UCI(), true)
		}
		p.wantInStep(2*length - 1)
	}
	p.must(p.s.Puzzle(ctx, 0, player.AsWhite))
	p.wantSaved(`[FEN "` + p.Board.FEN())
	p.wantError(p.s.Retry(ctx), "no move to review")
	p.must(p.s.Hint(ctx))
	solve(3)
	p.must(p.s.Next(ctx))
	solve(3)
	p.must(p.s.Next(ctx))
	solve(4)

	p.must(p.s.Puzzle(ctx, 2, player.AsWhite))
	solve(2)
	p.must(p.s.Next(ctx))
	solve(2)
	p.must(p.s.NewGame(ctx, 0, 0))
	p.must(p.move("e2e3"))
	p.wantInStep(2)
}

func TestAPuzzleLeavesAWayBack(t *testing.T) {
	p := atOurs(t)
	p.must(p.s.NewGame(ctx, player.AsBlack, 0))
	p.must(p.move("e7e6"))
	game := p.Original().Saved().String()
	p.must(p.s.Puzzle(ctx, 2, player.AsWhite))
	p.must(p.s.Next(ctx))
	p.wantSaved(game, "Puzzle: ")
	p.must(p.s.Back())
	p.wantSaved(game)
	p.must(p.move("a7a6"))
	p.wantInStep(5)
}

func TestRetryGoesThroughEveryLessonAndLeavesTheSeatAlone(t *testing.T) {
	p := atOurs(t)
	p.load(`[White "A"] [Black "B"] [FEN "7p/8/8/P7/8/8/6p1/7P w"] a5a6 h8h7 *`)
	for _, side := range []rules.Side{rules.White, rules.Black, rules.White, rules.Black} {
		p.must(p.s.Retry(ctx))
		if e := p.Exercise; e.Number != int(side)+1 || p.Seat != player.SeatOf(side) || !strings.HasPrefix(e.Task(), "Here "+side.String()) {
			t.Fatalf("as %s, the exercise is %+v", p.Seat, e)
		}
	}
	p.must(p.s.NewGame(ctx, 0, 0))
	if p.Seat != player.AsWhite {
		t.Errorf("the new game's seat is %s", p.Seat)
	}
}

func TestASavedPuzzleOpensAsAPuzzleForEitherSide(t *testing.T) {
	for _, seat := range []player.Seat{player.AsWhite, player.AsBlack} {
		p := atOurs(t)
		p.must(p.s.Puzzle(ctx, 2, seat))
		p.must(p.s.Next(ctx))
		first, task := p.Board.Position, p.Exercise.Task()
		unsolved := p.Records()[0].String()
		p.wantAnswer(p.Exercise.Best().UCI(), true)
		p.wantAnswer(p.Exercise.Best().UCI(), true)

		for _, text := range []string{unsolved, p.Records()[0].String()} {
			whole := p.load(text)
			if !p.IsPuzzle() || p.Board.Position != first || p.Exercise.Task() != task || p.Seat != seat || !seat.Holds(first.Turn) {
				t.Fatalf("%s opens for %s as %+v", text, p.Seat, p.Exercise)
			}
			p.must(p.s.Back())
			p.wantSaved(whole)
		}
	}
}

func TestNoMarkShowsWhileTheLessonsAreFound(t *testing.T) {
	p := atOurs(t)
	p.load(lostAtOnce)
	p.wantError(p.s.Retry(p.until("judged 1")), "canceled")
	if p.Review != nil {
		t.Errorf("the view has the verdict %+v", p.Review.Verdict(0))
	}
}

func TestAPuzzleThatIsPlayedOnIsFollowedByAnother(t *testing.T) {
	p := atOurs(t)
	p.load(lostAtOnce)
	p.must(p.s.Puzzle(ctx, 2, player.AsWhite))
	p.must(p.s.PlayOn(ctx))
	p.must(p.s.Next(ctx))
	if !p.IsPuzzle() {
		t.Errorf("the exercise is %+v", p.Exercise)
	}
}
