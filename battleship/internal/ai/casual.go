package ai

import (
	"slices"

	"gridgames/battleship/internal/rules"
)

// casual rates shots as a person might. Easy fires anywhere until it hits, and
// then at any plausible neighbour. Medium keeps to one colour of a chequer
// pattern where a ship still fits, and follows a hit at the likeliest cell.
//
// The golden transcripts depend on easy's choices.
func (p *Player) casual(chart *rules.Chart) (s scores) {
	if _, wounds := damage(chart); wounds > 0 {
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
		if p.level == Easy && !chart.Pegs().Has(c) {
			s[c] = 1
		}
	}
	for _, b := range rules.AllBerths() {
		if p.level == Medium && chart.Afloat(b.Ship) && !b.Cells.Meets(chart.Pegs()) {
			for i := range int(b.Ship) {
				c := b.Cell(i)
				s[c] = int64(1 + (c.Row()+c.Col())%2)
			}
		}
	}
	return s
}
