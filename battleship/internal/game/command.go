package game

import (
	"errors"
	"fmt"
	"strings"

	"gridgames/battleship/internal/rules"
)

// ComputerPlays is the notice of a switch to computer play.
const ComputerPlays = `The computer now plays for you. Ctrl-C takes over; Ctrl-\ leaves.`

// obey acts on a command from the person. Only a failed link is an error.
func (s *Session) obey(command string) error {
	v := &s.view
	command = strings.ToLower(strings.Join(strings.Fields(command), " "))
	switch {
	case command == "quit" || command == "exit":
		return errOver
	case command == "auto" || command == "switch" && !v.Auto:
		v.Auto = true
		s.notify(ComputerPlays)
	case command == "switch":
		v.Auto = false
		s.notify("You now play. Ctrl-C or auto hands over to the computer; quit leaves.")
	case !v.Asks():
		s.notify("It is not your move.")
	case v.Phase == Placing:
		return s.place(command)
	case v.Phase == Aiming:
		return s.shoot(command)
	case command == "rematch" || command == "yes" || command == "y":
		s.newGame()
	case command == "no" || command == "n":
		return errOver
	default:
		s.notify("Type yes for another game, or no to leave.")
	}
	return nil
}

func (s *Session) refuse(err error) error {
	reason := err.Error()
	s.notify("%s%s.", strings.ToUpper(reason[:1]), reason[1:])
	return nil
}

func (s *Session) place(command string) error {
	fleet := &s.view.Fleet
	if command == "random" {
		return s.placeRest()
	}
	bow, heading, err := parseBerth(command, fleet.Next())
	if err == nil {
		err = fleet.Place(fleet.Next(), bow, heading)
	}
	switch {
	case err != nil:
		return s.refuse(err)
	case fleet.Next() == 0:
		return s.ready()
	}
	s.publish()
	return nil
}

func (s *Session) placeRest() error {
	s.view.Fleet = s.computer.Hide(s.view.Fleet)
	return s.ready()
}

// parseBerth reads "b7 across", "b7 down", "b7 h", "b7 v", "b7 b9" or "b9-b7".
func parseBerth(text string, ship rules.Ship) (bow rules.Cell, h rules.Heading, err error) {
	const digits = "0123456789"
	rest := strings.TrimLeft(text[min(1, len(text)):], " "+digits)
	first := text[:len(text)-len(rest)]
	if !strings.ContainsAny(first, digits) {
		return 0, 0, fmt.Errorf("%+.16q is not a place: try B2 across, B2 down, random or help", text)
	}
	if bow, err = rules.ParseCell(strings.TrimSpace(first)); err != nil {
		return 0, 0, err
	}
	switch rest = strings.TrimLeft(rest, " -,"); {
	case rest == "across" || rest == "h":
		return bow, rules.Across, nil
	case rest == "down" || rest == "v":
		return bow, rules.Down, nil
	case !strings.ContainsAny(rest, digits):
		return 0, 0, fmt.Errorf("after %v, say across, down or the ship's other end", bow)
	}

	stern, err := rules.ParseCell(rest)
	if err != nil {
		return 0, 0, err
	}
	bow, stern = min(bow, stern), max(bow, stern)
	switch {
	case bow.Row() == stern.Row():
		h = rules.Across
	case bow.Col() == stern.Col():
		h = rules.Down
	default:
		return 0, 0, errors.New("a ship's ends must be in one row or one column")
	}
	if length := int(stern-bow)/int(h) + 1; length != int(ship) {
		return 0, 0, fmt.Errorf("%v to %v has length %d, and this ship has length %d", bow, stern, length, ship)
	}
	return bow, h, nil
}

func (s *Session) shoot(command string) error {
	upper := &s.view.Upper
	if command == "hint" {
		at, odds := s.view.belief.Advise(upper)
		s.notify("Try %v: its chance of a hit is %d%%.", at, odds.Percent(at))
		return nil
	}
	at, err := rules.ParseCell(command)
	switch {
	case err != nil:
		return s.refuse(err)
	case upper.Pegs().Has(at):
		return s.refuse(fmt.Errorf("you have already fired at %v", at))
	}
	return s.fire(at)
}
