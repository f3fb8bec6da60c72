package record

import (
	"strings"
	"testing"

	"gridgames/breakthrough/internal/player"
)

func mustRead(t *testing.T, text string) *Record {
	t.Helper()
	r, _, err := read(text, Last)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestSetUpAndFENGoTogether(t *testing.T) {
	const players = "[White \"?\"]\n[Black \"?\"]\n[Result \"*\"]\n"
	const start = "pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP w"
	for text, want := range map[string]string{
		`[SetUp "1"] e2e3`: "1. e2-e3 *\n",
		`[SetUp "1"] [FEN "` + start + ` - - 0 1"] e2e3`:   "1. e2-e3 *\n",
		`[FEN "` + start + ` 0 7"] e2e3`:                   "[SetUp \"1\"]\n[FEN \"" + start + " - - 0 7\"]\n7. e2-e3 *\n",
		`[SetUp "0"] [FEN "p7/8/8/8/8/8/8/P7 b"] a8a7`:     "[SetUp \"1\"]\n[FEN \"p7/8/8/8/8/8/8/P7 b\"]\n1... a8-a7 *\n",
		`[FEN "p7/8/8/8/8/8/8/P7 b - - 3 23"] a8a7 a1 fwd`: "[SetUp \"1\"]\n[FEN \"p7/8/8/8/8/8/8/P7 b - - 0 23\"]\n23... a8-a7 24. a1-a2 *\n",
	} {
		if got := mustRead(t, text).String(); got != players+want {
			t.Errorf("%s is written as\n%s", text, got)
		}
	}
}

func TestAnEndingIsWhatTheRecordSays(t *testing.T) {
	for text, want := range map[string]string{
		`[Result "1-0"] e2e3 1-0`:                              "",
		`[Result "1-0"] e2e3 resign 1-0`:                       "Black resigned",
		`[Seat "White"] e2e3 0-1`:                              "White resigned",
		`[Termination "Normal"] e2e3 1-0`:                      "Black resigned",
		`[Termination "time forfeit"] [Seat "White"] e2e3 0-1`: "time forfeit",
		"[Termination \"\x1b[2J\"] e2e3 0-1":                   "\uFFFD[2J",
		`[Termination "time forfeit"] e2e3 *`:                  "",
		`[FEN "p7/7P/8/8/8/8/8/8"] h7h8 resign`:                "",
	} {
		r := mustRead(t, text)
		saved := mustRead(t, r.String())
		r.Seat = player.AsBoth
		seated := mustRead(t, r.String())
		if r.Ending() != want || saved.Ending() != want || seated.Ending() != want {
			t.Errorf("%s ends by %q, once saved by %q, and with a seat by %q", text, r.Ending(), saved.Ending(), seated.Ending())
		}
	}
}

func TestTagsAboutTheEndingGoWithIt(t *testing.T) {
	r := mustRead(t, `[Event "Cup"] [Termination "time forfeit"] [PlyCount "2"] e2e3 e7e6 0-1`)
	whole := r.Game
	check := func(when, ending, tags string) {
		t.Helper()
		if r.Ending() != ending || !strings.HasPrefix(r.String(), tags+"[White") {
			t.Errorf("%s, it ends by %q, and is written as\n%v", when, r.Ending(), r)
		}
	}
	const event, ending = "[Event \"Cup\"]\n", "[Termination \"time forfeit\"]\n[PlyCount \"2\"]\n"
	check("as read", "time forfeit", event+ending)
	r.Game = *whole.UpTo(2)
	check("undone", "", event)
	r.Game.Resign(r.Game.Turn.Other())
	check("resigned by the other side", "Black resigned", event)
	r.Game = whole
	check("redone", "time forfeit", event+ending)
}

func TestNotesAreWrittenAsComments(t *testing.T) {
	r := mustRead(t, "e2e3 e7e6 d2d3 d7d6")
	plain := r.String()
	r.Notes = map[int]Note{0: {"??", "loses to }\n[White \"x\"]\n\x1b {"}, 1: {"!", ""}, 3: {"", strings.Repeat("long ", 9)}}
	want := "1. e2-e3?? {loses to ) [White \"x\") � {} 1... e7-e6! 2. d2-d3 d7-d6 {long long\n" +
		"long long long long long long long} *\n"
	if !strings.HasSuffix(r.String(), "]\n"+want) || mustRead(t, r.String()).String() != plain {
		t.Errorf("it is written as\n%v", r)
	}
}
