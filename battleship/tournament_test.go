package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"
)

// Parts of entries' commands. The test binary stands in for battleship.
var (
	selfCommand = "'" + os.Args[0] + "'"
	botCommand  = selfCommand + " bot -level easy -seed 1 -$SEAT"
)

// toFirstReply plays up to the point where the entry owes its first reply.
const toFirstReply = `echo READY; read m; [ $SEAT = first ] && { echo ATTACK A1; read m; }; read m; `

// referee runs a tournament in this process, and returns its output.
func referee(t *testing.T, flags string, entries ...string) string {
	t.Helper()
	var out strings.Builder
	args := append(strings.Fields("tournament -seed 1 -timeout 1h "+flags), entries...)
	if status := run(args, nil, &out, &out); status != 0 {
		t.Fatalf("status %d:\n%s", status, &out)
	}
	return out.String()
}

// forfeitsIn returns a table's forfeits with single spaces between all words.
func forfeitsIn(table string) string {
	_, forfeits, _ := strings.Cut(table, "\nForfeits\n")
	return strings.Join(strings.Fields(forfeits), " ")
}

// wantGames checks an entry's number of games in the standings.
func wantGames(t *testing.T, table, name string, games int) {
	t.Helper()
	var won, lost int
	_, row, _ := strings.Cut(table, "\n"+name+" ")
	fmt.Sscan(row, &won, &lost)
	if won+lost != games {
		t.Errorf("%s has not played %d games:\n%s", name, games, table)
	}
}

func TestTournamentInnocentEntries(t *testing.T) {
	t.Parallel()
	join := selfCommand + " join 127.0.0.1:$PORT -auto -$SEAT -level easy"
	for _, c := range []struct{ name, command string }{
		{"stdio", botCommand},
		{"port", join + " -games $GAMES"},
		{"oneGame", botCommand + " -games 1"},
		{"oneGameOnPort", join},
		{"oneGameBesideHelper", "sleep 600 & " + botCommand + " -games 1"},
		{"oneGameThenChatter", botCommand + " -games 1; seq 20"},
		{"chatty", "echo Ready to play; " + botCommand},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			table := referee(t, "-games 4", "x="+c.command, "easy")
			wantGames(t, table, "x", 4)
			if forfeitsIn(table) != "" {
				t.Error(table)
			}
		})
	}
}

func TestTournamentNamesTheCauseOfAForfeit(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, command, want string }{
		{"crash", "echo READY; read m; echo out of memory >&2; exit 3", `left the game (exit status 3) its last line on stderr was "out of memory"`},
		{"missing", "/no/such/program $PORT", "left the game (exit status 127"},
		{"neverConnects", "true $PORT", "left the game (exit status 0)"},
		{"orphan", "sleep 600 & echo READY", "left the game (exit status 0)"},
		{"bareSunk", toFirstReply + "echo SUNK; echo hm; echo ATTACK A2", `sent a malformed message ("SUNK") the form is SUNK`},
		{"splash", toFirstReply + "echo SPLASH; echo ATTACK A2", `spoke out of turn (ATTACK A2 instead of a reply) it wrote "SPLASH"`},
		{"twoReplies", toFirstReply + "echo HIT; echo SUNK 2", "spoke out of turn (SUNK 2 instead of ATTACK) SUNK and DONE are sent instead of HIT"},
		{"hasty", "echo ATTACK A1; cat", "spoke out of turn (ATTACK A1 instead of READY)"},
		{"liar", toFirstReply + "echo SUNK 2", "gave replies that no fleet fits (SUNK 2 to ATTACK "},
		{"flood", "yes", `did not speak Battleship ("y")`},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			got := forfeitsIn(referee(t, "-games 1", "a="+c.command, "easy"))
			if !strings.HasPrefix(got, "a 1 "+c.want) || !strings.HasSuffix(got, "first in game 1 against easy") {
				t.Errorf("got %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestTournamentNamesTheWrongSeat(t *testing.T) {
	got := forfeitsIn(referee(t, "-games 1", "easy", "x=echo READY; echo ATTACK A1"))
	if !strings.HasPrefix(got, "x 1 spoke out of turn (ATTACK A1 instead of a reply) it was to attack second") {
		t.Error(got)
	}
}

func TestTournamentEndsAGameThatGoesNowhere(t *testing.T) {
	const stubborn = `=echo READY; read m; [ $SEAT = first ] && echo ATTACK A1
		while read m; do case $m in A*) echo MISS; echo ATTACK A1; esac; done`
	got := forfeitsIn(referee(t, "-games 1", "a"+stubborn, "b"+stubborn))
	if got != "a 1 fired too many shots (200 in one game) first in game 1 against b" {
		t.Error(got)
	}
}

func TestTournamentLetsAnEntryFinish(t *testing.T) {
	t.Parallel()
	saved := filepath.Join(t.TempDir(), "saved")
	referee(t, "-games 1", "easy", fmt.Sprintf("x=%s; cat; echo bye && touch '%s'", botCommand, saved))
	if _, err := os.Stat(saved); err != nil {
		t.Error(err)
	}
}

func TestTournamentLog(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "new")
	const ann = `../ann=echo READY; read m; [ $SEAT = first ] && echo ATTACK A1; read m; printf 'lost\033[2J\n' >&2; exit 3`
	const bob = `bob=seq 100000 >&2; echo READY; read m; [ $SEAT = first ] && echo ATTACK B2 || { read m; echo MISS; echo attack c3; }; cat >/dev/null`
	referee(t, "-games 2", "-log", dir, ann, bob)
	log, err := os.ReadFile(filepath.Join(dir, "001-___ann-bob.log"))
	if err != nil || len(log) > 40_000 {
		t.Fatalf("%d bytes, %v", len(log), err)
	}
	rest := string(log)
	for _, want := range []string{
		"1 ../ann: READY", "1 bob: READY", "1 ../ann: ATTACK A1", "1 bob: MISS", "1 bob: attack c3",
		"1 ../ann (stderr): lost?[2J", "1 bob (stderr): 100000",
		`1 -- ../ann forfeits: left the game (exit status 3); its last line on stderr was "lost\x1b[2J"`,
		"2 -- bob starts with SEAT=first GAMES=1", "2 bob: ATTACK B2",
	} {
		var found bool
		_, rest, found = strings.Cut(rest, "\n"+want)
		if !found {
			t.Fatalf("%q is missing or out of order", want)
		}
	}
}

func TestTournamentLogOfAFloodIsShort(t *testing.T) {
	dir := t.TempDir()
	referee(t, "-games 1", "-log", dir, "x=yes", "easy")
	log, err := os.ReadFile(filepath.Join(dir, "001-easy-x.log"))
	if got := strings.Count(string(log), ": y\n"); got != 20 {
		t.Errorf("%d lines of the flood are logged, want ten read and ten unread: %v", got, err)
	}
}

func TestTournamentStopsAtItsFirstFailure(t *testing.T) {
	dir := t.TempDir()
	os.Mkdir(filepath.Join(dir, "003-hard-medium.log"), 0o700)
	os.WriteFile(filepath.Join(dir, "standings.tsv"), nil, 0o600)
	var out strings.Builder
	status := run(append(strings.Fields("tournament -games 1 easy medium hard -log"), dir), nil, &out, &out)
	if status != 1 {
		t.Errorf("status %d", status)
	}
	wantGames(t, out.String(), "medium", 1)
	if _, err := os.Stat(filepath.Join(dir, "standings.tsv")); err == nil {
		t.Error("an unfinished tournament has standings")
	}
}

func TestTournamentPrintsItsSeed(t *testing.T) {
	var out strings.Builder
	run(strings.Fields("tournament -games 5 easy medium"), nil, &out, &out)
	table, seed, _ := strings.Cut(out.String(), "\nThe built-in levels played with ")
	if again := referee(t, "-games 5 "+seed, "easy", "medium"); again != table {
		t.Errorf("first:\n%s\nagain:\n%s", &out, again)
	}
}

func TestTournamentOfTwenty(t *testing.T) {
	t.Parallel()
	entries := []string{"easy", "medium", "a_bot_with_a_long_name=" + botCommand}
	for len(entries) < 20 {
		command := []string{toFirstReply + "echo SUNK 2", "printf %0200d 0 >&2; exit 1"}[len(entries)%2]
		entries = append(entries, fmt.Sprintf("student%d=%s", len(entries), command))
	}
	table := referee(t, "-games 1", entries...)
	if parallel := referee(t, "-games 1 -jobs 8", entries...); parallel != table {
		t.Errorf("with one job:\n%s\nwith eight:\n%s", table, parallel)
	}
	for _, line := range strings.Split(table, "\n") {
		if len(line) > 80 {
			t.Errorf("too wide: %s", line)
		}
	}
	var columns []string
	for _, heading := range regexp.MustCompile(`Wins over(.*)`).FindAllStringSubmatch(table, -1) {
		columns = append(columns, strings.Fields(heading[1])...)
	}
	if len(columns) != len(entries) {
		t.Errorf("the columns of wins are %v", columns)
	}
	wantGames(t, table, "student19", 3)
}

// Each copy of the entry waits at the FIFO for the other, which needs two series at once.
func TestTournamentJobsRunAtOnce(t *testing.T) {
	t.Parallel()
	waiter := fmt.Sprintf(`a=f='%s'; if mkdir "$f.first"; then : <"$f"; else : >"$f"; fi; exit 1`, makeFIFO(t))
	wantGames(t, referee(t, "-games 1 -jobs 2", waiter, "easy", "medium"), "a", 2)
}

func TestTournamentOwnsItsFailures(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "file")
	os.WriteFile(file, nil, 0o600)
	for script, want := range map[string]string{
		`ulimit -n 12; "$0" tournament a=cat b=cat`:            "too many open files",
		`"$0" tournament easy medium -log "$1"`:                "cannot keep the log",
		`ulimit -f 1; "$0" tournament easy medium -log "$1.d"`: "cannot keep the log",
	} {
		cmd := exec.Command("sh", "-c", script, os.Args[0], file)
		out, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), want) || strings.Contains(string(out), "Forfeits") {
			t.Errorf("%s: %v\n%s", script, cmd.ProcessState, out)
		}
	}
}

func makeFIFO(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "fifo")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// The entry's child holds the FIFO open, so its end shows as the end of the file.
func TestNoProcessOutlivesAnInterruptedTournament(t *testing.T) {
	t.Parallel()
	path := makeFIFO(t)
	p := start(t, "tournament", "-timeout", "1h", "easy", fmt.Sprintf("x=sleep 600 >'%s' & cat", path))
	fifo, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer fifo.Close()
	p.cmd.Process.Signal(os.Interrupt)
	if rest := p.exits(0); !strings.HasPrefix(rest, "Interrupted") || strings.Contains(rest, "Forfeits") {
		t.Errorf("got %q", rest)
	}
	fifo.SetDeadline(time.Now().Add(hang))
	if _, err := fifo.Read(make([]byte, 1)); err != io.EOF {
		t.Error(err)
	}
}

// denier is a hard player whose every reply becomes MISS.
var denier = selfCommand + ` bot -seed 1 -$SEAT | while read m; do case $m in [HSD]*) m=MISS; esac; echo $m; done`

func TestAnEntryThatDeniesHitsComesLast(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	table := referee(t, "-games 4", "-log", dir, "liar="+denier, "easy", "broken=exit 1")
	if !regexp.MustCompile(`\neasy +8 +0 .*\nbroken +0 +8 .*\nliar +0 +8 `).MatchString(table) {
		t.Errorf("the standings are wrong:\n%s", table)
	}
	if !strings.Contains(forfeitsIn(table), "was disqualified for denying hits (a false MISS in 5 of 5 inspection games)") {
		t.Errorf("the reason is missing:\n%s", table)
	}
	log, err := os.ReadFile(filepath.Join(dir, "004-liar-the_inspector.log"))
	if !strings.Contains(string(log), "5 -- liar forfeits: gave replies that no fleet fits (MISS to ") {
		t.Errorf("the evidence is missing: %v", err)
	}
}

// The entry denies hits in one game of the series, and in one of its inspection.
func TestOneFalseMissCostsOneGame(t *testing.T) {
	t.Parallel()
	const deniesOneGame = `[ $SEAT = first ] && shot='ATTACK A1'; echo READY; read m; echo $shot
		while read m; do case $m in A*) echo MISS; echo ATTACK A1; esac; done`
	dir := t.TempDir()
	entry := fmt.Sprintf("x=if [ $GAMES = 4 ]; then %s; else %s bot -seed 1 -games 1 -$SEAT; fi", deniesOneGame, selfCommand)
	table := referee(t, "-games 6", "-log", dir, entry, "easy")
	if got := forfeitsIn(table); !regexp.MustCompile(`^x 1 gave replies .*\(MISS .* game 3 against easy$`).MatchString(got) {
		t.Errorf("got %s", got)
	}
	if regexp.MustCompile(`\nx +0 `).MatchString(table) {
		t.Errorf("it has lost its wins:\n%s", table)
	}
	if logs, _ := os.ReadDir(dir); len(logs) != 2 {
		t.Errorf("the logs are %v", logs)
	}
}

// The quitter plays its first series, and no game after it.
func TestAnEntryThatDropsOutDecidesNothing(t *testing.T) {
	t.Parallel()
	play := func(entries ...string) string {
		quitter := fmt.Sprintf("quitter=mkdir '%s/played' 2>&- && %s", t.TempDir(), botCommand)
		return referee(t, "-games 10", append(entries, quitter)...)
	}
	ann, bob := "ann="+botCommand, "bob="+botCommand+" -seed 2"
	table := play(ann, bob)
	if reversed := play(bob, ann); reversed != table {
		t.Errorf("in one order:\n%s\nin the other:\n%s", table, reversed)
	}
	words := strings.Join(strings.Fields(table), " ")
	for _, row := range strings.Split(referee(t, "-games 10", ann, bob), "\n") {
		if !strings.Contains(words, strings.Join(strings.Fields(row), " ")) {
			t.Errorf("without the quitter: %s\nwith it:\n%s", row, table)
		}
	}
	if !strings.Contains(table, "Not counted: games against quitter,") {
		t.Error(table)
	}
	wantGames(t, table, "quitter", 20)
}

// Both programs are started again with the same seed for each game, so there is
// one game for each seat.
func TestTheRangeComesFromDistinctGames(t *testing.T) {
	t.Parallel()
	entries := []string{"ann=" + botCommand + " -games 1", "bob=" + botCommand + " -games 1 -seed 2"}
	rateAndRange := regexp.MustCompile(`[\d.]+% +\d+-\d+%`)
	two, twenty := referee(t, "-games 2", entries...), referee(t, "-games 20", entries...)
	if want := rateAndRange.FindString(two); want == "" || rateAndRange.FindString(twenty) != want {
		t.Errorf("two games:\n%s\ntwenty:\n%s", two, twenty)
	}
}

func TestAPathNeedsNoShell(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	names := []string{"o'brien", "bob(1)", "cy&di", "Bob Jones", "a=exit", "$PORT"}
	entries := []string{"easy"}
	for _, name := range names {
		path := filepath.Join(dir, name, "battleship")
		os.Mkdir(filepath.Dir(path), 0o700)
		// A file that a test writes may be busy, as a parallel test's fork holds it open.
		script := "#!/bin/sh\nexec " + botCommand + "\n"
		if err := exec.Command("sh", "-c", `printf %s "$1" >"$0"; chmod +x "$0"`, path, script).Run(); err != nil {
			t.Fatal(err)
		}
		entries = append(entries, path)
	}
	table := referee(t, "-games 1", entries...)
	for _, name := range names {
		wantGames(t, table, name, len(names))
	}
	if forfeitsIn(table) != "" {
		t.Error(table)
	}
}

func TestAMissingProgramForfeits(t *testing.T) {
	got := forfeitsIn(referee(t, "", "easy", "ann/battleship"))
	if got != "ann 100 could not be started (ann/battleship: no such file or directory) first in game 1 against easy" {
		t.Error(got)
	}
}

func TestTournamentShowsNamesAsText(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	table := referee(t, "-games 1", "-log", dir, "a\u009b=exit", "b\x7f=exit", "c\u202e=exit", "d\xff=exit", "zoë=exit")
	for _, want := range []string{`a\u009b`, `b\x7f`, `c\u202e`, `d\xff`, "zoë"} {
		if !strings.Contains(table, "\n"+want+" ") {
			t.Errorf("no row for %s:\n%q", want, table)
		}
	}
	written := table
	logs, _ := os.ReadDir(dir)
	for _, log := range logs {
		text, _ := os.ReadFile(filepath.Join(dir, log.Name()))
		written += log.Name() + string(text)
	}
	if len(logs) != 11 || strings.ContainsAny(written, "\u009b\x7f\u202e") || !utf8.ValidString(written) {
		t.Errorf("%d logs, and %q", len(logs), written)
	}
}
