package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/mock"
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

func TestASavedGameGoesOnWithItsSeatAndLevel(t *testing.T) {
	file := filepath.Join(t.TempDir(), "my games.txt")
	runWith("e2e3\nsave "+file+"\n", "-two")
	runWith("e7e6\nsave "+file+"\n", "-black", "-level", "2")
	text, _ := os.ReadFile(file)
	wantInOrder(t, string(text), `[Seat "Both"]`, "1. e2-e3 *", `[White "Level 2"]`, `[Black "You"]`, " e7-e6 2. ")

	out, _ := runWith("load "+file+" 1\nload "+file+" 3\nload "+file+" 0\nboard\n", "-load", file)
	wantInOrder(t, out, "Level 2 (White) against You (Black), 3 plies", "You are X, against level 2.", "H  G  F",
		"a game of 1 ply", "You play both O and X.", "there is no game 3", "numbered from 1", "X's move: board", "[O]")
	out, _ = runWith("", "-load", file, "-two", "-level", "easy")
	wantInOrder(t, out, "You play both O and X.")
}

func TestAFileMayHaveAnyPrintableName(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "mon café 棋.txt")
	out, _ := runWith("e2e3?! ; é\nsave "+file+" ; \xff\nsave '"+file+"'\nnew\nLOAD \""+file+"\" 2\nsave "+dir+"/\x1b[2J\nsave "+dir+"/\xe9\n", "-two")
	const refused = "Bad message: plain ASCII is expected."
	wantInOrder(t, out, "O plays E2 FWD", "save "+file+" ; ?\n", "added to "+file, "Loaded a game of 1 ply", "/?[2J\n"+refused, "/?\n"+refused)
	if files, _ := os.ReadDir(dir); len(files) != 1 || files[0].Name() != filepath.Base(file) {
		t.Errorf("the files are %v", files)
	}
}

func TestAMoveMayBePastedFromThePage(t *testing.T) {
	out, _ := runWith("e2–e3\nh7–h6\n", "-two")
	wantInOrder(t, out, "O plays E2 FWD", "X plays H7 FWD")
}

func TestAMissingFileIsAFailure(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "none", "games")
	for _, args := range [][]string{{"-load", missing}, {"review", missing}} {
		if out, status := runWith("", args...); status != 1 || out != "breakthrough: "+missing+": no such file or directory\n" {
			t.Errorf("%v: status %d, %q", args, status, out)
		}
	}
	out, _ := runWith("e2e3\nsave "+missing+"\nundo\n", "-two")
	wantInOrder(t, out, "Cannot save to "+missing+": no such file or directory.", "Your move is taken back.")
}

func TestAGameWithNoMovesHasAnEmptyReview(t *testing.T) {
	out, status := runWith("[White \"\x1b[2J\"] *", "review", "-")
	if want := "Review of \ufffd[2J (White) against ? (Black), 0 plies.\n"; status != 0 || out != want {
		t.Errorf("status %d, %q; want %q", status, out, want)
	}
}

func TestPlayGoesOnAtAServerWithoutSeats(t *testing.T) {
	out, status := viaConnect(mock.Server{}.Start(t), "e2e3\nundo\nredo\nreview\nd2d3\nreview\nresign\n", "-black", "-level", "8")
	wantInOrder(t, out, "This server can only start a new game, with you as White.", "This server has no level 8, so it plays HARD.",
		"You are O, against HARD.", "redo\nThis server can only", "X plays", "This server cannot review", "O resigns. X wins.")
	if status != 0 || strings.Contains(out, "Server:") {
		t.Errorf("status %d:\n%s", status, out)
	}
}

// The review's moves are forced or proven, so they do not depend on the network.
func TestARetriedMoveIsComparedWithTheReview(t *testing.T) {
	file := filepath.Join(t.TempDir(), "games")
	os.WriteFile(file, []byte(`[FEN "p7/8/7P/8/8/8/1p6/P3PPPP w"] h1h2 b2b1`), 0o600)
	out, _ := runWith("review\nretry 1\ng1g2\nretry 1\na1b2\nretry 1...\nretry 2\n", "-load", file, "-nodes", "500", "-level", "easy")
	wantInOrder(t, out, "\n1. h1-h2 0% ", "Black wins in 1  ?? better a1xb2\n",
		"1... b2-b1 0% ", "White's 1. h1-h2??", "Type retry to practise", "The review chose a1xb2 here.",
		"That is the move that the review chose.", "You are X, against EASY. Here the game went on 1... b2-b1.", `no move "2"`)
}

func TestAQuotedNameMayHoldASemicolon(t *testing.T) {
	file := filepath.Join(t.TempDir(), "c;dé.txt")
	out, _ := runWith(`e2e3
save "`+file+`" ; kept
save "`+file+`
save `+file+`
games '`+file+`'
load "`+file+`" 1 ; again
`, "-two")
	wantInOrder(t, out, "added to", "lacks its closing quote", "semicolon in quotes", " 1 move\n", "Loaded a game of 1 ply")
	if files, _ := os.ReadDir(filepath.Dir(file)); len(files) != 1 || files[0].Name() != filepath.Base(file) {
		t.Errorf("the files are %v", files)
	}
}

// archive writes a file whose first game is other people's, and whose second has no tags.
func archive(t *testing.T) (file, first string) {
	file = filepath.Join(t.TempDir(), "archive")
	first = `[Event "Cup"]
[Termination "time forfeit"]
[White "Ada"]
[Black "Bo"]
[Result "1-0"]
1. e2-e3 e7-e6 2. d2-d3 d7-d6 3. c2-c3 1-0
`
	os.WriteFile(file, []byte(first+"\n1. e2-e3 d7-d6; 2. d2-d3 c7-c6\n"), 0o600)
	return file, first
}

func TestAGameIsFoundByItsNumber(t *testing.T) {
	file, _ := archive(t)
	out, status := runWith("", "games", file)
	if lines := strings.Split(out, "\n"); status != 0 || len(lines) != 3 || strings.Join(strings.Fields(lines[0]), " ") != "1 Ada Bo 1-0 3 moves" {
		t.Errorf("status %d:\n%s", status, out)
	}
	for _, args := range [][]string{{"-load", file, "1"}, {"-load", file + " 1"}, {"-load", file, "1", "play", "-seed", "1"}} {
		out, _ := runWith("", args...)
		wantInOrder(t, out, "Loaded Ada (White) against Bo (Black)", "Bo (X) loses by time forfeit.\nAda (O) wins.")
	}
}

func TestAParentIsSavedOnceBeforeItsTries(t *testing.T) {
	file, first := archive(t)
	saved := file + ".saved"
	out, _ := runWith("retry 2\nsave "+saved+"\nsave "+saved+"\na2a3\nsave "+saved+"\nretry 3\nback\nback\n", "-load", file, "1", "-level", "easy")
	wantInOrder(t, out, "The game is added", "already", "The try is added", "went on 3. c2-c3.", "Back in Ada (White)", "no try")
	text, _ := os.ReadFile(saved)
	try, found := strings.CutPrefix(string(text), first+"\n")
	if !found || strings.Count(try, "[White ") != 1 {
		t.Fatalf("the file holds:\n%s", text)
	}
	wantInOrder(t, try, `[White "You"]`, `[Seat "White"]`, "1. e2-e3 e7-e6 2. a2-a3 ")
}

func TestAReviewIsSavedWithAParentThatWasSavedWithoutIt(t *testing.T) {
	file := filepath.Join(t.TempDir(), "games")
	os.WriteFile(file, []byte(`[FEN "p7/8/7P/8/8/8/1p6/P3PPPP w"] h1h2 b2b1 0-1`), 0o600)
	runWith("review\nretry 1\na1b2\nsave "+file+"\n", "-load", file, "-nodes", "500", "-level", "easy")
	text, _ := os.ReadFile(file)
	wantInOrder(t, string(text), "h1h2", "1. h1-h2?? {", "1. a1xb2")
}

func TestAReviewSaysWhenItHasChosenAmongGames(t *testing.T) {
	file, _ := archive(t)
	out, _ := runWith("", "review", file, "-nodes", "10")
	wantInOrder(t, out, "This is the last of 2 games")
	if out, _ := runWith("", "review", file, "2", "-nodes", "10"); strings.Contains(out, "the last of") {
		t.Errorf("the game was chosen:\n%s", out)
	}
}

func TestNoMoveInOtherPeoplesGameIsCalledYours(t *testing.T) {
	file, _ := archive(t)
	out, _ := runWith("undo\nundo\nquit\n", "-load", file, "1")
	wantInOrder(t, out, "This is the game's last position.", "X's move: undo", "Here the game went on 3. c2-c3.", "O's move: quit")
}

func TestAReviewIsOfferedAgainIfTheGameWentOnAfterIt(t *testing.T) {
	file := filepath.Join(t.TempDir(), "games")
	os.WriteFile(file, []byte(`[FEN "p7/8/7P/8/8/1p6/8/P3PPPP w"] g1g2 b3b2`), 0o600)
	out, _ := runWith("review\nh1h2\n", "-load", file, "-nodes", "500", "-level", "easy")
	wantInOrder(t, out, "White's chance", "X wins.", "Type review to see")
}

func TestALongNameIsCutVisibly(t *testing.T) {
	out, _ := runWith(`[White "MEDIUM at 192.0.2.100:40061"] [Black "MEDIUM at games.example.org:40061"] *`, "review", "-")
	wantInOrder(t, out, "MEDIUM at 192.0.2.100:40061 (White) against MEDIUM at games.example.org:4006... (Black)")
}
