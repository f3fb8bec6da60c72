package main

import (
	"strings"
	"testing"
)

// A change to the search or the network changes this count, and needs a match.
func TestBench(t *testing.T) {
	out, _ := runWith("bench\n", "uci")
	if !strings.HasPrefix(out, "Nodes searched: 347097\n") {
		t.Error(out)
	}
}

func FuzzUCI(f *testing.F) {
	for _, seed := range []string{"position startpos moves e2e3", "position startpos moves e2e3 e3e4", "position fen 8/8/8/3p4/4P3/8/8/8 b", "position fen \"", "setoption name", "\x1b", "uci"} {
		f.Add(seed)
	}
	const before, look = "position startpos moves a2a3\n", "\ngo perft 1\n"
	untouched, _ := runWith(before+look, "uci")
	f.Fuzz(func(t *testing.T, line string) {
		for _, unbounded := range []string{"go", "bench", "quit", "hash", "threads", "\n", "\r"} {
			if strings.Contains(strings.ToLower(line), unbounded) {
				return
			}
		}
		out, status := runWith(before+line+look+"go nodes 50\n", "uci", "-hash", "1")
		if status != 0 || !printable(out) || !strings.Contains(out, "bestmove ") {
			t.Fatalf("status %d: %q", status, out)
		}
		if strings.HasPrefix(out, "info string bad position") {
			if !strings.HasSuffix(out, "bestmove (none)\n") {
				t.Fatalf("a bad position got a move:\n%s", out)
			}
		} else if strings.HasPrefix(out, "info string") && !strings.Contains(out, untouched) {
			t.Fatalf("a refused command changed the position:\n%s", out)
		}
	})
}
