package ai

import (
	"cmp"
	"fmt"
	"slices"

	"gridgames/battleship/internal/rules"
)

const (
	mostLessons = 3
	leastLoss   = certain / 50 // A shot that gave up less chance than this is no mistake.
)

// A Review judges a person's shots in one game by what was known when each was
// fired. A shot deserves its chance of a hit, whatever the reply was.
type Review struct {
	Shots, Hits int // the person's
	LeftOut     int // the computer's shots

	deserved, best int64 // sums of chances: of the person's shots, and of the best at each turn
	worst          [oversights]Lesson
}

// A Lesson is the worst of the shots that had less chance than another by one oversight.
type Lesson struct {
	Chart      rules.Chart // before the shot
	Wounds     rules.Board // the hits that may belong to a ship afloat
	Odds       Odds
	At, Better rules.Cell
	Reason     string // true of At, and false of Better

	kind  oversight
	times int   // how many shots were of this kind
	loss  int64 // of chance
}

// Title numbers the shot among all of that side's.
func (l *Lesson) Title() string {
	if l.times > 1 {
		return fmt.Sprintf("Shot %d, worst of %d", l.Chart.Shots+1, l.times)
	}
	return fmt.Sprintf("Shot %d", l.Chart.Shots+1)
}

// Judge compares a shot with the likeliest cell, and among equals with one beside a hit.
// The hint may give up a little chance for a shorter search, so it counts as best too.
func (r *Review) Judge(bl *Belief, chart *rules.Chart, at rules.Cell, reply rules.Reply) {
	c := new(counter).count(chart, bl.prior(chart))
	chance := c.cells(chart)
	besideHits := slices.DeleteFunc(allCells(), func(cell rules.Cell) bool { return !chart.Hits.Beside().Has(cell) })
	better := best(append(besideHits, allCells()...), func(cell rules.Cell) int64 { return chance[cell] })
	if at == hint(chart, c) {
		better = at
	}
	r.Shots++
	if reply != rules.Miss {
		r.Hits++
	}
	r.deserved += chance[at]
	r.best += chance[better]

	l := Lesson{Chart: *chart, Odds: oddsOf(chance), At: at, Better: better, loss: chance[better] - chance[at]}
	l.explain(c)
	if l.loss < leastLoss || l.Reason == "" {
		return
	}
	worst := &r.worst[l.kind]
	worst.times++
	if l.loss > worst.loss {
		l.times = worst.times
		*worst = l
	}
}

// Lessons returns up to three, the greatest loss first. To overlook one cell for several turns is one lesson.
func (r *Review) Lessons() (lessons []Lesson) {
	worst := r.worst
	slices.SortStableFunc(worst[:], func(a, b Lesson) int { return cmp.Compare(b.loss, a.loss) })
	for _, l := range worst {
		isRepeat := slices.ContainsFunc(lessons, func(other Lesson) bool { return other.Better == l.Better })
		if l.times > 0 && !isRepeat && len(lessons) < mostLessons {
			lessons = append(lessons, l)
		}
	}
	return lessons
}

// Summary returns the review's totals, in sentences of up to 80 characters.
func (r *Review) Summary() []string {
	sentences := []string{
		fmt.Sprintf("Apart from luck, your %s deserved %s hits. You got %d.", shotCount(r.Shots), tenths(r.deserved), r.Hits),
		fmt.Sprintf("The best shot at each of those turns deserved %s in all.", tenths(r.best)),
	}
	if r.best > 14*certain {
		sentences = append(sentences, "A total can pass a fleet's 14 cells, since each turn's chance is counted afresh.")
	}
	if r.LeftOut > 0 {
		sentences = append(sentences, fmt.Sprintf("This leaves out the computer's %s.", shotCount(r.LeftOut)))
	}
	if len(r.Lessons()) == 0 {
		sentences = append(sentences, "The grid shows no clear mistake in any shot of yours.")
	}
	return sentences
}

func shotCount(n int) string {
	if n == 1 {
		return "1 shot"
	}
	return fmt.Sprint(n, " shots")
}

// tenths writes a sum of chances with one decimal.
func tenths(sum int64) string {
	n := (10*sum + certain/2) / certain
	return fmt.Sprintf("%d.%d", n/10, n%10)
}
