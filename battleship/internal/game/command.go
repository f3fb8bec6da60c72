package game

import (
	"strings"

	"gridgames/battleship/internal/rules"
)

// ComputerPlays is the notice of a switch to computer play.
const ComputerPlays = `The computer now plays for you. Ctrl-C takes over; Ctrl-\ leaves.`

// obey acts on a command from the person. It returns an error only to end the session.
func (s *Session) obey(command string) error {
	v := &s.view
	command = strings.ToLower(strings.Join(strings.Fields(command), " "))
	switch {
	case command == "quit" || command == "exit" || (command == "interrupt" && v.Phase == Offering):
		return errOver
	case command == "auto" || (command == "interrupt" && !v.Auto):
		v.Auto = true
		s.notify(ComputerPlays)
	case command == "human" || command == "interrupt":
		v.Auto = false
		s.notify("You now play. Ctrl-C or auto hands over to the computer; quit leaves.")
	case !v.Asks():
		s.notify("It is not your move.")
	case command == "undo":
		s.undo()
	case v.Phase == Placing:
		return s.place(command)
	case v.Phase == Aiming:
		return s.shoot(command)
	case command == "rematch" || command == "yes" || command == "y":
		return s.rematch()
	case command == "no" || command == "n":
		return errOver
	default:
		s.notify("Type yes for another game, or no to leave.")
	}
	return nil
}

// refuse tells the person why a command was not carried out.
func (s *Session) refuse(err error) {
	reason := err.Error()
	s.notify("%s%s.", strings.ToUpper(reason[:1]), reason[1:])
}

func (s *Session) place(command string) error {
	if command == "random" {
		return s.placeRest()
	}
	fleet := &s.view.Fleet
	err := placeAt(fleet, fleet.Next(), command)
	switch {
	case err != nil:
		s.refuse(err)
	case fleet.Next() == 0:
		return s.ready()
	default:
		s.publish()
	}
	return nil
}

func (s *Session) placeRest() error {
	s.view.Fleet = s.computer.Hide(s.view.Fleet)
	return s.ready()
}

// undo takes back the ship that was placed last, until the first shot. READY
// tells the opponent nothing of the fleet, so it does not matter if that has been sent.
func (s *Session) undo() {
	last := s.view.Fleet.Last()
	switch {
	case s.view.Begun():
		s.notify("Only a ship can be taken back, and only before the first shot.")
	case last == 0:
		s.notify("No ship is placed yet.")
	default:
		s.view.Fleet[last] = rules.Board{}
		s.enter(Placing)
	}
}

func (s *Session) shoot(command string) error {
	if command == "hint" {
		at, odds := s.view.Advice()
		s.notify("Try %v: its chance of a hit is %d%%.", at, odds[at])
		return nil
	}
	at, err := rules.ParseCell(command)
	switch {
	case err != nil:
		s.refuse(err)
	case s.view.Upper.Pegs().Has(at):
		s.notify("You have already fired at %v.", at)
	default:
		return s.fire(at)
	}
	return nil
}
