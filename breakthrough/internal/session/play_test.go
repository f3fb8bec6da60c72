package session_test

import (
	"slices"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

func TestOnlyTheMoveAskedForIsPlayed(t *testing.T) {
	for _, seat := range []player.Seat{player.AsWhite, player.AsBlack} {
		p := atOurs(t)
		p.must(p.s.NewGame(ctx, seat, 0))
		p.must(p.s.Move(ctx, p.Board.Moves()[10]))
		before := p.Board
		from := before.History[len(before.History)-2].To
		for to := range rules.Square(64) {
			m := rules.Move{From: from, To: to}
			err := p.settle(p.s.Move(ctx, m))
			if !slices.Contains(before.Moves(), m) {
				if err == nil || p.Board.Position != before.Position {
					t.Fatalf("%s was not refused: %v", m.UCI(), p.Board.History)
				}
				continue
			}
			if err != nil || p.Board.History[len(before.History)] != m {
				t.Fatalf("%s led to %v, %v", m.UCI(), p.Board.History, err)
			}
			p.must(p.s.Undo())
		}
		if strings.Contains(p.shown, " TO ") {
			t.Errorf("a move went out that the assignment cannot spell:\n%s", p.shown)
		}
	}
}

func TestUndoAndRedoWalkFromTurnToTurn(t *testing.T) {
	for seat, stops := range map[string][]int{"White": {0, 2, 4}, "Black": {1, 3}, "Both": {0, 1, 2, 3, 4}} {
		moves := strings.Fields("e2e3 e7e6 d2d3 d7d6")[:stops[len(stops)-1]]
		p := atOurs(t)
		p.load(`[Seat "` + seat + `"] [Level "6"] ` + strings.Join(moves, " "))
		for i := len(stops) - 2; i >= 0; i-- {
			p.must(p.s.Undo())
			p.wantInStep(stops[i])
		}
		p.wantError(p.s.Undo(), "no move to take back")
		for _, plies := range stops[1:] {
			p.must(p.s.Redo())
			p.wantInStep(plies)
		}
		p.wantError(p.s.Redo(), "no move to play again")
		p.must(p.s.Undo())
		p.must(p.s.Move(ctx, p.Board.Moves()[0]))
		if p.CanRedo() || p.Level != 6 || p.Parent != nil {
			t.Errorf("as %s, the view after another move is %+v", seat, p.View)
		}
	}
}

func TestAResignedGameStaysOverUntilItIsUndone(t *testing.T) {
	p := atOurs(t)
	p.load(`[Seat "White"] e2e3 e7e6 d2d3 resign`)
	p.wantInStep(3)
	p.wantError(p.move("a2a3"), "the game is over")
	p.wantError(p.s.Say(ctx, "a7a6"), "the game is over")
	p.must(p.s.Say(ctx, "UNDO"))
	p.wantInStep(2)
	p.must(p.s.Redo())
	p.wantSaved("d2-d3 1-0")

	p.load(`[Seat "White"] e2e3 e7e6`)
	p.must(p.s.Resign())
	p.wantError(p.s.Resign(), "the game is over")
	p.must(p.s.Undo())
	p.wantSaved("e7-e6 *")
	p.must(p.move("a2a3"))
	p.wantInStep(4)
	p.wantSaved("2. a2-a3")
}

func TestSwapHandsTheMoveToTheServer(t *testing.T) {
	p := atOurs(t)
	p.must(p.s.Swap(ctx))
	p.wantInStep(1)
	p.must(p.s.Say(ctx, "a7 left"))
	p.wantSaved(`[Black "You"]`)
	p.must(p.s.Sit(ctx, player.AsBoth))
	p.wantError(p.s.Swap(ctx), "you play both sides")
	p.must(p.s.Move(ctx, p.Board.Moves()[0]))
	p.wantInStep(4)
	p.wantSaved(" a7-b6 ")
}

func TestTwoPeopleKeepTheirNamesWhenTheyPlayOn(t *testing.T) {
	p := atOurs(t)
	p.load(`[Event "Cup"] [White "Ada"] [Black "Bo"] [Seat "Both"] e2e3`)
	p.must(p.move("e7e6"))
	p.wantSaved("[Event \"Cup\"]\n[White \"Ada\"]\n[Black \"Bo\"]")
}

func TestAHintHasTheChanceAndTheLine(t *testing.T) {
	p := atOurs(t)
	p.load(`[Seat "Black"] [FEN "8/8/7P/8/8/p7/8/7P b"] *`)
	p.must(p.s.Hint(ctx))
	if p.Hint.Chance != 0 || p.Hint.WinsIn != 2 {
		t.Errorf("the hint is %+v", p.Hint)
	}
	p.must(p.s.Move(ctx, p.Hint.Line[0]))
	if p.Hint != nil {
		t.Error("the hint outlived its position")
	}
}

func TestAHintAgreesWithTheReview(t *testing.T) {
	p := atOurs(t)
	p.load(`[Seat "Both"] e2e3 e7e6 e3e4 d7d6 e4e5 a7a6 d2d3 h7h6`)
	p.must(p.s.Review(ctx))
	game := p.Record.Game
	for plies := range game.History {
		p.must(p.s.Try(ctx, game, plies, player.AsBoth))
		p.must(p.s.Hint(ctx))
		if reviewed, _ := p.Review.Outlook(plies); !slices.Equal(p.Hint.Line, reviewed.Line) {
			t.Errorf("after %d plies the hint is %v, and the review has %v", plies, p.Hint.Line, reviewed.Line)
		}
	}
}

func TestAWithdrawnResignationIsNotSaved(t *testing.T) {
	p := atOurs(t)
	p.must(p.move("e2e3"))
	first := p.Original().Saved().String()
	p.must(p.move("d2d3"))
	p.must(p.s.Resign())
	p.must(p.s.Undo())
	p.must(p.s.Undo())
	p.wantSaved(first)
	p.must(p.s.Resign())
	p.wantSaved(`[Result "0-1"]`)
}

func TestPlayersChangeOnlyWhenSomeoneElseMoves(t *testing.T) {
	p := atOurs(t)
	p.must(p.move("e2e3"))
	p.must(p.s.Resign())
	p.s.SetLevel(player.Hard)
	p.must(p.s.Undo())
	p.must(p.s.Redo())
	p.wantSaved(`[Level "EASY"]`)
	p.must(p.s.Undo())
	p.must(p.move("d2d3"))
	p.wantSaved(`[Black "HARD at there:1"]`)

	p.load(`[Seat "White"] [Level "EASY"] [FEN "7p/P7/8/8/8/8/8/8 w"] *`)
	p.s.SetLevel(player.Hard)
	p.must(p.move("a7a8"))
	p.wantSaved(`[Level "EASY"]`)
}

func TestUndoWithdrawsOnlyTheResignationWhoeverIsToMove(t *testing.T) {
	p := atOurs(t)
	p.move("e2e3")
	p.must(p.s.Resign())
	p.must(p.s.Undo())
	p.wantInStep(2)
}
