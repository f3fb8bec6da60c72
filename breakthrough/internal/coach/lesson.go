package coach

import (
	"slices"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// A side gets so many lessons, and one fewer in a review that serves both.
const mostLessons = 3

// A Lesson is an oversight that has a reason. It may have lasted several moves.
type Lesson struct {
	Index int // in the game's History, of the move that shows it best
	Times int // how many marked moves made it

	worth int
	last  int // the index of the latest of those moves
}

// Lessons returns the oversights that a seat has most to learn from, in the order of play.
func (r *Report) Lessons(seat player.Seat) (lessons []Lesson) {
	most := mostLessons
	if seat == player.AsBoth {
		most--
	}
	for _, side := range []rules.Side{rules.White, rules.Black} {
		if seat.Holds(side) {
			all := r.oversights(side)
			lessons = append(lessons, all[:min(most, len(all))]...)
		}
	}
	sortBy(lessons, func(l Lesson) int { return l.Index })
	return lessons
}

// oversights returns all of a side's, the worthiest first.
func (r *Report) oversights(side rules.Side) (all []Lesson) {
	for index := range r.Game.History {
		v := r.Verdict(index)
		if v.Reason.Kind == 0 || r.Game.Mover(index) != side {
			continue
		}
		i := slices.IndexFunc(all, func(l Lesson) bool { return r.repeats(index, l.last) })
		if i < 0 {
			i, all = len(all), append(all, Lesson{})
		}
		l := &all[i]
		l.Times, l.last = l.Times+1, index
		if worth := v.worth(); worth > l.worth {
			l.Index, l.worth = index, worth
		}
	}
	sortBy(all, func(l Lesson) int { return -l.worth })
	return all
}

// repeats reports whether a marked move overlooks the same thing as an earlier one.
func (r *Report) repeats(index, earlier int) bool {
	const lately = 6 // plies
	v, old := r.Verdict(index), r.Verdict(earlier)
	isSameWin := v.Reason.Kind == old.Reason.Kind && v.Reason.Kind <= AllowsWin && index-earlier <= lately
	return isSameWin || v.Better == old.Better || v.Reason.Squares&old.Reason.Squares != 0
}

// worth grows with a move's cost, and shrinks with the length of the line that its player had to see.
func (v *Verdict) worth() int {
	return 100 * teaching[v.Reason.Kind].weight * (v.Cost + dubiousCost) / (len(v.Reason.Line) + soon)
}

// sortBy is a stable insertion sort, for a handful of lessons.
func sortBy(lessons []Lesson, key func(Lesson) int) {
	for i := range lessons {
		for j := i; j > 0 && key(lessons[j]) < key(lessons[j-1]); j-- {
			lessons[j], lessons[j-1] = lessons[j-1], lessons[j]
		}
	}
}

// Habit returns the one thing for a side to work on: what would have prevented
// its worthiest kind of oversight. It is empty if the side has no lesson.
func (r *Report) Habit(side rules.Side) string {
	var worths [kinds]int
	for _, l := range r.oversights(side) {
		worths[r.Verdict(l.Index).Reason.Kind] += l.worth
	}
	return teaching[slices.Index(worths[:], slices.Max(worths[:]))].habit
}
