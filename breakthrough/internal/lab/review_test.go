//go:build lab

package lab

import (
	"context"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"gridgames/breakthrough/internal/adviser"
	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
)

// These give the figures in docs/review.md, which has their command.

var archives = flag.String("archives", "", "measure the reviews, with these `files` of real games, parted by commas")

func usualAdviser(t *testing.T) adviser.Adviser {
	if *archives == "" {
		t.Skip("it takes minutes, and needs -archives")
	}
	return adviser.Adviser{Engine: ai.NewEngine(0, adviser.UsualNodes, ai.NewSmallTable()), Nodes: adviser.UsualNodes}
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// realGames returns the archives' finished games of at least 20 plies, dealt out in turn to two sets.
func realGames(t *testing.T) (fitted, heldOut []rules.Game) {
	for _, name := range strings.Split(*archives, ",") {
		_, count, err := record.ReadFile(name, record.Last)
		if err != nil {
			t.Fatal(err)
		}
		for number := 1; number <= count; number++ {
			r, _, err := record.ReadFile(name, number)
			switch {
			case err != nil || !r.Game.Over() || len(r.Game.History) < 20:
			case len(fitted) == len(heldOut):
				fitted = append(fitted, r.Game)
			default:
				heldOut = append(heldOut, r.Game)
			}
		}
	}
	return fitted, heldOut
}

func reviewed(a adviser.Adviser, g rules.Game) (report *coach.Report) {
	a.Review(context.Background(), g, func(part *coach.Report) { report = part })
	return report
}

// leads returns the eventual winner's score in every third position that has no proof.
func leads(games []rules.Game) (scores []ai.Score) {
	s := ai.NewSearcher(nnue.Default(), ai.NewSmallTable())
	for i, g := range games {
		winner, _ := g.Winner()
		for ply := i % 3; ply < len(g.History); ply += 3 {
			score := s.Search(context.Background(), g.At(ply), ai.Limits{Nodes: adviser.UsualNodes / 4}).Score
			if g.Mover(ply) != winner {
				score = -score
			}
			if _, isProven := score.Plies(); !isProven {
				scores = append(scores, score)
			}
		}
	}
	return scores
}

// likeliestLogit fits the curve. Chances stop at 1% and 99%, as they do when they are shown.
func likeliestLogit(scores []ai.Score) (best int) {
	most := math.Inf(-1)
	for logit := 100; logit < 500; logit += 5 {
		likelihood := 0.0
		for _, score := range scores {
			chance := 1 / (1 + math.Exp(-float64(score)/float64(logit)))
			likelihood += math.Log(max(0.01, min(chance, 0.99)))
		}
		if likelihood > most {
			best, most = logit, likelihood
		}
	}
	return best
}

func TestMeasureChances(t *testing.T) {
	usualAdviser(t)
	fitted, heldOut := realGames(t)
	t.Logf("%d games fit a logit of %d; ours is %d", len(fitted), likeliestLogit(leads(fitted)), ai.PeoplesLogit)
	var count, said, won int
	for _, score := range leads(heldOut) {
		if chance := max(score, -score).Percent(); chance >= 80 {
			count, said = count+1, said+chance
			if score > 0 {
				won += 100
			}
		}
	}
	t.Logf("in %d other games, %d chances of 80%% or more average %d%%, and %d%% won", len(heldOut), count, said/count, won/count)
	if max(said-won, won-said) > 5*count {
		t.Error("those are more than 5 points apart")
	}
}

// controlKind returns the reason that the better move would get, if the two moves' parts were
// exchanged. A fact that shows as often there is only chance, and must not be given as a reason.
// There is none where a proof tells the moves apart.
func controlKind(report *coach.Report, index int) coach.Kind {
	before, _ := report.Outlook(index)
	after, _ := report.Outlook(index + 1)
	if before.WinsIn > 0 || after.WinsIn > 0 {
		return 0
	}
	g := report.Game.UpTo(index)
	g.Play(before.Line[0])
	played := append([]rules.Move{report.Game.History[index]}, after.Line...)
	for _, pass := range []coach.Outlook{before, after} { // Some reasons need a pass to be good, and others bad.
		noExcuse := func(p rules.Position, _ []rules.Move) coach.Outlook {
			if p.Turn == report.Game.Mover(index) {
				return after
			}
			return pass
		}
		control := coach.NewReport(*g).
			With(coach.Outlook{Ply: index + 1, Chance: after.Chance, Line: before.Line[1:]}, nil).
			With(coach.Outlook{Ply: index, Chance: before.Chance, Line: played}, noExcuse)
		if kind := control.Verdict(index).Reason.Kind; kind != 0 {
			return kind
		}
	}
	return 0
}

func measureLessons(t *testing.T, a adviser.Adviser, games []rules.Game) {
	kinds, controls := map[coach.Kind]int{}, map[coach.Kind]int{}
	var plies, taught int
	began := processorTime()
	for _, g := range games {
		report := reviewed(a, g)
		plies += len(g.History)
		if winner, _ := g.Winner(); len(report.Lessons(player.SeatOf(winner.Other()))) > 0 {
			taught++
		}
		for index := range g.History {
			if v := report.Verdict(index); v.Mark != "" {
				kinds[v.Reason.Kind]++
				controls[controlKind(report, index)]++
			}
		}
	}
	t.Logf("%d plies, %v for 60", plies, (processorTime()-began)*60/time.Duration(plies))
	t.Logf("%d of %d losers get a lesson", taught, len(games))
	t.Logf("marks by kind: %v; and for the better moves: %v", kinds, controls)
}

func TestMeasureLessonsOfPeople(t *testing.T) {
	a := usualAdviser(t)
	_, heldOut := realGames(t)
	var games []rules.Game
	for i := 3; i < len(heldOut); i += 4 {
		games = append(games, heldOut[i])
	}
	measureLessons(t, a, games)
}

func TestMeasureLessonsOfLevels(t *testing.T) {
	a, rng := usualAdviser(t), rand.New(rand.NewPCG(606, 0))
	games := make([]rules.Game, 96)
	for i := range games {
		levels := [...]player.Level{player.Level(2 + i%4), player.Level(2 + i/4%4)}
		if i%8 == 7 {
			levels[i/8%2] = player.Easy
		}
		g := rules.NewGame()
		for !g.Over() {
			m, _ := a.Engine.Choose(context.Background(), g.Position, levels[g.Turn], rng)
			g.Play(m)
		}
		games[i] = *g
	}
	measureLessons(t, a, games)
}

func TestMeasurePuzzles(t *testing.T) {
	const count = 40
	a, rng := usualAdviser(t), rand.New(rand.NewPCG(3, 0))
	for n := coach.ShortestPuzzle; n <= coach.LongestPuzzle; n++ {
		var times []time.Duration
		for range count {
			began := processorTime()
			p, _ := a.Puzzle(context.Background(), n, rng)
			if e, _ := coach.NewPuzzle(p); e.Length != n {
				t.Errorf("%s is no win in %d", p.FEN(), n)
			}
			times = append(times, processorTime()-began)
		}
		slices.Sort(times)
		t.Logf("win in %d: median %v, longest %v", n, times[count/2], times[count-1])
	}
}
