package gui

import (
	"fmt"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/rules"
)

// A draft is the fleet that the page arranges. The session takes ships one by
// one, but the page shows all four at once, so the draft holds both those that
// the session has placed and the loose ones.
type draft struct {
	fleet    rules.Fleet
	shuffler *ai.Player
	moves    int // how many have been asked for, refused ones included
}

func newDraft(seed uint64) draft {
	return draft{shuffler: ai.New(ai.Medium, seed+1)} // Neither player has this seed.
}

// includes reports whether the draft agrees with the ships that are placed.
func (d *draft) includes(placed rules.Fleet) bool {
	for _, s := range rules.Ships {
		if !placed[s].Within(d.fleet[s]) {
			return false
		}
	}
	return true
}

// shuffle puts the loose ships in random places.
func (d *draft) shuffle(placed rules.Fleet) { d.fleet = d.shuffler.Hide(placed) }

// makeRoom takes in the ships that are placed. The loose ones stay where they
// are, unless they are in the way.
func (d *draft) makeRoom(placed rules.Fleet) {
	kept := placed
	for _, s := range rules.Ships {
		if placed[s].Empty() && !d.fleet[s].Meets(placed.Cells()) {
			kept[s] = d.fleet[s]
		}
	}
	d.fleet = d.shuffler.Hide(kept)
}

var headings = map[string]rules.Heading{"across": rules.Across, "down": rules.Down}

// move reads "4 B7 down", and moves that loose ship or says why not.
func (d *draft) move(text string, placed rules.Fleet) error {
	d.moves++
	var s rules.Ship
	var cell, way string
	fmt.Sscan(text, &s, &cell, &way) // What it cannot read stays zero, and is refused below.
	bow, err := rules.ParseCell(cell)
	heading, isHeading := headings[way]
	if err != nil || !isHeading || s < rules.Shortest || s > rules.Longest {
		return fmt.Errorf("%.20q is not a ship and a place, such as 4 B7 down", text)
	}
	if !placed[s].Empty() {
		return fmt.Errorf("the %v is already placed", s)
	}
	moved := d.fleet
	moved[s] = rules.Board{}
	if err := moved.Place(s, bow, heading); err != nil {
		return err
	}
	d.fleet = moved
	return nil
}

// commands returns the session's commands that place the loose ships.
func (d *draft) commands(placed rules.Fleet) (commands []string) {
	for _, s := range rules.Ships {
		if placed[s].Empty() {
			bow, heading := bowAndHeading(d.fleet[s])
			stern := bow + rules.Cell(s-1)*rules.Cell(heading)
			commands = append(commands, fmt.Sprint(bow, stern))
		}
	}
	return commands
}
