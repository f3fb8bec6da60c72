package uci

import (
	"context"

	"gridgames/breakthrough/internal/rules"
)

// perft counts the sequences of depth legal moves, for each first move and in all.
func (s *session) perft(ctx context.Context, depth int) {
	if depth == 0 {
		s.say("Nodes searched: 1")
		return
	}
	var total uint64
	for _, m := range s.position.Moves() {
		next, _ := s.position.Play(m)
		n := count(ctx, next.View, depth-1)
		if ctx.Err() != nil {
			s.say("info string perft was stopped")
			return
		}
		s.say("%s: %d", m.UCI(), n)
		total += n
	}
	s.say("Nodes searched: %d", total)
}

// count is rules.View.Perft, except that it falls short when ctx ends.
func count(ctx context.Context, v rules.View, depth int) (total uint64) {
	const quickDepth = 4 // It takes a millisecond to count.
	if depth <= quickDepth || v.Lost() {
		return v.Perft(depth)
	}
	for _, step := range v.Steps(nil, rules.Everywhere) {
		if ctx.Err() == nil {
			total += count(ctx, v.After(step), depth-1)
		}
	}
	return total
}
