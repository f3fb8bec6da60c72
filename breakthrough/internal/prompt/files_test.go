package prompt

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/session"
)

func contents(t *testing.T, file string) dialogue {
	text, _ := os.ReadFile(file)
	return dialogue{T: t, out: string(text)}
}

func wantOnly(t *testing.T, file string) {
	t.Helper()
	if files, _ := os.ReadDir(filepath.Dir(file)); len(files) != 1 || files[0].Name() != filepath.Base(file) {
		t.Errorf("the files are %v", files)
	}
}

func TestASavedGameGoesOnWithItsSeatAndLevel(t *testing.T) {
	file := filepath.Join(t.TempDir(), "round 2")
	pipe(t, two, "e2e3", "save "+file)
	pipe(t, Start{Seat: player.AsBlack, Level: 2}, "e7e6", "save "+file)
	pipe(t, easy, "load "+file, "load "+file+"  1", "load "+file+" 3", "load "+file+" 0", "board").want(
		"This is the last of 2 games", "against You (Black), 3 plies", "You are X, against level 2.", "H  G  F",
		"a game of 1 ply", "You play both O and X.", "there is no game 3", "numbered from 1", "X's move: board", "[O]")
}

func TestAFileMayHaveAnyPrintableName(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "mon café 100%d 棋.txt")
	const refused = "Bad message: plain ASCII is expected."
	pipe(t, two, "e2e3?! ; é", "save "+file+" ; \xff", "save '"+file+"'", "new", `LOAD "`+file+`" 2`, "save "+dir+"/\x1b[2J", "save "+dir+"/\xe9").want(
		"O plays e2-e3", "save "+file+" ; \ufffd\n", "added to "+file, "Loaded a game of 1 ply", "/\ufffd[2J\n"+refused, "/\ufffd\n"+refused)
	wantOnly(t, file)
}

func TestAQuotedNameMayHoldASemicolon(t *testing.T) {
	file := filepath.Join(t.TempDir(), "c;dé.txt")
	pipe(t, two, "e2e3", `save "`+file+`" ; kept`, `save "`+file, "save "+file, `save "`+file+`" 2`, "games '"+file+"'", `load "`+file+`" 1 ; again`).want(
		"added to", "lacks its closing quote", "semicolon in quotes", "whole name", " 1 move\n", "Loaded a game of 1 ply")
	wantOnly(t, file)
}

func TestAPipeFailsIfAnySaveHas(t *testing.T) {
	for _, bad := range []string{"save", "save " + filepath.Join(t.TempDir(), "none", "games"), `save "open`, "save \xe9"} {
		d := pipe(t, two, "e2e3", bad, "undo")
		d.want("Your move is taken back.")
		if d.err == nil || d.err == io.EOF {
			t.Errorf("%q gave %v", bad, d.err)
		}
	}
}

const theirs = `[Event "Cup"]
[White "Ada"]
[Black "Bo"]
[Result "*"]
1. e2-e3 e7-e6 2. d2-d3 d7-d6 3. c2-c3 *
`

func TestAParentIsSavedOnceBeforeItsTries(t *testing.T) {
	file, saved := stored(t, theirs), filepath.Join(t.TempDir(), "saved")
	pipe(t, easy, "load "+file, "retry 2", "save "+saved, "save "+saved, "a2a3", "save "+saved, "retry 3", "back", "back").want(
		"The game is added", "already", "The try is added", "went on 3. c2-c3.", "Back in Ada (White)", "no try")
	try, found := strings.CutPrefix(contents(t, saved).out, theirs+"\n")
	if !found || strings.Count(try, "[White ") != 1 {
		t.Fatalf("the file holds:\n%s", contents(t, saved).out)
	}
	contents(t, saved).want(`[White "You"]`, `[Seat "White"]`, "1. e2-e3 e7-e6 2. a2-a3 ")
}

func TestAParentIsNotAddedToTheFileThatItCameFrom(t *testing.T) {
	file := stored(t, `[White "Ada"] e2e3 e7e6 *`+"\n\n"+theirs)
	pipe(t, easy, "load "+file+" 1", "a2a3", "save "+file).want("The try is added")
}

func TestAParentIsSavedAgainIfItsFileIsGone(t *testing.T) {
	file := stored(t, theirs)
	p := New(strings.NewReader(""), io.Discard, session.Config{})
	obey := func(text string) {
		l, _ := split(text)
		if err := p.obey(context.Background(), l); err != nil {
			t.Fatal(err)
		}
	}
	obey("load " + file)
	obey("save " + file)
	os.Remove(file)
	obey("retry 2")
	obey("save " + file)
	contents(t, file).want(theirs)
}

func TestAReviewIsSavedWithAParentThatWasSavedWithoutIt(t *testing.T) {
	file := stored(t, lost+" 0-1")
	pipe(t, easy, "load "+file, "review", "retry 1", "a1b2", "save "+file)
	contents(t, file).want("h1h2", "1. h1-h2?? {", "1. a1xb2")
}
