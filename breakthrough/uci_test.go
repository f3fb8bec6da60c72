package main

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"

	"gridgames/breakthrough/internal/rules"
)

// A change to the search or the network changes this count, and needs a match.
func TestBench(t *testing.T) {
	if out, _ := runWith("bench\n", "uci"); !strings.HasPrefix(out, "Nodes searched: 527378\n") {
		t.Error(out)
	}
}

func TestInfiniteHoldsItsAnswer(t *testing.T) {
	stdin, commands := io.Pipe()
	answers, stdout := io.Pipe()
	defer commands.Close()
	go run([]string{"uci"}, stdin, stdout, io.Discard)
	lines := bufio.NewScanner(answers)
	exchange := func(command, want string) {
		go io.WriteString(commands, command)
		if lines.Scan(); !strings.HasPrefix(lines.Text(), want) {
			t.Fatalf("after %q: got %q, want %q", command, lines.Text(), want)
		}
	}
	exchange("position fen p7/7P/8/8/8/8/8/8 w\ngo infinite\n", "info depth 1 score mate 1 ")
	exchange("isready\n", "readyok")
	exchange("stop\n", "bestmove h7")
}

func TestEverySearchAnswersAPipe(t *testing.T) {
	for _, limit := range []string{"", "infinite", "depth 0", "nodes 0", "movetime 0", "movetime 5", "wtime 40 btime 9000000", "wtime -5"} {
		if out, _ := runWith("go "+limit+"\n", "uci"); strings.Count(out, "\nbestmove ") != 1 {
			t.Errorf("go %s:\n%s", limit, out)
		}
	}
}

func TestClocks(t *testing.T) {
	now := time.Now()
	for _, given := range []map[string]int64{
		{"btime": 1000, "wtime": 99000},
		{"btime": 1000, "binc": 5000},
		{"btime": 1000, "movestogo": 1},
	} {
		limits, _ := uciLimits(given, rules.Black, now)
		if got := limits.Deadline.Sub(now); got < 50*time.Millisecond || got > 500*time.Millisecond {
			t.Errorf("%v allows %v", given, got)
		}
	}
}

func FuzzUCI(f *testing.F) {
	for _, seed := range []string{"position startpos moves e2e3", "position startpos moves e2e3 e3e4", "position fen 8/8/8/3p4/4P3/8/8/8 b", "position fen \"", "setoption name", "\x1b", "uci"} {
		f.Add(seed)
	}
	const before, look = "position startpos moves a2a3\n", "\ngo perft 1\n"
	untouched, _ := runWith(before+look, "uci")
	f.Fuzz(func(t *testing.T, line string) {
		for _, unbounded := range []string{"go", "bench", "quit", "hash", "\n", "\r"} {
			if strings.Contains(strings.ToLower(line), unbounded) {
				return
			}
		}
		out, status := runWith(before+line+look+"go nodes 50\n", "uci", "-hash", "1")
		if status != 0 || !printable(out) || !strings.Contains(out, "bestmove ") {
			t.Fatalf("status %d: %q", status, out)
		}
		if strings.HasPrefix(out, "info string") && !strings.Contains(out, untouched) {
			t.Fatalf("a refused command changed the position:\n%s", out)
		}
	})
}
