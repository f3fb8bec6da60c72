package ai

import "gridgames/battleship/internal/rules"

// Three ships that need only avoid each other are counted by inclusion and
// exclusion, in time linear in their berths. Two facts make that possible:
//
//   - Berths that overlap share a run of cells, and a run has one more cell
//     than it has joints between cells. So "shared cells minus shared joints"
//     is 1 if they overlap and 0 if not, and it can be summed site by site.
//   - Three berths that overlap in pairs all share a cell (Helly's theorem
//     for boxes), so the same sum finds triple overlaps.
//
// Sums may wrap on the way; the results fit, and so are exact.

// A field has a number at each site. With the grid drawn at twice its size,
// cells are the sites of even row and column, and joints lie between them.
type field [stride * stride]uint64

const stride = 2*rules.Side - 1

// A span is a berth as a line of sites, with its weight.
type span struct {
	cells                 rules.Board
	weight                uint64
	id, first, last, step uint16
}

func newSpan(b rules.Berth, weight uint8) span {
	first, step := uint16(2*(b.Bow.Row()*stride+b.Bow.Col())), uint16(1)
	if b.Heading == rules.Down {
		step = stride
	}
	return span{b.Cells, uint64(weight), b.ID, first, first + 2*uint16(b.Ship-1)*step, step}
}

func (f *field) add(s *span, n uint64) {
	for site, last, step := int(s.first), int(s.last), int(s.step); site <= last; site += step {
		f[site] += n
	}
}

// along returns the sum over a span's cells, less that over its joints.
func (f *field) along(s *span) (sum uint64) {
	for site, last, step := int(s.first), int(s.last), int(s.step); site <= last; site += step {
		sum = f[site] - sum
	}
	return sum
}

// A trio is the ships still to place. A missing one has weight 1 and no spans.
type trio [3]struct {
	spans   []span
	weight  uint64   // of all spans
	cover   field    // the weight of the spans on each site
	apart   []uint64 // by span: that of the pairs of the other two ships that avoid it
	clashes uint64   // that of the pairs of the other two ships that overlap
	spared  field    // along a span: that of those clashes which it overlaps
}

// scatter is complete for at most three ships and no loose hits.
func (c *counter) scatter(left shipSet, taken rules.Board, placed uint64) (ways uint64) {
	t, n := &c.trio, 0
	for _, s := range rules.Ships {
		if left&(1<<s) == 0 {
			continue
		}
		spans, weight := t[n].spans[:0], uint64(0)
		for i := range c.allowed[s] {
			if b := &c.allowed[s][i]; !b.cells.Meets(taken) {
				spans, weight = append(spans, *b), weight+b.weight
			}
		}
		if t[n].spans, t[n].weight = spans, weight; weight == 0 {
			return 0
		}
		n++
	}
	if n == 0 {
		return 1
	}
	for ; n < len(t); n++ {
		t[n].spans, t[n].weight = t[n].spans[:0], 1
	}
	t.overlap()

	for i := range t {
		ship := &t[i]
		for j := range ship.spans {
			s := &ship.spans[j]
			// The pairs that avoid s, less the clashes among them.
			fleets := s.weight * (ship.apart[j] - (ship.clashes - ship.spared.along(s)))
			c.berths[s.id] += placed * fleets
			if i == 0 {
				ways += fleets
			}
		}
	}
	return ways
}

// overlap works out the rest of a trio from its spans and weights.
func (t *trio) overlap() {
	for i := range t {
		ship := &t[i]
		ship.cover, ship.apart, ship.clashes = field{}, ship.apart[:0], 0
		for j := range ship.spans {
			ship.cover.add(&ship.spans[j], ship.spans[j].weight)
		}
	}
	// A clash is spared below once for each of its two ships that a span
	// overlaps, so start by taking away those of which it overlaps both.
	for site := range len(field{}) {
		a, b, c := t[0].cover[site], t[1].cover[site], t[2].cover[site]
		t[0].spared[site], t[1].spared[site], t[2].spared[site] = -b*c, -c*a, -a*b
	}
	for i := range t {
		ship, next, last := &t[i], &t[(i+1)%3], &t[(i+2)%3]
		for j := range ship.spans {
			s := &ship.spans[j]
			onNext, onLast := next.cover.along(s), last.cover.along(s)
			ship.apart = append(ship.apart, (next.weight-onNext)*(last.weight-onLast))
			last.clashes += s.weight * onNext
			last.spared.add(s, s.weight*onNext)
			next.spared.add(s, s.weight*onLast)
		}
	}
}
