package uci

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/rules"
)

// A search is one "go". It runs in a goroutine of its own, and ends by saying
// exactly one bestmove. The methods for a session also take a nil search.
type search struct {
	setup    // as it was at the "go"
	request  request
	budget   budget
	trend    trend
	began    time.Time
	reported []ai.Result // by place

	stop    context.CancelFunc
	held    context.Context // Until it ends, bestmove waits for "stop" or "ponderhit".
	release context.CancelFunc
	done    chan struct{}
}

// start begins the search that a "go" asks for. Perft is done on the spot.
func (s *session) start(c command) {
	r, err := parseGo(c.args)
	if err = cmp.Or(c.err, err); err != nil {
		s.complain(err)
		r, _ = parseGo([]string{"depth", "1"}) // Whoever sent it is waiting for a move.
	}
	if depth, ok := r.numbers["perft"]; ok {
		s.perft(c.ctx, int(min(depth, ai.MaxPlies)))
		return
	}

	run := &search{
		setup:    s.setup,
		request:  r,
		budget:   r.budget(s.position, time.Duration(s.overhead)*time.Millisecond),
		began:    time.Now(),
		reported: make([]ai.Result, s.lines),
		done:     make(chan struct{}),
	}
	ctx, stop := context.WithCancel(c.ctx)
	run.stop = stop
	run.held, run.release = context.WithCancel(ctx)
	if run.isBounded() && !r.ponder {
		run.release()
	}
	limits := r.limits()
	limits.Steps, limits.Progress = s.legalSteps(r.moves), run.progress
	if run.budget != unlimited && !r.ponder {
		limits.Deadline = run.began.Add(run.budget.most)
	}
	s.running = run
	go run.run(ctx, limits)
}

// legalSteps leaves out the moves that are not legal, with a complaint for each.
func (s *session) legalSteps(moves []string) []rules.Step {
	var legal []rules.Move
	for _, text := range moves {
		m, err := rules.NewGameFrom(s.position).PlayText(text)
		if err != nil {
			s.say("info string searchmoves: %.10s: %v", text, err)
			continue
		}
		legal = append(legal, m)
	}
	return ai.StepsOf(s.position, legal)
}

func (s *search) isBounded() bool {
	limits := s.request.limits()
	hasLimit := limits.Depth > 0 || limits.Nodes > 0 || s.budget != unlimited
	return hasLimit && !s.request.infinite
}

func (s *search) isHeld() bool { return s.held.Err() == nil }

func (s *search) run(ctx context.Context, limits ai.Limits) {
	defer close(s.done)
	defer s.stop()
	best := "(none)"
	switch {
	case s.position == noPosition:
		s.say("info string no move, since the last position was bad")
	case s.position.Lost():
		s.say("info depth 0 score mate 0")
	default:
		results := s.team.Rank(ctx, s.position, limits, s.lines)
		if !slices.Equal(results, s.reported[:len(results)]) {
			for _, r := range results {
				s.report(r)
			}
		}
		line := results[0].Line(s.position)
		best = line[0].UCI()
		if s.ponder && len(line) > 1 {
			best += " ponder " + line[1].UCI()
		}
	}
	<-s.held.Done()
	s.say("bestmove %s", best)
}

// wait returns when the search has said its bestmove. It stops one that would never end.
func (s *search) wait() {
	if s == nil {
		return
	}
	if s.isHeld() {
		s.stop()
	}
	<-s.done
}

// ponderHit starts the clock of a search that was pondering.
func (s *search) ponderHit() {
	if s == nil || !s.isBounded() || !s.isHeld() {
		return
	}
	s.release()
	if s.budget != unlimited {
		time.AfterFunc(s.budget.most, s.stop)
	}
}

// progress reports an iteration, and says whether to begin another. Time spent
// pondering counts towards having thought enough.
func (s *search) progress(r ai.Result) bool {
	s.report(r)
	if r.Place > 0 {
		return true
	}
	plies, isProven := r.Score.Plies()
	if isProven && r.Score > 0 && int64(plies) < 2*s.request.numbers["mate"] {
		return false
	}
	if s.budget.enough == unlimited.enough {
		return true
	}
	left := s.trend.stretch(r, s.budget.enough) - time.Since(s.began)
	if isProven && !s.isHeld() { // Shortening a proof has no iterations to stop between.
		time.AfterFunc(left, s.stop)
	}
	return s.isHeld() || left > 0
}

func (s *search) report(r ai.Result) {
	s.reported[r.Place] = r
	info := fmt.Sprint("info depth ", r.Depth)
	if s.lines > 1 {
		info += fmt.Sprint(" multipv ", r.Place+1)
	}
	info += " score " + scoreText(r.Score)
	if r.AtLeast {
		info += " lowerbound"
	}
	info += fmt.Sprint(" nodes ", r.Nodes)

	// A search that is bound by depth or nodes alone repeats byte for byte.
	if !s.isBounded() || s.budget != unlimited {
		took := max(time.Since(s.began), time.Microsecond)
		info += fmt.Sprintf(" time %d nps %.0f", took.Milliseconds(), float64(r.Nodes)/took.Seconds())
	}
	info += " pv"
	for _, m := range r.Line(s.position) {
		info += " " + m.UCI()
	}
	s.say("%s", info)
}

// scoreText counts a mate in the winner's moves.
func scoreText(score ai.Score) string {
	plies, isProven := score.Plies()
	switch {
	case !isProven:
		return fmt.Sprint("cp ", score)
	case score < 0:
		return fmt.Sprint("mate ", -plies/2)
	}
	return fmt.Sprint("mate ", (plies+1)/2)
}
