package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/adviser"
)

// wantInOrder fails unless out has each text, after the one before.
func wantInOrder(t *testing.T, out string, texts ...string) {
	t.Helper()
	rest := out
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			t.Fatalf("%q is missing or out of order:\n%s", text, out)
		}
	}
}

// archive writes a file of two games, of which the first is other people's.
func archive(t *testing.T) string {
	file := filepath.Join(t.TempDir(), "archive")
	os.WriteFile(file, []byte(`[White "Ada"] [Black "Bo"] 1. e2-e3 e7-e6 2. d2-d3 d7-d6 3. c2-c3 1-0`+"\n\n1. e2-e3 d7-d6\n"), 0o600)
	return file
}

func TestFlagsOutrankASavedSeatAndLevel(t *testing.T) {
	file := filepath.Join(t.TempDir(), "my games.txt")
	runWith("e7e6\nsave "+file+"\n", "-black", "-level", "2")
	out, _ := runWith("", "-load", file)
	wantInOrder(t, out, "Level 2 (White) against You (Black), 3 plies", "You are X, against level 2.", "H  G  F")
	out, _ = runWith("", "-load", file, "-two", "-level", "easy")
	wantInOrder(t, out, "You play both O and X.")
}

func TestAMissingFileIsAFailure(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "none", "games")
	for _, args := range [][]string{{"-load", missing}, {"review", missing}} {
		if out, status := runWith("", args...); status != 1 || !strings.HasSuffix(out, " "+missing+": no such file or directory\n") {
			t.Errorf("%v: status %d, %q", args, status, out)
		}
	}
}

func TestASaveThatWritesNothingIsAFailure(t *testing.T) {
	missing, file := filepath.Join(t.TempDir(), "none", "games"), filepath.Join(t.TempDir(), "games")
	for input, args := range map[string][]string{
		"e2e3\nsave " + missing + "\nundo\n": {"-two"},
		"e2e3 *":                             {"review", "-", "-nodes", "10", "-save", missing},
		`[White "Ada"] *`:                    {"review", "-", "-save", file},
	} {
		if out, status := runWith(input, args...); status != 1 || !strings.Contains(out, "breakthrough: ") {
			t.Errorf("%v: status %d:\n%s", args, status, out)
		}
	}

	o, _ := parseOptions([]string{"review", archive(t), "-save", file})
	stopped := newInvocation(o, nil, io.Discard, io.Discard)
	stopped.cancel(nil)
	if err := review(stopped); err == nil || !strings.Contains(err.Error(), "nothing is saved") {
		t.Errorf("a review that was stopped gave %v", err)
	}
}

func TestAGameWithNoMovesHasAnEmptyReview(t *testing.T) {
	out, status := runWith("[White \"\x1b[2J\"] *", "review", "-")
	if want := "Review of \ufffd[2J (White) against ? (Black), 0 plies.\n"; status != 0 || out != want {
		t.Errorf("status %d, %q; want %q", status, out, want)
	}
}

func TestAGameIsFoundByItsNumber(t *testing.T) {
	file := archive(t)
	out, status := runWith("", "games", file)
	if lines := strings.Split(out, "\n"); status != 0 || len(lines) != 3 || strings.Join(strings.Fields(lines[0]), " ") != "1 Ada Bo 1-0 3 moves" {
		t.Errorf("status %d:\n%s", status, out)
	}
	for _, args := range [][]string{{"-load", file, "1"}, {"-load", file, "1", "play", "-seed", "1"}} {
		out, _ := runWith("", args...)
		wantInOrder(t, out, "Loaded Ada (White) against Bo (Black)", "Ada (O) wins.")
	}
}

func TestAReviewSaysWhenItHasChosenAmongGames(t *testing.T) {
	file := archive(t)
	out, _ := runWith("", "review", file, "-nodes", "10")
	wantInOrder(t, out, "This is the last of 2 games")
	if out, _ := runWith("", "review", file, "2", "-nodes", "10"); strings.Contains(out, "the last of") {
		t.Errorf("the game was chosen:\n%s", out)
	}
}

func TestWhatLimitsTheOpponentDoesNotWeakenTheAdvice(t *testing.T) {
	for flags, whereItOnlyAdvises := range map[string]int64{"-nodes 500": 500, "-think 1ms": 3000, "-hash 1": adviser.UsualNodes} {
		o, _ := parseOptions(strings.Fields(flags))
		opponent, _ := o.newServer(true)
		other, _ := o.newServer(false)
		if opponent.Adviser.Nodes != adviser.UsualNodes || other.Adviser.Nodes != whereItOnlyAdvises {
			t.Errorf("%s: the advice has %d and %d nodes", flags, opponent.Adviser.Nodes, other.Adviser.Nodes)
		}
	}
}
