package uci

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestAnOptionsNameIsAllItsWords(t *testing.T) {
	for input, want := range map[string]string{
		"name Hash File value 0":       "",
		"name Threads Hash value 0":    "",
		"name Clear Hash":              "",
		"":                             "",
		"name move   OVERHEAD value 0": "",
		"name Move Overhead value -1":  "option Move Overhead: use a number from 0 to 5000",
		"name Hash value 1 2":          "option Hash: use a number from 1 to 1024",
		"name Hash":                    "option Hash: use a number from 1 to 1024",
		"name MultiPV value 49":        "option MultiPV: use a number from 1 to 48",
		"name Ponder value perhaps":    "option Ponder: use true or false",
	} {
		got := script(t, "setoption "+input)
		if got = strings.TrimPrefix(strings.TrimSpace(got), "info string "); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestMultiPV(t *testing.T) {
	out := script(t, "setoption name MultiPV value 5", "position fen 7p/8/P7/8/8/8/8/7P w", "go depth 6")
	last := regexp.MustCompile(`multipv 1 score mate 2 .* pv a6(..) .*\n` +
		`.* multipv 2 score mate 2 .* pv a6(..) .*\n` +
		`.* multipv 3 score mate 3 .* pv h1(..) .*\n` +
		`.* multipv 4 score mate 3 .* pv h1(..) .*\n` +
		`bestmove a6(..)\n$`)
	to := last.FindStringSubmatch(out)
	if to == nil || to[1] == to[2] || to[3] == to[4] || to[5] != to[1] {
		t.Error(out)
	}
}

func TestBestMoveHasAReplyOnlyForPondering(t *testing.T) {
	out := script(t, "go depth 4", "setoption name Ponder value true", "go depth 4", mateInOne, "go depth 4")
	want := regexp.MustCompile(`(?s)\nbestmove ....\n.* pv (....) (....)[^\n]*\nbestmove (....) ponder (....)\n.*\nbestmove h7..\n$`)
	moves := want.FindStringSubmatch(out)
	if moves == nil || !slices.Equal(moves[1:3], moves[3:]) {
		t.Error(out)
	}
}

func TestThreadsShareTheNodes(t *testing.T) {
	const limit = 90_000
	out := script(t, "setoption name Threads value 3", fmt.Sprint("go nodes ", limit))
	counts := regexp.MustCompile(` nodes (\d+)`).FindAllStringSubmatch(out, -1)
	nodes, _ := strconv.Atoi(counts[len(counts)-1][1])
	if nodes <= limit/3+50 || nodes > limit+150 { // A searcher may finish its quiescence search.
		t.Error(out)
	}
}

func residentMiB(t *testing.T) int {
	data, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		t.Skip("this system does not tell of resident memory")
	}
	pages, _ := strconv.Atoi(strings.Fields(string(data))[1])
	return pages * os.Getpagesize() >> 20
}

func TestATableIsResidentOnlyAsSearchesFillIt(t *testing.T) {
	r := newRunner(t)
	r.SendMessage("go depth 1")
	r.await("bestmove")
	before := residentMiB(t)
	limit := 16 + 3000*os.Getpagesize()>>20 // some for Go's heap, and a page for each node
	for _, command := range []string{"setoption name Hash value 512", "ucinewgame"} {
		r.SendMessage(command, "go nodes 3000")
		r.await("bestmove")
		if after := residentMiB(t); after-before > limit {
			t.Errorf("%d MiB were resident, and after %q %d", before, command, after)
		}
	}
}

func TestSettingHashFreesTheOldTable(t *testing.T) {
	r := newRunner(t)
	r.SendMessage("setoption name Hash value 512", "go nodes 100000")
	r.await("bestmove")
	before := residentMiB(t)
	r.SendMessage("setoption name Hash value 1", "isready")
	r.await("readyok")
	if after := residentMiB(t); before-after < 20 {
		t.Errorf("%d MiB were resident, and now %d", before, after)
	}
}
