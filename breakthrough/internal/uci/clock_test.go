package uci

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/rules"
)

const (
	ms        = time.Millisecond
	startFEN  = "pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP b"
	crisisFEN = "1pp2pp1/8/2pp1pp1/1p1pp1p1/1PP2PP1/2P1PPP1/8/1PP2PP1 b"
)

func budgetFor(t *testing.T, fen, words string, overhead time.Duration) budget {
	t.Helper()
	p, err := rules.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	r, err := parseGo(strings.Fields(words))
	if err != nil {
		t.Fatal(err)
	}
	return r.budget(p, overhead)
}

func TestBudgets(t *testing.T) {
	for words, want := range map[string]time.Duration{
		"btime 7000 wtime 99000":        400 * ms,
		"btime 1000 binc 5000":          500 * ms,
		"btime 1000 movestogo 1":        500 * ms,
		"btime 7000 movetime 60000":     400 * ms,
		"btime 60000 movetime 70":       70 * ms,
		"movetime 70.9":                 70 * ms,
		"movetime 99999999999999999999": maxNumber * ms,
		"wtime 1000":                    unlimited.most,
	} {
		if got := budgetFor(t, startFEN, words, 0).most; got != want {
			t.Errorf("%s allows %v, want %v", words, got, want)
		}
	}
}

func TestTheCrisisGetsTheTime(t *testing.T) {
	early, late := budgetFor(t, startFEN, "btime 2100", 0), budgetFor(t, crisisFEN, "btime 2100", 0)
	if early.enough != 20*ms || late.enough != 280*ms {
		t.Errorf("the opening gets %v, and the crisis %v", early.enough, late.enough)
	}
}

func TestAClockOutlastsTheOverheadOfALongGame(t *testing.T) {
	const lag = 30 * ms
	for _, increment := range []time.Duration{0, 20 * ms, 100 * ms} {
		left := 2000 * ms
		for move := range longGame {
			words := fmt.Sprint("btime ", left.Milliseconds(), " binc ", increment.Milliseconds())
			left -= budgetFor(t, crisisFEN, words, lag).most + lag
			if left < 0 {
				t.Fatalf("with an increment of %v, move %d is late", increment, move+1)
			}
			left += increment
		}
	}
}

func TestAnUnsureSearchGetsMoreTime(t *testing.T) {
	last := func(step rules.Step, score ai.Score) (enough time.Duration) {
		var history trend
		for depth := 1; depth < 9; depth++ {
			history.stretch(ai.Result{Depth: depth, Step: 70, Score: 50}, time.Second)
		}
		return history.stretch(ai.Result{Depth: 9, Step: step, Score: score}, time.Second)
	}
	sure, changed, falling := last(70, 50), last(74, 50), last(70, -50)
	if sure != 600*ms || changed != 1500*ms || falling != 960*ms {
		t.Errorf("got %v, %v and %v", sure, changed, falling)
	}
}
