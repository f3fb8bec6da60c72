//go:build lab

package lab

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

func someSamples(games int) (samples []sample) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range games {
		samples = append(samples, selfPlay(nnue.Default(), rng)...)
	}
	return samples
}

// losses returns the means of learn's.
func (m *model) losses(samples []sample) (chance, policy float64) {
	l, n := new(learner), float64(len(samples))
	for _, s := range samples {
		c, p := l.learn(m, s, true)
		chance += c / n
		policy += p / n
	}
	return chance, policy
}

func TestMostSamplesAreOffTheGamesLine(t *testing.T) {
	samples := someSamples(1)
	onLine, next := 1, samples[0].View.After(samples[0].Best)
	for _, s := range samples {
		if ai.Forced(s.View) || !s.View.Allows(s.Best) {
			t.Errorf("%+v is forced, or its step is illegal", s)
		}
		if s.View == next {
			onLine++
			next = s.View.After(s.Best)
		}
	}
	if onLine < 2 || 2*onLine > len(samples) {
		t.Errorf("%d of %d samples follow the game", onLine, len(samples))
	}
}

func TestSamplesAreStoredWhole(t *testing.T) {
	training, path := Training{Games: 1}, filepath.Join(t.TempDir(), "samples")
	samples := selfPlay(nnue.Default(), training.random(1, 0))
	data, _ := training.play(nnue.Default(), 1, 0)
	os.WriteFile(path, data, 0o666)
	if got, err := appendSamples(nil, path); err != nil || !slices.Equal(got, samples) {
		t.Errorf("%d samples came back as %d others, %v", len(samples), len(got), err)
	}
	os.WriteFile(path, data[1:], 0o666)
	if _, err := appendSamples(nil, path); err == nil {
		t.Error("a truncated file loads")
	}
}

func TestTheBuiltinNetworkIsACheckpoint(t *testing.T) {
	if *newModel(nnue.Builtin()).quantise() != *nnue.Builtin() {
		t.Error("it changes on its way to floating point and back")
	}
}

func TestAssemblyLearnsAsPlainGoDoes(t *testing.T) {
	m, samples := newModel(nnue.Builtin()), someSamples(2)[:50]
	gradient := func() *model {
		l := new(learner)
		for _, s := range samples {
			l.learn(m, s, true)
		}
		return &l.gradient
	}
	got := gradient()
	f, b, d, a := forward, backward, dot, addScaled
	forward, backward, dot, addScaled = forwardGo, backwardGo, dotGo, addScaledGo
	want := gradient()
	forward, backward, dot, addScaled = f, b, d, a
	for r := range want {
		for i := range want[r] {
			if math.Abs(float64(got[r][i]-want[r][i])) > 1e-3 {
				t.Fatalf("row %d, unit %d: got %g, want %g", r, i, got[r][i], want[r][i])
			}
		}
	}
}

func TestTheEngineGetsWhatWasLearned(t *testing.T) {
	m, samples := newModel(nnue.Builtin()), someSamples(8)
	chanceBefore, policyBefore := m.losses(samples)
	m.fit(samples, 40*batchSize, 0.02, rand.New(rand.NewPCG(2, 2)))
	chance, policy := m.losses(samples)
	if chance > chanceBefore/2 || policy > policyBefore*3/4 {
		t.Errorf("the losses went from %g and %g to %g and %g", chanceBefore, policyBefore, chance, policy)
	}

	net := m.quantise().Network()
	var squares, entropy float64
	for _, s := range samples {
		var sums nnue.Accumulator
		var ratings nnue.Ratings
		score := net.Reset(&sums, s.View)
		if !ai.FreeCaptures(s.View).Has(s.Best.To()) {
			squares += math.Pow(sigmoid(float64(score)/nnue.Logit)-s.chance(), 2)
		}
		steps := s.View.Steps(nil, rules.Everywhere)
		net.Rate(&ratings, &sums, steps)
		var total float64
		for i := range steps {
			total += math.Exp(float64(ratings[i]-ratings[slices.Index(steps, s.Best)]) / nnue.Logit)
		}
		entropy += math.Log(total)
	}
	n := float64(len(samples))
	if math.Abs(squares/n-chance) > 1e-3 || math.Abs(entropy/n-policy) > 0.05 {
		t.Errorf("in integers the losses are %g and %g, not %g and %g", squares/n, entropy/n, chance, policy)
	}
}

func TestSortingMovesUnitsAndKeepsTheOutputs(t *testing.T) {
	m, samples := newModel(nnue.Builtin()), someSamples(1)
	m.sortPairs(samples[:1])
	sorted, l := m.quantise().Network(), new(learner)
	l.learn(m, samples[0], false)
	if firstDead := slices.Index(l.hidden[0][:], 0); firstDead < 10 || slices.Max(l.hidden[0][firstDead:]) > 0 {
		t.Errorf("the live units are not first: %v", l.hidden[0])
	}

	outputs := func(net *nnue.Network, v rules.View) (score int32, ratings nnue.Ratings) {
		var sums nnue.Accumulator
		score = net.Reset(&sums, v)
		net.Rate(&ratings, &sums, v.Steps(nil, rules.Everywhere))
		return score, ratings
	}
	for _, s := range samples {
		score, ratings := outputs(sorted, s.View)
		if want, wanted := outputs(nnue.Default(), s.View); score != want || ratings != wanted {
			t.Fatalf("%x scores %d, and did score %d", s.View, score, want)
		}
	}
}

// So few samples make no batch, and a network wins one game of each pair against its twin.
func TestTrainingResumesAndStopsWhenItGainsNothing(t *testing.T) {
	training := Training{Dir: t.TempDir(), Games: 2, Seed: 1}
	train := func() string {
		var log strings.Builder
		if err := training.Run(&log); err != nil {
			t.Fatal(err)
		}
		return log.String()
	}
	if log := train(); strings.Count(log, "won 1 of 2") != patience {
		t.Errorf("the first run says:\n%s", log)
	}
	net, _ := os.ReadFile(training.path(patience, ".net"))
	if !bytes.Equal(net, nnue.Builtin().Bytes()) {
		t.Error("the last network is not the built-in one")
	}

	// A resumed run uses the samples that it finds, and redoes only what is missing.
	os.Remove(training.path(2, ".net"))
	os.Remove(training.path(1, "-000.samples"))
	os.Truncate(training.path(2, "-000.samples"), 7*19) // A stored sample has 19 bytes.
	if log := train(); !strings.HasPrefix(log, "generation 2 learned from 7 samples") {
		t.Errorf("the second run says:\n%s", log)
	}
}

func TestADuelIsWonByTheBetterNetwork(t *testing.T) {
	d := duel{[2]*nnue.Network{nnue.Default(), new(nnue.Weights).Network()}, [2]ai.Tuning{ai.Tuned, ai.Tuned}, 500}
	if wins := d.playPair(rand.New(rand.NewPCG(3, 3))); wins != 2 {
		t.Errorf("the built-in network won %d of 2 against an empty one", wins)
	}
}

func TestTuningFindsTheBestNumber(t *testing.T) {
	best := 3 * ai.Tuned.Bonus
	distance := func(tuning ai.Tuning) float64 { return math.Abs(math.Log(float64(tuning.Bonus) / float64(best))) }
	nearerWins := func(tunings [2]ai.Tuning, _ *rand.Rand) int {
		if distance(tunings[0]) < distance(tunings[1]) {
			return 2
		}
		return 0
	}
	if got := spsa(1000, 1, nearerWins); distance(got) > 0.1 {
		t.Errorf("the bonus became %d, and the best is %d", got.Bonus, best)
	}
}

func TestTunePrintsEveryNumberAndATest(t *testing.T) {
	var out strings.Builder
	if err := Tune(4, 100, 1, &out); err != nil {
		t.Fatal(err)
	}
	numbers := regexp.MustCompile(`\t\w+: \d+,\n`).FindAllString(out.String(), -1)
	if len(numbers) != reflect.TypeFor[ai.Tuning]().NumField() || !strings.Contains(out.String(), " of 2: ") {
		t.Error(out.String())
	}
}

func TestTally(t *testing.T) {
	for result, want := range map[tally]string{
		{300, 400}: "won 300 of 400: 75.0%, +191 ± 39 Elo (95%)",
		{60, 60}:   "won 60 of 60: 100.0%",
	} {
		if got := result.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyALeadBeyondTheNoiseIsAClearWin(t *testing.T) {
	for result, want := range map[tally]bool{{220, 400}: true, {219, 400}: false, {0, 400}: false, {2, 2}: false} {
		if result.isClearWin() != want {
			t.Errorf("%v: want %v", result, want)
		}
	}
}

func TestMatch(t *testing.T) {
	dir := t.TempDir()
	program := filepath.Join(dir, "breakthrough")
	if out, err := exec.Command("go", "build", "-tags", "nogui", "-o", program, "../..").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	heard := [2]string{filepath.Join(dir, "first"), filepath.Join(dir, "second")}
	m := Match{
		Commands: [2]string{"tee " + heard[0] + " | " + program, "tee " + heard[1] + " | " + program + " uci"},
		Go:       [2]string{"nodes 100", "nodes 100.5"},
		Option:   "Hash=16",
		Games:    6,
		Record:   filepath.Join(dir, "record"),
	}
	os.WriteFile(m.Record, []byte("11"), 0o666)
	var out strings.Builder
	// It resumes after two wins, and an engine wins one of each pair against its twin.
	if err := m.Play(context.Background(), &out); err != nil || !strings.HasPrefix(out.String(), "won 4 of 6") {
		t.Errorf("got %q, %v", out.String(), err)
	}
	for i, path := range heard {
		text, _ := os.ReadFile(path)
		if !bytes.Contains(text, []byte("go "+m.Go[i]+"\n")) || bytes.Contains(text, []byte("name Hash value 16")) != (i == 0) {
			t.Errorf("engine %d heard:\n%s", i+1, text)
		}
	}
}

// shellEngine returns the command of an engine that obeys each "go" with a line of shell.
func shellEngine(onGo string) string {
	return "while read word rest; do case $word in uci) echo uciok;; isready) echo readyok;; go) " + onGo + ";; esac; done"
}

func TestALateEngineLoses(t *testing.T) {
	engine := shellEngine("echo bestmove a1a1")
	m := Match{Commands: [2]string{engine, engine}, Clock: time.Nanosecond, Increment: time.Hour, Games: 3}
	var out strings.Builder
	err := m.Play(context.Background(), &out) // White is late with its first move.
	if got := out.String(); err != nil || !strings.HasPrefix(got, "won 1 of 3") || !strings.HasSuffix(got, "lost 2 on time, and the other 1\n") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAFaultyEngineIsNamed(t *testing.T) {
	for onGo, want := range map[string]string{"exit": "gave no bestmove", "echo bestmove a1a1": `played "a1a1"`} {
		m := Match{Commands: [2]string{shellEngine(onGo), shellEngine(":")}, Games: 1}
		want = fmt.Sprintf("game 1: %q %s", m.Commands[0], want)
		if err := m.Play(context.Background(), io.Discard); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// The engine starts a program that holds a named pipe open for as long as it lives.
func TestAStoppedMatchLeavesNothingRunning(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := exec.Command("mkfifo", path).Run(); err != nil {
		t.Fatal(err)
	}
	engine := shellEngine("sleep 3600 >" + path + " & wait")
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	result := make(chan error)
	go func() { result <- Match{Commands: [2]string{engine, engine}, Games: 1}.Play(ctx, io.Discard) }()

	pipe, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer pipe.Close()
	cancel()
	if err := <-result; !errors.Is(err, context.Canceled) {
		t.Errorf("the match ended with %v", err)
	}
	pipe.SetReadDeadline(time.Now().Add(time.Minute)) // This only keeps a failure from hanging.
	if _, err := io.ReadAll(pipe); err != nil {
		t.Errorf("the program still runs: %v", err)
	}
}
