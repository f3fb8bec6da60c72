package ai

import (
	"cmp"
	"fmt"
	"slices"

	"gridgames/battleship/internal/rules"
)

const (
	fleetCells = 5 + 4 + 3 + 2
	worstShown = 3
	leastLoss  = certain / 50 // A shot that gave up less chance than this is no mistake.
)

// A Shot is an attack with its reply.
type Shot struct {
	At       rules.Cell
	Reply    rules.Reply
	ByPerson bool
}

// A Review judges a person's shots by what was known when each was fired. A shot
// deserves its chance of a hit, whatever the reply was.
type Review struct {
	Shots, Hits int       // the person's
	LeftOut     int       // the computer's shots
	Worst       []Mistake // the greatest loss first

	deserved, best int64 // sums of chances: of the person's shots, and of the best at each turn
}

// A Mistake is a shot that had less chance than another.
type Mistake struct {
	Number     int         // among all shots of that side, from 1
	Chart      rules.Chart // before the shot
	Odds       Odds        // likewise
	At, Better rules.Cell
	Reason     string

	loss int64 // of chance
}

// Review judges the shots of a game that was played with this belief. It takes
// as long as a hint for each.
func (bl *Belief) Review(shots []Shot) *Review {
	r := new(Review)
	var chart rules.Chart
	counter := new(counter)
	for _, shot := range shots {
		if shot.ByPerson {
			r.judge(shot, &chart, counter.count(&chart, bl.prior(&chart)))
		} else {
			r.LeftOut++
		}
		chart.Record(shot.At, shot.Reply)
	}
	slices.SortStableFunc(r.Worst, func(a, b Mistake) int { return cmp.Compare(b.loss, a.loss) })
	r.Worst = r.Worst[:min(worstShown, len(r.Worst))]
	return r
}

// judge compares a shot with the likeliest cell. The hint sometimes gives up a
// little chance for a shorter search, so a shot at the hint counts as best too.
func (r *Review) judge(shot Shot, chart *rules.Chart, c *census) {
	chance := c.cells(chart)
	better := best(allCells(), func(at rules.Cell) int64 { return chance[at] })
	if shot.At == hint(chart, c) {
		better = shot.At
	}
	r.Shots++
	if shot.Reply != rules.Miss {
		r.Hits++
	}
	r.deserved += chance[shot.At]
	r.best += chance[better]

	loss := chance[better] - chance[shot.At]
	if loss >= leastLoss {
		r.Worst = append(r.Worst, Mistake{
			Number: chart.Shots + 1,
			Chart:  *chart,
			Odds:   oddsOf(&chance),
			At:     shot.At,
			Better: better,
			Reason: explain(surveyCell(shot.At, chart, c), surveyCell(better, chart, c)),
			loss:   loss,
		})
	}
}

// Summary returns the review's totals, in sentences of up to 80 characters.
func (r *Review) Summary() []string {
	sentences := []string{
		fmt.Sprintf("Apart from luck, your %s deserved %s hits. You got %d.", shotCount(r.Shots), tenths(r.deserved), r.Hits),
		fmt.Sprintf("The best shot at each of those turns deserved %s in all.", tenths(r.best)),
	}
	if r.best > fleetCells*certain {
		sentences = append(sentences, "A total can pass a fleet's 14 cells, since each turn's chance is counted afresh.")
	}
	if r.LeftOut > 0 {
		sentences = append(sentences, fmt.Sprintf("This leaves out the computer's %s.", shotCount(r.LeftOut)))
	}
	if len(r.Worst) == 0 {
		sentences = append(sentences, "No shot of yours was clearly worse than the best.")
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

// A survey describes the ways in which a ship afloat might cover one cell.
type survey struct {
	weight    uint64 // of the fleets with a ship there
	wounded   uint64 // of those in which that ship has been hit
	besideHit bool

	// These count the ways to lay a ship afloat over the cell that each obstacle rules out.
	edge, misses, wrecks int
}

func surveyCell(at rules.Cell, chart *rules.Chart, c *census) survey {
	s := survey{besideHit: chart.Hits.Beside().Has(at)}
	for _, ship := range rules.Ships {
		if !chart.Afloat(ship) {
			continue
		}
		s.edge += 2 * int(ship) // Any of its cells may lie there, across or down.
		for _, b := range rules.Berths(ship) {
			if !b.Cells.Has(at) {
				continue
			}
			s.edge--
			weight := c.berths[b.ID]
			s.weight += weight
			switch {
			case b.Cells.Meets(chart.Hits) && openHits(chart) == 0:
				s.wrecks++
			case b.Cells.Meets(chart.Misses):
				s.misses++
			case b.Cells.Meets(chart.Hits):
				s.wounded += weight
			}
		}
	}
	return s
}

// followsHit reports whether a shot at the cell goes after a wounded ship.
func (s survey) followsHit() bool { return s.wounded > s.weight/2 || (s.wounded > 0 && s.besideHit) }

// explain says why one cell had less chance than a better one.
func explain(shot, better survey) string {
	switch {
	case shot.weight == 0:
		return "no ship afloat fitted there"
	case better.followsHit() && shot.followsHit():
		return "the wounded ship had likelier cells"
	case better.followsHit():
		return "a wounded ship was left"
	}
	edge, misses, wrecks := shot.edge-better.edge, shot.misses-better.misses, shot.wrecks-better.wrecks
	switch max(0, edge, misses, wrecks) {
	case 0:
		return "a ship was less likely to lie there"
	case edge:
		return "too near the edge"
	case misses:
		return "too near other misses"
	}
	return "too near a sunk ship"
}
