package ai

import (
	"fmt"

	"gridgames/battleship/internal/rules"
)

// An oversight is a kind of mistake. A review has at most one lesson for each.
type oversight uint8

const (
	leftWounded oversight = iota
	offTheLine
	shorterWay
	noRoom
	littleRoom
	oversights // how many there are
)

// A room describes the berths over one cell in which a ship afloat may lie.
type room struct {
	longest rules.Ship
	hits    int // the most that one of them covers
	ways    int // how many cover that many
}

// explain gives the first reason that is true of the shot and false of the better cell.
// There is none where only the other ships or the opponent's habits set them apart.
func (l *Lesson) explain(c *census) {
	var rooms [rules.Cells]room
	for _, b := range rules.AllBerths() {
		if c.berths[b.ID] == 0 || !l.Chart.Afloat(b.Ship) {
			continue
		}
		wounds := b.Cells.Minus(b.Cells.Minus(l.Chart.Hits))
		l.Wounds = l.Wounds.Or(wounds)
		for i := range int(b.Ship) {
			rooms[b.Cell(i)].add(b.Ship, wounds.Count())
		}
	}
	shot, better := rooms[l.At], rooms[l.Better]
	say := func(kind oversight, format string, args ...any) {
		l.kind, l.Reason = kind, fmt.Sprintf(format, args...)
	}
	besideWound := l.Wounds.Beside()
	switch {
	case better.hits > 0 && besideWound.Has(l.Better) && !besideWound.Has(l.At):
		say(leftWounded, "%v is next to the wounded ship, and %v is not", l.Better, l.At)
	case better.hits > 0 && besideWound.Has(l.At) && shot.hits == 0:
		say(offTheLine, "a ship could run through the hit to %v, but not to %v", l.Better, l.At)
	case shot.hits > 0 && shot.hits < better.hits:
		say(offTheLine, "a ship at %v could cover %d hits, and at %v only %d", l.Better, better.hits, l.At, shot.hits)
	case shot.hits != better.hits || shot.ways >= better.ways: // The grid shows no reason.
	case shot.hits > 0:
		say(shorterWay, "the wounded ship fitted %d ways at %v, and only %d at %v", better.ways, l.Better, shot.ways, l.At)
	case shot.ways == 0:
		say(noRoom, "no ship afloat fitted at %v", l.At)
	case shot.longest < better.longest:
		say(noRoom, "the %v fitted at %v, but not at %v", better.longest, l.Better, l.At)
	default:
		say(littleRoom, "the ships afloat fitted %d ways at %v, and only %d at %v", better.ways, l.Better, shot.ways, l.At)
	}
}

func (r *room) add(ship rules.Ship, hits int) {
	r.longest = max(r.longest, ship)
	if hits > r.hits {
		r.hits, r.ways = hits, 0
	}
	if hits == r.hits {
		r.ways++
	}
}
