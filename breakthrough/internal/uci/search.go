package uci

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/rules"
)

// A search is one "go". It runs in a goroutine of its own, and ends by saying
// exactly one bestmove. The methods for a session also take a nil search.
type search struct {
	say      func(format string, args ...any)
	position rules.Position
	request  request
	limits   ai.Limits
	budget   budget
	trend    trend
	began    time.Time
	options  options
	reported []ai.Result // by place

	stop     context.CancelFunc
	released chan struct{} // It is closed once bestmove need not wait for "stop".
	done     chan struct{}
}

// start begins the search that a "go" asks for. Perft is done on the spot.
func (s *session) start(c command) error {
	r, err := parseGo(c.args)
	if err != nil {
		s.complain(err)
		r, _ = parseGo([]string{"depth", "1"}) // Whoever sent it is waiting for a move.
		defer func() { s.running.wait() }()    // It comes before the next command's answer.
	}
	if depth, ok := r.numbers["perft"]; ok {
		s.perft(c.ctx, int(min(depth, ai.MaxPlies)))
		return nil
	}
	if err := s.prepare(); err != nil {
		return err
	}

	ctx, stop := context.WithCancel(c.ctx)
	run := &search{
		say:      s.say,
		position: s.position,
		request:  r,
		limits:   r.limits(),
		budget:   r.budget(s.position, s.overhead),
		began:    time.Now(),
		options:  s.options,
		reported: make([]ai.Result, s.lines),
		stop:     stop,
		released: make(chan struct{}),
		done:     make(chan struct{}),
	}
	run.limits.Steps = s.legalSteps(r.moves)
	run.limits.Progress = run.progress
	if run.budget != unlimited && !r.ponder {
		run.limits.Deadline = run.began.Add(run.budget.most)
	}
	if run.isBounded() && !r.ponder {
		close(run.released)
	}
	s.running = run
	go run.run(ctx, s.team)
	return nil
}

// legalSteps leaves out the moves that are not legal, with a complaint for each.
func (s *session) legalSteps(moves []string) (steps []rules.Step) {
	all := s.position.Steps(nil, rules.Everywhere)
	for _, text := range moves {
		m, _, err := play(s.position, text)
		if err != nil {
			s.complain(fmt.Errorf("searchmoves: %w", err))
			continue
		}
		i := slices.IndexFunc(all, func(step rules.Step) bool { return s.position.Move(step) == m })
		steps = append(steps, all[i])
	}
	return steps
}

func (s *search) isBounded() bool {
	hasLimit := s.limits.Depth > 0 || s.limits.Nodes > 0 || s.budget != unlimited
	return hasLimit && !s.request.infinite
}

func (s *search) isReleased() bool {
	select {
	case <-s.released:
		return true
	default:
		return false
	}
}

func (s *search) run(ctx context.Context, team ai.Team) {
	defer close(s.done)
	defer s.stop()
	best := "(none)"
	if s.position.Lost() {
		s.say("info depth 0 score mate 0")
	} else {
		results := team.Rank(ctx, s.position, s.limits, s.options.lines)
		if !slices.Equal(results, s.reported[:len(results)]) {
			for _, r := range results {
				s.report(r)
			}
		}
		line := results[0].Line(s.position)
		best = line[0].UCI()
		if s.options.ponder && len(line) > 1 {
			best += " ponder " + line[1].UCI()
		}
	}
	select {
	case <-s.released:
	case <-ctx.Done():
	}
	s.say("bestmove %s", best)
}

// wait returns when the search has said its bestmove. It stops one that would never end.
func (s *search) wait() {
	if s == nil {
		return
	}
	if !s.isReleased() {
		s.stop()
	}
	<-s.done
}

// ponderHit starts the clock of a search that was pondering.
func (s *search) ponderHit() {
	if s == nil || !s.isBounded() || s.isReleased() {
		return
	}
	close(s.released)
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
	if isProven && s.isReleased() { // Shortening a proof has no iterations to stop between.
		time.AfterFunc(left, s.stop)
	}
	return !s.isReleased() || left > 0
}

func (s *search) report(r ai.Result) {
	s.reported[r.Place] = r
	var info strings.Builder
	fmt.Fprintf(&info, "info depth %d", r.Depth)
	if s.options.lines > 1 {
		fmt.Fprintf(&info, " multipv %d", r.Place+1)
	}
	fmt.Fprintf(&info, " score %s", scoreText(r.Score))
	if r.AtLeast {
		info.WriteString(" lowerbound")
	}
	fmt.Fprintf(&info, " nodes %d", r.Nodes)

	// A search that is bound by depth or nodes alone repeats byte for byte.
	if !s.isBounded() || s.budget != unlimited {
		took := max(time.Since(s.began), time.Microsecond)
		fmt.Fprintf(&info, " time %d nps %.0f", took.Milliseconds(), float64(r.Nodes)/took.Seconds())
	}
	info.WriteString(" pv")
	for _, m := range r.Line(s.position) {
		info.WriteString(" " + m.UCI())
	}
	s.say("%s", info.String())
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
