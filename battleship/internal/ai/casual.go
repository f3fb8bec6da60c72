package ai

import (
	"slices"

	"gridgames/battleship/internal/rules"
)

// casual rates shots as a person might. Easy fires anywhere until it hits, and
// then at any plausible neighbour. Medium keeps to one colour of a chequer
// pattern, and follows a hit at the likeliest neighbour.
//
// The golden transcripts depend on easy's choices.
func (p *Player) casual(chart *rules.Chart) (s scores) {
	wounds := chart.Hits.Count()
	for _, ship := range rules.Ships {
		if !chart.Afloat(ship) {
			wounds -= int(ship)
		}
	}
	if wounds > 0 {
		s = p.counter.count(chart, flat()).cells(chart)
		if p.level == Easy {
			plausible, beside := slices.Max(s[:])/3+1, chart.Hits.Beside()
			for c := range s {
				if s[c] = min(s[c], plausible); !beside.Has(rules.Cell(c)) {
					s[c] = 0
				}
			}
		}
		return s
	}

	for c := range rules.Cell(rules.Cells) {
		if !chart.Pegs().Has(c) {
			s[c] = 1
		}
	}
	if p.level == Medium {
		for _, ship := range rules.Ships {
			for _, b := range rules.Berths(ship) {
				if chart.Afloat(ship) && !b.Cells.Meets(chart.Pegs()) {
					for i := range int(ship) {
						s[b.Cell(i)] = 2 + uint64(colour(b.Cell(i)))
					}
				}
			}
		}
	}
	return s
}

// colour is a cell's colour in a chequer pattern: 0 or 1.
func colour(c rules.Cell) int { return (c.Row() + c.Col()) % 2 }
