//go:build lab

// Package lab makes and measures the engine.
//
//	train.go     generations of play and learning, which can be resumed
//	selfplay.go  makes the samples to learn from
//	model.go     the network in floating point, and its gradient; kernel.go has the hot loops
//	fit.go       gradient descent
//	sort.go      orders the hidden units, for speed
//	tune.go      improves the search's numbers
//	duel.go      quick games in this process, for those two
//	match.go     games between any two UCI programs
package lab

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/nnue"
)

const (
	gamesPerFile = 1000 // An interruption loses at most this many, about a minute's work.

	// A network learns from the latest samples, up to this many (about 1.5 GB), and sees each about this often.
	maxSamples = 60_000_000
	passes     = 4

	// A new network plays its teacher at this many nodes a move, in one game for
	// every gamesPerTest of self-play.
	testNodes    = 3000
	gamesPerTest = 10

	// patience is how many generations in a row may gain nothing.
	patience = 2
)

// Training goes on from the built-in network. Each generation plays games with
// the best network so far, learns from the samples of all generations, and
// replaces that network if it beats it beyond the noise.
type Training struct {
	Dir         string // where the work is kept, and resumed from
	Generations int    // the last one, or zero to go on until they gain nothing
	Games       int    // of self-play in a generation
	Seed        uint64
}

// Run leaves NNN.net in the directory for each generation: the best network at its end.
func (t Training) Run(log io.Writer) error {
	if err := os.MkdirAll(t.Dir, 0o777); err != nil {
		return err
	}
	best, failures := nnue.Builtin(), 0
	for g := 1; failures < patience && (g <= t.Generations || t.Generations == 0); g++ {
		path := t.path(g, ".net")
		err := makeIfMissing(path, func() ([]byte, error) { return t.improve(best, g, log) })
		if err != nil {
			return err
		}
		next, err := ReadWeights(path)
		if err != nil {
			return err
		}
		failures++
		if *next != *best {
			best, failures = next, 0
		}
	}
	return nil
}

func (t Training) path(generation int, suffix string) string {
	return filepath.Join(t.Dir, fmt.Sprintf("%03d%s", generation, suffix))
}

// random returns a generation's source of randomness for one game or other job.
func (t Training) random(generation, job int) *rand.Rand {
	return rand.New(rand.NewPCG(t.Seed, uint64(generation)<<32|uint64(job)))
}

// improve is one generation's work. It returns the stored form of the better network.
func (t Training) improve(teacher *nnue.Weights, generation int, log io.Writer) ([]byte, error) {
	net := teacher.Network()
	for first := 0; first < t.Games; first += gamesPerFile {
		path := t.path(generation, fmt.Sprintf("-%03d.samples", first/gamesPerFile))
		err := makeIfMissing(path, func() ([]byte, error) { return t.play(net, generation, first) })
		if err != nil {
			return nil, err
		}
	}
	samples, err := t.latestSamples()
	if err != nil {
		return nil, err
	}

	m := newModel(teacher)
	rng := t.random(generation, t.Games)
	m.fit(samples, passes*len(samples), learningRate, rng)
	m.sortPairs(samples)
	pupil := m.quantise()
	test := duel{[2]*nnue.Network{pupil.Network(), net}, [2]ai.Tuning{ai.Tuned, ai.Tuned}, testNodes}
	pairs := max(1, t.Games/gamesPerTest/2)
	result := test.play(pairs, rng.Uint64())
	fmt.Fprintf(log, "generation %d learned from %d samples, and %v\n", generation, len(samples), result)
	if !result.isClearWin() {
		return teacher.Bytes(), nil
	}
	return pupil.Bytes(), nil
}

// play returns one file's samples. Each game has its own seed, so they do not
// depend on the number of cores.
func (t Training) play(net *nnue.Network, generation, firstGame int) ([]byte, error) {
	games := make([][]sample, min(gamesPerFile, t.Games-firstGame))
	onEveryCore(len(games), func(i int) { games[i] = selfPlay(net, t.random(generation, firstGame+i)) })
	var file bytes.Buffer
	err := binary.Write(&file, binary.LittleEndian, slices.Concat(games...))
	return file.Bytes(), err
}

func (t Training) latestSamples() (samples []sample, err error) {
	files, err := os.ReadDir(t.Dir)
	for i := len(files) - 1; i >= 0 && err == nil && len(samples) < maxSamples; i-- {
		if name := files[i].Name(); filepath.Ext(name) == ".samples" {
			samples, err = appendSamples(samples, filepath.Join(t.Dir, name))
		}
	}
	return samples, err
}

// appendSamples appends those in a file.
func appendSamples(samples []sample, path string) ([]sample, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	size := binary.Size(sample{})
	if len(data)%size != 0 {
		return nil, fmt.Errorf("%s does not hold whole samples", path)
	}
	more := make([]sample, len(data)/size)
	err = binary.Read(bytes.NewReader(data), binary.LittleEndian, more)
	return append(samples, more...), err
}

// makeIfMissing leaves the whole file or none, even if it is interrupted.
func makeIfMissing(path string, contents func() ([]byte, error)) error {
	if _, err := os.Stat(path); !os.IsNotExist(err) {
		return err
	}
	data, err := contents()
	if err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", data, 0o666); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

// ReadWeights reads a network's file.
func ReadWeights(path string) (*nnue.Weights, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	w, err := nnue.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return w, nil
}
