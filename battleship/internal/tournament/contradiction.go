package tournament

import (
	"fmt"
	"strings"

	"gridgames/battleship/internal/rules"
)

// A shot is an attack with its reply.
type shot struct {
	cell  rules.Cell
	reply rules.Reply
}

func (s shot) String() string { return fmt.Sprintf("%v to ATTACK %v", s.reply, s.cell) }

// A history is one attacker's shots in one game.
type history struct {
	shots []shot
	chart rules.Chart
}

// record adds a shot, or returns the defender's foul if no fleet fits its replies.
func (h *history) record(cell rules.Cell, reply rules.Reply) *foul {
	next := shot{cell, reply}
	if h.chart.Record(cell, reply) {
		h.shots = append(h.shots, next)
		return nil
	}
	f := &foul{reason: reasonImpossible, detail: next.String(), falseMiss: reply == rules.Miss}
	number := len(h.shots) + 1
	if i, found := h.contradicted(next); found {
		f.notef("this reply to shot %d contradicts %v at shot %d", number, h.shots[i], i+1)
	} else {
		var possible []string
		for _, r := range h.possibleReplies(cell) {
			possible = append(possible, r.String())
		}
		f.notef("at shot %d only %s was possible", number, strings.Join(possible, " or "))
	}
	return f
}

// contradicted finds the earlier shot, if there is one, that makes a reply impossible.
func (h *history) contradicted(next shot) (index int, found bool) {
	for i, earlier := range h.shots {
		if earlier.cell == next.cell || sinks(next.reply) && earlier.reply == next.reply {
			return i, true
		}
	}
	if next.reply != rules.Miss {
		return 0, false
	}
	// A MISS can leave no room for the ship under an earlier HIT.
	for i, earlier := range h.shots {
		if earlier.reply == rules.Hit && h.possibleWithout(earlier.cell, next) {
			return i, true
		}
	}
	return 0, false
}

// possibleWithout reports whether next could have followed, had one cell never been attacked.
func (h *history) possibleWithout(omitted rules.Cell, next shot) bool {
	var chart rules.Chart
	for _, s := range h.shots {
		if s.cell != omitted && !chart.Record(s.cell, s.reply) {
			return false
		}
	}
	return chart.Record(next.cell, next.reply)
}

// possibleReplies returns what some fleet would answer to an attack on a cell, from MISS up.
func (h *history) possibleReplies(cell rules.Cell) []rules.Reply {
	var possible []rules.Reply
	for reply := rules.Miss; reply <= rules.Done; reply++ {
		chart := h.chart
		if chart.Record(cell, reply) {
			possible = append(possible, reply)
		}
	}
	return possible
}
