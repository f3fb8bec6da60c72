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
		p.must(p.s.Move(ctx, p.Game.Moves()[10]))
		before := p.Game
		from := before.History[len(before.History)-2].To
		for to := range rules.Square(64) {
			m := rules.Move{From: from, To: to}
			err := p.settle(p.s.Move(ctx, m))
			if !slices.Contains(before.Moves(), m) {
				if err == nil || p.Game.Position != before.Position {
					t.Fatalf("%s was not refused: %v", m.UCI(), p.Game.History)
				}
				continue
			}
			if err != nil || p.Game.History[len(before.History)] != m {
				t.Fatalf("%s led to %v, %v", m.UCI(), p.Game.History, err)
			}
			p.must(p.s.Undo(ctx))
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
			p.must(p.s.Undo(ctx))
			p.wantInStep(stops[i])
		}
		p.wantError(p.s.Undo(ctx), "no move to take back")
		for _, plies := range stops[1:] {
			p.must(p.s.Redo(ctx))
			p.wantInStep(plies)
		}
		p.wantError(p.s.Redo(ctx), "no move to play again")
		p.must(p.s.Undo(ctx))
		p.must(p.s.Move(ctx, p.Game.Moves()[0]))
		if p.CanRedo() || p.Level != 6 || p.Parent != nil {
			t.Errorf("as %s, the view after another move is %+v", seat, p.View)
		}
	}
}

func TestAResignedGameStaysOverUntilItIsUndone(t *testing.T) {
	p := atOurs(t)
	p.load(`[Seat "White"] e2e3 e7e6 d2d3 resign`)
	p.must(p.s.Review(ctx)) // It would not fit the game if the server had moved.
	p.wantError(p.move("a2a3"), "the game is over")
	p.wantError(p.s.Say(ctx, "a7a6"), "the game is over")
	p.must(p.s.Say(ctx, "UNDO"))
	p.wantInStep(2)
	p.must(p.s.Redo(ctx))
	p.wantSaved("d2-d3 1-0")

	p.load(`[Seat "White"] e2e3 e7e6`)
	p.must(p.s.Resign())
	p.wantError(p.s.Resign(), "the game is over")
	p.must(p.s.Undo(ctx))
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
	p.must(p.s.Move(ctx, p.Game.Moves()[0]))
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
	p.must(p.s.Say(ctx, "HELP")) // Its comments come while the hint is awaited.
	p.must(p.s.Hint(ctx))
	if o := p.Hint.Outlook; o == nil || o.Chance != 0 || o.WinsIn != 2 || o.Line[0] != p.Hint.Move {
		t.Errorf("the hint is %+v, with the outlook %+v", p.Hint, o)
	}
	p.must(p.s.Move(ctx, p.Hint.Move))
	if p.Hint != nil {
		t.Error("the hint outlived its position")
	}
}
