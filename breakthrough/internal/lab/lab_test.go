//go:build lab

package lab

import (
	"bytes"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

func someSamples() []sample {
	return label(nil, playAll(nnue.Default(), plan{games: 20, nodes: 100}, 1))
}

func TestLabelsFollowTheGame(t *testing.T) {
	a3, b3, c3 := rules.NewStep(16, rules.Ahead), rules.NewStep(17, rules.Ahead), rules.NewStep(18, rules.Ahead)
	got := label(nil, []turn{{a3, 0, 0}, {a3, b3, 0}, {b3, b3, 0}, {0, c3, -30000}})
	// From the end: a lost position, the one before it, and one left by a random move.
	want := []float32{0, lambda + (1-lambda)/2, 0.5}
	if !slices.EqualFunc(got, want, func(s sample, chance float32) bool { return math.Abs(float64(s.chance-chance)) < 1e-6 }) {
		t.Errorf("got %v, want chances %v", got, want)
	}
}

func TestAssemblyLearnsAsPlainGoDoes(t *testing.T) {
	m, samples := newModel(rand.New(rand.NewPCG(1, 1))), someSamples()[:50]
	m.fit(someSamples(), 3*batchSize, 0.1, rand.New(rand.NewPCG(1, 1)))
	gradient := func() *model {
		l := new(learner)
		for _, s := range samples {
			m.learn(s, l, true)
		}
		return &l.grad
	}
	fast := gradient()
	f, b, d, a := forward, backward, dot, addScaled
	forward, backward, dot, addScaled = forwardGo, backwardGo, dotGo, addScaledGo
	plain := gradient()
	forward, backward, dot, addScaled = f, b, d, a
	for i := range plain {
		for u, want := range plain[i] {
			if math.Abs(float64(fast[i][u]-want)) > 1e-3 {
				t.Fatalf("row %d, unit %d: got %g, want %g", i, u, fast[i][u], want)
			}
		}
	}
}

func TestTheEngineGetsWhatWasLearned(t *testing.T) {
	rng, samples := rand.New(rand.NewPCG(2, 2)), someSamples()
	m := newModel(rng)
	chanceBefore, policyBefore := m.loss(samples)
	m.fit(samples, 80*batchSize, 0.01, rng)
	chance, policy := m.loss(samples)
	if chance > chanceBefore/2 || policy > policyBefore/2 {
		t.Errorf("the losses went from %g and %g to %g and %g", chanceBefore, policyBefore, chance, policy)
	}

	net := m.quantise().Network()
	var squares, entropy float64
	for _, s := range samples {
		var sums nnue.Accumulator
		var ratings [rules.MaxMoves]int32
		if score := net.Reset(&sums, s.view); !ai.FreeCaptures(s.view).Has(s.best.To()) {
			squares += math.Pow(sigmoid(float64(score)/nnue.Logit)-float64(s.chance), 2)
		}
		steps := s.view.Steps(nil, rules.Everywhere)
		net.Rate(&ratings, &sums, steps)
		var total float64
		for i := range steps {
			total += math.Exp(float64(ratings[i]-ratings[slices.Index(steps, s.best)]) / nnue.Logit)
		}
		entropy += math.Log(total)
	}
	if n := float64(len(samples)); math.Abs(squares/n-chance) > 1e-3 || math.Abs(entropy/n-policy) > 0.05 {
		t.Errorf("in integers the losses are %g and %g, not %g and %g", squares/n, entropy/n, chance, policy)
	}
}

func TestTrainingResumes(t *testing.T) {
	dir := t.TempDir()
	train := func() []byte {
		if err := Train(dir, 1, 1, io.Discard); err != nil {
			t.Fatal(err)
		}
		net, _ := os.ReadFile(filepath.Join(dir, "001.net"))
		return net
	}
	first := train()
	os.Remove(filepath.Join(dir, "001.model"))
	os.Remove(filepath.Join(dir, "001.net"))
	if _, err := nnue.Load(first); err != nil || !bytes.Equal(train(), first) {
		t.Errorf("a resumed run gives another network, or: %v", err)
	}
}

func TestMatchResumes(t *testing.T) {
	dir := t.TempDir()
	program := filepath.Join(dir, "breakthrough")
	if out, err := exec.Command("go", "build", "-tags", "nogui", "-o", program, "../..").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	m := Match{Commands: [2]string{program + " uci", program + " uci"}, Go: "nodes 100", Games: 6, Record: filepath.Join(dir, "record")}
	os.WriteFile(m.Record, []byte("11"), 0o666)
	var out strings.Builder
	// An engine wins one of each pair against its twin.
	if err := m.Play(&out); err != nil || !strings.HasPrefix(out.String(), "won 4 of 6") {
		t.Errorf("got %q, %v", out.String(), err)
	}
}
