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
	late  byBerth // the mean shot that first reaches each berth, times unit
	lead  int64   // what hiding by that would lately have gained, likewise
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

// rota is how often each plan of the lairs is played. The first, with the
// 2-ship in a corner, beats plain shooters; the second, those who look there.
var rota = [...]int{0, 0, 0, 1, 1}

func (h *hider) hide(r *rand.Rand, f rules.Fleet) rules.Fleet {
	s := plan(rota[r.IntN(len(rota))])
	if h.lead > 0 {
		s = h.adapt(s)
	}
	return draw(r, f, s, rules.Shortest)
}

func plan(i int) shares {
	return weigh(func(b rules.Berth) int64 {
		side, end := inset(b)
		return int64(lairs[i][b.Ship][side][end])
	})
}

// adapt moves the two short ships to late berths. Only the last ship found
// counts, and long ships out there would lead the search to them.
func (h *hider) adapt(s shares) shares {
	const halving = unit * 2 / 5 // shots earlier than the best, for half the share
	latest := [...]int64{2: slices.Max(h.late.of(2)), 3: slices.Max(h.late.of(3))}
	return weigh(func(b rules.Berth) int64 {
		if int(b.Ship) >= len(latest) {
			return s[b.ID]
		}
		return certain >> ((latest[b.Ship] - h.late[b.ID]) / halving)
	})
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
	var usual shares
	for _, i := range rota {
		for id, share := range plan(i) {
			usual[id] += share / int64(len(rota))
		}
	}
	adapted := h.adapt(usual)
	for _, b := range rules.AllBerths() {
		reached := when[b.Bow]
		for i := range int(b.Ship) {
			reached = min(reached, when[b.Cell(i)])
		}
		h.lead += (adapted[b.ID] - usual[b.ID]) * reached * unit / certain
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
