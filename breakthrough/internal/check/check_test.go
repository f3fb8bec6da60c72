package check

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"gridgames/breakthrough/internal/mock"
	"gridgames/breakthrough/internal/rules"
)

// An outcome is a check's report, as its reader finds it.
type outcome struct {
	text     string
	err      error
	verdicts map[verdict][]row
}

var (
	withRun    = Config{Command: "server"}
	withoutRun = Config{}
)

func checkWith(ctx context.Context, t testing.TB, h *fakeHost, config Config) outcome {
	t.Helper()
	config.Address, config.Password, config.Progress = "mock:1", mock.Password, io.Discard
	if config.Command == "" {
		h.start("")
	}
	var report strings.Builder
	o := outcome{verdicts: map[verdict][]row{}}
	o.err = (&checker{Config: config, host: h}).run(ctx, &report)
	o.text = report.String()
	for _, line := range strings.Split(o.text, "\n") {
		for v := range notTried + 1 {
			if title, found := strings.CutPrefix(line, v.String()+" "); found {
				o.verdicts[v] = append(o.verdicts[v], row(strings.TrimSpace(title)))
			}
		}
	}

	if h.most > 1 || h.open != 0 || config.Command != "" && h.isRunning {
		t.Errorf("it had %d connections at once and left %d; the server runs: %v", h.most, h.open, h.isRunning)
	}
	if strings.Contains(strings.ToLower(o.text), "sesam") {
		t.Errorf("the password shows:\n%s", o.text)
	}
	return o
}

func flawed(seed uint64, f flaw) *fakeHost {
	h := &fakeHost{Server: correct(seed), answer: exitsWithOK}
	f(h)
	return h
}

func check(t testing.TB, f flaw, config Config) outcome {
	t.Helper()
	return checkWith(context.Background(), t, flawed(1, f), config)
}

func (o outcome) want(t *testing.T, v verdict, rows ...row) {
	t.Helper()
	if !slices.Equal(o.verdicts[v], rows) {
		t.Errorf("want %v for %q, and got:\n%s", v, rows, o.text)
	}
}

// wantText ignores where lines break.
func (o outcome) wantText(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(strings.Join(strings.Fields(o.text), " "), text) {
			t.Errorf("want %q, and got:\n%s", text, o.text)
		}
	}
}

// costs reports whether an outcome is what a flaw deserves. Raw bytes in a failure are a fault of grammar too.
func (want flawCase) costs(o outcome) bool {
	got := map[row]verdict{}
	for _, v := range []verdict{warned, failed} {
		for _, r := range o.verdicts[v] {
			got[r] = v
		}
	}
	if want.verdict == failed && strings.Contains(o.text, `\x01`) {
		delete(got, rowGrammar)
	}
	wanted := map[row]verdict{want.row: want.verdict}
	delete(wanted, "")
	return maps.Equal(got, wanted) && len(o.verdicts[notTried]) <= want.notTried && (o.err == nil) == (want.verdict != failed)
}

// onlyComputes skips a slow test that has one goroutine, when the race detector's run asks for short ones.
func onlyComputes(t *testing.T) {
	if testing.Short() {
		t.Skip("it only computes")
	}
}

func TestAFlawCostsItsOwnRow(t *testing.T) {
	onlyComputes(t)
	for name, want := range flaws {
		t.Run(name, func(t *testing.T) {
			if o := check(t, want.flaw, withRun); !want.costs(o) {
				t.Errorf("want %v for %q, and got %v:\n%s", want.verdict, want.row, o.err, o.text)
			}
		})
	}
}

// Without -run, a flaw may also leave the later rows untried, but it fails no other.
func TestAFlawFailsNoOtherRowWithoutRun(t *testing.T) {
	onlyComputes(t)
	for name, want := range flaws {
		t.Run(name, func(t *testing.T) {
			want.notTried = len(scripts) + len(hazards)
			if o := check(t, want.flaw, withoutRun); !want.costs(o) {
				t.Errorf("want %v for %q, and got %v:\n%s", want.verdict, want.row, o.err, o.text)
			}
		})
	}
}

// BenchmarkFlaws reports how often a flaw costs anything else, as the server's random moves vary.
func BenchmarkFlaws(b *testing.B) {
	misses := map[string]int{}
	total := 0
	for seed := range uint64(b.N) {
		for name, want := range flaws {
			if !want.costs(checkWith(context.Background(), b, flawed(seed, want.flaw), withRun)) {
				misses[name]++
				total++
			}
		}
	}
	b.Log(misses)
	b.ReportMetric(100*float64(total)/float64(b.N*len(flaws)), "%missed")
}

func TestEveryRowHasAFlaw(t *testing.T) {
	tested := map[row]bool{rowAIAI: true}
	for _, c := range flaws {
		tested[c.row] = true
	}
	for _, s := range slices.Concat(scripts, hazards) {
		if !tested[s.row] {
			t.Errorf("no flaw is for %q", s.row)
		}
	}
}

func TestAServerWithNoBoardPassesNoRowAboutTheGame(t *testing.T) {
	for _, config := range []Config{withRun, withoutRun} {
		o := check(t, keepsNoBoard, config)
		o.want(t, passed, rowGreeting, rowPassword, rowStart, rowExit, rowWrongPassword, rowGrammar)
		o.want(t, warned)
		o.wantText(t, "nothing showed that the server keeps a board")
	}
}

func TestAKeptBoardIsNamed(t *testing.T) {
	const cause = "must not keep its board from one connection to the next"
	check(t, flaws["keeps its board"].flaw, withRun).wantText(t, cause, "30 passed, 0 warned, 1 failed, 1 not tried")

	o := check(t, flaws["keeps its board"].flaw, withoutRun)
	o.wantText(t, cause, "the server has kept an old game; -run would start it afresh")
	o.want(t, passed, rowGreeting, rowPassword, rowStart, rowExit, rowWrongPassword, rowGrammar)
}

func TestAServerThatIsLateOrRestartingIsAwaited(t *testing.T) {
	o := check(t, func(h *fakeHost) { h.clients, h.restarts, h.startUp = 1, true, 3*time.Second }, withoutRun)
	o.wantText(t, "32 passed")
}

func TestManyFlawsCostARowEach(t *testing.T) {
	o := check(t, all(
		habit(mock.BareGreeting|mock.NULAfterLF|mock.SilentStart|mock.Forgetful|mock.MoveBeforeOK),
		mirrorsBlack, flaws["keeps its board"].flaw, flaws["writes beside a row"].flaw, flaws["has no column H"].flaw,
	), Config{Command: "server"})
	o.want(t, failed, rowStart, rowNextClient, rowBlackSides)
	o.want(t, notTried, rowDrop)
}

func TestConcessionsAddUp(t *testing.T) {
	o := check(t, all(keepsCR, needsLevelTwice, flaws["knows no capitals"].flaw), withRun)
	o.wantText(t, "It works if lines end with LF alone", "It works in lower case", "It works once the level is sent again",
		"29 passed, 1 warned, 2 failed, 0 not tried")
}

func TestAConcessionHidesNoFailureOfItsRow(t *testing.T) {
	check(t, all(flaws["hangs at HARD"].flaw, needsLevelTwice), withRun).want(t, failed, rowLevels)
}

func TestAFaultInTheOpeningFailsOneRow(t *testing.T) {
	for r, f := range map[row]flaw{
		rowGreeting: func(h *fakeHost) { h.startUp = time.Hour },
		rowPassword: hears("Sesame", "Barley"),
		rowStart:    answers("(?i)HUMAN-AI", "ILLEGAL\n"),
		rowMove:     answers("(?i)D2 FWD", "OK\n"),
	} {
		for _, config := range []Config{withRun, withoutRun} {
			check(t, f, config).want(t, failed, r)
		}
	}
}

func TestAReportShowsTheExchangeAsText(t *testing.T) {
	o := check(t, all(
		answers("\x01", "ILLEGAL\n; A\x01\x1b[7m\xfe\n"),
		answers("^C2$", "; oops\n"+crash),
		moves(func(rules.Move) int { return 0 }),
	), withRun)
	for _, want := range []string{`
FAIL       nonsense is survived
    after     D2 FWD, A7 FWD
    sent      C2
    expected  ILLEGAL
    came      ; not here
              ; oops
              (the connection closed)
    it ended  exit status 1
              last words of ********
`, `
    sent      A\x01\x1b[7m\x7f\x80\xfeB
    expected  that only printable characters are sent back
`, `
              ; A\x01\x1b[7m\xfe
`} {
		if !strings.Contains(o.text, want) {
			t.Errorf("want%sand got:\n%s", want, o.text)
		}
	}
}

func TestAnEchoedPasswordIsHidden(t *testing.T) {
	echo := "not" + mock.Password + "s " + strings.ToUpper(mock.Password) + " " + mock.Password[:8]
	o := check(t, all(answers("A2 LEFT", echo+"\n"), habit(mock.AsksAgain)), withRun)
	o.wantText(t, "not********s ******** ********", "sent ********x")
}

func TestASlowServerLosesNoRow(t *testing.T) {
	check(t, func(h *fakeHost) { h.think = 2 * time.Second }, withRun).wantText(t, "32 passed")
}

func TestAnInterruptionFailsNoRow(t *testing.T) {
	ctx, interrupt := context.WithCancel(context.Background())
	o := checkWith(ctx, t, flawed(1, when(func(_ talk, line string) bool {
		if line == "UNDO" {
			interrupt()
		}
		return ctx.Err() != nil
	}, mock.HangUp)), withRun)
	o.want(t, failed)
	o.wantText(t, "not tried "+string(rowUndo)+" because the check was interrupted")
	if o.err != errInterrupted {
		t.Errorf("the check ended with %v", o.err)
	}
}

func TestAnotherServerIsNotMarkedInTheProgramsPlace(t *testing.T) {
	h := flawed(1, all())
	h.start("")
	var report strings.Builder
	err := (&checker{Config: Config{Command: "server"}, host: h}).run(context.Background(), &report)
	if err != errPortInUse || report.Len() > 0 {
		t.Errorf("got %v, and:\n%s", err, &report)
	}
}

func TestAServerThatNeverStopsTalkingIsLeft(t *testing.T) {
	for _, babble := range []string{"; hm\n", "x", "OK\n", "ILLEGAL\n", "E7 FWD\n", "; 8 |X|X|X|X|X|X|X|X|\n"} {
		h := flawed(1, all(func(h *fakeHost) { h.babble = babble }, says("(?s)OK.*", "")))
		o := checkWith(context.Background(), t, h, withRun)
		if took := h.clock.Sub(time.Time{}); took > time.Minute || o.err == nil || len(o.text) > 20_000 {
			t.Errorf("%q took %v, and gave %v:\n%s", babble, took, o.err, o.text)
		}
	}
}
