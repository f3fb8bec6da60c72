package record

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"math/rand"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// storedFormat1 is a file as users have saved it. It must always load, so never change it.
const storedFormat1 = "testdata/format-1.txt"

func read(text string, n int) (*Record, int, error) { return Read(strings.NewReader(text), n) }

// summary returns a record's moves and result.
func summary(r *Record) string {
	var words []string
	for _, m := range r.Game.History {
		words = append(words, m.UCI())
	}
	return strings.Join(append(words, result(&r.Game)), " ")
}

func TestStoredFormat1(t *testing.T) {
	var texts []string
	for i, c := range []struct {
		want  *Record
		moves string
	}{
		{&Record{White: "You", Black: "Level 5", Seat: player.AsWhite, Level: 5},
			"a2a3 e7e6 b2b3 e6e5 c2c3 e5e4 a3a4 e4e3 a4a5 e3d2 a5a6 d2c1 0-1"},
		{&Record{White: `Zoë "the wall" \o/`, Seat: player.AsBoth, Tags: []Tag{{"Event", "Kitchen table"}}},
			"d5e4 a1b2 *"},
		{&Record{White: "HARD", Black: "You", Seat: player.AsBlack, Level: player.Hard},
			"h2g3 1-0"},
	} {
		got, games, err := ReadFile(storedFormat1, i+1)
		c.want.Game, c.want.asRead = got.Game, got.asRead
		if err != nil || games != 3 || summary(got) != c.moves || !reflect.DeepEqual(got, c.want) {
			t.Fatalf("game %d of %d: %v\n%v", i+1, games, err, got)
		}
		texts = append(texts, got.String())
	}
	stored, _ := os.ReadFile(storedFormat1)
	want := strings.Replace(string(stored), "[FEN", "[SetUp \"1\"]\n[FEN", 1)
	if got := strings.Join(texts, "\n"); got != want {
		t.Errorf("the games are now written as:\n%s", got)
	}
}

// spellings are ways to write one game.
var spellings = []string{
	"1. d2-d3 e7-e6 2. d3-d4 e6-e5 3. d4xe5 *",
	"d2d3e7e6d3d4e6e5d4e5",
	"1.d2d3e7e62.d3d4e6e53.d4e5",
	"d2d3\ne7e6\n\nd3d4\ne6e5\nd4e5\n",
	"D2 FWD\nE7 FWD\nd3 fwd e6fwd d 4 right",
	"d2 to d3, e7 e6, D3-D4, e6 - e5, d4:e5",
	"d2d3 e7e6 d3d4 e6e5 d4e5*",
	"1. d2-d3! 1... e7-e6?? 2. d3-d4 !? 2. ... e6-e5+ 3) d4xe5",
	"1 d2-d3 e7-e6\n2\td3-d4 e6-e5\n3 d4xe5",
	"{a2a3\n[White \"x\"] 1-0 \xff;} d2d3{}e7e6 ; café { 0-1\nd3d4 e6e5 d4e5;",
	"\uFEFF[White \"a\"] \r\n[Result \"*\"] \r\n\r\n1. d2-d3 e7-e6 2. d3-d4\r\ne6-e5 3. d4xe5 *\r\n",
	"[White \"a\"]\r; old line ends\rd2d3 e7e6\u00a0d3d4 e6e5 d4e5\r",
	`[White "a"] [Black "b"]1. d2-d3 e7-e6 2. d3-d4 e6-e5 3. d4xe5 {"]}`,
	"1. d2–d3 e7—e6 2. d3−d4 2… e6\u2011e5 3.\u00a0d4×e5",
	"1. Pd2-d3 Pe7-e6 2. Pd3-d4 Pe6-e5 3. Pd4xe5",
	"% for a program: 1. a2-a3\n1. d2-d3 $1 e7-e6$14\n%a7-a6\n2. d3-d4 e6-e5 3. d4xe5",
	"1. d2-d3 (1. a2-a3 {:)} a7-a6 (1... h7-h6\n2. a3-a4 1-0) 2. b2-b3) 1... e7-e6(a7a6) 2. d3-d4 (best) e6-e5 3. d4xe5 (since 2024)",
	"1. d2-d3 {sad :-{ } e7-e6 2. d3-d4 e6-e5 3. d4xe5",
	"My games (2024) :-(\n==========\n2024-01-05\n1.2.2024\n1-05-2024\n[draft] R1 G2, B2 league\n# 1 is d2-d3\n\nNo. White Black\n1. d2-d3 e7-e6\n2. d3-d4 e6-e5\n3. d4xe5\n\nThe end.",
	"1. Ada v Bo, 1-0\nB2 league\n1. d2-d3 e7-e6 2. d3-d4 e6-e5 3. d4xe5 *\n1-0 would have been nice\n***",
	"| No. | White | Black |\n|---|---|---|\n| 1 | d2-d3 | e7-e6 |\n| 2 | d3-d4 | e6-e5 |\n| 3 | d4xe5 | |",
	"Title\n[White \"a\"]\nMoves:\nd2d3 e7e6 d3d4 e6e5 d4e5",
	"move,white,black\n1,d2-d3,e7-e6\n2,d3-d4,e6-e5\n3,d4xe5,",
	"1. d2-d3 e7-e6\nPage 2\nNo. White Black\n2. d3-d4 e6-e5 3. d4xe5",
	"1) d2d3\n2) e7e6\n3) d3d4\n4) e6e5\n5) d4e5",
	"1) d2d3 e7e6\n2) d3d4 e6e5\n3) d4e5",
	"1. d2-d3 e7-e6 ; 9. a2-a3 comes later, or a2-a3 now\n2. d3-d4 e6-e5 3. d4xe5",
	"move;white;black\n1;d2-d3;e7-e6\n2;d3-d4;e6-e5\n3;d4xe5;",
	"\"1\";\"d2-d3\";\"e7-e6\";;\n;;;;\n\"2\";\"d3-d4\";\"e6-e5\";;\n\"3\";\"d4xe5\";;;",
	"1. d2-d3 e7-e6; 2. d3-d4 e6-e5; 3. d4xe5",
	"d2-d3;e7-e6;d3-d4;e6-e5;d4xe5",
	"1. d2-d3 {a comment\nwith a second { in it} e7-e6 2. d3-d4 e6-e5 3. d4xe5",
	"[Event \"?\"]\n[Date \"????.??.??\"]\n[White \"a\"]\n[Black \"b\"]\n[Result \"*\"]\n[TimeControl \"40/60\"]\n\n{ [%evp 0,5] }\n1. d2-d3 { [%clk 0:01:00] } 1... e7-e6 {+0.31/12 0.5s} 2.\nd3-d4 $6 ( 2. a2-a3 $1 { best } ) 2...\ne6-e5 3. d4xe5\n{White disconnects} *\n\n",
	"1. d2\u2012d3 e7\u2015e6 2. d3\uFF0Dd4 e6\uFE63e5 3. d4xe5",
}

func TestSpellings(t *testing.T) {
	for _, text := range spellings {
		r, games, err := read(text, Last)
		if got := summary(r); err != nil || games != 1 || got != "d2d3 e7e6 d3d4 e6e5 d4e5 *" {
			t.Errorf("%q: got %s in %d games, %v", text, got, games, err)
		}
	}
}

func TestResults(t *testing.T) {
	for text, want := range map[string]string{
		"e2e3 resign":                              "1-0",
		"e2e3 e7e6 2. Resigns.":                    "0-1",
		"e2e3 resign 0-1":                          "0-1",
		"e2e3 1-0 resign":                          "1-0",
		`[Result "0-1"] e2e3`:                      "0-1",
		`[Result "1-0"]` + "\n1-0":                 "1-0",
		`[Result " 0–1 "] e2e3`:                    "0-1",
		`[Result "?"] e2e3`:                        "*",
		"e2e3 1-0 1-0":                             "1-0",
		"e2e3 1-0\n\n1-0\n":                        "1-0",
		"1. e2-e3 d7-d6 (1-0)":                     "1-0",
		"e2e3 0-1 (White resigns)":                 "0-1",
		"e2e3\n0:1":                                "0-1",
		"e2e3 1-0\n* * *\nBlack won the next, 0-1": "1-0",
		`[Result "1-0"] e2e3` + "\nWhite won 1-0":  "1-0",
		"1. e2e3 e7e6 2.":                          "*",
		"e2e3 e7e6 Black resigns":                  "1-0",
		"e2e3\nWhite resigned.\n":                  "0-1",
		"e2e3\n0 - 1 (time)":                       "0-1",
		`[FEN "p7/7P/8/8/8/8/8/8"]` + "\nh7h8 *":   "1-0",
	} {
		if r, games, err := read(text, Last); err != nil || games != 1 || result(&r.Game) != want {
			t.Errorf("%q: got %v in %d games, %v; want %v", text, result(&r.Game), games, err, want)
		}
	}
}

func TestWhereGamesEnd(t *testing.T) {
	for _, first := range []string{
		"e2e3 *", "e2e3 1-0\n", "1. e2e3 e7e6\n", "e2e3 resign\n", "[Event \"x\"]\n[White \"x\"]\n\n", "1. e2e3 1-0",
		"e2e9 nonsense *\n", "e2e3 {never closed\n", "[White \"never closed]\ne2e3\n", "e2e3 (never closed\n", "{never closed e2e3\n",
	} {
		text := first + "[White \"Ada\"]\n1. a2-a3 {closed} (b2-b3) *\n; a last word\n"
		r, games, err := read(text, Last)
		if err != nil || games != 2 || r.White != "Ada" || summary(r) != "a2a3 *" {
			t.Errorf("after %q: got %s in %d games, %v", first, summary(r), games, err)
		}
	}
	for _, text := range untagged {
		r, games, err := read(text, 2)
		if err != nil || games != 3 || !strings.HasPrefix(summary(r), "a2a3 a7a6 ") || len(r.Game.History) != 2 {
			t.Errorf("%q: got %s in %d games, %v", text, summary(r), games, err)
		}
	}
}

// untagged are texts of three games, of which the second is a2a3 a7a6.
var untagged = []string{
	"1. e2e3 e7e6\n1. a2a3 a7a6 1-0 1. b2b3",
	"1) e2e3 e7e6 2) d2d3 d7d6\n1) a2a3 a7a6\n1) b2b3",
	"1 e2e3 e7e6\n1 a2a3 a7a6\n1 b2b3",
	"1) 1. e2e3 e7e6\n2) 1. a2a3 a7a6\n3) 1. b2b3",
	"Game 1\ne2e3 e7e6 *\nGame 2\na2a3 a7a6 0-1\n\nAda v Bo\nb2b3",
	"# Monday\n1. e2e3 e7e6\n\n# Tuesday\n1. a2a3 a7a6 1-0 1-0\n# Friday\nb2b3",
	"[Event never\ne2e3 *\n[White \"a\"]\na2a3 a7a6\n[White “b”]\nb2b3",
	"[Event \"1\"]\n[FEN \"p7/8/8/8/8/8/8/P7\"]\n\n[Event \"2\"]\na2a3 a7a6\n[Event \"3\"]\nb2b3",
}

func TestTagsMayStandApart(t *testing.T) {
	const (
		event   = `[Event "x"]`
		players = `[White "a"] [Black "b"] [Result "*"]`
		seat    = `[Seat "Both"]`
		odds    = `[SetUp "1"] [FEN "pppppppp/pppppppp/8/8/8/8/PPPPPPPP/8 w"]` // The move is legal from the usual start too.
	)
	for _, tags := range []string{event + players, event + odds + players, odds + players + seat, event + players + odds, odds + event + players} {
		want := mustRead(t, tags+" e2e3").String()
		lines := strings.SplitAfter(strings.ReplaceAll(tags, "] ", "]"), "]")
		for _, gap := range []string{"\r\r\n", "\n", "\n; a comment\n\n", "{a\ncomment}\n", "% for a program\n", "Round two\n"} {
			for i := range lines {
				text := strings.Join(lines[:i], "\n") + "\n" + gap + strings.Join(lines[i:], "\n") + "e2e3"
				if r, games, err := read(text, Last); err != nil || games != 1 || r.String() != want {
					t.Errorf("%q: %d games, %v\n%v", text, games, err, r)
				}
			}
		}
	}
}

func TestANULHidesNoGame(t *testing.T) {
	r, games, err := read("[White \"Ada\"]\ne2e3 *\na2a3 *\n\x00\x00\x00", Last)
	if err != nil || games != 2 || summary(r) != "a2a3 *" {
		t.Errorf("got %s in %d games, %v", summary(r), games, err)
	}
}

// list returns the lines of a text's list.
func list(text string) (lines []Summary, err error) {
	err = List(strings.NewReader(text), func(s Summary) { lines = append(lines, s) })
	return lines, err
}

func TestList(t *testing.T) {
	stored, _ := os.ReadFile(storedFormat1)
	lines, err := list(string(stored) + `[White "` + strings.Repeat("é", 99) + `"] e2e4`)
	want := `[   1  You                       Level 5                   0-1    6 moves` +
		`    2  Zoë "the wall" \o/        ?                         *      2 moves` +
		`    3  HARD                      You                       1-0    1 move` +
		`    4  éééééééééééééééééééééééé  ?                         cannot be read]`
	if got := fmt.Sprint(lines); err != nil || got != want {
		t.Errorf("got %v\n%s\n%s", err, got, want)
	}
	if lines, err := list("e2e4 *\ne2e5 *"); len(lines) != 2 || !strings.HasPrefix(fmt.Sprint(err), "game 1, move 1. e2e4: ") {
		t.Errorf("a text with only bad games: got %v, %v", lines, err)
	}
}

func TestAListKeepsNoGames(t *testing.T) {
	const games = 20_000
	text := strings.Repeat("e2e3 *\n", games)
	heap := func() int {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return int(memory.HeapAlloc)
	}
	before, used := heap(), 0
	List(strings.NewReader(text), func(s Summary) {
		if s.Number == games-1 {
			used = heap() - before
		}
	})
	runtime.KeepAlive(text)
	if used < len(text)/2 || used > 2*len(text) {
		t.Errorf("listing %d bytes holds %d", len(text), used)
	}
}

func TestAPictureHasNoGame(t *testing.T) {
	noise := image.NewGray(image.Rect(0, 0, 100, 100))
	rand.New(rand.NewSource(1)).Read(noise.Pix)
	var file strings.Builder
	png.Encode(&file, noise)
	for _, text := range []string{file.String(), file.String() + "\ne2e3 \xff\n[x \"\n"} {
		_, _, readErr := read(text, Last)
		if lines, listErr := list(text); lines != nil || listErr != errNoGame || readErr != errNoGame {
			t.Errorf("List gives %v and %v, and Read %v", lines, listErr, readErr)
		}
	}
}

func TestANameKeepsItsBytes(t *testing.T) {
	for written, want := range map[string]string{
		`a \"b\" \\ c`:           `a "b" \ c`,
		`a "b" {c}; [d]`:         `a "b" {c}; [d]`,
		`a\"] [b`:                `a"] [b`,
		"M\xfcller":              "M\xfcller",
		"علی\u200cرضا":           "علی\u200cرضا",
		"\x1b[2J\x00\xff\u202e名": "\x1b[2J\x00\xff\u202e名",
		strings.Repeat("é", 300): strings.Repeat("é", 300),
	} {
		r := mustRead(t, `[White "`+written+"\"]\ne2e3")
		if saved := mustRead(t, r.String()); r.White != want || saved.White != want {
			t.Errorf("%q is read as %q and saved as %q", written, r.White, saved.White)
		}
	}
	text := Text(&Record{White: "a\"]\n1. e2e3 *\n", Game: *rules.NewGame()})
	if r, games, err := read(text, Last); err != nil || games != 1 || len(r.Game.History) != 0 {
		t.Errorf("a name escaped from its tag: %v\n%s", err, text)
	}
}

func TestPrintable(t *testing.T) {
	if got := Printable("\x1b[2J\n\xfc\u202e名\u200c"); got != "\uFFFD[2J\uFFFD\uFFFD\uFFFD名\u200c" {
		t.Errorf("got %q", got)
	}
}

func TestATextWithNoGameGetsOneMessage(t *testing.T) {
	for _, text := range []string{
		"", "{only} ; comments", "Dear Ada, *", "See part\n1.", "We won\n1-0", "* *", "1. d3 hg6", "1. e2_e3 e7_e6",
		"\xff\xfe[\x00W\x00]\x00\n\x001\x00", "\xfe\xff\x00e\x002\x00e\x003", "1. e2\x96e3",
	} {
		if _, _, err := read(text, Last); err != errNoGame {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestErrorsNameThePlaceAndWhy(t *testing.T) {
	const (
		players  = "[White \"a\"]\n[Black \"b\"]\n[Result \"*\"]\n"
		notWord  = ": it is not a number, a move like e2-e3, or a result (1-0, 0-1 or *)"
		notProse = ": it is no move like e2-e3 and no plain result: mend it, or put it in { }"
		noMoves  = ": there is no move like e2-e3 here or below"
		unclosed = ": it is never closed"
		afterEnd = ": a move follows the end of the game: leave a blank line before the next game"
		newGame  = ": a new game may start here: number the moves, or end each game with 1-0, 0-1 or *"
		notDue   = " is due here, so moves are missing or repeated"
		tagForm  = `: a tag has the form [Name "value"], on one line and with straight quotes`
	)
	for text, want := range map[string]string{
		// The text says two things.
		`[Result "1-0"] 1. e2e3 e7e6 2. d2d3 d7d6 3.`: `line 1, "3.": the moves are cut off here, but there is a result at line 1, "[Result \"1-0\"]"`,
		"[Result \"1-0\"]\n1. e2e3 e7e6\n2":           `line 3, "2": the moves are cut off here, but there is a result at line 1, "[Result \"1-0\"]"`,
		"[Result \"1-0\"]\ne2e3 *":                    `line 2, "*": it contradicts line 1, "[Result \"1-0\"]"`,
		"e2e3 White resigns 1-0":                      `line 1, "1-0": it contradicts line 1, "White resigns"`,
		"e2e3 1-0\r\n\r0-1":                           `line 3, "0-1": it contradicts line 1, "1-0"`,
		"e2e3 resign *":                               `line 1, "*": it contradicts the resignation`,
		`[FEN "p7/7P/8/8/8/8/8/8"] h7h8 0-1`:          `line 1, "0-1": it contradicts the moves, which end 1-0`,
		`[White "a"] [Black "b"] [Black "c"] e2e3`:    `line 1, "[Black \"c\"]": it contradicts line 1, "[Black \"b\"]"`,
		"1. e2e3 e7e6\n3. d2d3 d7d6":                  `line 2, "3.": move 2` + notDue,
		"2. e2e3 e7e6":                                `line 1, "2.": move 1` + notDue,
		"1. e2e3 e7e6 1. d2d3":                        `line 1, "1.": move 2` + notDue,

		// Only a guess could tell where a game ends.
		"1) e2e3 e7e6 d2d3 d7d6\n2) a2a3 a7a6": `line 2, "2)": move 3` + notDue,
		"e2e3 e7e6\nGame 2\na2a3 a7a6":         `line 2, "Game 2"` + newGame,
		"e2e3 e7e6\n# Tuesday\na2a3":           `line 2, "# Tuesday"` + newGame,
		"e2e3 e7e6 * d2d3":                     `line 1, "d2d3"` + afterEnd,
		"[Event \"x\"]\n1-0\ne2e3 e7e6\nd2d3":  `line 3, "e2e3"` + afterEnd,
		"e2e3 resign e7e6":                     `line 1, "e7e6"` + afterEnd,

		// To skip the words might drop a move or the result.
		"e2e3 \x1b[2J":            `line 1, "\x1b[2J"` + notWord,
		"My game: e2e3":           `line 1, "My"` + notWord,
		"e2e3 ) e7e6":             `line 1, ")"` + notWord,
		"e2e3 (1-0 on time)":      `line 1, "(1-0 on time)"` + notWord,
		"1;e2-e3;d7-d":            `line 1, "d7-d"` + notWord,
		"1;e2-e;d7-d6":            `line 1, "e2-e"` + notWord,
		"1. a2-a3 a10-a9":         `line 1, "a10-a9"` + notWord,
		"e2e3\ne7 forward":        `line 2, "e7 forward"` + notProse,
		"e2e3\n-e7e6":             `line 2, "-e7e6"` + notProse,
		"1. e2e3 e7e6\n2. dd2-d3": `line 2, "2. dd2-d3"` + notProse,
		"e2e3 e7e6\nResult: 1-0":  `line 2, "Result: 1-0"` + notProse,
		"e2e3\n1/2-1/2":           `line 2, "1/2-1/2"` + notProse,
		"[FEN \"p7/8/8/8/8/8/P7/8\"]\n\n1. a3 ab7": `line 3, "1. a3 ab7"` + notProse,
		"[Event \"x\"]\n\n52-53 O-O\n*":            `line 3, "52-53 O-O"` + noMoves,
		"[Event \"x\"]\n[White \"a\"]":             "the tags have no move like e2-e3 below them",
		"e2e3\n{oh\ne7e6":                          `line 2, "{oh"` + unclosed,
		"e2e3 {oh":                                 `line 1, "{oh"` + unclosed,
		"{a\nb} e2e3\r\n(a2a3 (b2b3) e7e6":         `line 3, "(a2a3 (b2b3) e7e6"` + unclosed,

		// A tag or a move is wrong.
		"[White Ada]":                                  `line 1, "[White Ada]"` + tagForm,
		"[Annotator “Ada”]\ne2e3":                      `line 1, "[Annotator “Ada”]"` + tagForm,
		`[Result "1/2-1/2"] e2e3`:                      `line 1, "[Result \"1/2-1/2\"]": a result is 1-0, 0-1 or *`,
		`[FEN "8/8"]`:                                  `line 1, "[FEN \"8/8\"]": a position needs 8 rows with / between them`,
		"[FEN \"8/8\"]\n\n" + players + "1. e2-e3 *\n": `line 1, "[FEN \"8/8\"]": a position needs 8 rows with / between them`,
		"[Event “x”]\n\n" + players + "e2e3":           `line 1, "[Event “x”]"` + tagForm,
		`[Seat "Red"]`:                                 `line 1, "[Seat \"Red\"]": "Red" is no seat: use WHITE, BLACK or BOTH`,
		"e2e3 e7e6 e3e5":                               "move 2. e3e5: E3 to E5 is not one step forward, straight or diagonal",
		"e2e3 A7  RIGHT":                               "move 1... A7 RIGHT: A7 RIGHT would leave the board",
		"b7b6 g2g3":                                    `line 1, "b7b6": Black starts, as in OpenSpiel's games, so put this tag before the moves: ` + blackStarts,
	} {
		if _, _, err := read(text, Last); err == nil || err.Error() != "game 1, "+want {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
	if got := summary(mustRead(t, blackStarts+"\nb7b6 g2g3")); got != "b7b6 g2g3 *" {
		t.Errorf("with the tag for OpenSpiel: got %s", got)
	}
	for _, n := range []int{-1, 3} {
		if _, _, err := read("e2e3 *\ne2e3 *", n); err == nil || !strings.HasSuffix(err.Error(), "the last is game 2") {
			t.Errorf("game %d of 2: got %v", n, err)
		}
	}
}

// spaces is a text without end.
type spaces struct{}

func (spaces) Read(p []byte) (int, error) { return copy(p, strings.Repeat(" ", len(p))), nil }

func TestLimits(t *testing.T) {
	if _, _, err := Read(spaces{}, Last); !errors.Is(err, ErrTooLarge) {
		t.Errorf("an endless text: got %v", err)
	}
	if _, _, err := read("e2e3;"+strings.Repeat(" ", MaxSize-5), Last); err != nil {
		t.Errorf("a text of just the limit: got %v", err)
	}
}

// BenchmarkReadingIsLinear reports what 16 times the text costs, over 16 times the cost.
// It is near 1 if reading is linear, and near 16 if the text is searched again for each word or line.
func BenchmarkReadingIsLinear(b *testing.B) {
	units := []string{
		"{", "{\n", "e2e3 {", "(", "(\n", "(1-0", "[", `[a "`, `[a "b"]`, "[White \"\"]\n", "[a \"\"]\n\n",
		"a ", "a\n", "1", "1. ", "-", "$", ";", ";\n", "\n", " ", "e2e3 * ", "1. e2e3 * ", "e2e3;",
	}
	for _, unit := range units {
		b.Run(strconv.Quote(unit), func(b *testing.B) {
			cost := func(size int) float64 {
				text := strings.Repeat(unit, size/len(unit))
				began := time.Now()
				for range b.N {
					list(text)
				}
				return time.Since(began).Seconds() / float64(size)
			}
			b.ReportMetric(cost(1<<20)/cost(1<<16), "growth")
		})
	}
}

// FuzzRead checks that errors are printable, that List agrees with Read, that whatever is
// read can be written and read again, and that a game saved after any text at all will load.
func FuzzRead(f *testing.F) {
	stored, _ := os.ReadFile(storedFormat1)
	for _, text := range slices.Concat(strings.Split(string(stored), "\n\n"), spellings, untagged, openEnds, openTags) {
		f.Add(text)
	}
	f.Add(`[White ""][Twice ""][Twice ""][Level "x"][Level "4"][Termination "time"][FEN "p7/8/8/8/8/8/8/P7 b - - 0 9"] 9... a8a7; 10. a1a2`)
	f.Add(`[White ""][Level "x"][Level "4"] e2e3`)
	f.Fuzz(func(t *testing.T, text string) {
		annotated := &Record{White: text, Game: *rules.NewGame(), Notes: map[int]Note{0: {"?", text}}}
		annotated.Game.PlayText("e2e3")
		wantSaved(t, text, annotated)

		r, games, err := read(text, Last)
		if lines, _ := list(text); len(lines) != games || games > 0 && (lines[games-1].Err == nil) != (err == nil) {
			t.Fatalf("Read found %d games, with %v, but List found %v", games, err, lines)
		}
		said := fmt.Sprint(err)
		if err == nil {
			said = r.Ending()
		}
		if Printable(said) != said {
			t.Fatalf("it is not printable: %q", said)
		}
		if err != nil {
			return
		}
		again, _, err := read(r.String(), Last)
		if err != nil || !reflect.DeepEqual(again, r) {
			t.Fatalf("%v\nreads as\n%v\n%v", r, again, err)
		}
		wantSaved(t, text, r)
	})
}

// wantSaved fails unless a record that is saved after old is read as it was.
func wantSaved(t *testing.T, old string, r *Record) {
	t.Helper()
	text := old + separator(old) + r.String()
	got, _, err := read(text, Last)
	got.Notes = r.Notes
	if err != nil || got.String() != r.String() {
		t.Fatalf("%q reads as\n%v\n%v", text, got, err)
	}
}

// openEnds are texts that stop in the middle of something.
var openEnds = []string{
	"My games", "e2e3 oh", "1. e2e3 e7e6 2.", "1.", "e2e3 resign", "e2e3 ; oh", "1;e2e3;", "e2e3 {oh", "{oh", "(oh", "e2e3 (a2a3 {oh",
	`[Event "x"] (oh`, `[White "x"]`, `[Black "x"]`, `[Result "1-0"]`, `[Event "x"] [White "x"]`, `[White "x"] [Seat "Both"]`, `[White "x"] [Level "2"]`, "[Seat", `[Event "Cu`,
	`[Event “x”]`, `[FEN "p7/8`, "[Event \"x\"]\n{oh", "\xff\xfee\x002\x00", "\x89PNG\r\n\x1a\n\x00",
}

// openTags are texts that could as well be the first tags of a game below them.
var openTags = []string{"[Event \"x\"]\n", "[FEN \"p7/8/8/8/8/8/8/P7 b\"]\n", "[Seat \"Both\"]\n", "[Termination \"time\"]\n"}

func TestAGameSavedRightBelowAFENHasItsOwn(t *testing.T) {
	const game = "[White \"?\"]\n[Black \"?\"]\n[Result \"*\"]\n[SetUp \"1\"]\n[FEN \"p7/8/8/8/8/8/8/P7 b\"]\n1... a8-a7 *\n"
	if got := mustRead(t, "[FEN \"7p/8/8/8/8/8/8/P7 w - - 0 9\"]\n"+game).String(); got != game {
		t.Errorf("it reads as\n%s", got)
	}
}

// Format 1 allows a game after a single line end, whatever the file held.
func TestAStoredGameOpensWhereverItWasAppended(t *testing.T) {
	stored, _ := os.ReadFile(storedFormat1)
	const twoLevels = "[Event \"e\"]\n[Level \"expert\"]\n[White \"a\"]\n[Black \"b\"]\n[Result \"*\"]\n[Level \"5\"]\n*\n"
	const noSeat = "[White \"a\"]\n[Black \"?\"]\n[Result \"*\"]\n1. e2-e3 *\n"
	for _, game := range append(strings.SplitAfter(string(stored), "\n\n"), twoLevels, noSeat) {
		want := mustRead(t, game)
		for _, old := range slices.Concat(openEnds, spellings, untagged) {
			for _, end := range []string{"\n", "\n\n", "\n*\n\n"} {
				if got, _, err := read(old+end+game, Last); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("after %q: %v\n%v", old+end, err, got)
				}
			}
		}
		for _, old := range openTags {
			if got := mustRead(t, old+"\n*\n\n"+game); !reflect.DeepEqual(got, want) {
				t.Errorf("after %q and a result:\n%v", old, got)
			}
		}
	}
}

func TestAStoredGameLosesNothingToTheTagsAboveIt(t *testing.T) {
	stored, _ := os.ReadFile(storedFormat1)
	for _, game := range strings.SplitAfter(string(stored), "\n\n") {
		want := mustRead(t, game).String()
		for _, old := range openTags {
			for _, text := range []string{old + game, old + "\n" + game} {
				if got := mustRead(t, text).String(); strings.TrimPrefix(got, old) != want {
					t.Errorf("%q reads as\n%s", text, got)
				}
			}
		}
	}
}

func TestALoneNumberOrADateDoesNotCutAGameShort(t *testing.T) {
	for _, line := range []string{"1", "1.2.2024"} {
		r, games, err := read("1. e2-e3 e7-e6\n"+line+"\nd2-d3 d7-d6 1-0", 1)
		if games != 1 || err == nil && len(r.Game.History) != 4 {
			t.Errorf("%s: got %d games, the first %v, and %v", line, games, r, err)
		}
	}
}
