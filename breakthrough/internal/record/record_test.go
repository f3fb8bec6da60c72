package record

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// storedFormat1 is a file as users have saved it. It must always load, so never change it.
const storedFormat1 = "testdata/format-1.txt"

func read(text string, n int) (Record, int, error) { return Read(strings.NewReader(text), n) }

// summary returns a record's moves and result.
func summary(r Record) string {
	var words []string
	for _, m := range r.Game.History {
		words = append(words, m.UCI())
	}
	return strings.Join(append(words, result(&r.Game)), " ")
}

func TestStoredFormat1(t *testing.T) {
	var texts []string
	for i, c := range []struct {
		want  Record
		moves string
	}{
		{Record{White: "You", Black: "Level 5", Seat: player.AsWhite, Level: 5},
			"a2a3 e7e6 b2b3 e6e5 c2c3 e5e4 a3a4 e4e3 a4a5 e3d2 a5a6 d2c1 0-1"},
		{Record{White: `Zoë "the wall" \o/`, Seat: player.AsBoth, Tags: []Tag{{"Event", "Kitchen table"}}},
			"d5e4 a1b2 *"},
		{Record{White: "HARD", Black: "You", Seat: player.AsBlack, Level: player.Hard},
			"h2g3 1-0"},
	} {
		got, games, err := ReadFile(storedFormat1, i+1)
		c.want.Game = got.Game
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
	"{a2a3\n[White \"x\"] 1-0 \xff\x00;} d2d3{}e7e6 ; café { 0-1\nd3d4 e6e5 d4e5;",
	"\uFEFF[White \"a\"] \r\n[Result \"*\"] \r\n\r\n1. d2-d3 e7-e6 2. d3-d4\r\ne6-e5 3. d4xe5 *\r\n",
	"[White \"a\"]\r; old line ends\rd2d3 e7e6\u00a0d3d4 e6e5 d4e5\r",
	`[White "a"] [Black "b"]1. d2-d3 e7-e6 2. d3-d4 e6-e5 3. d4xe5 {"]}`,
	"1. d2–d3 e7—e6 2. d3−d4 2… e6\u2011e5 3.\u00a0d4×e5",
	"1. Pd2-d3 Pe7-e6 2. Pd3-d4 Pe6-e5 3. Pd4xe5",
	"% for a program: 1. a2-a3\n1. d2-d3 $1 e7-e6$14\n%a7-a6\n2. d3-d4 e6-e5 3. d4xe5",
	"1. d2-d3 (1. a2-a3 {:)} a7-a6 (1... h7-h6\n2. a3-a4 1-0) 2. b2-b3) 1... e7-e6(a7a6) 2. d3-d4 (best) e6-e5 3. d4xe5 (since 2024)",
	"1. d2-d3 {sad :-{ } e7-e6 2. d3-d4 e6-e5 3. d4xe5",
	"My games (2024\n==========\n2024-01-05\n1.2.2024\n1-05-2024\n[draft] R1 G2, B2 league\n# 1 is d2-d3\n\nNo. White Black\n1. d2-d3 e7-e6\n2. d3-d4 e6-e5\n3. d4xe5\n\nThe end.",
	"1. Ada v Bo, 1-0\nB2 league\n1. d2-d3 e7-e6 2. d3-d4 e6-e5 3. d4xe5 *\n1-0 would have been nice\n***",
	"| No. | White | Black |\n|---|---|---|\n| 1 | d2-d3 | e7-e6 |\n| 2 | d3-d4 | e6-e5 |\n| 3 | d4xe5 | |",
	"Title\n[White \"a\"]\nMoves:\nd2d3 e7e6 d3d4 e6e5 d4e5",
	"move,white,black\n1,d2-d3,e7-e6\n2,d3-d4,e6-e5\n3,d4xe5,",
	"1. d2-d3 e7-e6\nPage 2\nNo. White Black\n2. d3-d4 e6-e5 3. d4xe5",
	"1) d2d3\n2) e7e6\n3) d3d4\n4) e6e5\n5) d4e5",
	"1) d2d3 e7e6\n2) d3d4 e6e5\n3) d4e5",
	"1. d2-d3 e7-e6 ; 9. a2-a3 comes later, or a2-a3 now\n2. d3-d4 e6-e5 3. d4xe5",
}

func TestSpellings(t *testing.T) {
	for _, text := range spellings {
		r, games, err := read(text, Last)
		if got := summary(r); err != nil || games != 1 || got != "d2d3 e7e6 d3d4 e6e5 d4e5 *" || r.Warnings != nil {
			t.Errorf("%q: got %s in %d games, %v, %q", text, got, games, err, r.Warnings)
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
		"e2e3 * 0–1":                               "0-1",
		"e2e3 e7e6 Black resigns":                  "1-0",
		"e2e3\nWhite resigned.\n":                  "0-1",
		"e2e3\n0 - 1 (time)":                       "0-1",
		`[FEN "p7/7P/8/8/8/8/8/8"]` + "\nh7h8 0-1": "1-0",
	} {
		if r, games, err := read(text, Last); err != nil || games != 1 || result(&r.Game) != want {
			t.Errorf("%q: got %v in %d games, %v; want %v", text, result(&r.Game), games, err, want)
		}
	}
}

func TestWhereGamesEnd(t *testing.T) {
	for _, first := range []string{
		"e2e3 *", "e2e3 1-0\n", "1. e2e3 e7e6\n", "e2e3 resign\n", "[Event \"x\"]\n[White \"x\"]\n\n",
		"e2e9 nonsense *\n", "e2e3 {never closed\n", "[White \"never closed]\ne2e3\n", "e2e3 (never closed\n", "{never closed\n",
	} {
		text := first + "[White \"Ada\"]\n1. a2-a3 {closed} (b2-b3) *\n; a last word\n"
		r, games, err := read(text, Last)
		if err != nil || games != 2 || r.White != "Ada" || summary(r) != "a2a3 *" {
			t.Errorf("after %q: got %s in %d games, %v", first, summary(r), games, err)
		}
	}
	for _, text := range untagged {
		r, games, err := read(text, 2)
		if err != nil || games != 3 || !strings.HasPrefix(summary(r), "a2a3 a7a6 ") || len(r.Game.History) != 2 || r.Warnings != nil {
			t.Errorf("%q: got %s in %d games, %v, %q", text, summary(r), games, err, r.Warnings)
		}
	}
}

// untagged are texts of three games, of which the second is a2a3 a7a6.
var untagged = []string{
	"1. e2e3 e7e6\n1. a2a3 a7a6 1-0 b2b3",
	"1) e2e3 e7e6 2) d2d3 d7d6\n1) a2a3 a7a6\n1) b2b3",
	"1 e2e3 e7e6\n1 a2a3 a7a6\n1 b2b3",
	"1) e2e3 e7e6 d2d3 d7d6\n2) a2a3 a7a6\n3) b2b3",
	"1) 1. e2e3 e7e6\n2) 1. a2a3 a7a6\n3) 1. b2b3",
	"Game 1\ne2e3 e7e6\nGame 2\na2a3 a7a6\n\nAda v Bo\nb2b3",
	"# Monday\ne2e3 e7e6\n\n# Tuesday\na2a3 a7a6 1-0 1-0\n# Friday\nb2b3",
	"[Event never\ne2e3 *\n[White \"a\"]\na2a3 a7a6\n[White “b”]\nb2b3",
	"e2e3 e7e6 d2d3 (c2c3\n1. a2a3 a7a6 *\n[White b]\nb2b3",
}

func TestWarnings(t *testing.T) {
	const parted = ", since a result or the number 1 parts it from the text before"
	for text, want := range map[string]string{
		"1. e2-e3 d7-d6; 2. d2-d3 c7-c6":          `line 1: "2. d2-d3 c7-c6" is not played, since ; starts a comment`,
		"\r\n1. e2-e3; or 2. d2-d3":               `line 2: "or 2. d2-d3" is not played, since ; starts a comment`,
		"e2-e3;d7-d6;d2-d3":                       `line 1: "d7-d6;d2-d3" is not played, since ; starts a comment`,
		"e2e3 e7e6\r# 2. d2d3":                    `line 2: "2. d2d3" is not played, since # starts a comment`,
		"e2e3 e7e6\nthen\nd2d3":                   `line 2: "then" is skipped, and the moves after it go on with the same game`,
		"e2e3 e7e6\nResult: 1-0":                  `line 2: "Result: 1-0" is skipped: to count, a result must stand alone or after the moves`,
		"1. e2e3 e7e6\n3. d2d3 d7d6":              "line 2: move 3 stands where move 2 is due, so moves may be missing or repeated",
		"e2e3\n-e7e6":                             `line 2: "-e7e6" is skipped, since no move can be read in it`,
		"1. e2e3 e7e6\n4. d2d3 d7d6":              "line 2: move 4 stands where move 2 is due, so moves may be missing or repeated",
		"e2e3 e7e6 * d2d3 d7d6":                   `line 1: a new game starts at "d2d3"` + parted,
		"1. e2e3 e7e6 1 d2d3 d7d6":                `line 1: a new game starts at "1"` + parted,
		"* e2e3 e7e6\n* d2d3 d7d6":                `line 2: a new game starts at "d2d3"` + parted,
		"1-0 e2e3 e7e6\n0-1 a2a3":                 `line 2: a new game starts at "a2a3"` + parted,
		"E2 FWD\nE7 FWD\n2D FWD":                  `line 3: "2D FWD" is skipped, since no move can be read in it`,
		"1) e2e3 e7e6\n2) 42-43\n1-0":             `line 2: "2) 42-43" is skipped, since no move can be read in it`,
		"[FEN \"p7/8/8/8/8/8/P7/8\"]\n\n1. 12-13": `line 3: "1. 12-13" is skipped, since no move can be read in it`,
		`[Result "1:0"] e2e3`:                     `line 1: the result "1:0" is skipped, since it is not 1-0, 0-1 or *`,
		`[Result "1-0"] e2e3 0-1`:                 "line 1: the result is given as 1-0 and then as 0-1, which is taken",
	} {
		if r, _, err := read(text, Last); err != nil || len(r.Warnings) != 1 || r.Warnings[0] != want {
			t.Errorf("%q:\n got %q, %v\nwant %s", text, r.Warnings, err, want)
		}
	}
}

func TestList(t *testing.T) {
	stored, _ := os.ReadFile(storedFormat1)
	list, err := List(strings.NewReader(string(stored) + `[White "` + strings.Repeat("é", 99) + `"] e2e4`))
	want := `[   1  You                       Level 5                   0-1    6 moves` +
		`    2  Zoë "the wall" \o/        ?                         *      2 moves` +
		`    3  HARD                      You                       1-0    1 move` +
		`    4  éééééééééééééééééééééééé  ?                         cannot be read]`
	if got := fmt.Sprint(list); err != nil || got != want {
		t.Errorf("got %v\n%s\n%s", err, got, want)
	}
	if _, err := List(strings.NewReader("1\x00.\x00")); !errors.Is(err, errUTF16) {
		t.Errorf("a text with one bad game: got %v", err)
	}
}

func TestNamesBecomeText(t *testing.T) {
	for written, want := range map[string]string{
		`a \"b\" \\ c`:           `a "b" \ c`,
		`a "b" {c}; [d]`:         `a "b" {c}; [d]`,
		`a"] b`:                  `a"] b`,
		`a\"] [b`:                `a"] [b`,
		`ends in \`:              `ends in \`,
		"\x1b[2J\x00\xff\u202e名": "\uFFFD[2J\uFFFD\uFFFD\uFFFD名",
		strings.Repeat("é", 300): strings.Repeat("é", 255),
	} {
		r, _, err := read(`[White "`+written+"\"]\ne2e3", Last)
		if err != nil || r.White != want {
			t.Errorf("%q: got %q, %v; want %q", written, r.White, err, want)
		}
	}
	text := Record{White: "a\"]\n1. e2e3 *\n", Game: *rules.NewGame()}.String()
	if r, games, err := read(text, Last); err != nil || games != 1 || len(r.Game.History) != 0 {
		t.Errorf("a name escaped from its tag: %v\n%s", err, text)
	}
}

func TestErrorsNameTheGameTheMoveAndWhy(t *testing.T) {
	const (
		noGame    = "there is no game in it"
		notMove   = ": it is not a move like e2-e3"
		noMoves   = ": there is no move like e2-e3 here or below"
		tagForm   = `: a tag has the form [Name "value"], on one line and with straight quotes`
		tagsAlone = "game 1, after its tags: there is no move, and no result such as *"
		otherSize = "; if the game is for another board size, only 8x8 is played here"
	)
	for text, want := range map[string]string{
		"":                             noGame,
		"{only} ; comments":            noGame,
		"Dear Ada, *":                  noGame,
		"See part\n1.":                 noGame,
		"We won\n1-0":                  noGame,
		"* *":                          noGame,
		`[Event "x"]`:                  tagsAlone,
		`[Result "1-0"]` + "\nHello *": tagsAlone,
		"[White \"a\"]\n[Black \"b\"]\n1. 52-53 1-0": `game 1, line 3, "1. 52-53 1-0"` + noMoves,
		"[Event \"x\"]\n\n1. Nf3 O-O\n*":             `game 1, line 3, "1. Nf3 O-O"` + noMoves,
		"a2a3 * e2e3 e7e6 e3e5":                      "game 2, move 2. e3e5: E3 to E5 is not one step forward, straight or diagonal",
		"e2e3 A7\nRIGHT":                             "game 1, move 1... A7 RIGHT: A7 RIGHT would leave the board",
		"e2e3 \x1b[2J":                               `game 1, move 1... "\x1b[2J"` + notMove,
		"My game: e2e3":                              `game 1, move 1. "My"` + notMove,
		"e2e3\ne7 forward":                           `game 1, move 1... "e7"` + notMove,
		"1. e2e3 e7e6\n2. dd2-d3":                    `game 1, move 2. "dd2-d3"` + notMove,
		"1. e2e3\n1... oops":                         `game 1, move 1... "oops"` + notMove,
		"1. e2_e3 e7_e6":                             `game 1, move 1. "e2_e3"` + notMove,
		"e2e3 ) e7e6":                                `game 1, move 1... ")"` + notMove,
		"e2e3\n{oh\ne7e6":                            `game 1, line 2, "{oh": the comment is never closed by }`,
		"e2e3 {oh e7e6 {ah} d2d3":                    `game 1, line 1, "{oh e7e6 {ah} d2d3": the comment is never closed by }`,
		"e2e3 {oh\n1. a2a3 {ah}":                     `game 1, line 1, "{oh": the comment is never closed by }`,
		"e2e3\r\n(a2a3 (b2b3) e7e6":                  "game 1, line 2: the variation that starts with ( is never closed by )",
		"e2e3\n1/2-1/2":                              `game 1, move 1... "1/2-1/2": ` + errDraw.Error(),
		"e2e3 resign e7e6":                           "game 1, move 1... e7e6: the game has been resigned",
		"[White Ada]":                                `game 1, line 1, "[White Ada]"` + tagForm,
		"[Annotator “Ada”]\ne2e3":                    `game 1, line 1, "[Annotator “Ada”]"` + tagForm,
		`[FEN "8/8"]`:                                "game 1, tag FEN: a position needs 8 rows with / between them",
		`[Seat "Red"]`:                               `game 1, tag Seat: "Red" is not White, Black or Both`,
		"From p7/8/8/8/8/8/P7/8 w\na2a3":             `game 1, move 1. "From"` + notMove,
		"p7/8/8/8/8/8/P7/8 w\na2a3":                  `game 1, move 1. "p7/8/8/8/8/8/P7/8": a position must stand in a tag, as in [FEN "..."]`,
		"a7a6 b2b3 a6a5 b3b4 a5b4*":                  "game 1, move 1. a7a6: " + errBlackStarts.Error(),
		"\xff\xfe[\x00W\x00]\x00\n\x001\x00":         "game 1, line 1: " + errUTF16.Error(),
		"\xfe\xff\x00e\x002\x00e\x003":               "game 1, line 1: " + errUTF16.Error(),
		"1. d3 hg6":                                  `game 1, move 1. "d3": ` + errShortNotation.Error(),
		"1. a3 a6":                                   "game 1, move 1. a3 a6: " + errShortNotation.Error(),
		"1. a2-a3 a5-a4":                             "game 1, move 1... a5-a4: there is no piece on A5" + otherSize,
		"1. a2-a3 a9-a8":                             "game 1, move 1... a9-a8: A9 is off the board, which runs from A1 to H8" + otherSize,
		"1. a2-a3 a10-a9":                            `game 1, move 1... "a10-a9": ` + errBoardSize.Error(),
		`[Size "10"] a2-a3`:                          "game 1, tag Size: " + errBoardSize.Error(),
		`[FEN "pppppp/6/6/6/6/PPPPPP w"]`:            "game 1, tag FEN: a position needs 8 rows with / between them, so " + errBoardSize.Error(),
	} {
		if _, _, err := read(text, Last); err == nil || err.Error() != want {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
	for _, n := range []int{-1, 3} {
		if _, _, err := read("e2e3 * e2e3 *", n); err == nil || !strings.HasSuffix(err.Error(), "the last is game 2") {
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
	var tags string
	for i := range 2 * maxTags {
		tags += fmt.Sprintf(`[Tag%d ""]`, i)
	}
	r, _, err := read(tags+"e2e3", Last)
	if err != nil || len(r.Tags) != maxTags {
		t.Errorf("%d tags were kept, %v", len(r.Tags), err)
	}
}

// Each of these would take minutes if any part of the text were searched once for each of its lines or words.
func TestReadingIsLinear(t *testing.T) {
	for _, unit := range []string{"{", "{\n", "{ ", "e2e3 {", "(", "(\n", "e2e3 e7e6 d2d3 (\n1. ", "[", `[a "`, `[a "b"]`, "a ", "a\n", "1", "1. ", ";\n", "\n", "e2e3 * "} {
		text := strings.Repeat(unit, (1<<18)/len(unit)) + "}\n\n" + newGame.String()
		if r, _, err := read(text, Last); err == nil && r.White != newGame.White {
			t.Errorf("after %q: got %v", unit, r)
		}
	}
}

// FuzzRead checks that errors and warnings are printable, that List agrees with Read, that whatever
// is read can be written and read again, and that a game saved after any text at all will load.
func FuzzRead(f *testing.F) {
	stored, _ := os.ReadFile(storedFormat1)
	for _, text := range slices.Concat(strings.Split(string(stored), "\n\n"), spellings, untagged) {
		f.Add(text)
	}
	f.Add(`[White ""][Twice ""][Twice ""][Level "x"][Level "4"][Termination "time"][FEN "p7/8/8/8/8/8/8/P7 b - - 0 9"] 9... a8a7; 10. a1a2`)
	f.Fuzz(func(t *testing.T, text string) {
		annotated := Record{White: text, Game: *rules.NewGame(), Notes: map[int]Note{0: {"?", text}}}
		annotated.Game.PlayText("e2e3")
		if _, err := addition(text, []Record{annotated}); err != nil && !isBinary(text) {
			t.Fatalf("no game can be saved after it: %v", err)
		}

		r, games, err := read(text, Last)
		if list, _ := List(strings.NewReader(text)); list != nil && (len(list) != games || (list[games-1].Err == nil) != (err == nil)) {
			t.Fatalf("Read found %d games, with %v, but List found %v", games, err, list)
		}
		if said := fmt.Sprint(err, r.Warnings); printable(said) != said {
			t.Fatalf("it is not printable: %q", said)
		}
		if err != nil {
			return
		}
		r.Warnings = nil
		again, _, err := read(r.String(), Last)
		if err != nil || !reflect.DeepEqual(again, r) {
			t.Fatalf("%v\nreads as\n%v\n%v %q", r, again, err, again.Warnings)
		}
	})
}
