package uci

import (
	"context"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
	"gridgames/simpsock"
)

// patience only keeps a test that has failed from hanging.
const patience = 30 * time.Second

var testEngine = Engine{Network: nnue.Default, Hash: 1}

// script pipes lines through an engine, and returns what it says.
func script(t *testing.T, lines ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var out strings.Builder
	in := simpsock.Attach(strings.NewReader(strings.Join(lines, "\n")+"\n"), nil)
	if err := testEngine.Run(ctx, in, &out); err != nil || ctx.Err() != nil {
		t.Fatalf("%q: %v, %v\n%s", lines, err, ctx.Err(), &out)
	}
	return out.String()
}

// A runner talks to an engine whose input stays open.
type runner struct {
	*testing.T
	*simpsock.Conn
}

func newRunner(t *testing.T) runner {
	stdin, commands := io.Pipe()
	answers, stdout := io.Pipe()
	go testEngine.Run(context.Background(), simpsock.Attach(stdin, nil), stdout)
	r := runner{t, simpsock.Attach(answers, commands)}
	t.Cleanup(func() { r.Close() })
	return r
}

// await returns the next line with a prefix, which no bestmove may come before.
func (r runner) await(prefix string) string {
	r.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for {
		line, err := r.ReceiveMessage(ctx)
		if strings.HasPrefix(line, prefix) {
			return line
		}
		if err != nil || strings.HasPrefix(line, "bestmove") {
			r.Fatalf("got %q, %v; want %q", line, err, prefix)
		}
	}
}

const mateInOne = "position fen p7/7P/8/8/8/8/8/8 w"

func TestEveryGoGetsOneBestMove(t *testing.T) {
	const huge = "99999999999999999999999"
	for _, words := range []string{
		"", "infinite", "ponder", "ponder depth 2", "depth 0", "nodes 0", "movetime 0", "movetime 0.5", "wtime -5",
		"wtime 4 btime 9000000", "mate 0", "mate 1", "searchmoves a2a3 depth 2", "depth 2 searchmoves", "searchmoves e2e9 nodes 9",
		"nodes " + huge + " depth 2", "depth " + huge + " mate " + huge + " nodes 50", "movetime " + huge + " wtime 2",
		"wtime " + huge + " winc " + huge + " movestogo " + huge + " movetime 0", "depth", "nodes NaN", "depth two", "depth 2 \xff",
	} {
		out := "\n" + script(t, "go "+words)
		if strings.Count(out, "\nbestmove ") != 1 || strings.Contains(out, "(none)") {
			t.Errorf("go %s:%s", words, out)
		}
	}
}

func TestANumberIsNeverMisread(t *testing.T) {
	for _, number := range []string{"1e6", "1.5e+06", "10k", "1,000", "0x10"} {
		if out := script(t, "go nodes "+number); !strings.HasPrefix(out, "info string go nodes needs a whole number\n") {
			t.Errorf("%s: %s", number, out)
		}
	}
}

func TestThereIsNoMoveAfterABadPosition(t *testing.T) {
	want := regexp.MustCompile(`^info string bad position: .*\ninfo string no move, .*\nbestmove \(none\)\n.* mate 1 .*\nbestmove h7..\n$`)
	for _, words := range []string{
		"", " start", " fen", " fen 8/8/8 w", " startpos e2e3", " startpos moves e2e3 e2e3",
		"\u00a0startpos", " startpos moves e2\u2013e3", " startpos moves" + strings.Repeat(" ", simpsock.MaxMessage) + "e2e3",
	} {
		if out := script(t, "position"+words, "go depth 1", mateInOne, "go depth 1"); !want.MatchString(out) {
			t.Errorf("position%s:\n%s", words, out)
		}
	}
}

func TestInfiniteAndPonderHoldTheirAnswers(t *testing.T) {
	r := newRunner(t)
	for _, c := range [][2]string{{"infinite", "stop"}, {"ponder movetime 0", "stop"}, {"ponder depth 3", "ponderhit"}} {
		r.SendMessage(mateInOne, "go "+c[0])
		r.await("info depth 1 score mate 1 ")
		for range 100 { // The search is over, so an answer that was not held would come among these.
			r.SendMessage("isready")
			r.await("readyok")
		}
		r.SendMessage(c[1])
		r.await("bestmove h7")
	}
}

func TestPonderHitStartsTheClock(t *testing.T) {
	r := newRunner(t)
	r.SendMessage("go ponder movetime 0")
	r.await("info depth 12 ")
	r.SendMessage("ponderhit", "ponderhit")
	r.await("bestmove")
	r.SendMessage("stop", "isready")
	r.await("readyok")
}

func TestStopIsHeardBehindAWaitingCommand(t *testing.T) {
	r := newRunner(t)
	r.SendMessage("go movetime 9000000", "go depth 60", "go perft 40", "stop")
	r.await("bestmove")
	r.await("bestmove")
	r.await("info string perft was stopped")
	r.SendMessage("go depth 7")
	r.await("info depth 7 ")
}

func TestALongPerftCountsEveryMove(t *testing.T) {
	if out := script(t, "position fen 8/ppp5/8/5P2/1p6/8/5PPP/8 b", "go perft 7"); !strings.HasSuffix(out, "Nodes searched: 10978896\n") {
		t.Error(out)
	}
}

func TestAScriptsSearchesRunToTheirEnds(t *testing.T) {
	for _, ending := range [][]string{{"go depth 11"}, {"go depth 11", "ucinewgame", "quit"}} {
		out := script(t, append([]string{"go depth 11", "ucinewgame"}, ending...)...)
		if first := out[:len(out)/2]; out != first+first || !strings.Contains(first, "info depth 11 ") {
			t.Errorf("%q:\n%s", ending, out)
		}
	}
}

func TestSearchMoves(t *testing.T) {
	out := script(t, "position fen p7/7P/8/8/8/8/P7/8 w", "go searchmoves a2b3 a2a4 depth 3", "go depth 3")
	want := regexp.MustCompile(`(?s)^info string searchmoves: a2a4: .*\nbestmove a2b3\n.*mate 1 .*\nbestmove h7..\n$`)
	if !want.MatchString(out) {
		t.Error(out)
	}
}

func TestAMatesLineRunsToTheMate(t *testing.T) {
	data, err := os.ReadFile("../../../testdata/breakthrough/tactics.txt")
	if err != nil {
		t.Fatal(err)
	}
	mateLine := regexp.MustCompile(`score mate (-?\d+) nodes .* pv (.*)`)
	seen := 0
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n") {
		if line[0] == '#' {
			continue
		}
		fields := strings.Split(line, " ; ")
		winning := strings.Fields(fields[1])[0]
		for _, moves := range [][]string{nil, {winning}} {
			first, _ := rules.ParseFEN(fields[0])
			start := rules.NewGameFrom(first)
			for _, m := range moves {
				start.PlayText(m)
			}
			out := script(t, "position fen "+start.FEN(), "go nodes 30000")
			for _, match := range mateLine.FindAllStringSubmatch(out, -1) {
				seen++
				mate, _ := strconv.Atoi(match[1])
				p, pv := *start, strings.Fields(match[2])
				for _, m := range pv {
					if _, err := p.PlayText(m); err != nil {
						t.Fatalf("%s: %s: %v", start.FEN(), match[0], err)
					}
				}
				if !p.Lost() || len(pv) != max(2*mate-1, -2*mate) {
					t.Errorf("%s: %s", start.FEN(), match[0])
				}
			}
		}
	}
	if seen < 20 {
		t.Errorf("only %d mates", seen)
	}
}

func TestGoMateFindsOne(t *testing.T) {
	out := script(t, "position fen 6pp/8/8/1P6/8/8/8/7P w", "go mate 3")
	if !strings.Contains(out, " score mate 3 ") {
		t.Error(out)
	}
}

func TestShortAnswers(t *testing.T) {
	for input, want := range map[string]string{
		"debug on":          "",
		"joho debug on":     "",
		"well then isready": "readyok\n",
		"position fen P7/8/8/8/8/8/p7/8 b\ngo depth 3": "info depth 0 score mate 0\nbestmove (none)\n",
		"setoption name Threads value 0":               "info string option Threads: use a number from 1 to 256\n",
		"setoption name UCI_Variant value chess":       "info string option UCI_Variant: the only variant is breakthrough\n",
		"setoption name UCI_Variant value breakthrough": "info string variant breakthrough files 8 ranks 8 pocket 0 template fairy" +
			" startpos pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP w - - 0 1\n",
	} {
		if got := script(t, input); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}
