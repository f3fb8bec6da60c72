package game

import (
	"errors"
	"fmt"
	"strings"

	"gridgames/battleship/internal/rules"
)

const digits = "0123456789"

// placeAt puts a ship where a text says: "b7 across", "b7 down", "b7 h", "b7 v", "b7 b9" or "b9-b7".
func placeAt(fleet *rules.Fleet, ship rules.Ship, text string) error {
	first, rest := cutCell(text)
	if !strings.ContainsAny(first, digits) {
		return fmt.Errorf("%+.16q is not a place: try B2 across, B2 down, random or help", text)
	}
	bow, err := rules.ParseCell(first)
	switch {
	case err != nil:
		return err
	case rest == "across" || rest == "h":
		return fleet.Place(ship, bow, rules.Across)
	case rest == "down" || rest == "v":
		return fleet.Place(ship, bow, rules.Down)
	case !strings.ContainsAny(rest, digits):
		return fmt.Errorf("after %v, say across, down or the ship's other end", bow)
	}
	stern, err := rules.ParseCell(rest)
	if err != nil {
		return err
	}
	return placeBetween(fleet, ship, min(bow, stern), max(bow, stern))
}

// cutCell splits text after its first character and any number that follows,
// and drops the separators between the two parts.
func cutCell(text string) (cell, rest string) {
	if text == "" {
		return "", ""
	}
	rest = strings.TrimLeft(text[1:], " "+digits)
	cell = strings.TrimSuffix(text, rest)
	return strings.TrimSpace(cell), strings.TrimLeft(rest, " -,")
}

// placeBetween puts a ship between two cells that are in reading order.
func placeBetween(fleet *rules.Fleet, ship rules.Ship, bow, stern rules.Cell) error {
	heading := rules.Down
	if bow.Row() == stern.Row() {
		heading = rules.Across
	} else if bow.Col() != stern.Col() {
		return errors.New("a ship's ends must be in one row or one column")
	}
	length := int(stern-bow)/int(heading) + 1
	if length != int(ship) {
		return fmt.Errorf("%v to %v has length %d, and this ship has length %d", bow, stern, length, ship)
	}
	return fleet.Place(ship, bow, heading)
}
