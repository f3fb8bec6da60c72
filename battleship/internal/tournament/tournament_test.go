package tournament

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"gridgames/battleship/internal/game"
	"gridgames/battleship/internal/rules"
)

func TestImpossibleRepliesAreExplained(t *testing.T) {
	for shots, want := range map[string]string{
		"A1 HIT, B5 MISS, A1 MISS":                     "this reply to shot 3 contradicts HIT to ATTACK A1 at shot 1",
		"C3 MISS, C3 HIT":                              "this reply to shot 2 contradicts MISS to ATTACK C3 at shot 1",
		"A1 HIT, A2 SUNK 2, C1 HIT, C2 SUNK 2":         "this reply to shot 4 contradicts SUNK 2 to ATTACK A2 at shot 2",
		"E5 HIT, A1 HIT, A2 MISS, J9 HIT, B1 MISS":     "this reply to shot 5 contradicts HIT to ATTACK A1 at shot 2",
		"A2 MISS, B1 MISS, A1 HIT":                     "at shot 3 only MISS was possible",
		"A1 HIT, A2 DONE":                              "at shot 2 only MISS or HIT or SUNK 2 was possible",
		"A1 HIT, B1 MISS, B2 MISS, A3 MISS, A2 HIT":    "at shot 5 only SUNK 2 was possible",
		"A1 HIT, A1 HIT, A2 MISS, J0 MISS, B1 MISS":    "this reply to shot 5 contradicts HIT to ATTACK A1 at shot 1",
		"A1 HIT, A2 SUNK 2, E5 HIT, E6 HIT, A2 SUNK 3": "this reply to shot 5 contradicts SUNK 2 to ATTACK A2 at shot 2",
	} {
		var h history
		var got []string
		for _, text := range strings.Split(shots, ", ") {
			cell, _ := rules.ParseCell(text[:2])
			answer, _ := game.ParseMessage(text[3:])
			if f := h.record(cell, answer.Reply); f != nil {
				got = append(got, f.notes...)
			}
		}
		if len(got) != 1 || got[0] != want {
			t.Errorf("%s:\n got %q\nwant %q", shots, got, want)
		}
	}
}

func TestSilenceIsExplained(t *testing.T) {
	for _, c := range []struct{ output, stray, want string }{
		{"", "", "timed out (1s without ATTACK); it sent nothing at all: does it flush its output?"},
		{"READY\n", "", "timed out (1s without ATTACK)"},
		{"READY\n\xff\xfd\x01", "", "timed out (1s without ATTACK)"},
		{"READY\x00ATTACK A1", "", `timed out (1s without ATTACK); it wrote "ATTACK A1" without a line end`},
		{"hm\n", "hm", `timed out (1s without ATTACK); it wrote "hm", which is no message`},
		{"ATTACK K1\n", "ATTACK K1", `sent a malformed message ("ATTACK K1"); there is no row K`},
		{"ATTACKA1\n", "ATTACKA1", `sent a malformed message ("ATTACKA1"); the form is ATTACK, a space`},
	} {
		skipped := strays{awaited: game.Attack}
		if c.stray != "" {
			skipped.lines = []string{c.stray}
		}
		f := skipped.explainSilence(time.Second, c.output)
		got := strings.Join(f.lines(), "; ")
		if !strings.HasPrefix(got, c.want) || len(f.notes) != strings.Count(c.want, ";") || !f.stall {
			t.Errorf("%q:\n got %s\nwant %s", c.output, got, c.want)
		}
	}
}

func TestALimitEndsOnlyAfterALastLook(t *testing.T) {
	for late, want := range map[time.Duration]time.Duration{0: lastLook, time.Hour: time.Minute + lastLook} {
		var delay time.Duration
		var ring func(time.Duration)
		byHand := alarm(func(d time.Duration, f func(time.Duration)) *time.Timer {
			delay, ring = d, f
			return time.NewTimer(d)
		})
		ctx, cancel := byHand.withLimit(context.Background(), time.Minute)
		defer cancel()
		ring(late)
		if ctx.Err() != nil || delay != want {
			t.Errorf("%v late: %v, and a look of %v", late, ctx.Err(), delay)
		}
		ring(0)
		if !timedOut(ctx) {
			t.Errorf("%v late: no timeout", late)
		}
	}
}

// never is the series' Timeout, by which an alarm knows a wait for a program.
const never = time.Hour

// expiring returns an alarm under which the waits for a program with these
// numbers, from 1, run out at once, and so do all waits for an exit. Others never do.
func expiring(waits ...int) alarm {
	count := 0
	return func(d time.Duration, ring func(time.Duration)) *time.Timer {
		if d == never {
			count++
		}
		if d != never || slices.Contains(waits, count) {
			ring(0)
		}
		return time.NewTimer(d)
	}
}

// play plays one series, and returns each entry's score and forfeits on a line.
func play(t *testing.T, games int, a alarm, words ...string) string {
	t.Helper()
	entries, err := ParseEntries(words)
	if err != nil {
		t.Fatal(err)
	}
	s := schedule(Config{Entries: entries, Games: games, Timeout: never, Judged: func(int) {}, alarm: a})[0]
	if err := s.play(context.Background()); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	for _, p := range s.sides {
		fmt.Fprintf(&out, "%s %d-%d", p.Name, p.score.won, p.score.lost)
		for _, f := range p.score.forfeits {
			fmt.Fprintf(&out, ", %d %s", f.games, strings.Join(f.lines(), "; "))
		}
		fmt.Fprintln(&out)
	}
	return out.String()
}

func TestTimeouts(t *testing.T) {
	const silent, easy = "a=sleep 3600", "easy"
	for _, c := range []struct {
		name, one, other string
		games            int
		waits            []int
		want             string
	}{
		{"silent", silent, easy, 1, []int{1}, `a 0-1, 1 timed out \(1h0m0s without READY\); it sent nothing`},
		{"noShow", silent + " # $PORT", easy, 1, []int{1}, `1 timed out \(1h0m0s without a connection to \$PORT\)`},
		{"wrongSeat", "a=echo READY; sleep 3600", easy, 1, []int{2}, `without ATTACK\); it was to attack first`},
		{"closes", "a=exec >&-; sleep 3600", easy, 1, nil, `1 left the game \(it closed the link\)`},
		{"threeInARow", silent, easy, 10, []int{1, 2, 3}, `a 0-10, 3 timed out .*, 7 lost the rest of a series .*\neasy 10-0\n`},
		{"brokenRow", "a=[ $GAMES = 4 ] && exit; sleep 3600", easy, 6, []int{1, 2, 4, 5, 6}, `a 0-6, 5 timed out .*, 1 left the game [^,]*\n`},
		{"bothFail", silent, "b=exit 1", 10, []int{1, 3, 5}, `a 0-10, .*\nb 0-10, 10 left the game`},
		{"otherFailsOnce", silent, "b=[ $GAMES = 8 ] && exit; echo READY", 10, []int{1, 3, 5}, `\nb 9-1, `},
	} {
		got := play(t, c.games, expiring(c.waits...), c.one, c.other)
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s:\n%s", c.name, got)
		}
	}
}

func TestALevelHasNoTimeLimit(t *testing.T) {
	if got := play(t, 1, expiring(1), "easy", "medium"); strings.Contains(got, ",") {
		t.Error(got)
	}
}

// sunkAtOnce plays one game, in which its fleet lies under the other side's first
// 14 shots, and then falls silent.
const sunkAtOnce = `echo READY
	for r in HIT 'SUNK 2' HIT HIT 'SUNK 3' HIT HIT HIT 'SUNK 4' HIT HIT HIT HIT DONE; do
		[ $SEAT = first ] && echo ATTACK A1; echo $r; SEAT=first
	done; sleep 3600`

// sinker plays one game against sunkAtOnce.
const sinker = `echo READY
	for c in A1 A2 B1 B2 B3 C1 C2 C3 C4 D1 D2 D3 D4 D5; do
		[ $SEAT = second ] && echo MISS; echo ATTACK $c; SEAT=second
	done; sleep 3600`

// The first game has two waits for READY and 56 for other messages.
func TestAProgramThatFallsSilentAfterAGameIsAwaitedOnce(t *testing.T) {
	got := play(t, 4, expiring(59, 61), "a="+sunkAtOnce, "b="+sinker)
	if got != "a 0-4\nb 4-0\n" {
		t.Error(got)
	}
}

func TestAProgramThatDoesNotReadCannotHoldASend(t *testing.T) {
	e, _ := parseEntry("a=sleep 3600")
	running, err := startProgram(e)
	if err != nil {
		t.Fatal(err)
	}
	defer running.Stop()
	p := &side{Entry: e, program: running}
	for sent := 0; p.foul == nil && sent < 1e6; sent++ {
		p.send(game.Message{Kind: game.Ready})
	}
	if p.foul == nil || p.foul.reason != reasonUnread {
		t.Errorf("got %v", p.foul)
	}
}

func TestEntriesAreNamed(t *testing.T) {
	dir := t.TempDir()
	os.Mkdir(dir+"/a=b", 0o700)
	for words, want := range map[string]string{
		"s/bob/battleship|s/Ann Lee/battleship|medium": "Ann Lee|bob|medium",
		"./starter|../other|x=./y/z|team/1=cat":        "other|starter|team/1|x",
		"bin/a|bin/b|s/medium/battleship|medium":       "bin/a|bin/b|medium|s/medium/battleship",
		"s/a\tb/battleship|" + dir + "/a=b/unbuilt":    `a=b|a\tb`,
		"./a|./a":     "two entries are named ./a",
		"easy|" + dir: "is a folder",
		"easy|mine":   "or a path such as ./player",
	} {
		entries, err := ParseEntries(strings.Split(words, "|"))
		var names []string
		for _, e := range entries {
			names = append(names, e.Name)
		}
		if strings.Join(names, "|") != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %q, %v", words, names, err)
		}
	}
}

func TestANameStaysTextInASpreadsheet(t *testing.T) {
	for _, name := range []string{"=1+1", "+a", "-a", "@a", " =1", `"a`, "'a", "007", "1-2", "TRUE", "mar01", "May 5"} {
		if got := asText(name); got != "'"+name {
			t.Errorf("got %s", got)
		}
	}
	for _, name := range []string{"ann", "o'brien", "Émile", "student1", "mary2"} {
		if got := asText(name); got != name {
			t.Errorf("got %s", got)
		}
	}
}
