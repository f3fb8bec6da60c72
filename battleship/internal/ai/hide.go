package ai

import (
	"math/rand/v2"
	"slices"

	"gridgames/battleship/internal/rules"
)

// A hider places hard's ships. It starts with its usual fleets. It adapts them, by
// moving ships to berths that this opponent hits late, while that would have paid
// in recent games.
type hider struct {
	// A program forgets our fleets between launches, so the usual ones against it
	// are the bold plans of lairs.go. A person would remember those, so against
	// a person they are nearly uniform.
	againstPerson bool

	games     int64
	reachedAt byBerth // the mean shot that first reaches each berth, times unit
	lead      int64   // the shots that adapting would lately have gained, times unit
}

// The bold plans are the entries of lairs.
const (
	cornerPlan = iota // the 2-ship is in a corner, where counting berths looks last
	inlandPlan        // it is elsewhere, which beats the shooters that try the corners
)

// planMix gives each plan its share of the games: three in five, and two in five.
var planMix = [...]int{cornerPlan, cornerPlan, cornerPlan, inlandPlan, inlandPlan}

// These are round numbers, but for edgeWeight, which BenchmarkHiding checks.
const (
	// Against a person, a berth along an edge is edgeWeight times as likely as
	// another. Uniform fleets crowd the middle, and this evens the cells out.
	edgeWeight = 2

	// An adapted berth's share halves for each 0.4 shots by which it is reached
	// sooner than the latest.
	halvingShots = unit * 2 / 5

	// A cell that the opponent never fired at counts as reached this many shots
	// after the game's end.
	unreachedShots = 15

	// Each game fades the lead by one part in leadMemoryGames.
	leadMemoryGames = 8

	// A ship that keeps apart is this many times less likely to touch another.
	touchingPenalty = 64
)

// hide places the ships that f lacks.
func (h *hider) hide(r *rand.Rand, f rules.Fleet) rules.Fleet {
	adapts := h.lead > 0
	if h.againstPerson && !adapts {
		return drawIndependently(r, f, nearlyUniform())
	}
	var s shares
	if h.againstPerson {
		s = nearlyUniform()
	} else {
		s = plan(planMix[r.IntN(len(planMix))])
	}
	if adapts {
		s = h.adapt(s)
	}
	return draw(r, f, s, rules.Shortest)
}

func nearlyUniform() shares {
	return weigh(func(b rules.Berth) int64 {
		if side, _ := inset(b); side == 0 {
			return edgeWeight
		}
		return 1
	})
}

func plan(i int) shares {
	return weigh(func(b rules.Berth) int64 {
		side, end := inset(b)
		return int64(lairs[i][b.Ship][side][end])
	})
}

// usual returns the shares of the fleets that are not adapted, over many games.
func (h *hider) usual() (s shares) {
	if h.againstPerson {
		return nearlyUniform()
	}
	for _, i := range planMix {
		for id, share := range plan(i) {
			s[id] += share / int64(len(planMix))
		}
	}
	return s
}

// adapt moves the 2-ship and the 3-ship to berths that are reached late. The
// long ships stay, since hits on them would lead the search to the short ones.
func (h *hider) adapt(s shares) shares {
	const longestMoved = 3
	var latest [longestMoved + 1]int64
	for ship := rules.Shortest; ship <= longestMoved; ship++ {
		latest[ship] = slices.Max(h.reachedAt.of(ship))
	}
	return weigh(func(b rules.Berth) int64 {
		if b.Ship > longestMoved {
			return s[b.ID]
		}
		halvings := (latest[b.Ship] - h.reachedAt[b.ID]) / halvingShots
		return certain >> halvings
	})
}

// learn takes in a game's shots. They show how every berth would have fared,
// and so how both the usual and the adapted fleets would have.
func (h *hider) learn(incoming []rules.Cell) {
	var firedAt scores // by cell, the number of the shot
	for c := range firedAt {
		firedAt[c] = int64(len(incoming) + unreachedShots)
	}
	for i, c := range incoming {
		firedAt[c] = int64(i)
	}

	usual := h.usual()
	adapted := h.adapt(usual)
	h.games++
	h.lead -= h.lead / leadMemoryGames
	for _, b := range rules.AllBerths() {
		reached := firedAt[b.Bow]
		for i := range int(b.Ship) {
			reached = min(reached, firedAt[b.Cell(i)])
		}
		h.lead += (adapted[b.ID] - usual[b.ID]) * reached * unit / certain
		h.reachedAt[b.ID] += (reached*unit - h.reachedAt[b.ID]) / min(h.games, memoryGames)
	}
}

// draw completes f at random by the shares. The shortest ship, which is the
// hardest to find, chooses first. Ships up to the length apartUpTo seldom touch
// another, since the shots that sink one would give the other away.
func draw(r *rand.Rand, f rules.Fleet, s shares, apartUpTo rules.Ship) rules.Fleet {
	for ship := rules.Shortest; ship <= rules.Longest; ship++ {
		if !f[ship].Empty() {
			continue
		}
		var tooNear rules.Board
		for _, other := range rules.Ships {
			if ship <= apartUpTo || other <= apartUpTo {
				tooNear = tooNear.Or(f[other].Beside())
			}
		}
		taken := f.Cells()
		f[ship] = pickBerth(r, ship, func(b rules.Berth) int64 {
			switch {
			case b.Cells.Meets(taken):
				return 0
			case b.Cells.Meets(tooNear):
				return s[b.ID]/touchingPenalty + 1
			}
			return s[b.ID]
		})
	}
	return f
}

// drawIndependently completes f by the shares, and starts again if ships cross.
// So a fleet's chance follows the product of its shares, and one ship's berth
// tells a shooter nothing about another's but that they do not cross.
func drawIndependently(r *rand.Rand, f rules.Fleet, s shares) rules.Fleet {
	drawn := f
	for drawn.Next() != 0 {
		ship := drawn.Next()
		cells := pickBerth(r, ship, func(b rules.Berth) int64 { return s[b.ID] })
		if cells.Meets(drawn.Cells()) {
			drawn = f
		} else {
			drawn[ship] = cells
		}
	}
	return drawn
}

// pickBerth draws one of a ship's berths in proportion to their weights. Each
// berth replaces the choice so far with the chance of its share of the sum so far.
func pickBerth(r *rand.Rand, ship rules.Ship, weightOf func(rules.Berth) int64) (cells rules.Board) {
	var sum int64
	for _, b := range rules.Berths(ship) {
		weight := weightOf(b)
		if weight == 0 {
			continue
		}
		sum += weight
		if r.Int64N(sum) < weight {
			cells = b.Cells
		}
	}
	return cells
}
