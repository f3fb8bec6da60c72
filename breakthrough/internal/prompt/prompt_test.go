package prompt

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/adviser"
	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/mock"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/server"
	"gridgames/breakthrough/internal/session"
)

var (
	easy = Start{Level: player.Easy}
	two  = Start{Seat: player.AsBoth}
)

// lost is a game whose moves are forced or proven, so that its review does not depend on the network.
const lost = `[FEN "p7/8/7P/8/8/8/1p6/P3PPPP w"] h1h2 b2b1`

// A dialogue is what a prompt has printed, and how it ended.
type dialogue struct {
	*testing.T
	out string
	err error
}

// pipeAt pipes lines through a prompt, in front of the server that a config reaches.
func pipeAt(t *testing.T, config client.Config, first Start, lines ...string) dialogue {
	var out strings.Builder
	advice := adviser.Adviser{Engine: ai.NewEngine(0, 500, ai.NewSmallTable()), Nodes: 500}
	p := New(strings.NewReader(strings.Join(lines, "\n")), &out, session.Config{Client: config, Adviser: advice})
	if err := p.Login(context.Background(), client.Server{Address: "there:1", Password: mock.Password}); err != nil {
		t.Fatal(err)
	}
	err := p.Run(context.Background(), first)
	return dialogue{t, out.String(), err}
}

func pipe(t *testing.T, first Start, lines ...string) dialogue {
	own := &server.Server{Password: mock.Password, Engine: ai.NewEngine(0, 500, ai.NewSmallTable())}
	return pipeAt(t, client.Config{Dial: own.Pipe}, first, lines...)
}

// want fails unless the dialogue has each text, after the one before.
func (d dialogue) want(texts ...string) {
	d.Helper()
	rest := d.out
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			d.Fatalf("%q is missing or out of order:\n%s", text, d.out)
		}
	}
}

// stored returns the name of a new file.
func stored(t *testing.T, text string) string {
	file := filepath.Join(t.TempDir(), "games")
	os.WriteFile(file, []byte(text), 0o600)
	return file
}

func TestSplit(t *testing.T) {
	for whole, want := range map[string]line{
		"":                       {},
		" ; note":                {},
		"e2e3;note":              {text: "e2e3", verb: "e2e3"},
		"E2  fwd ; note":         {text: "E2  fwd", verb: "e2", rest: "fwd"},
		"save o'brien's  games":  {text: "save o'brien's  games", verb: "save", rest: "o'brien's  games"},
		`LOAD "c;d.txt" 6 ; "x"`: {text: `LOAD "c;d.txt" 6`, verb: "load", quoted: "c;d.txt", rest: "6"},
		`games 'say "6"'`:        {text: `games 'say "6"'`, verb: "games", quoted: `say "6"`},
	} {
		want.whole = strings.TrimSpace(whole)
		if got, err := split(whole); got != want || err != nil {
			t.Errorf("%q: got %+v, %v", whole, got, err)
		}
	}
}

func TestAMoveMayBePastedFromThePage(t *testing.T) {
	pipe(t, two, "e2–e3", "h7\t–h6 ; \xff").want("O plays e2-e3.", "X plays h7-h6.")
}

func TestAnUnsavedGameIsPrintedWhenItIsLeft(t *testing.T) {
	d := pipe(t, two, "e2e3", "save "+stored(t, ""), "new", "d2d3", "puzzle 2", "back", "new", "c2c3")
	d.want("Back in a game of 1 ply", "new\nThis game was not saved", "1. d2-d3 *", "This game was not saved", "1. c2-c3 *")
	if strings.Count(d.out, "was not saved") != 2 {
		t.Errorf("got:\n%s", d.out)
	}
}

func TestAPasswordIsMaskedAndNothingElse(t *testing.T) {
	d := pipe(t, two, "; passed pawn on e4", mock.Password, "ai-ai h 1 hush 1 1", "hush")
	d.want("; passed pawn on e4\n", "********\n", `"********" is no move`)
	if strings.Contains(d.out, "hush") || strings.Contains(d.out, "Open") {
		t.Errorf("got:\n%s", d.out)
	}
}

func TestPlayGoesOnAtAServerWithoutSeats(t *testing.T) {
	d := pipeAt(t, mock.Server{}.Config(t), Start{Seat: player.AsBlack, Level: 8}, "e2e3", "undo", "redo", "swap", "d2d3", "hint", "resign")
	const refusal = "This server can only play a game from the start, with you as White."
	d.want(refusal, "This server has no level 8, so it plays HARD.", "is played again", refusal, "X plays", "Hint: ", "White resigned. X wins.")
	if d.err != nil {
		t.Error(d.err)
	}
}

func TestAPipeEndsWithItsLink(t *testing.T) {
	d := pipeAt(t, mock.Server{Instead: map[string]string{"E2 FWD": "OK\n" + mock.HangUp}}.Config(t), easy, "e2e3", "d2d3")
	d.want("You play e2-e3.", "1. e2-e3 *")
	if d.err == nil || strings.Contains(d.out, "d2d3") {
		t.Errorf("got %v after:\n%s", d.err, d.out)
	}
}

func TestLookingBackIsSaid(t *testing.T) {
	file := stored(t, `[White "Ada"] [Black "Bo"] [Termination "time forfeit"] 1. e2-e3 e7-e6 2. d2-d3 1-0`)
	pipe(t, easy, "load "+file, "undo", "undo", "board", "redo", "redo").want("Time forfeit. Ada (O) wins.",
		"Looking back, at the last position.", "X's move: undo", "Looking back, before 2. d2-d3.", "O's move: board",
		"Looking back, before 2. d2-d3.", "This is the end of the game.")
}

func TestRetryPlaysOnFromAMove(t *testing.T) {
	d := pipe(t, easy, "load "+stored(t, lost), "review", "retry 1", "g1g2", "retry 1...", "retry 2")
	d.want("1. h1-h2??", "Type review N", "You play g1-g2.", "You are X, against EASY. Here the game went on 1... b2-b1.", `no move "2"`)
}

func TestAReviewIsOfferedAgainIfTheGameWentOnAfterIt(t *testing.T) {
	file := stored(t, `[FEN "p7/8/7P/8/8/1p6/8/P3PPPP w"] g1g2 b3b2`)
	pipe(t, easy, "load "+file, "review", "h1h2").want("chance", "X wins.", "Type review for")
}

func TestALongNameIsCutVisibly(t *testing.T) {
	file := stored(t, `[White "MEDIUM at 192.0.2.100:40061"] [Black "MEDIUM at games.example.org:40061"] *`)
	pipe(t, easy, "load "+file).want("MEDIUM at 192.0.2.100:40061 (White) against MEDIUM at games.example.org:4006... (Black)")
}

// careless is a game in which both sides make many mistakes.
const careless = `f2g3 e7d6 c2b3 a7a6 g3g4 d7c6 h2g3 h7g6 e2d3 c6c5 d3c4 c5b4 g3f4 d6c5 f4e5 a8a7 g4g5 c7c6 d2e3 a7b6 e5d6 h8h7 e3f4 f7e6
f4e5 d8e7 d1c2 e8f7 d6e7 f8e7 c2c3 b4c3 b2c3 b6a5 g2f3 g6f5 h1g2 f5f4 e1f2 h7g6 f3e4 b8c7 f2f3 f4g3 b3a4 c7b6 f3g4 c8c7
a2b3 c7d6 e5d6 e7d6 a1b2 c5b4 c3d4 e6e5 d4e5 d6e5 g2h3 e5d4 e4e5 b6c5 h3h4 d4d3 e5d6 c5d4 d6c7 c6c5 c7b8`

func TestAReviewFitsTheScreen(t *testing.T) {
	for seat, want := range map[string]string{"Black": "Your chance", "Both": "White's chance"} {
		d := pipe(t, Start{File: stored(t, `[Seat "`+seat+`"] `+careless)}, "review")
		d.want(want, "Better: ", "To work on, as Black")
		_, review, _ := strings.Cut(d.out, ": review\n")
		lines := strings.Split(review, "\n")
		if len(lines) > 24 || slices.ContainsFunc(lines, func(l string) bool { return len(l) > screenWidth }) {
			t.Errorf("as %s:\n%s", seat, review)
		}
	}
}

func TestALessonIsShownWithItsBoard(t *testing.T) {
	pipe(t, easy, "load "+stored(t, lost), "review 1").want("review 1\n", "2  .  X  .", "1. h1-h2??", "lets Black win in 1", "Line: h1-h2 b2")
}
