//go:build lab

package lab

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"sync"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/nnue"
)

const (
	// Each number is tried this far above and below its value, as a natural logarithm.
	tuneReach = 0.35

	// A pair of wins moves each number this far at first, likewise. The rate falls
	// to nothing by the last pair.
	tuneRate = 0.012
)

// Tune improves the search's numbers by self-play. It prints them as Go, for
// tuning.go, and then tests them against the present ones in half as many games.
func Tune(games int, nodes int64, seed uint64, out io.Writer) error {
	pairs := games / 2
	nets := [2]*nnue.Network{nnue.Default(), nnue.Default()}
	tuning := spsa(pairs, seed, func(tunings [2]ai.Tuning, rng *rand.Rand) int {
		return duel{nets, tunings, nodes}.playPair(rng)
	})
	fields := reflect.ValueOf(tuning)
	for i := range fields.NumField() {
		fmt.Fprintf(out, "\t%s: %d,\n", fields.Type().Field(i).Name, fields.Field(i).Int())
	}

	test := duel{nets, [2]ai.Tuning{tuning, ai.Tuned}, nodes}
	result := test.play(max(1, pairs/2), ^seed)
	_, err := fmt.Fprintln(out, "Against the present numbers, these", result)
	return err
}

// spsa is simultaneous perturbation. For each pair of games it shifts every
// number up or down at random for one player, and the other way for the other,
// and then moves them all towards the winner. playPair returns the first's wins.
func spsa(pairs int, seed uint64, playPair func([2]ai.Tuning, *rand.Rand) int) ai.Tuning {
	var mu sync.Mutex
	count := reflect.TypeFor[ai.Tuning]().NumField()
	shifts := make([]float64, count)
	onEveryCore(pairs, func(pair int) {
		rng := rand.New(rand.NewPCG(seed, uint64(pair)))
		signs := make([]float64, count)
		for i := range signs {
			signs[i] = float64(2*rng.IntN(2) - 1)
		}
		mu.Lock()
		first := shifted(moved(shifts, signs, tuneReach))
		second := shifted(moved(shifts, signs, -tuneReach))
		mu.Unlock()

		lead := playPair([2]ai.Tuning{first, second}, rng) - 1
		rate := tuneRate * (1 - float64(pair)/float64(pairs))
		mu.Lock()
		shifts = moved(shifts, signs, rate*float64(lead))
		mu.Unlock()
	})
	return shifted(shifts)
}

// moved returns the shifts after each has gone a distance in the direction of its sign.
func moved(shifts, signs []float64, distance float64) []float64 {
	result := make([]float64, len(shifts))
	for i := range result {
		result[i] = shifts[i] + signs[i]*distance
	}
	return result
}

// shifted returns the present tuning, with each number's logarithm shifted.
func shifted(shifts []float64) ai.Tuning {
	t := ai.Tuned
	for i, shift := range shifts {
		field := reflect.ValueOf(&t).Elem().Field(i)
		value := float64(field.Int()) * math.Exp(shift)
		field.SetInt(int64(math.Round(value)))
	}
	return t
}
