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
	soon        = 6   // plies; a learner looks about so far ahead
)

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
	all := r.oversights()
	for _, l := range all {
		side, worthier := r.Game.Mover(l.Index), 0
		for _, other := range all {
			if r.Game.Mover(other.Index) == side && cmp.Or(other.worth-l.worth, l.Index-other.Index) > 0 {
				worthier++
			}
		}
		if l.Times > 0 && seat.Holds(side) && worthier < most && (worthier == 0 || l.worth >= leastWorth) {
			lessons = append(lessons, l)
		}
	}
	return lessons
}

// oversights returns each of the game's at its Index, and zero at any other.
func (r *Report) oversights() []Lesson {
	all := make([]Lesson, len(r.Game.History))
	for index := range all {
		v := r.Verdict(index)
		if v.Reason.Kind == 0 {
			continue
		}
		l := Lesson{Index: index, Times: 1, worth: v.worth(), last: index}
		for i, old := range all[:index] {
			if old.Times > 0 && r.Game.Mover(i) == r.Game.Mover(index) && (r.repeats(index, old.last) || r.repeats(index, old.Index)) {
				all[i], l.Times = Lesson{}, l.Times+old.Times
				if old.worth >= l.worth {
					l.Index, l.worth = old.Index, old.worth
				}
			}
		}
		all[l.Index] = l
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
	r := &v.Reason
	// Such a loss was coming anyway, or a learner cannot see how it comes, what would have prevented it, or the end of its line.
	if r.Kind == AllowsWin && (r.remedy == "" || r.Squares == 0 || v.Cost < mistakeCost) || len(r.Line) > 2*plainWin {
		return 100 - len(r.Line) // less than any other
	}
	return 100 * teaching[r.Kind].weight * (v.Cost + dubiousCost/2) / (len(r.Line) + soon)
}

// Habit returns the one thing for a side to work on: what would have prevented the worthiest kind among its lessons, if any.
func (r *Report) Habit(side rules.Side) string {
	var worths [kinds]int
	for _, l := range r.Lessons(player.SeatOf(side)) {
		worths[r.Verdict(l.Index).Reason.Kind] += l.worth
	}
	return teaching[slices.Index(worths[:], slices.Max(worths[:]))].habit
}
