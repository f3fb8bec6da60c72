package gui

import (
	"slices"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/rules"
)

func TestAGameFinishesAgainstEachHabit(t *testing.T) {
	for name, habits := range map[string]habit{
		"none": 0, "colons": colons, "NULs": nuls, "mute": mute, "move first": moveFirst,
		"abrupt": abrupt, "basic": basic, "OK to ILLEGAL": okToIllegal, "forgetful": forgetful, "all": allHabits,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			page := open(t, mock{habits: habits}, "secret")
			page.ask("say HUMAN-AI EASY")
			if page.ask("move e2e4"); page.Notice == "" || len(page.Moves) != 0 {
				t.Fatalf("a refused move left the notice %q and the moves %v", page.Notice, page.Moves)
			}
			page.ask("move e2e3")
			if page.ask("say UNDO"); len(page.Moves) != 0 {
				t.Fatalf("UNDO left %v", page.Moves)
			}
			for game := rules.NewGame(); !game.Lost(); {
				played := len(game.History)
				if page.ask("move " + game.Moves()[0].UCI()); len(page.Moves) == played {
					t.Fatalf("move %d was not played: %s", played, page.Notice)
				}
				for _, text := range page.Moves[played:] {
					if m, _ := rules.ParseMove(text, game.Turn); game.Play(m) != nil {
						t.Fatalf("%s is illegal in %v", text, page.Moves)
					}
				}
			}
			if page.ask("say EXIT"); page.Phase != finished || page.Connected || page.Notice != "" {
				t.Errorf("the game ended as %q, connected: %v, with the notice %q", page.Phase, page.Connected, page.Notice)
			}
			if n := strings.Count(page.consoleText(), "MOVES"); habits&basic != 0 && n != 1 {
				t.Errorf("a server without MOVES was asked %d times", n)
			}
		})
	}
}

func TestStatementsShowInTheView(t *testing.T) {
	page := open(t, mock{}, "secret")
	page.ask("say human-ai easy")
	page.until("the legal moves", func() bool { return len(page.Legal) == 22 })
	page.ask("say HARD")
	page.ask("say DISPLAY")
	page.ask("say HINT")
	if page.Black.Level != "HARD" || !page.Display || page.Hint != "a2a3" || page.Server.Password != "" {
		t.Errorf("got %+v", page.view)
	}
	if page.ask("move a2a3"); page.Hint != "" || slices.Contains(page.Legal, "a2a3") {
		t.Errorf("the hint %q or the moves %v outlived their position", page.Hint, page.Legal)
	}
	if page.ask("say nonsense"); page.Notice != "not here" {
		t.Errorf("the server's reason became %q", page.Notice)
	}
}

func TestAIAI(t *testing.T) {
	const challenge = "AI-AI far.example 3150 hush EASY HARD"
	page := open(t, mock{instead: map[string]string{challenge: "OK\nE2 FWD\nE7 LEFT\n; GAME ABORTED it left\n"}}, "secret")
	page.ask("say " + challenge)
	if !slices.Equal(page.Moves, []string{"e2e3", "e7f6"}) || page.Phase != abandoned || page.Notice != "it left" {
		t.Errorf("got the moves %v, the phase %q and the notice %q", page.Moves, page.Phase, page.Notice)
	}
	if page.White.Level != "EASY" || page.Black != (player{"far.example:3150", "HARD"}) {
		t.Errorf("the players are %v and %v", page.White, page.Black)
	}
	if text := page.consoleText(); strings.Contains(text, "hush") || strings.Contains(text, "secret") {
		t.Errorf("the console shows a password:\n%s", text)
	}
}

func TestAFaultIsNamedAndANewGameFollows(t *testing.T) {
	for answer, want := range map[string]string{
		"OK\n\x04":          "closed the connection",
		"OK\nE8 FWD\n":      "illegal move",
		"OK\n\x1b[2J\n\x04": "not plain ASCII",
		strings.Repeat("; "+strings.Repeat("x", 998)+"\n", 80): "KiB without a move",
	} {
		page := open(t, mock{instead: map[string]string{"E2 FWD": answer}}, "secret")
		page.ask("say HUMAN-AI EASY")
		if page.ask("move e2e3"); !strings.Contains(page.Notice, want) || page.Phase != abandoned {
			t.Errorf("%.20q led to the phase %q and the notice %q, want %q", answer, page.Phase, page.Notice, want)
		}
		if page.ask("say HUMAN-AI EASY"); page.Phase != yours {
			t.Errorf("after %.20q, a new game is %q: %s", answer, page.Phase, page.Notice)
		}
	}
}

func TestAStalledServerCanBeLeft(t *testing.T) {
	for _, answer := range []string{"", "OK\n"} {
		page := open(t, mock{instead: map[string]string{"E2 FWD": answer}}, "secret")
		page.ask("say HUMAN-AI EASY")
		page.messages <- "move e2e3"
		page.until("the stall", func() bool { return page.Phase == thinking })
		page.messages <- "say UNDO"
		page.messages <- "say EXIT"
		page.until("the exit", func() bool { return !page.Connected })
		if text := page.consoleText(); strings.Contains(text, "UNDO") {
			t.Errorf("a statement went out while a move was owed:\n%s", text)
		}
	}
}

func TestARefusedLoginIsExplained(t *testing.T) {
	for _, test := range []struct {
		mock
		want string
	}{
		{mock{}, "refused the password"},
		{mock{habits: asksAgain}, "refused the password"},
		{mock{instead: map[string]string{"": "220 mail\n\x04"}}, "no Breakthrough server"},
	} {
		if page := open(t, test.mock, "guess"); page.Connected || !strings.Contains(page.Notice, test.want) {
			t.Errorf("%+v: connected: %v, with the notice %q", test, page.Connected, page.Notice)
		}
	}
}

func TestARefusedLoginKeepsTheGame(t *testing.T) {
	page := open(t, mock{}, "secret")
	page.ask("say HUMAN-AI EASY")
	page.until("the legal moves", func() bool { return len(page.Legal) > 0 })
	page.ask("connect " + page.Server.Host + " " + page.Server.Port + " guess")
	if page.ask("move e2e3"); len(page.Moves) != 2 {
		t.Errorf("got the moves %v and the notice %q", page.Moves, page.Notice)
	}
}
