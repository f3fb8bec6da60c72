package session_test

import (
	"errors"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/session"
)

const (
	others = `[Event "Cup"] [White "Ada"] [Black "Bo"] e2e3 e7e6 d2d3 d7d6 c2c3 `

	// White must take the runner on B2, and then wins the race, but pushes the H piece instead.
	lost = `[Seat "White"] [Level "EASY"] [FEN "p7/8/7P/8/8/8/1p6/P3PPPP w"] h1h2 b2b1`
)

func TestOtherPeoplesGameIsSavedAsItCame(t *testing.T) {
	for _, ending := range []string{"*", "1-0"} {
		p := atOurs(t)
		whole := p.load(others + ending)
		if !p.Watching() || len(p.Board.History) != 5 {
			t.Fatalf("after loading, the view is %+v", p.View)
		}
		p.wantSaved(whole)
		p.must(p.s.Undo())
		p.must(p.s.Undo())
		p.s.SetLevel(3)
		p.wantError(p.s.Resign(), "only watching")
		p.wantError(p.move("a4a5"), "no piece on A4")
		p.wantSaved(whole)

		p.must(p.s.Try(ctx, p.Original().Record.Game, 2, player.AsWhite))
		p.wantSaved(whole)
		p.must(p.move("a2a3"))
		p.wantSaved(whole, "[White \"You\"]\n[Black \"Level 3 at there:1\"]")
		p.must(p.s.Try(ctx, p.Original().Record.Game, 3, player.AsBlack))
		p.wantInStep(3)
		p.wantSaved(whole)
		p.must(p.s.Back())
		p.wantSaved(whole)
		p.wantError(p.s.Back(), "no try")
	}
}

func TestRedoRetracesUndoInOtherPeoplesGame(t *testing.T) {
	p := atOurs(t)
	p.load(others + "1-0")
	p.must(p.s.Undo())
	p.must(p.s.Undo())
	p.must(p.s.Redo())
	p.wantInStep(5)
	p.must(p.s.Redo())
	if !p.Board.Resigned() {
		t.Error("the resignation did not come back")
	}
}

func TestAnUnfinishedGameThatNamesNobodyGoesOn(t *testing.T) {
	p := atOurs(t)
	p.load("e2e3")
	p.wantInStep(2)
	p.wantSaved(`[White "You"]`)
}

func TestAMoveOrASeatInOtherPeoplesGameStartsATry(t *testing.T) {
	p := atOurs(t)
	whole := p.load(others)
	p.must(p.move("a7 fwd"))
	p.wantInStep(7)
	p.wantSaved(whole, `[Seat "Black"]`)
	p.must(p.s.Back())
	p.wantInStep(5)
	p.must(p.s.Sit(ctx, player.AsWhite))
	p.wantInStep(6)
	p.wantSaved(whole, `[Seat "White"]`)
}

func TestALossAndItsReviewOutliveATry(t *testing.T) {
	p := atOurs(t)
	loss := p.load(lost)
	p.must(p.s.Review(ctx))
	review := p.Review
	if verdict := review.Verdict(0); verdict.Mark != "??" || verdict.Better.UCI() != "a1b2" || len(review.Lessons(player.AsWhite)) != 1 {
		t.Fatalf("the verdict is %+v", verdict)
	}
	p.must(p.s.Try(ctx, p.Original().Record.Game, 0, player.AsWhite))
	for _, move := range []string{"a1b2", "h6h7", "h7h8"} {
		p.must(p.move(move))
	}
	p.wantSaved(loss, "h7-h8 1-0")
	p.must(p.s.Review(ctx))
	if p.Review != review {
		t.Errorf("the review is now of %v", p.Review.Game.History)
	}
	p.wantError(p.s.Try(ctx, p.Original().Record.Game, 3, player.AsBlack), "only 2 plies")
	p.must(p.s.NewGame(ctx, 0, 0))
	if p.Review != nil || p.Parent != nil {
		t.Error("the review or the parent outlived its game")
	}
}

func TestAReviewInATryIsOfTheParent(t *testing.T) {
	p := atOurs(t)
	p.load(others)
	p.must(p.s.Try(ctx, p.Original().Record.Game, 2, player.AsWhite))
	p.must(p.s.Review(ctx))
	if done, _ := p.Review.Progress(); done != 5 {
		t.Errorf("%d moves are judged", done)
	}
	p.must(p.move("a2a3"))
	p.wantInStep(4)
}

func TestAFinishedGameStaysWhatItWas(t *testing.T) {
	p := atOurs(t)
	loss := p.load(lost)
	p.s.SetLevel(player.Medium)
	p.must(p.s.Swap(ctx))
	p.must(p.s.Swap(ctx))
	p.wantSaved(loss)
	p.must(p.s.Undo())
	p.wantSaved(loss)
	p.must(p.move("a1b2"))
	p.wantSaved(loss, `[Level "MEDIUM"]`)
}

func TestOnlyAFixedGameIsLookedBackOn(t *testing.T) {
	for text, isFixed := range map[string]bool{others: true, lost: true, `[Seat "White"] e2e3 e7e6`: false} {
		p := atOurs(t)
		whole := p.load(text)
		p.must(p.s.Undo())
		if p.IsLookingBack() != isFixed || (p.Original().Saved().String() == whole) != isFixed {
			t.Errorf("%s: looking back is %v, and this is saved:\n%v", text, p.IsLookingBack(), p.Original().Saved())
		}
	}
}

func TestOnlyWhatIsLostIsReportedAsDropped(t *testing.T) {
	p := atOurs(t)
	p.must(p.move("e2e3"))
	p.must(p.s.Undo())
	p.must(p.s.Redo())
	p.must(p.s.Try(ctx, p.Record.Game, 0, player.AsBoth))
	p.must(p.move("a2a3"))
	p.must(p.s.Puzzle(ctx, 2, player.AsWhite))
	p.load(others)
	p.must(p.move("a7a6"))
	p.s.MarkSaved()
	p.must(p.s.NewGame(ctx, 0, 0))
	if text := record.Text(p.dropped...); len(p.dropped) != 2 || !strings.Contains(text, "1. a2-a3 *") || !strings.Contains(text, "1. e2-e3 ") {
		t.Errorf("these were dropped:\n%s", text)
	}
}

func TestARunningMatchGivesWayToATry(t *testing.T) {
	p := atOurs(t)
	if err := errors.Join(p.s.Match(ctx, there, player.Easy, player.Easy), p.s.Wait(ctx), p.s.Wait(ctx)); err != nil {
		t.Fatal(err)
	}
	p.must(p.s.Try(ctx, p.s.View().Record.Game, 1, player.AsBlack))
	p.must(p.move("a7a6"))
	p.wantInStep(3)
	p.must(p.s.Back())
	if len(p.Board.History) != 2 || p.Phase() != session.Abandoned || len(p.Legal()) == 0 {
		t.Errorf("after %v the phase is %q", p.Board.History, p.Phase())
	}
}

func TestAnUnfinishedGameGoesOnAfterATry(t *testing.T) {
	p := atOurs(t)
	p.must(p.move("e2e3"))
	game := p.Original().Saved().String()
	p.must(p.s.Try(ctx, p.Record.Game, 0, player.AsBoth))
	p.must(p.move("a2a3"))
	p.wantSaved(game, "1. a2-a3 *")
	p.must(p.s.Back())
	p.must(p.move("d2d3"))
	p.wantInStep(4)
	p.wantSaved(`[Level "EASY"]`)
}

func TestAWatchedGameCanBeReviewedAndTried(t *testing.T) {
	p := atOurs(t)
	if err := p.s.Match(ctx, there, player.Easy, player.Easy); err != nil {
		t.Fatal(err)
	}
	if err := p.s.Undo(); err == nil {
		t.Error("a move of AI-AI was taken back")
	}
	p.must(nil)
	whole := p.Original().Saved().String()
	p.must(p.s.Review(ctx))
	p.must(p.s.Try(ctx, p.Record.Game, 3, player.AsBlack))
	p.wantInStep(3)
	p.wantSaved(whole)
	if p.Seat != player.AsBlack {
		t.Errorf("the seat is %q", p.Seat)
	}
}
