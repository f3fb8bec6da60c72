package ai

import (
	"math/rand/v2"
	"slices"

	"gridgames/battleship/internal/rules"
)

// A hider places hard's ships. It starts with the lairs, which hold out against
// many kinds of shooter, and moves to the berths that this opponent reaches late
// for as long as that would have done better.
type hider struct {
	games int64
	late  [rules.NumBerths]int64 // the mean shot that first reaches each berth, times unit
	lead  int64                  // what hiding by that would lately have gained, likewise
}

// inset returns how far a berth's side, and its nearer end, are from the edge.
// Berths with the same insets are mirror images or turns of each other.
func inset(b rules.Berth) (side, end int) {
	side, end = b.Bow.Row(), b.Bow.Col()
	if b.Heading == rules.Down {
		side, end = end, side
	}
	return min(side, rules.Side-1-side), min(end, rules.Side-int(b.Ship)-end)
}

func (h *hider) hide(r *rand.Rand, f rules.Fleet) rules.Fleet {
	if h.lead > 0 {
		return draw(r, f, h.learnt(), rules.Shortest)
	}
	return draw(r, f, usual(), rules.Shortest)
}

func usual() shares {
	return weigh(func(b rules.Berth) int64 {
		side, end := inset(b)
		return int64(lairs[b.Ship][side][end])
	})
}

// learnt halves a berth's share for each shot and a half that it falls before its ship's best.
func (h *hider) learnt() shares {
	var latest [rules.Longest + 1]int64
	for _, ship := range rules.Ships {
		latest[ship] = slices.Max((*shares)(&h.late).of(ship))
	}
	return weigh(func(b rules.Berth) int64 { return certain >> ((latest[b.Ship] - h.late[b.ID]) / (3 * unit / 2)) })
}

// learn takes in a game's shots. They show how every berth would have fared,
// and so how both ways of hiding would have, whichever was used.
func (h *hider) learn(incoming []rules.Cell) {
	const unreached = 15 // more shots, at a guess
	var when scores
	for c := range when {
		when[c] = int64(len(incoming) + unreached)
	}
	for i, c := range incoming {
		when[c] = int64(i)
	}

	h.games++
	h.lead -= h.lead / 8
	learnt, usual := h.learnt(), usual()
	for _, b := range rules.AllBerths() {
		reached := when[b.Bow]
		for i := range int(b.Ship) {
			reached = min(reached, when[b.Cell(i)])
		}
		h.lead += (learnt[b.ID] - usual[b.ID]) * reached * unit / certain
		h.late[b.ID] += (reached*unit - h.late[b.ID]) / min(h.games, memory)
	}
}

// draw completes f at random by the shares. The shortest ship, which is the
// hardest to find, chooses first. Ships up to the length shy seldom touch
// another, since the shots that sink one would give the other away.
func draw(r *rand.Rand, f rules.Fleet, s shares, shy rules.Ship) rules.Fleet {
	for ship := rules.Shortest; ship <= rules.Longest; ship++ {
		if !f[ship].Empty() {
			continue
		}
		var shunned rules.Board
		for _, other := range rules.Ships {
			if min(ship, other) <= shy {
				shunned = shunned.Or(f[other].Beside())
			}
		}
		taken, sum := f.Cells(), int64(0)
		for _, b := range rules.Berths(ship) {
			share := s[b.ID]
			if b.Cells.Meets(shunned) {
				share = share/64 + 1
			}
			if !b.Cells.Meets(taken) {
				if sum += share; r.Int64N(sum) < share {
					f[ship] = b.Cells
				}
			}
		}
	}
	return f
}
