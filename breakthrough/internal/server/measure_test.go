//go:build lab

package server

import (
	"context"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
)

// These give the figures in docs/review.md, which has their commands.

var (
	measure   = flag.Bool("measure", false, "run the measurements")
	archive   = flag.String("archive", "", "a `file` of real games")
	costsFile = flag.String("costs", "", "a `file` that keeps the long search's costs for another run on the same games")
)

const (
	measuredGames = 12
	usualNodes    = 240_000 // for a ply of a review; given, so that a busy host cannot cut it short
)

func skipUnlessAsked(t *testing.T) {
	if !*measure {
		t.Skip("it takes minutes, and needs -measure")
	}
}

func usualEngine() *ai.Engine { return ai.NewEngine(0, usualNodes, ai.NewSmallTable()) }

func processorTime() time.Duration {
	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// realGames returns the archive's first finished games of at least 40 plies.
func realGames(t *testing.T) (games []rules.Game) {
	for number := 1; len(games) < measuredGames; number++ {
		r, _, err := record.ReadFile(*archive, number)
		if err != nil {
			t.Fatal(err)
		}
		if r.Game.Over() && len(r.Game.History) >= 40 {
			games = append(games, r.Game)
		}
	}
	return games
}

// longCosts returns each move's cost by a plain search of every position, ten times as long as a review's.
func longCosts(t *testing.T, g rules.Game) []int {
	table, err := ai.NewTable(32)
	if err != nil {
		t.Fatal(err)
	}
	defer table.Free()
	s := ai.NewSearcher(nnue.Default(), table)
	costs := make([]int, len(g.History))
	after := 100
	for ply := len(g.History); ply >= 0; ply-- {
		p := g.At(ply)
		if p.Lost() {
			continue
		}
		r := s.Search(context.Background(), p, ai.Limits{Nodes: 10 * usualNodes})
		if ply < len(g.History) && p.Move(r.Step) != g.History[ply] {
			costs[ply] = r.Score.Percent() - after
		}
		after = 100 - r.Score.Percent()
	}
	return costs
}

func keptCosts(t *testing.T, games []rules.Game) (costs [][]int) {
	if text, err := os.ReadFile(*costsFile); err == nil {
		json.Unmarshal(text, &costs) // What cannot be read is searched again.
	}
	for _, g := range games[len(costs):] {
		costs = append(costs, longCosts(t, g))
		text, _ := json.Marshal(costs)
		if err := os.WriteFile(*costsFile, text, 0o644); err != nil && *costsFile != "" {
			t.Fatal(err)
		}
	}
	return costs
}

func wantShare(t *testing.T, what string, part, whole, least int) {
	t.Logf("%s: %d of %d, %d%%", what, part, whole, 100*part/whole)
	if 100*part < least*whole {
		t.Errorf("that is less than %d%%", least)
	}
}

func TestMeasureMarks(t *testing.T) {
	skipUnlessAsked(t)
	games := realGames(t)
	costs := keptCosts(t, games)
	var plies, marks, confirmed, costly, found int
	began := processorTime()
	for i, g := range games {
		report := reviewed(t, usualEngine(), g)
		plies += len(g.History)
		for index, cost := range costs[i] {
			v := report.Verdict(index)
			if cost >= 20 {
				costly++
			}
			if v.Mark == "" && cost >= 20 || v.Mark != "" && cost < 7 {
				t.Logf("game %d, ply %d: the review's cost is %d, and the long search's %d", i+1, index+1, v.Cost, cost)
			}
			if v.Mark == "" {
				continue
			}
			marks++
			if cost >= 7 {
				confirmed++
			}
			if cost >= 20 {
				found++
			}
		}
	}
	t.Logf("%d plies, %v for 60", plies, (processorTime()-began)*60/time.Duration(plies))
	wantShare(t, "marks that cost 7 in the long search", confirmed, marks, 85)
	wantShare(t, "moves that cost 20 there and are marked", found, costly, 85)
}

// controlKind returns the reason that the better move would get, if the two moves' parts were
// exchanged. A fact that shows as often there is only chance, and must not be given as a reason.
// It is Position where a proof tells the moves apart.
func controlKind(report *coach.Report, index int) coach.Kind {
	before, _ := report.Outlook(index)
	after, _ := report.Outlook(index + 1)
	if before.WinsIn > 0 || after.WinsIn > 0 {
		return coach.Position
	}
	g := report.Game.UpTo(index)
	g.Play(before.Line[0])
	played := append([]rules.Move{report.Game.History[index]}, after.Line...)
	control := coach.NewReport(*g).
		With(coach.Outlook{Ply: index + 1, Chance: after.Chance, Line: before.Line[1:]}).
		With(coach.Outlook{Ply: index, Chance: before.Chance, Line: played})
	return control.Verdict(index).Reason.Kind
}

func TestMeasureReasons(t *testing.T) {
	skipUnlessAsked(t)
	rng := rand.New(rand.NewPCG(2, 0))
	kinds, controls := map[coach.Kind]int{}, map[coach.Kind]int{}
	var plies, marks int
	began := processorTime()
	for i := range 16 {
		g := playedAt(player.Level(2+i%4), player.Level(2+i/4), rng)
		report := reviewed(t, usualEngine(), g)
		plies += len(g.History)
		for _, index := range report.Mistakes(player.AsBoth) {
			checkReason(t, report, index)
			if v := report.Verdict(index); v.Mark != "?!" {
				kinds[v.Reason.Kind]++
				controls[controlKind(report, index)]++
				marks++
			}
		}
	}
	t.Logf("%d plies, %v for 60", plies, (processorTime()-began)*60/time.Duration(plies))
	t.Logf("by kind: %v; and for the better moves: %v", kinds, controls)
	wantShare(t, "? and ?? with a reason other than position", marks-kinds[coach.Position], marks, 60)
}

func TestMeasurePuzzles(t *testing.T) {
	skipUnlessAsked(t)
	const count = 40
	rng := rand.New(rand.NewPCG(3, 0))
	for n := coach.ShortestPuzzle; n <= coach.LongestPuzzle; n++ {
		var times []time.Duration
		for range count {
			began := processorTime()
			p, _ := usualEngine().Puzzle(context.Background(), n, rng)
			if _, err := coach.NewPuzzle(p, n); err != nil {
				t.Error(err)
			}
			times = append(times, processorTime()-began)
		}
		slices.Sort(times)
		t.Logf("win in %d: median %v, longest %v", n, times[count/2], times[count-1])
	}
}
