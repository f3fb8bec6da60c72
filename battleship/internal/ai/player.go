// Package ai is the computer player. It sees only what the protocol tells it.
//
// Start with [Player]. Shots come from a census of every fleet that explains
// the replies (count.go, trio.go). All decisions use integers, so that a seed
// gives the same game on every platform.
package ai

import (
	"errors"
	"math/rand/v2"
	"slices"

	"gridgames/battleship/internal/rules"
)

// A Level is a strength of play. It is a [flag.Value].
type Level uint8

const (
	Easy   Level = iota // a casual person
	Medium              // a careful one
	Hard
)

var levelNames = []string{"easy", "medium", "hard"}

func (l Level) String() string { return levelNames[l] }

// Set reads a level's name.
func (l *Level) Set(name string) error {
	i := slices.Index(levelNames, name)
	if i < 0 {
		return errors.New("the levels are easy, medium and hard")
	}
	*l = Level(i)
	return nil
}

// A Player places ships and picks shots in a series against one opponent.
type Player struct {
	level   Level
	rand    *rand.Rand
	belief  Belief
	counter counter
}

// New returns a player whose every choice follows from the seed.
func New(level Level, seed uint64) *Player {
	return &Player{level: level, rand: rand.New(rand.NewPCG(seed, 217)), belief: Belief{flat()}}
}

// Belief returns what the player now thinks of the opponent's hiding places.
func (p *Player) Belief() Belief { return p.belief }

// Learn takes in a finished game: our shots, and the opponent's in order.
func (p *Player) Learn(upper *rules.Chart, incoming []rules.Cell) {}

// Hide places the ships that f lacks.
func (p *Player) Hide(f rules.Fleet) rules.Fleet {
	return draw(p.rand, f, flat())
}

// Aim picks a cell that has no peg yet.
func (p *Player) Aim(chart *rules.Chart) rules.Cell {
	if p.level == Hard {
		return pick(p.rand, p.counter.count(chart, p.belief.prior).cells(chart))
	}
	return pick(p.rand, p.casual(chart))
}

// scores rates each cell as a shot, with 0 for those out of the question.
type scores [rules.Cells]uint64

// pick returns one of the best cells at random.
func pick(r *rand.Rand, s scores) (best rules.Cell) {
	top, ties := slices.Max(s[:]), 0
	for c, score := range s {
		if score == top {
			if ties++; r.IntN(ties) == 0 {
				best = rules.Cell(c)
			}
		}
	}
	return best
}

// draw completes f at random, with each fleet as likely as the prior says.
func draw(r *rand.Rand, f rules.Fleet, p *prior) rules.Fleet {
	for whole := f; ; {
		s := whole.Next()
		if s == 0 {
			return whole
		}
		berths := rules.Berths(s)
		switch b := berths[r.IntN(len(berths))]; {
		case r.IntN(int(slices.Max(p[berths[0].ID:][:len(berths)]))) >= int(p[b.ID]):
		case b.Cells.Meets(whole.Cells()):
			whole = f // moving only this ship would favour crowded fleets
		default:
			whole[s] = b.Cells
		}
	}
}
