package ai

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// leastThink is what a search still gets after it has queued for all of its time.
const leastThink = 10 * time.Millisecond

// An Engine plays any number of games. Their HARD searches share one table, and
// at most one runs on each core. A searcher is made when it is first needed.
type Engine struct {
	think   time.Duration
	nodes   int64
	table   *Table
	cores   chan struct{}
	reviews chan struct{}
	demand  atomic.Int32 // searches running or queued

	mu   sync.Mutex
	idle []*Searcher // This is a stack, so that a lone game always gets the same one.
}

// NewEngine returns an engine that spends the given nodes on a move or, if
// those are zero, the given time.
func NewEngine(think time.Duration, nodes int64, table *Table) *Engine {
	return &Engine{
		think:   think,
		nodes:   nodes,
		table:   table,
		cores:   make(chan struct{}, runtime.GOMAXPROCS(0)),
		reviews: make(chan struct{}, runtime.GOMAXPROCS(0)),
	}
}

// Choose returns a level's move in a game that is not over. It fails only if ctx ends.
func (e *Engine) Choose(ctx context.Context, p rules.Position, level player.Level, rng *rand.Rand) (rules.Move, error) {
	if level != player.Hard {
		return p.Move(players[level].choose(p, rng)), ctx.Err()
	}
	analysis, err := e.Analyse(ctx, p, e.nodes)
	if err != nil {
		return rules.Move{}, err
	}
	return analysis.Line[0], nil
}

// An Analysis is HARD's opinion of a position.
type Analysis struct {
	Score Score        // for the mover
	Line  []rules.Move // the play that it expects, starting with its choice
}

// Analyse searches some moves, or else all, in a game that is not over. With zero nodes
// it takes the engine's time, which runs from the call. It fails only if ctx ends.
func (e *Engine) Analyse(ctx context.Context, p rules.Position, nodes int64, moves ...rules.Move) (Analysis, error) {
	arrived := time.Now()
	if err := e.takeCore(ctx); err != nil {
		return Analysis{}, err
	}
	defer e.leaveCore()

	s := e.borrow()
	defer e.giveBack(s)
	limits := Limits{Nodes: nodes, Steps: StepsOf(p, moves)}
	if nodes == 0 {
		began := time.Now()
		left := max(e.think-began.Sub(arrived), min(e.think, leastThink))
		limits.Deadline = began.Add(left)
		limits.Progress = func(Result) bool { return e.mayGoOn(time.Since(began), left) }
	}
	r := s.Search(ctx, p, limits)
	return Analysis{r.Score, r.Line(p)}, ctx.Err()
}

// StepsOf returns the steps that make some legal moves.
func StepsOf(p rules.Position, moves []rules.Move) []rules.Step {
	isOther := func(step rules.Step) bool { return !slices.Contains(moves, p.Move(step)) }
	return slices.DeleteFunc(p.Steps(nil, rules.Everywhere), isOther)
}

// takeCore waits for a core, and fails if ctx has ended or ends first.
func (e *Engine) takeCore(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	e.demand.Add(1)
	select {
	case e.cores <- struct{}{}:
		return nil
	case <-ctx.Done():
		e.demand.Add(-1)
		return ctx.Err()
	}
}

func (e *Engine) leaveCore() {
	<-e.cores
	e.demand.Add(-1)
}

// mayGoOn reports whether a search that has used some of its time may begin
// another iteration. While others wait for a core, it must expect to finish
// that within a fair share of its time.
func (e *Engine) mayGoOn(used, allowed time.Duration) bool {
	demand, cores := int(e.demand.Load()), cap(e.cores)
	if demand <= cores {
		return true
	}
	share := allowed / time.Duration(demand) * time.Duration(cores)
	expected := used + used/2 // An iteration takes about half as long as all before it.
	return expected < share
}

func (e *Engine) borrow() *Searcher {
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.idle) == 0 {
		return NewSearcher(nnue.Default(), e.table)
	}
	s := e.idle[len(e.idle)-1]
	e.idle = e.idle[:len(e.idle)-1]
	return s
}

func (e *Engine) giveBack(s *Searcher) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.demand.Load() == 1 { // The last search leaves only its own memory behind.
		e.idle = nil
	}
	e.idle = append(e.idle, s)
}
