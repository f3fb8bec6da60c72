// Package ai is the computer player. It sees only what the protocol tells it,
// and decides in integers, so that a seed gives the same game on every platform.
//
// Start with [Player]. The rest, in the order of a shot:
//
//	belief.go   learns where the opponent hides, from the habits of habit.go
//	count.go    weighs every fleet that explains the replies, with trio.go
//	sweep.go    turns that census into hard's shot
//	casual.go   shoots for easy and medium
//	hide.go     places ships, by lairs.go and by where the opponent shoots
//
// review.go and reason.go judge a person's shots by the census. shares.go has the
// fixed-point numbers that they all use.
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
	belief  *Belief
	hider   hider
	counter counter
	sweep   sweep
}

// randomStream is the fixed half of the generator's seed. Any number would do,
// and this is the course's.
const randomStream = 217

// New returns a player whose every choice follows from the seed.
func New(level Level, seed uint64) *Player {
	return &Player{
		level:  level,
		rand:   rand.New(rand.NewPCG(seed, randomStream)),
		belief: &Belief{shares: even()},
		sweep:  sweep{order: allCells()},
	}
}

// ExpectPerson, called before the first game, makes hard hide from an opponent
// who remembers the games of earlier launches.
func (p *Player) ExpectPerson() { p.hider.againstPerson = true }

// Belief returns what the player now thinks of the opponent's hiding places.
func (p *Player) Belief() *Belief { return p.belief }

// Hide places the ships that f lacks.
func (p *Player) Hide(f rules.Fleet) rules.Fleet {
	switch p.level {
	case Easy:
		return draw(p.rand, f, even(), 0) // Any ships may touch.
	case Medium:
		return draw(p.rand, f, even(), rules.Longest) // All ships keep apart.
	}
	return p.hider.hide(p.rand, f)
}

// Aim picks a cell that has no peg yet.
func (p *Player) Aim(chart *rules.Chart) rules.Cell {
	// Hard breaks ties the same way throughout a game, so that a sweep that
	// it has planned is still there at the next shot.
	order := p.sweep.order
	if p.level != Hard || chart.Shots == 0 {
		shuffle(p.rand, order)
	}

	var s scores
	switch p.level {
	case Easy:
		s = p.easyScores(chart)
	case Medium:
		s = p.mediumScores(chart)
	case Hard:
		census := p.counter.count(chart, p.belief.prior(chart))
		return p.sweep.aim(chart, census)
	}
	return best(order, func(at rules.Cell) int64 { return s[at] })
}

// Learn takes in a finished game: our shots, and the opponent's in order.
// Only hard plays by what it learns, but hints do at any level.
func (p *Player) Learn(upper *rules.Chart, incoming []rules.Cell) {
	census := p.counter.count(upper, p.belief.prior(upper))
	p.belief = p.belief.after(upper, census)
	p.hider.learn(incoming)
}

// scores has a number for each cell.
type scores [rules.Cells]int64

// best returns the first of the cells with the highest score.
func best(cells []rules.Cell, score func(rules.Cell) int64) rules.Cell {
	at, top := cells[0], score(cells[0])
	for _, c := range cells[1:] {
		if s := score(c); s > top {
			at, top = c, s
		}
	}
	return at
}

func allCells() (cells []rules.Cell) {
	for c := range rules.Cell(rules.Cells) {
		cells = append(cells, c)
	}
	return cells
}

func shuffle(r *rand.Rand, cells []rules.Cell) {
	r.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
}

// openHits returns how many hits the ships that are still afloat have taken.
func openHits(chart *rules.Chart) int {
	n := chart.Hits.Count()
	for _, ship := range rules.Ships {
		if !chart.Afloat(ship) {
			n -= int(ship)
		}
	}
	return n
}
