package ai

import (
	"context"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

const (
	// pollNodes is how many nodes pass between looks at the clock. They take
	// about 40 µs on a fast host.
	pollNodes = 128

	// firstWindowDepth is the first iteration whose score is steady enough for an
	// aspiration window.
	firstWindowDepth = 4
)

// Limits end a search at the first that is reached. Zero means no limit.
type Limits struct {
	Depth    int
	Nodes    int64
	Deadline time.Time

	// Steps, if there are any, are the only ones to choose from. They must be legal.
	Steps []rules.Step

	// Progress, if set, sees each finished iteration's results, best first, and says whether to go on.
	Progress func(Result) bool
}

func (l *Limits) allow(step rules.Step) bool {
	return len(l.Steps) == 0 || slices.Contains(l.Steps, step)
}

// A Searcher is the full-strength engine, for one search at a time. It holds
// all the memory that a search needs.
type Searcher struct {
	sums        [MaxPlies]nnue.Accumulator // These come first, where the allocator aligns them.
	attempts    attempts
	frames      [MaxPlies]frame
	history     history
	corrections corrections
	steps       [rules.MaxMoves]rules.Step
	ratings     nnue.Ratings
	defences    handicaps
	memos       memos
	net         *nnue.Network
	table       *Table

	// These are for the lab. It counts each use of the policy as RatingCost nodes,
	// so that a limit on nodes is as fair to every Tuning as one on time.
	Tuning     Tuning
	RatingCost int64
	Sample     func(rules.View) // If set, it sees one node in every pollNodes.

	ctx         context.Context
	limits      Limits
	nodes       int64
	polledNodes atomic.Int64 // nodes as of the last poll, for other goroutines
	nextPoll    int64
	stopped     bool
	side        rules.Side   // who moves at the root
	age         uint8        // counts searches, for the table
	rootScore   Score        // of the root's line
	placed      []rules.Step // The root leaves these out, since they are ranked higher.
	favourite   rules.Step   // The root tries this first, if it is not zero.
	effort      effort       // the prover's latest
	proverNodes int64        // its share of nodes
	exhaustive  bool         // Nothing is pruned or reduced.
}

// NewSearcher returns a searcher that may share its table with others.
func NewSearcher(net *nnue.Network, table *Table) *Searcher {
	return &Searcher{net: net, table: table, memos: newMemos(table), Tuning: Tuned}
}

// Forget clears what earlier searches left, in the table too.
func (s *Searcher) Forget() {
	clear(s.table.buckets)
	s.history = history{}
	s.corrections = corrections{}
	s.attempts = attempts{}
	s.age = 0
}

// Search chooses a step in a game that is not over. However soon it is stopped,
// the step is legal.
func (s *Searcher) Search(ctx context.Context, p rules.Position, limits Limits) Result {
	var best [1]Result
	s.deepen(ctx, p, limits, best[:])
	return best[0]
}

// Rank is Search for the best few steps, each with a score of its own. It returns
// count of them, best first, or all if there are fewer. If it is stopped during
// an iteration, the last ones are from the iteration before.
func (s *Searcher) Rank(ctx context.Context, p rules.Position, limits Limits, count int) []Result {
	choices := 0
	for _, step := range p.Steps(nil, rules.Everywhere) {
		if limits.allow(step) {
			choices++
		}
	}
	ranks := make(ranking, min(count, choices))
	s.deepen(ctx, p, limits, ranks)
	return ranks
}

// deepen fills a ranking, one ply deeper at a time, until all of it is proven.
func (s *Searcher) deepen(ctx context.Context, p rules.Position, limits Limits, ranks ranking) {
	if limits.Depth <= 0 || limits.Depth > MaxDepth {
		limits.Depth = MaxDepth
	}
	if limits.Nodes <= 0 {
		limits.Nodes = math.MaxInt64
	}
	s.age++
	s.ctx, s.limits, s.side = ctx, limits, p.Turn
	s.nodes, s.stopped, s.exhaustive = 0, false, false
	s.effort, s.proverNodes = 0, 0
	s.nextPoll = math.MaxInt64 // The first iteration is not polled, so it finishes.
	root := &s.frames[0]
	root.view, root.hash, root.isSummed = p.View, newHash(p.View), true
	root.ownEval = Score(s.net.Reset(&s.sums[0], p.View))
	root.eval, root.isForced = root.ownEval, Forced(p.View)

	for depth := 1; depth <= limits.Depth && !s.stopped && !ranks.isProven(); depth++ {
		for place := 0; place < len(ranks) && !s.stopped; place++ {
			if !ranks[place].Score.isProven() {
				s.iterate(p.View, depth, ranks, place)
			}
		}
		if depth == 1 {
			s.nextPoll = s.nodes
		}
		s.proveDecided(p.View, ranks)
		s.report(ranks)
	}
	for place := range ranks {
		if ranks[place].Score.isProven() {
			s.shortenProof(p.View, ranks, place)
		} else if ranks[place].AtLeast {
			ranks[place].lengthen(p.View, s.table)
		}
	}
	ranks.settle(s.nodes)
}

// iterate searches to one depth for the step that belongs in one place. It starts
// with an aspiration window, a narrow one about the last score, and widens the side
// on which that fails.
func (s *Searcher) iterate(v rules.View, depth int, ranks ranking, place int) {
	margin := 1 + s.Tuning.doubt(v).times(s.Tuning.Window)
	alpha, beta := -infinity, infinity
	if depth >= firstWindowDepth {
		alpha, beta = ranks[place].Score-margin, ranks[place].Score+margin
	}
	for ; ; margin *= 2 {
		score := s.searchRoot(v, depth, alpha, beta, ranks[:place+1])

		// An unfinished pass has found the best step so far, but cannot prove a loss.
		foundStep := s.frames[0].line.length > 0
		if foundStep && (!s.stopped || s.rootScore > -proven) {
			ranks[place:].promote(&s.frames[0].line, s.rootScore, s.rootScore >= beta)
		}
		switch {
		case s.stopped:
			return
		case score <= alpha:
			alpha = max(score-margin, -infinity)
			if score <= -decided { // A wide window prunes little, so the prover may be much quicker.
				ranks[place].Score, ranks[place].AtLeast = max(score, -maxEval), false
				if s.proveDecided(v, ranks); ranks[place].Score.isProven() {
					return
				}
			}
		case score >= beta:
			beta = min(score+margin, infinity)
		default:
			ranks[place].Depth = depth
			return
		}
	}
}

// searchRoot searches for the step that belongs in the last place of a ranking.
func (s *Searcher) searchRoot(v rules.View, depth int, alpha, beta Score, ranks ranking) Score {
	s.setRoot(ranks)
	return s.search(v, 0, depth, alpha, beta, 0)
}

// setRoot readies the root to look for the step that belongs in the last place of a ranking.
func (s *Searcher) setRoot(ranks ranking) {
	s.placed = s.placed[:0]
	for i := range ranks[:len(ranks)-1] {
		s.placed = append(s.placed, ranks[i].Step)
	}
	s.favourite = ranks[len(ranks)-1].Step
	s.frames[0].line.length = 0
}

func (s *Searcher) report(ranks ranking) {
	ranks.settle(s.nodes)
	if s.stopped || s.limits.Progress == nil {
		return
	}
	for _, r := range ranks {
		if !s.limits.Progress(r) {
			s.stopped = true
		}
	}
}

// poll looks at the limits, which is too slow to do at every node.
func (s *Searcher) poll(v rules.View) {
	if s.Sample != nil {
		s.Sample(v)
	}
	s.polledNodes.Store(s.nodes)
	s.nextPoll = min(s.nodes+pollNodes, s.limits.Nodes)
	isLate := !s.limits.Deadline.IsZero() && time.Until(s.limits.Deadline) <= 0
	if isLate || s.nodes >= s.limits.Nodes || s.ctx.Err() != nil {
		s.stopped = true
	}
}
