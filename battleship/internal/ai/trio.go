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

// A field has a number at each site: cells where row and column are both even,
// and joints between them.
type field [2 * rules.Side * stride]uint64

const stride = 2 * rules.Side

// A span is a berth as a line of sites, with its weight.
type span struct {
	first, last, step int
	id                uint16
	weight            uint64
	meets             [2]uint64 // the weight of each other ship's berths that it overlaps
}

func (f *field) add(s *span, n uint64) {
	for site := s.first; site <= s.last; site += s.step {
		f[site] += n
	}
}

// along returns the sum over a span's cells, less that over its joints.
func (f *field) along(s *span) (sum uint64) {
	for site := s.first; site <= s.last; site += s.step {
		sum = f[site] - sum
	}
	return sum
}

// A trio is the ships still to place. A missing one has weight 1 and no berths.
type trio [3]struct {
	spans   []span
	weight  uint64 // of all spans
	cover   field  // the weight of the spans on each site
	clashes uint64 // the weight of overlapping pairs of the other two ships
	spared  field  // along a span: that of those pairs which it overlaps
}

// scatter is complete for at most three ships and no loose hits.
func (c *counter) scatter(left shipSet, taken rules.Board, placed uint64) (ways uint64) {
	t, n := &c.trio, 0
	for _, s := range rules.Ships {
		if left&(1<<s) == 0 {
			continue
		}
		ship := &t[n]
		ship.spans, ship.weight = ship.spans[:0], 0
		for _, b := range c.allowed[s] {
			if !b.Cells.Meets(taken) {
				first, step := 2*(b.Bow.Row()*stride+b.Bow.Col()), 1
				if b.Heading == rules.Down {
					step = stride
				}
				w := uint64(c.prior[b.ID])
				ship.spans = append(ship.spans, span{first: first, last: first + 2*int(s-1)*step, step: step, id: b.ID, weight: w})
				ship.weight += w
			}
		}
		if ship.weight == 0 {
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
		ship, next, last := &t[i], &t[(i+1)%3], &t[(i+2)%3]
		for j := range ship.spans {
			s := &ship.spans[j]
			// The pairs that avoid s, less those among them that overlap each other.
			pairs := (next.weight-s.meets[0])*(last.weight-s.meets[1]) - (ship.clashes - ship.spared.along(s))
			c.berths[s.id] += placed * s.weight * pairs
			if i == 0 {
				ways += s.weight * pairs
			}
		}
	}
	return ways
}

// overlap works out the fields and overlaps from the spans.
func (t *trio) overlap() {
	for i := range t {
		ship := &t[i]
		ship.cover, ship.clashes = field{}, 0
		for j := range ship.spans {
			ship.cover.add(&ship.spans[j], ship.spans[j].weight)
		}
	}
	// A clashing pair is added below once for each member that a span
	// overlaps, so take away those of which it overlaps both.
	for site := range len(field{}) {
		a, b, c := t[0].cover[site], t[1].cover[site], t[2].cover[site]
		t[0].spared[site], t[1].spared[site], t[2].spared[site] = -b*c, -c*a, -a*b
	}
	for i := range t {
		ship, next, last := &t[i], &t[(i+1)%3], &t[(i+2)%3]
		for j := range ship.spans {
			s := &ship.spans[j]
			s.meets = [2]uint64{next.cover.along(s), last.cover.along(s)}
			last.clashes += s.weight * s.meets[0]
			last.spared.add(s, s.weight*s.meets[0])
			next.spared.add(s, s.weight*s.meets[1])
		}
	}
}
