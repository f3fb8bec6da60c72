package ai

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

func TestNoLevelOverlooksAWinInOneForEitherSide(t *testing.T) {
	onlyComputes(t)
	rng := rand.New(rand.NewPCG(6, 0))
	for _, p := range positions(6, 150, 6) {
		best, _ := alphaBeta(p.View, 2)
		for level := player.Easy; level < player.Hard; level++ {
			step := players[level].choose(p, rng)
			reply, _ := alphaBeta(p.View.After(step), 1)
			got := -reply.later(1)
			if best >= proven && got != best || best > -proven && got <= -proven {
				t.Errorf("level %d in %s: %v scores %d, and the best %d", level, p.FEN(), p.Move(step), got, best)
			}
		}
	}
}

// playLevels returns the first level's wins, with colours alternating, and how many of the games differed.
func playLevels(e *Engine, first, second player.Level, games int, rng *rand.Rand) (wins, different int) {
	seen := map[string]bool{}
	for i := range games {
		seat := rules.Side(i % 2)
		var levels [2]player.Level
		levels[seat], levels[seat.Other()] = first, second
		game := rules.NewGame()
		for !game.Lost() {
			move, _ := e.Choose(background, game.Position, levels[game.Turn], rng)
			game.Play(move)
		}
		if winner, _ := game.Winner(); winner == seat {
			wins++
		}
		seen[fmt.Sprint(game.History)] = true
	}
	return wins, len(seen)
}

func TestLevelsDifferAndVary(t *testing.T) {
	onlyComputes(t)
	const games = 6
	e, rng := NewEngine(0, 2000, NewSmallTable()), rand.New(rand.NewPCG(7, 0))
	for _, pair := range [][2]player.Level{{player.Medium, player.Easy}, {8, 5}, {player.Hard, player.Medium}} {
		wins, different := playLevels(e, pair[0], pair[1], games, rng)
		if wins < games-1 || different < games {
			t.Errorf("level %d won %d of %d against level %d, in %d different games", pair[0], wins, games, pair[1], different)
		}
	}
}

// BenchmarkLevels plays each level against the one below, for as many games as -benchtime Nx says.
func BenchmarkLevels(b *testing.B) {
	const hardNodes = 20_000
	for level := player.Easy + 1; level <= player.Hard; level++ {
		b.Run(fmt.Sprint(level), func(b *testing.B) {
			e := NewEngine(0, hardNodes, NewSmallTable())
			wins, _ := playLevels(e, level, level-1, b.N, rand.New(rand.NewPCG(uint64(level), uint64(b.N))))
			b.ReportMetric(100*float64(wins)/float64(b.N), "%won")
		})
	}
}

func TestEngineSharesItselfAmongGames(t *testing.T) {
	e := NewEngine(0, 0, NewSmallTable())
	var games sync.WaitGroup
	for _, p := range positions(8, 20, 100) {
		games.Add(1)
		go func() {
			defer games.Done()
			r, err := e.Analyse(background, p, 1000)
			if err != nil || !slices.Contains(p.Moves(), r.Line[0]) {
				t.Errorf("%x: got %+v, %v", p.View, r, err)
			}
		}()
	}
	games.Wait()
	if len(e.idle) > cap(e.cores) || len(e.cores) > 0 {
		t.Errorf("%d idle searchers for %d cores, of which %d are still taken", len(e.idle), cap(e.cores), len(e.cores))
	}

	// While every core is taken, even a search of one node must wait.
	e = NewEngine(0, 1, NewSmallTable())
	for range cap(e.cores) {
		e.cores <- struct{}{}
	}
	ctx, cancel := context.WithCancel(background)
	go func() {
		defer cancel()
		for e.demand.Load() == 0 {
			runtime.Gosched()
		}
	}()
	if r, err := e.Analyse(ctx, rules.Start(), 0); err == nil || r.Line != nil {
		t.Errorf("a search ran with no core free: %+v", r)
	}
}

func TestASearchMakesWayWhenOthersWait(t *testing.T) {
	e := NewEngine(time.Second, 0, NewSmallTable())
	cores := int32(cap(e.cores))
	for _, c := range []struct {
		demand int32
		used   time.Duration
		want   bool
	}{
		{cores, 990 * time.Millisecond, true},
		{4 * cores, 100 * time.Millisecond, true},
		{4 * cores, 200 * time.Millisecond, false},
	} {
		e.demand.Store(c.demand)
		if got := e.mayGoOn(c.used, time.Second); got != c.want {
			t.Errorf("%d searches on %d cores, after %v: got %v", c.demand, cores, c.used, got)
		}
	}
}
