package coach

import (
	"cmp"
	"slices"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

const (
	mostLessons = 3   // for a side; one fewer in a review that serves both
	leastWorth  = 600 // of any but a side's worthiest
)

// A Lesson is an oversight that has a reason. It may have lasted several moves.
type Lesson struct {
	Index int // in the game's History, of the move that shows it best
	Times int // how many marked moves made it

	side  rules.Side
	worth int
	last  int // the index of the latest of those moves
}

// Lessons returns the oversights that a seat has most to learn from, in the order of play.
func (r *Report) Lessons(seat player.Seat) (lessons []Lesson) {
	most := mostLessons
	if seat == player.AsBoth {
		most--
	}
	all := r.oversights()
	for _, l := range all {
		worthier := 0
		for _, other := range all {
			if other.side == l.side && cmp.Or(other.worth-l.worth, l.Index-other.Index) > 0 {
				worthier++
			}
		}
		if seat.Holds(l.side) && worthier < most && (worthier == 0 || l.worth >= leastWorth) {
			lessons = append(lessons, l)
		}
	}
	return lessons
}

// oversights returns all of the game's, in the order of play.
func (r *Report) oversights() (all []Lesson) {
	for index := range r.Game.History {
		v := r.Verdict(index)
		if v.Reason.Kind == 0 {
			continue
		}
		l := Lesson{Index: index, Times: 1, side: r.Game.Mover(index), worth: v.worth(), last: index}
		i := slices.IndexFunc(all, func(old Lesson) bool { return old.side == l.side && r.repeats(index, old.last) })
		switch {
		case i < 0:
			all = append(all, l)
		case l.worth > all[i].worth:
			l.Times += all[i].Times
			all = append(slices.Delete(all, i, i+1), l)
		default:
			all[i].Times, all[i].last = all[i].Times+1, index
		}
	}
	return all
}

// repeats reports whether a marked move overlooks the same thing as an earlier one.
func (r *Report) repeats(index, earlier int) bool {
	v, old := r.Verdict(index), r.Verdict(earlier)
	isSameWin := v.Reason.Kind == old.Reason.Kind && v.Reason.Kind <= AllowsWin && index-earlier <= soon
	return isSameWin || v.Better == old.Better || v.Reason.Squares&old.Reason.Squares != 0
}

// worth grows with a move's cost, and shrinks with the length of the line that its player had to see.
func (v *Verdict) worth() int {
	r, weight := &v.Reason, teaching[v.Reason.Kind].weight
	// Such a loss was coming anyway, or a learner cannot see what would have prevented it, or the end of its line.
	if r.Kind == AllowsWin && (r.remedy == "" || v.Cost < mistakeCost) || len(r.Line) > 2*plainWin {
		weight = 1
	}
	return 100 * weight * (v.Cost + dubiousCost/2) / (len(r.Line) + soon)
}

// Habit returns the one thing for a side to work on: what would have prevented
// the worthiest kind among its lessons. It is empty if the side has no lesson.
func (r *Report) Habit(side rules.Side) string {
	var worths [kinds]int
	for _, l := range r.Lessons(player.SeatOf(side)) {
		worths[r.Verdict(l.Index).Reason.Kind] += l.worth
	}
	return teaching[slices.Index(worths[:], slices.Max(worths[:]))].habit
}
