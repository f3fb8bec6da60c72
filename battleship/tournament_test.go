package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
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
	args := append(strings.Fields("tournament -seed 1 "+flags), entries...)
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
	for _, c := range []struct{ name, command, flags string }{
		{"stdio", botCommand, ""},
		{"port", join + " -games $GAMES", ""},
		{"portInBackground", join + " -games $GAMES &", ""},
		{"oneGame", botCommand + " -games 1", ""},
		{"oneGameOnPort", join, ""},
		{"oneGameBesideHelper", "sleep 600 & " + botCommand + " -games 1", "-timeout 1h"},
		{"oneGameBehindTee", "tee /dev/null | " + botCommand + " -games 1", "-timeout 3s"},
		{"oneGameThenChatter", botCommand + " -games 1; seq 20", ""},
		{"chatty", "echo Ready to play; " + botCommand, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			table := referee(t, "-games 4 "+c.flags, "-log", dir, "x="+c.command, "easy")
			wantGames(t, table, "x", 4)
			if forfeitsIn(table) != "" {
				t.Error(table)
			}
			log, _ := os.ReadFile(filepath.Join(dir, "001-x-easy.log"))
			if waits := strings.Count(string(log), "started again"); c.name == "oneGameBehindTee" && waits != 1 {
				t.Errorf("the referee waited for READY %d times in vain", waits)
			}
		})
	}
}

func TestTournamentNamesTheCauseOfAForfeit(t *testing.T) {
	t.Parallel()
	const quick, patient = "-timeout 500ms", "-timeout 1h"
	for _, c := range []struct{ name, command, flags, want string }{
		{"crash", "echo READY; read m; echo out of memory >&2; exit 3", patient, `left the game (exit status 3, "out of memory")`},
		{"missing", "/no/such/program $PORT", patient, "left the game (exit status 127"},
		{"neverConnects", "true $PORT", patient, "left the game (exit status 0)"},
		{"orphan", "sleep 600 & echo READY", patient, "left the game (exit status 0)"},
		{"closes", "exec >&-; sleep 600", patient, "left the game (it closed the link)"},
		{"silent", "sleep 600", quick, "timed out (500ms without READY) it sent nothing at all: does it flush"},
		{"noLineEnd", "printf READY; cat", quick, `timed out (500ms without READY) it wrote "READY" without a line end`},
		{"crashBehindTee", "tee /dev/null | { echo READY; read m; echo oops >&2; }", quick, `timed out (500ms without ATTACK) its last line on stderr was "oops"`},
		{"noShow", "sleep 600 # $PORT", quick, "timed out (500ms without a connection to $PORT)"},
		{"waits", "echo READY; cat >/dev/null", quick, "timed out (500ms without ATTACK) it was to attack first"},
		{"telnet", `yes "$(printf '\377\375\001')"`, quick, "timed out (500ms without READY) first"},
		{"rowK", "echo READY; echo ATTACK K1; cat >/dev/null", quick, `sent a malformed message ("ATTACK K1") there is no row K`},
		{"noSpace", "echo READY; echo ATTACKA1; cat >/dev/null", quick, `sent a malformed message ("ATTACKA1") the form is ATTACK, a space`},
		{"bareSunk", toFirstReply + "echo SUNK; echo hm; echo ATTACK A2", patient, `sent a malformed message ("SUNK") the form is SUNK`},
		{"splash", toFirstReply + "echo SPLASH; echo ATTACK A2", patient, `spoke out of turn (ATTACK A2 instead of a reply) it wrote "SPLASH"`},
		{"twoReplies", toFirstReply + "echo HIT; echo SUNK 2", patient, "spoke out of turn (SUNK 2 instead of ATTACK) SUNK and DONE are sent instead of HIT"},
		{"hasty", "echo ATTACK A1; cat", patient, "spoke out of turn (ATTACK A1 instead of READY)"},
		{"liar", toFirstReply + "echo SUNK 2", patient, "gave replies that no fleet fits (SUNK 2 to ATTACK "},
		{"flood", "yes", patient, `did not speak Battleship ("y")`},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			got := forfeitsIn(referee(t, "-games 1 "+c.flags, "x="+c.command, "easy"))
			if !strings.HasPrefix(got, "x 1 "+c.want) || !strings.HasSuffix(got, "first in game 1 against easy") {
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

func TestTournamentThreeTimeoutsInARow(t *testing.T) {
	t.Parallel()
	const silent = "cat >/dev/null; :"
	got := forfeitsIn(referee(t, "-games 10 -timeout 50ms", "x="+silent, "easy"))
	if !regexp.MustCompile(`^x 3 timed out .* x 7 lost the rest of a series .* game 4 against easy$`).MatchString(got) {
		t.Errorf("always silent: %s", got)
	}

	got = forfeitsIn(referee(t, "-games 6 -timeout 500ms", "x=[ $GAMES = 4 ] && exit; "+silent, "easy"))
	if !regexp.MustCompile(`^x 5 timed out .* x 1 left the game .* game 3 against easy$`).MatchString(got) {
		t.Errorf("with a break in the row: %s", got)
	}

	table := referee(t, "-games 10 -timeout 500ms", "x="+silent, "y=exit 1")
	if !regexp.MustCompile(`\nx +0 +10 .*\ny +0 +10 `).MatchString(table) {
		t.Errorf("neither side should win:\n%s", table)
	}

	table = referee(t, "-games 10 -timeout 500ms", "x="+silent, "y=[ $GAMES = 8 ] && exit; echo READY")
	if !regexp.MustCompile(`\ny +9 +1 `).MatchString(table) {
		t.Errorf("one forfeit should not cost y the rest:\n%s", table)
	}
}

func TestTournamentLetsAnEntryFinish(t *testing.T) {
	t.Parallel()
	saved := filepath.Join(t.TempDir(), "saved")
	referee(t, "-games 1", "easy", fmt.Sprintf("x=%s; sleep 0.2; echo bye && touch '%s'", botCommand, saved))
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
		"1 ../ann (stderr): lost?[2J", "1 -- 584799 bytes of bob's stderr are left out", "1 bob (stderr): 100000",
		`1 -- ../ann forfeits: left the game (exit status 3, "lost\x1b[2J")`,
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
	log, err := os.ReadFile(filepath.Join(dir, "001-x-easy.log"))
	if got := strings.Count(string(log), ": y\n"); got != 20 {
		t.Errorf("%d lines of the flood are logged, want ten read and ten unread: %v", got, err)
	}
}

func TestTournamentStopsAtItsFirstFailure(t *testing.T) {
	dir := t.TempDir()
	os.Mkdir(filepath.Join(dir, "002-easy-hard.log"), 0o700)
	var out strings.Builder
	status := run(append(strings.Fields("tournament -games 1 easy medium hard -log"), dir), nil, &out, &out)
	if status != 1 {
		t.Errorf("status %d", status)
	}
	wantGames(t, out.String(), "medium", 1)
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
	wantGames(t, table, "student19", 19)
}

// The entry waits until both of its copies have started, which needs two series at once.
func TestTournamentJobsRunAtOnce(t *testing.T) {
	t.Parallel()
	waiter := fmt.Sprintf(`x=cd '%s'; touch $$; until [ $(ls | wc -l) -ge 2 ]; do sleep 0.1; done; cd - >&2; %s`, t.TempDir(), botCommand)
	if table := referee(t, "-games 1 -jobs 2", waiter, "easy", "medium"); forfeitsIn(table) != "" {
		t.Error(table)
	}
}

func TestTournamentOwnsItsFailures(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "file")
	os.WriteFile(file, nil, 0o600)
	for script, want := range map[string]string{
		`ulimit -n 12; "$0" tournament a=cat b=cat`:                "too many open files",
		`"$0" tournament easy medium -log "$1"`:                    "cannot keep the log",
		`ulimit -f 1; "$0" tournament easy medium -log "$1.d"`:     "cannot keep the log",
		`PATH=/nowhere; "$0" tournament easy 'x=echo READY $PORT'`: "could not start x",
	} {
		cmd := exec.Command("sh", "-c", script, os.Args[0], file)
		out, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), want) || strings.Contains(string(out), "Forfeits") {
			t.Errorf("%s: %v\n%s", script, cmd.ProcessState, out)
		}
	}
}

// startWithFIFO starts a tournament of easy and an entry whose command opens the
// FIFO named by %s. It returns once the entry has done so.
func startWithFIFO(t *testing.T, command string, mode int, flags ...string) (*talker, *os.File) {
	path := filepath.Join(t.TempDir(), "fifo")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	p := start(t, append([]string{"tournament", "easy", "x=" + fmt.Sprintf(command, path)}, flags...)...)
	fifo, err := os.OpenFile(path, mode, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { fifo.Close() })
	return p, fifo
}

// The entry's child holds the FIFO open, so its end shows as the end of the file.
func TestNoProcessOutlivesAnInterruptedTournament(t *testing.T) {
	t.Parallel()
	p, fifo := startWithFIFO(t, `sleep 600 >'%s' & yes "$(printf '\377\375\001')"`, os.O_RDONLY, "-timeout", "1h")
	p.cmd.Process.Signal(os.Interrupt)
	if rest := p.exits(0); !strings.HasPrefix(rest, "Interrupted") || strings.Contains(rest, "Forfeits") {
		t.Errorf("got %q", rest)
	}
	fifo.SetDeadline(time.Now().Add(hang))
	if _, err := fifo.Read(make([]byte, 1)); err != io.EOF {
		t.Error(err)
	}
}

// The entry stays silent until the referee has been resumed, after its time limit.
func TestASuspendedRefereeCostsNoOneAGame(t *testing.T) {
	t.Parallel()
	p, fifo := startWithFIFO(t, `read m <'%s'; `+botCommand, os.O_WRONLY, "-games", "1", "-timeout", "3s")
	time.Sleep(200 * time.Millisecond) // The referee starts its clock meanwhile.
	p.cmd.Process.Signal(syscall.SIGSTOP)
	time.Sleep(3 * time.Second)
	p.cmd.Process.Signal(syscall.SIGCONT)
	fifo.Close()
	table := p.exits(0)
	wantGames(t, table, "x", 1)
	if forfeitsIn(table) != "" {
		t.Error(table)
	}
}

// The entry's child holds the FIFO open, in a process group of its own.
func TestNoProcessOutlivesATournamentUnderTimeout(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("timeout"); err != nil || runtime.GOOS != "linux" {
		t.Skip("this needs Linux and timeout")
	}
	p, fifo := startWithFIFO(t, `timeout 600 sh -c "exec sleep 600 >'%s'"; exit`, os.O_RDONLY, "-timeout", "1h")
	p.cmd.Process.Signal(os.Interrupt)
	p.exits(0)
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
	if logs, _ := os.ReadDir(dir); len(logs) != 1 {
		t.Errorf("the logs are %v", logs)
	}
}

func TestTournamentWarnsOfAnEntryThatDropsOut(t *testing.T) {
	t.Parallel()
	quitter := fmt.Sprintf("x=mkdir '%s/played' && %s", t.TempDir(), botCommand)
	got := forfeitsIn(referee(t, "-games 2", quitter, "easy", "medium", "never=exit 1"))
	const want = "x gave some opponents more free wins than others. It forfeited 2 against medium, none against the rest."
	if !strings.Contains(got, want) || strings.Contains(got, "never gave") {
		t.Errorf("got %s", got)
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
	if len(logs) != 10 || strings.ContainsAny(written, "\u009b\x7f\u202e") || !utf8.ValidString(written) {
		t.Errorf("%d logs, and %q", len(logs), written)
	}
}
