package game

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"gridgames/battleship/internal/rules"
	"gridgames/simpsock"
)

// MaxStrays is how many lines in a row that are no message end a game.
const MaxStrays = 10

func (s *Session) newGame() {
	v := &s.view
	*v = View{Auto: v.Auto, Won: v.Won, Lost: v.Lost, belief: s.computer.Belief()}
	s.incoming = s.incoming[:0]
	s.enter(Placing)
}

// played is the number of finished games.
func (s *Session) played() int { return s.view.Won + s.view.Lost }

// begun reports whether a shot of this game has been answered.
func (s *Session) begun() bool { return s.view.Upper.Shots+s.view.Lower.Shots > 0 }

func (s *Session) attacksFirst() bool { return s.config.First == (s.played()%2 == 0) }

// ready tells the opponent that our fleet is placed.
func (s *Session) ready() error {
	if err := s.send(Message{Kind: Ready}); err != nil {
		return err
	}
	s.start()
	return nil
}

// start opens fire, once both fleets are placed.
func (s *Session) start() {
	switch {
	case !s.peerReady:
		s.enter(Waiting)
	case s.attacksFirst():
		s.enter(Aiming)
	default:
		s.enter(Defending)
	}
}

func (s *Session) fire(at rules.Cell) error {
	if err := s.send(Message{Kind: Attack, Cell: at}); err != nil {
		return err
	}
	s.target = at
	s.enter(Fired)
	return nil
}

// hear acts on a line from the opponent.
func (s *Session) hear(l line) error {
	if l.err != nil && !errors.Is(l.err, simpsock.ErrBadMessage) {
		return s.lost()
	}
	m, ok := ParseMessage(l.text)
	if l.err != nil || !ok {
		return s.skip(l)
	}
	s.strays = 0

	switch phase := s.view.Phase; {
	case m.Kind == Ready && !s.peerReady:
		if s.peerReady = true; phase == Waiting {
			s.start()
		}
		return nil
	case m.Kind == Attack && phase == Defending:
		return s.defend(m.Cell)
	case m.Kind == Answer && phase == Fired:
		if !s.view.Upper.Record(s.target, m.Reply) {
			return fmt.Errorf("the opponent answered %v with %v, but no fleet fits its replies", s.target, m)
		}
		return s.turn(Defending)
	case m.Kind == Attack && (phase == Aiming || phase == Fired) && !s.begun():
		return fmt.Errorf("both sides attack first (the opponent sent %v): give one -first and the other -second", m)
	}
	return fmt.Errorf("the opponent sent %v out of turn, %s", m, awaited[s.view.Phase])
}

var awaited = [...]string{
	Placing:   "before our READY",
	Waiting:   "instead of READY",
	Aiming:    "when it was our shot",
	Fired:     "instead of a reply",
	Defending: "instead of ATTACK",
	Offering:  "after the game",
}

// skip lets someone who types the messages try again.
func (s *Session) skip(l line) error {
	if l.text = strings.TrimSpace(l.text); l.text == "" {
		return nil
	}
	why := "not a message"
	if l.err != nil {
		why = l.err.Error()
	}
	if s.strays++; s.strays == MaxStrays {
		return fmt.Errorf("the opponent sent %d lines in a row that are not Battleship, the last %+.30q (%s)", MaxStrays, l.text, why)
	}
	s.notify("Skipped the opponent's %+.30q (%s).", l.text, why)
	return nil
}

func (s *Session) defend(at rules.Cell) error {
	lower := &s.view.Lower
	reply := s.view.Fleet.Answer(at, lower.Hits)
	if err := s.send(Message{Kind: Answer, Reply: reply}); err != nil {
		return err
	}
	if !lower.Pegs().Has(at) {
		s.incoming = append(s.incoming, at)
	}
	lower.Record(at, reply)
	return s.turn(Aiming)
}

// turn goes on to the next phase, unless that reply ended the game.
func (s *Session) turn(next Phase) error {
	v := &s.view
	switch {
	case v.Upper.Beaten():
		v.Won++
	case v.Lower.Beaten():
		v.Lost++
	default:
		s.enter(next)
		return nil
	}
	s.peerReady = false
	s.enter(Over)
	more := s.played() < s.config.Games || s.config.Games == 0
	if !more && !s.config.Rematch {
		return errOver
	}
	if s.computer.Learn(&v.Upper, s.incoming); more {
		s.newGame()
	} else {
		s.enter(Offering)
	}
	return nil
}

func (s *Session) send(m Message) error {
	switch err := Send(s.link, m, s.config.Timeout); {
	case err == os.ErrDeadlineExceeded:
		return fmt.Errorf("the opponent has read nothing for %v (-timeout)", s.config.Timeout)
	case err != nil:
		return s.lost()
	}
	return nil
}

// lost ends the session for want of a link, which between games is no error.
func (s *Session) lost() error {
	switch {
	case s.begun() && s.view.Phase != Offering:
		return errors.New("the opponent left in the middle of the game")
	case s.played() > 0 || s.config.Games == 0:
		s.view.Notice = "The opponent has left."
		return errOver
	case s.view.Phase == Fired:
		return errors.New("the opponent left at our first shot: if it attacks first too, use -second")
	}
	return errors.New("the opponent left before the first shot")
}
