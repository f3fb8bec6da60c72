package ai

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

// leastThink is what a search still gets after it has queued for all of its time.
const leastThink = 10 * time.Millisecond

// An Engine plays HARD in any number of games, with one table and at most one
// search to a core. It allocates neither before it is needed.
type Engine struct {
	think  time.Duration
	nodes  int64
	table  func() Table
	cores  chan struct{}
	demand atomic.Int32 // searches running or queued

	mu   sync.Mutex
	idle []*Searcher // a stack, so that a lone game always gets the same one
}

// NewEngine returns an engine that spends the given nodes on a move or, if
// those are zero, the given time.
func NewEngine(think time.Duration, nodes int64, tableMiB int) *Engine {
	return &Engine{
		think: think,
		nodes: nodes,
		table: sync.OnceValue(func() Table { return NewTable(tableMiB) }),
		cores: make(chan struct{}, runtime.GOMAXPROCS(0)),
	}
}

// Search chooses a step in a game that is not over. Its time runs from the
// call, and it fails only if ctx ends.
func (e *Engine) Search(ctx context.Context, p rules.Position) (Result, error) {
	arrived := time.Now()
	e.demand.Add(1)
	defer e.demand.Add(-1)
	select {
	case e.cores <- struct{}{}:
		defer func() { <-e.cores }()
	case <-ctx.Done():
		return Result{}, ctx.Err()
	}

	s := e.borrow()
	defer e.giveBack(s)
	limits := Limits{Nodes: e.nodes}
	if e.nodes == 0 {
		began := time.Now()
		left := max(e.think-began.Sub(arrived), min(e.think, leastThink))
		limits.Deadline = began.Add(left)
		limits.Progress = func(Result) bool { // stop near a fair share if others wait
			demand, cores := time.Duration(e.demand.Load()), time.Duration(cap(e.cores))
			return demand <= cores || 3*time.Since(began)/2 < left/demand*cores
		}
	}
	r := s.Search(ctx, p, limits)
	return r, ctx.Err()
}

func (e *Engine) borrow() *Searcher {
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.idle) == 0 {
		return NewSearcher(nnue.Default(), e.table())
	}
	s := e.idle[len(e.idle)-1]
	e.idle = e.idle[:len(e.idle)-1]
	return s
}

func (e *Engine) giveBack(s *Searcher) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.demand.Load() == 1 { // the last search leaves only its own memory behind
		e.idle = nil
	}
	e.idle = append(e.idle, s)
}
