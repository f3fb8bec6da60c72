package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

func TestTournamentEntries(t *testing.T) {
	t.Setenv("SELF", os.Args[0])
	const bot = `"$SELF" bot -level easy -seed 1 -$SEAT`
	for _, c := range []struct{ name, command, flags, forfeits string }{
		{"stdio", bot, "", ""},
		{"port", `"$SELF" join 127.0.0.1:$PORT -auto -$SEAT -games $GAMES -level easy`, "", ""},
		{"oneGame", bot + " -games 1", "", ""},
		{"chatty", "echo hello; " + bot, "", ""},
		{"crash", "echo READY; read m; echo out of memory >&2; exit 3", "", `3  left the game (exit status 3, "out of memory")`},
		{"missing", "/no/such/program $PORT", "", "3  left the game (exit status 127"},
		{"stall", "sleep 600", "-timeout=200ms", "3  timed out (200ms without READY)"},
		{"noShow", "sleep 600 # $PORT", "-timeout=200ms", "3  timed out (200ms without a connection to $PORT)"},
		{"liar", "echo READY; read m; [ $SEAT = first ] && echo ATTACK A1; echo SUNK 2; cat", "", "3  gave replies that no fleet fits (SUNK 2 to ATTACK "},
		{"hasty", "echo ATTACK A1; cat", "", "3  spoke out of turn (ATTACK A1 instead of READY)"},
		{"flood", "yes", "", `3  did not speak Battleship ("y")`},
	} {
		t.Run(c.name, func(t *testing.T) {
			var out strings.Builder
			args := append(strings.Fields("tournament -games 3 -seed 1 "+c.flags), c.name+"="+c.command, "easy")
			status := run(args, nil, &out, &out)
			_, forfeits, _ := strings.Cut(out.String(), "Forfeits\n"+c.name+"  ")
			allPlayed := regexp.MustCompile(`(?m)^easy +(3 +0|2 +1|1 +2|0 +3) `).MatchString(out.String())
			if status != 0 || !allPlayed || !strings.HasPrefix(forfeits, c.forfeits) || (c.forfeits == "") == strings.Contains(out.String(), "Forfeits") {
				t.Errorf("status %d, want forfeits %q:\n%s", status, c.forfeits, &out)
			}
		})
	}
}

func TestTournamentEndsAGameThatGoesNowhere(t *testing.T) {
	const stubborn = `=echo READY; read m; [ $SEAT = first ] && echo ATTACK A1
		while read m; do case $m in A*) echo MISS; echo ATTACK A1; esac; done`
	var out strings.Builder
	run([]string{"tournament", "-games", "1", "a" + stubborn, "b" + stubborn}, nil, &out, &out)
	if !strings.HasSuffix(out.String(), "a  1  fired too many shots (200 in one game)\n") {
		t.Errorf("got:\n%s", &out)
	}
}

// The entry's child holds a FIFO open, so its end shows as the end of the file.
func TestNoProcessOutlivesAnInterruptedTournament(t *testing.T) {
	path := filepath.Join(t.TempDir(), "fifo")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("FIFO", path)
	p := start(t, "tournament", "easy", `slow=sleep 600 >"$FIFO" & wait`)
	fifo, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer fifo.Close()
	p.cmd.Process.Signal(os.Interrupt)
	if rest := p.exits(0); !strings.HasPrefix(rest, "Interrupted") {
		t.Errorf("got %q", rest)
	}
	if _, err := fifo.Read(make([]byte, 1)); err != io.EOF {
		t.Error(err)
	}
}
