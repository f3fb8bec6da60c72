package ai

import (
	"context"
	"slices"

	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

const (
	// mostReviewNodes would take days, and keeps the budget's sums from overflowing.
	mostReviewNodes = 1 << 40

	reviewTableKiB = 2048

	// A glance and a deep search get these shares, in percent, of the nodes for an average ply.
	// A deep one's grows and shrinks, within bounds, with what is left for each remaining ply.
	glanceShare    = 25
	deepShare      = 280
	leastDeepShare = 150
	mostDeepShare  = 450

	// A line is made at least usefulLine plies long, by searches with lineShare.
	usefulLine = 12
	lineShare  = 2

	// A move is searched deeply if it seems to cost suspectCost points of chance.
	// Less than leastCost is within a search's error, and counts as none.
	suspectCost = 5
	leastCost   = 2

	// A proof of more than longProof plies is not reported if the game left it
	// for a chance above nearlyWon percent, since that move was no real error.
	longProof = 11
	nearlyWon = 90

	// lookBack is how many earlier moves are examined before a position's analysis is final.
	lookBack = 4
)

// A Review analyses a game's positions from the last to the first. It has a
// table of its own and counts nodes, so that its results always repeat.
//
// It searches only the moves that were not played. The one that was is worth
// what the next position is, so neighbouring positions cannot disagree, and what
// the game went on to show is carried back. Each position gets a glance. If its
// move then looks costly, the positions before and after it are searched deeply,
// and so is the one after the better move.
type Review struct {
	engine   *Engine
	searcher *Searcher
	game     rules.Game
	nodes    int64 // for an average ply
	spent    int64

	others   []alternative // by ply
	examined int           // the earliest ply that has been searched
	next     int           // the ply that Next returns
}

// An alternative is the best move in a position, other than the one that was played.
type alternative struct {
	Analysis
	isDeep bool
}

// NewReview returns a review that gives an average ply so many nodes. As many reviews may be open
// as there are cores, so it may wait for another's Close. It fails only if ctx ends.
func (e *Engine) NewReview(ctx context.Context, game rules.Game, nodes int64) (*Review, error) {
	select {
	case e.reviews <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	last := len(game.History)
	if game.Lost() {
		last--
	}
	return &Review{
		engine:   e,
		searcher: NewSearcher(nnue.Default(), newHeapTable(reviewTableKiB)),
		game:     game,
		nodes:    min(nodes, mostReviewNodes),
		others:   make([]alternative, last+1),
		examined: last + 1,
		next:     last,
	}, nil
}

// Close makes way for another review.
func (r *Review) Close() { <-r.engine.reviews }

// Done reports whether every position in which a move was or is due has been returned.
func (r *Review) Done() bool { return r.next < 0 }

// Next returns the next position's ply and its analysis. It fails only if ctx ends.
func (r *Review) Next(ctx context.Context) (ply int, a Analysis, err error) {
	for r.examined > max(r.next-lookBack, 0) {
		r.examined--
		isLast := r.examined == len(r.game.History)
		r.search(ctx, r.examined, isLast)
		r.confirm(ctx, r.examined)
	}
	ply = r.next
	r.next--
	a = r.best(ply)
	a.Line = r.lengthen(ctx, r.game.At(ply), a.Line)
	return ply, a, ctx.Err()
}

// Aside searches some moves, or else all, in a position that need not be the game's. It means nothing if ctx ends.
func (r *Review) Aside(ctx context.Context, p rules.Position, moves []rules.Move) Analysis {
	return r.analyse(ctx, p, moves, r.share(leastDeepShare))
}

// confirm searches deeply on both sides of a move, for as long as that looks costly.
func (r *Review) confirm(ctx context.Context, ply int) {
	after := ply + 1
	if r.looksCostly(ply) && after <= r.next && !r.others[after].isDeep {
		r.search(ctx, after, true)
		r.confirm(ctx, after)
	}
	if r.looksCostly(ply) && !r.others[ply].isDeep {
		r.search(ctx, ply, true)
	}
	if r.looksCostly(ply) && !r.others[ply].Score.isProven() {
		r.recheck(ctx, ply)
	}
}

func (r *Review) looksCostly(ply int) bool {
	if ply == len(r.game.History) {
		return false
	}
	losesProof := r.others[ply].Score >= proven && r.played(ply).Score < proven
	return losesProof || r.cost(ply) >= suspectCost
}

// cost returns the points of chance by which the alternative at ply is better than the move that was played.
func (r *Review) cost(ply int) int {
	return r.others[ply].Score.Percent() - r.played(ply).Score.Percent()
}

// best returns the analysis of the position at ply.
func (r *Review) best(ply int) Analysis {
	if ply == len(r.others) {
		return Analysis{Score: -won}
	}
	other := r.others[ply].Analysis
	if ply == len(r.game.History) {
		return other
	}
	played := r.played(ply)
	isEstimate := !other.Score.isProven() && !played.Score.isProven()
	if other.Score <= played.Score || isEstimate && other.Score.Percent()-played.Score.Percent() < leastCost {
		return played
	}
	isLongProof := proven <= other.Score && other.Score < won-longProof
	if isLongProof && played.Score < proven && played.Score.Percent() > nearlyWon {
		other.Score = maxEval
	}
	return other
}

// played returns the analysis of the move that was played at ply.
func (r *Review) played(ply int) Analysis {
	after := r.best(ply + 1)
	line := append([]rules.Move{r.game.History[ply]}, after.Line...)
	return Analysis{-after.Score.later(1), line}
}

// search finds the alternative at ply, if there is another move.
func (r *Review) search(ctx context.Context, ply int, deeply bool) {
	p := r.game.At(ply)
	moves := p.Moves()
	if ply < len(r.game.History) {
		moves = slices.DeleteFunc(moves, func(m rules.Move) bool { return m == r.game.History[ply] })
	}
	nodes := r.share(glanceShare)
	if deeply {
		nodes = r.deepNodes()
	}
	r.others[ply] = alternative{Analysis{Score: -infinity}, deeply}
	if len(moves) > 0 {
		r.others[ply].Analysis = r.analyse(ctx, p, moves, nodes)
	}
}

// recheck searches the position after the alternative at ply, as was done after the
// move that was played. The best of many estimates tends to be too high, so it is
// averaged with this one, by their nodes. A proof instead goes through the table to a new search.
func (r *Review) recheck(ctx context.Context, ply int) {
	other := &r.others[ply]
	next, _ := r.game.At(ply).Play(other.Line[0])
	answer := r.analyse(ctx, next, nil, r.deepNodes()/2)
	if answer.Score.isProven() {
		r.search(ctx, ply, true)
	} else {
		other.Score = (2*other.Score - answer.Score) / 3
	}
}

// analyse searches some of a position's moves, or all if there are none. It finds no line if ctx ends.
func (r *Review) analyse(ctx context.Context, p rules.Position, moves []rules.Move, nodes int64) Analysis {
	if r.engine.takeCore(ctx) != nil {
		return Analysis{Score: -infinity}
	}
	defer r.engine.leaveCore()
	result := r.searcher.Search(ctx, p, Limits{Nodes: nodes, Steps: StepsOf(p, moves)})
	r.spent += result.Nodes
	return Analysis{result.Score, result.Line(p)}
}

// deepNodes keeps the whole review near its budget, however many moves look costly.
func (r *Review) deepNodes() int64 {
	left := r.nodes*int64(len(r.others)) - r.spent
	share := deepShare * left / int64(r.examined+1) / r.nodes
	return r.share(max(leastDeepShare, min(share, mostDeepShare)))
}

// share is never zero, which would be no limit.
func (r *Review) share(percent int64) int64 { return max(r.nodes*percent/100, 1) }

// lengthen adds to a line that a search left short, so that it shows what the first move is for.
func (r *Review) lengthen(ctx context.Context, p rules.Position, line []rules.Move) []rules.Move {
	for i := 0; i < usefulLine && !p.Lost(); i++ {
		if i == len(line) {
			line = append(slices.Clip(line), r.analyse(ctx, p, nil, r.share(lineShare)).Line...)
		}
		if ctx.Err() != nil {
			break
		}
		p, _ = p.Play(line[i])
	}
	return line
}
