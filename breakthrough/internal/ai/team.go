package ai

import (
	"context"
	"sync"

	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

// A Team is searchers that work on one position at once, each on a core of its
// own. They share nothing but the table, through which each one's results spare
// the others work; this is known as lazy SMP. Only a team of one repeats itself.
type Team []*Searcher

// NewTeam returns a team of at least one searcher.
func NewTeam(size int, net *nnue.Network, table *Table) Team {
	team := make(Team, size)
	for i := range team {
		team[i] = NewSearcher(net, table)
	}
	return team
}

// Rank is [Searcher.Rank] for the whole team, which shares out any limit on
// nodes. The first searcher reports its progress, and its end ends the others.
func (t Team) Rank(ctx context.Context, p rules.Position, limits Limits, count int) []Result {
	if limits.Nodes > 0 {
		limits.Nodes = max(1, limits.Nodes/int64(len(t)))
	}
	helperLimits := limits
	helperLimits.Progress = nil
	if progress := limits.Progress; progress != nil {
		limits.Progress = func(r Result) bool {
			for _, helper := range t[1:] {
				r.Nodes += helper.polledNodes.Load()
			}
			return progress(r)
		}
	}

	helping, stopHelpers := context.WithCancel(ctx)
	results := make([][]Result, len(t))
	var helpers sync.WaitGroup
	for i := 1; i < len(t); i++ {
		t[i].polledNodes.Store(0)
		helpers.Add(1)
		go func() {
			defer helpers.Done()
			results[i] = t[i].Rank(helping, p, helperLimits, count)
		}()
	}
	best := t[0].Rank(ctx, p, limits, count)
	stopHelpers()
	helpers.Wait()

	nodes := best[0].Nodes
	for _, ranks := range results[1:] {
		nodes += ranks[0].Nodes
		if ranks[0].isBetterThan(&best[0]) {
			best = ranks
		}
	}
	ranking(best).settle(nodes)
	return best
}

// isBetterThan prefers the quicker proven win, and otherwise the deeper search,
// unless that has missed a proof.
func (r *Result) isBetterThan(other *Result) bool {
	if r.Score >= proven || other.Score.isProven() {
		return r.Score >= proven && r.Score > other.Score
	}
	return r.Depth > other.Depth
}
