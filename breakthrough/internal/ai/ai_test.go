package ai

import (
	"context"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
)

var background = context.Background()

// onlyComputes marks a slow test that has one goroutine, which the race run can do without.
func onlyComputes(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow, and has no goroutines")
	}
}

// positions returns some from random games, with the given number of plies or fewer to go.
func positions(seed uint64, count, toGo int) (list []rules.Position) {
	rng := rand.New(rand.NewPCG(seed, 0))
	for len(list) < count {
		var game []rules.Position
		for p := rules.Start(); !p.Lost(); {
			game = append(game, p)
			steps := p.Steps(nil, rules.Everywhere)
			p = p.After(steps[rng.IntN(len(steps))])
		}
		list = append(list, game[len(game)-1-rng.IntN(min(toGo, len(game)))])
	}
	return list
}

// sparse returns endings with a few pieces anywhere, which minimax can see far into.
func sparse(seed uint64, count int) (list []rules.Position) {
	rng := rand.New(rand.NewPCG(seed, 0))
	for len(list) < count {
		var v rules.View
		for range 1 + rng.IntN(4) {
			v.Own |= rules.Square(rng.IntN(48)).Bit()
			v.Foe |= rules.Square(8 + rng.IntN(56)).Bit()
		}
		if v.Own&v.Foe == 0 {
			list = append(list, rules.Position{View: v})
		}
	}
	return list
}

func minimax(v rules.View, ply, depth int, nodes *int) Score {
	*nodes++
	if v.Lost() {
		return -won + Score(ply)
	}
	if depth == 0 {
		return evaluateFormation(v)
	}
	best := -infinity
	for _, step := range v.Steps(make([]rules.Step, 0, rules.MaxMoves), rules.Everywhere) {
		best = max(best, -minimax(v.After(step), ply+1, depth-1, nodes))
	}
	return best
}

func alphaBeta(v rules.View, depth int) (score Score, nodes int) {
	look := lookahead{evaluateFormation, 1 << 30}
	score = look.alphaBeta(v, 0, depth, -infinity, infinity)
	return score, 1<<30 - look.nodes
}

func TestAlphaBetaGivesMinimaxValue(t *testing.T) {
	for i, p := range positions(1, 60, 100) {
		depth := 1 + i%3 + i/57
		if got, _ := alphaBeta(p.View, depth); got != minimax(p.View, 0, depth, new(int)) {
			t.Errorf("%x at depth %d: got %d, want %d", p.View, depth, got, minimax(p.View, 0, depth, new(int)))
		}
	}
}

// BenchmarkSaving reports how many nodes each search needs for five plies.
func BenchmarkSaving(b *testing.B) {
	const count, depth = 20, 5
	var unpruned, pruned, full int
	s := NewSearcher(nnue.Default(), NewSmallTable())
	for range b.N {
		for _, p := range positions(2, count, 100) {
			minimax(p.View, 0, depth, &unpruned)
			_, nodes := alphaBeta(p.View, depth)
			s.Forget()
			pruned += nodes
			full += int(s.Search(background, p, Limits{Depth: depth}).Nodes)
		}
	}
	b.ReportMetric(float64(unpruned/count/b.N), "minimax-nodes")
	b.ReportMetric(float64(pruned/count/b.N), "alphabeta-nodes")
	b.ReportMetric(float64(full/count/b.N), "hard-nodes")
}

func TestJudgeAgreesWithSearch(t *testing.T) {
	var decided, forced int
	for _, p := range append(positions(3, 300, 25), sparse(3, 1000)...) {
		within, otherwise := judge(p.View)
		if within == rules.Everywhere {
			continue
		}
		if within == 0 {
			decided++
			if want, _ := alphaBeta(p.View, 4); otherwise != want {
				t.Errorf("%x: judged %d, want %d", p.View, otherwise, want)
			}
			continue
		}
		forced++
		for _, step := range p.Steps(nil, ^within) {
			if reply, _ := alphaBeta(p.View.After(step), 3); -reply.later(1) > otherwise {
				t.Errorf("%x: %v is left out, but scores %d", p.View, p.Move(step), -reply)
			}
		}
	}
	if decided < 50 || forced < 50 {
		t.Errorf("only %d decided and %d forced positions", decided, forced)
	}
}

func TestWinsShortestAndResistsLongest(t *testing.T) {
	s, seen := NewSearcher(nnue.Default(), NewSmallTable()), 0
	for _, p := range sparse(4, 300) {
		want, _ := alphaBeta(p.View, 8)
		plies, isProven := want.Plies()
		if !isProven {
			continue
		}
		seen++
		r := s.Search(background, p, Limits{})
		if reply, _ := alphaBeta(p.View.After(r.Step), plies-1); r.Score != want || -reply.later(1) != want {
			t.Errorf("%x: %v is said to score %d and scores %d, want %d", p.View, p.Move(r.Step), r.Score, -reply.later(1), want)
		}
	}
	if seen < 100 {
		t.Errorf("only %d proven positions", seen)
	}
}

func TestTactics(t *testing.T) {
	onlyComputes(t)
	data, err := os.ReadFile("../../../testdata/breakthrough/tactics.txt")
	if err != nil {
		t.Fatal(err)
	}
	s := NewSearcher(nnue.Default(), NewSmallTable())
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n") {
		if line[0] == '#' {
			continue
		}
		fields := strings.Split(line, " ; ")
		p, err := rules.ParseFEN(fields[0])
		if err != nil {
			t.Fatal(err)
		}
		for nodes := int64(1); nodes < 1000; nodes += 1 + nodes/10 {
			s.Forget()
			if r := s.Search(background, p, Limits{Nodes: nodes}); r.Score <= -proven {
				t.Errorf("%s: cut short at %d nodes, the search claims a loss", line, nodes)
			}
		}
		r := s.Search(background, p, Limits{Nodes: 100_000, Progress: func(r Result) bool { return r.Score < proven }})
		if move := p.Move(r.Step).UCI(); r.Score < proven || !slices.Contains(strings.Fields(fields[1]), move) {
			t.Errorf("%s: played %s, scoring %d", line, move, r.Score)
		}
	}
}

func TestNoBudgetStillGivesALegalMove(t *testing.T) {
	s := NewSearcher(nnue.Default(), NewSmallTable())
	cancelled, cancel := context.WithCancel(background)
	cancel()
	for _, p := range append(positions(5, 100, 100), sparse(5, 100)...) {
		for _, r := range []Result{
			s.Search(background, p, Limits{Nodes: 1}),
			s.Search(background, p, Limits{Deadline: time.Unix(1, 0)}),
			s.Search(cancelled, p, Limits{}),
		} {
			if !p.Allows(r.Step) || r.Depth > 1 {
				t.Fatalf("%x: got %+v", p.View, r)
			}
		}
	}
}

func TestSearchDoesNotAllocate(t *testing.T) {
	s := NewSearcher(nnue.Default(), NewSmallTable())
	if n := testing.AllocsPerRun(3, func() { s.Search(background, rules.Start(), Limits{Nodes: 5000}) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestARestrictedSearchLeavesNoFalseScore(t *testing.T) {
	p, _ := rules.ParseFEN("p7/7P/8/8/8/8/P7/8 w")
	s := NewSearcher(nnue.Default(), NewSmallTable())
	s.Search(background, p, Limits{Depth: 3, Steps: p.Steps(nil, rules.Row3)})
	bucket, key := s.table.bucket(newHash(p.View)), newHash(p.View).key(false)
	if known := bucket.find(key); known != 0 {
		t.Errorf("the table has the score %d, and the position is won in one", known.score())
	}
}

// Two positions can have the same key.
func TestAnotherPositionsStepIsNotPlayed(t *testing.T) {
	p, _ := rules.ParseFEN("p7/8/8/8/8/8/P7/8 w")
	s := NewSearcher(nnue.Default(), NewSmallTable())
	bucket, key := s.table.bucket(newHash(p.View)), newHash(p.View).key(false)
	h7h8 := rules.NewStep(63, rules.Ahead)
	bucket.store(newEntry(key, 0, 0, h7h8, 0, atLeast))
	if r := s.Search(background, p, Limits{Depth: 1}); !p.Allows(r.Step) {
		t.Errorf("played %v", p.Move(r.Step))
	}
}

func TestPruningStaysOutOfProofs(t *testing.T) {
	if h := newHash(rules.Start().View); h.key(false) == h.key(true) {
		t.Error("an exhaustive search would trust a selective one's entry")
	}
	if Tuned.isFarAhead(new(frame), -won+9, 1) {
		t.Error("an evaluation is taken to show that a loss can be put off")
	}
}

func TestTheMainLineAllowsForASacrifice(t *testing.T) {
	// White threatens c6-c7, which the policy thinks unlikely, and nothing stops that.
	p, err := rules.ParseFEN("ppp1ppp1/p7/2PP1p2/4pp2/8/1P1P2p1/P1P3P1/P1P2PPP b")
	if err != nil {
		t.Fatal(err)
	}
	r := NewSearcher(nnue.Default(), NewSmallTable()).Search(background, p, Limits{Nodes: 20_000})
	if r.Score > -proven {
		t.Errorf("%v scores %d", p.Move(r.Step), r.Score)
	}
}

func TestASuddenLossIsProvenBeforeTheWindowWidens(t *testing.T) {
	p, err := rules.ParseFEN("1pp2ppp/pp3p2/1pp1pPp1/1p1pPpp1/1P6/1PPP2P1/1PPP2P1/1PP1PPP1 b")
	if err != nil {
		t.Fatal(err)
	}
	steps := slices.DeleteFunc(p.Steps(nil, rules.Everywhere), func(s rules.Step) bool { return p.Move(s).UCI() != "f5g4" })
	r := NewSearcher(nnue.Default(), NewSmallTable()).Search(background, p, Limits{Nodes: 20_000, Steps: steps})
	if r.Score > -proven {
		t.Errorf("%v scores %d", p.Move(r.Step), r.Score)
	}
}

func TestMarginsGrowWithCaptures(t *testing.T) {
	const lead, depth = 60, 2
	full := rules.Start().View
	half := rules.View{Own: rules.Row2, Foe: rules.Row7}
	if !Tuned.isFarAhead(&frame{eval: lead, doubt: Tuned.doubt(full)}, 0, depth) {
		t.Error("a clear lead on a full board is searched")
	}
	if Tuned.isFarAhead(&frame{eval: lead, doubt: Tuned.doubt(half)}, 0, depth) {
		t.Error("the same lead is trusted with half of the pieces gone")
	}
}

// An empty network's first choice often turns out to lose where another does not.
func TestASearchCutShortClaimsNoFalseLoss(t *testing.T) {
	onlyComputes(t)
	s, losses := NewSearcher(new(nnue.Weights).Network(), newHeapTable(4)), 0
	for _, p := range positions(10, 150, 25) {
		s.Forget()
		if s.Search(background, p, Limits{Nodes: 5000}).Score <= -proven {
			losses++
			continue
		}
		for nodes := int64(1); nodes < 600; nodes += 1 + nodes/8 {
			s.Forget()
			if r := s.Search(background, p, Limits{Nodes: nodes}); r.Score <= -proven {
				t.Fatalf("%s: cut short at %d nodes, the search claims a loss", p.FEN(), nodes)
			}
		}
	}
	if losses == 0 || losses > 100 {
		t.Errorf("%d of the positions are lost", losses)
	}
}

// Searchers that share a tiny table overwrite each other's entries all the time.
func TestATeamPlaysLegalLines(t *testing.T) {
	team := NewTeam(4, nnue.Default(), newHeapTable(1))
	for _, p := range positions(9, 30, 100) {
		r := team.Rank(background, p, Limits{Nodes: 8000}, 1)[0]
		line := r.Line(p)
		if line[0] != p.Move(r.Step) {
			t.Errorf("%s: the line %v does not start with %v", p.FEN(), line, p.Move(r.Step))
		}
		game := rules.NewGameFrom(p)
		for _, m := range line {
			if err := game.Play(m); err != nil {
				t.Fatalf("%s: %v: %v", p.FEN(), line, err)
			}
		}
	}
}

func TestATeamPrefersProofsToDepth(t *testing.T) {
	for _, c := range []struct{ better, worse Result }{
		{Result{Score: 0, Depth: 9}, Result{Score: 50, Depth: 8}},
		{Result{Score: won - 9, Depth: 5}, Result{Score: 500, Depth: 8}},
		{Result{Score: won - 7, Depth: 5}, Result{Score: won - 9, Depth: 8}},
	} {
		if !c.better.isBetterThan(&c.worse) || c.worse.isBetterThan(&c.better) {
			t.Errorf("%d at depth %d is not better than %d at depth %d", c.better.Score, c.better.Depth, c.worse.Score, c.worse.Depth)
		}
	}
}

func TestPercent(t *testing.T) {
	for score := Score(-1600); score <= 1600; score++ {
		want := max(1, min(100/(1+math.Exp(-float64(score)/PeoplesLogit)), 99))
		if math.Abs(float64(score.Percent())-want) > 0.501 {
			t.Errorf("%d is %d%%, want %.2f", score, score.Percent(), want)
		}
	}
	for score, want := range map[Score]int{maxEval: 99, -maxEval: 1, proven: 100, -proven: 0} {
		if score.Percent() != want {
			t.Errorf("%d is %d%%, want %d", score, score.Percent(), want)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	var nodes int64
	for range b.N {
		nodes += Bench(nnue.Default())
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}
