package game

import (
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"syscall"
	"time"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/rules"
	"gridgames/simpsock"
)

// MaxStrays is how many lines in a row that are no message end a game.
const MaxStrays = 10

func (s *Session) newGame() {
	v := &s.view
	*v = View{Auto: v.Auto, Won: v.Won, Lost: v.Lost, Review: v.Review, belief: s.computer.Belief()}
	s.review = new(ai.Review)
	s.incoming = s.incoming[:0]
	s.sentReady = false
	s.enter(Placing)
}

// rematch starts another game. The protocol's only way to ask for one is READY,
// so an opponent who has yet to decide is sent it before our ships are placed.
func (s *Session) rematch() error {
	s.newGame()
	if s.remote() && !s.opponentReady {
		return s.sendReady()
	}
	return nil
}

// played is the number of finished games.
func (s *Session) played() int { return s.view.Won + s.view.Lost }

func (s *Session) isRematch() bool { return s.config.Rematch && s.played() >= s.config.Games }

func (s *Session) attacksFirst() bool { return s.config.First == (s.played()%2 == 0) }

// ready goes on from a fleet that is placed.
func (s *Session) ready() error {
	if err := s.sendReady(); err != nil {
		return err
	}
	return s.start()
}

// sendReady sends READY, unless it has been sent to ask for a rematch or before an undo.
func (s *Session) sendReady() error {
	if s.sentReady {
		return nil
	}
	s.sentReady = true
	return s.send(Message{Kind: Ready})
}

// start begins the shooting, or waits for the opponent's fleet.
func (s *Session) start() error {
	switch {
	case !s.opponentReady:
		s.enter(Waiting)
	case s.attacksFirst():
		s.enter(Aiming)
	case s.earlyAttack != nil:
		at := *s.earlyAttack
		s.earlyAttack = nil
		return s.defend(at)
	default:
		s.enter(Defending)
	}
	return nil
}

func (s *Session) fire(at rules.Cell) error {
	if err := s.send(Message{Kind: Attack, Cell: at}); err != nil {
		return err
	}
	s.target, s.byPerson = at, !s.view.Auto
	if s.isRematch() && s.remote() && !s.view.Begun() { // Its READY may have come before its ships.
		s.view.Notice = "The opponent may still be placing ships."
	}
	s.enter(Fired)
	return nil
}

// hear acts on a line from the opponent.
func (s *Session) hear(l line) error {
	if l.err != nil && !errors.Is(l.err, simpsock.ErrBadMessage) {
		return s.linkLost(l.err)
	}
	m, ok := ParseMessage(l.text)
	if l.err != nil || !ok {
		return s.skip(l)
	}
	s.strays = 0

	phase := s.view.Phase
	awaitsFirstShot := s.sentReady && s.opponentReady && !s.view.Begun()
	switch {
	case m.Kind == Ready && !s.opponentReady:
		return s.hearReady()
	case m.Kind == Attack && phase == Defending:
		return s.defend(m.Cell)
	case m.Kind == Answer && phase == Fired:
		return s.hearReply(m.Reply)
	case m.Kind == Attack && awaitsFirstShot && s.attacksFirst():
		return fmt.Errorf("both sides attack first (the opponent sent %v): give one -first and the other -second", m)
	case m.Kind == Attack && awaitsFirstShot && s.earlyAttack == nil:
		s.earlyAttack = &m.Cell // It is not shown, or the ships could dodge it.
		s.notify("The opponent is ready, and is waiting for your ships.")
		return nil
	}
	return fmt.Errorf("the opponent sent %v out of turn, %s", m, outOfTurn[phase])
}

// outOfTurn ends the sentence about a message that came in the wrong phase.
var outOfTurn = [...]string{
	Placing:   "before our READY",
	Waiting:   "instead of READY",
	Aiming:    "when it was our shot",
	Fired:     "instead of a reply",
	Defending: "instead of ATTACK",
	Offering:  "after the game",
}

// skip passes over a line that is no message, so that someone who types the
// messages can try again.
func (s *Session) skip(l line) error {
	text := strings.TrimSpace(l.text)
	if text == "" {
		return nil
	}
	why := "not a message"
	if l.err != nil {
		why = l.err.Error()
	}
	s.strays++
	if s.strays == MaxStrays {
		return fmt.Errorf("the opponent sent %d lines in a row that are not Battleship, the last %+.30q (%s)", MaxStrays, text, why)
	}
	s.notify("Skipped the opponent's %+.30q (%s).", text, why)
	return nil
}

func (s *Session) hearReady() error {
	s.opponentReady = true
	switch {
	case s.view.Phase == Waiting:
		return s.start()
	case s.view.Phase == Offering && s.remote(): // The local computer is always ready, which is no news.
		s.view.RematchWanted = true
		s.notify("The opponent wants a rematch.")
	}
	return nil
}

func (s *Session) hearReply(reply rules.Reply) error {
	before := s.view.Upper
	possible := s.view.Upper.Record(s.target, reply)
	if !possible {
		return fmt.Errorf("the opponent answered %v with %v, but no fleet fits its replies", s.target, reply)
	}
	if s.byPerson {
		s.review.Judge(s.view.belief, &before, s.target, reply)
	} else {
		s.review.LeftOut++
	}
	if s.view.Upper.Beaten() {
		s.view.Won++
		return s.endGame()
	}
	s.enter(Defending)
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
	if lower.Beaten() {
		s.view.Lost++
		return s.endGame()
	}
	s.enter(Aiming)
	return nil
}

// endGame shows the result, and then starts the next game, offers one or ends the session.
func (s *Session) endGame() error {
	s.opponentReady = false
	if !s.remote() {
		s.view.Revealed = <-s.opponentFleets
	}
	s.view.Review = nil
	if s.review.Shots > 0 {
		s.view.Review = s.review
	}
	s.enter(Over)

	seriesGoesOn := s.played() < s.config.Games || s.config.Games == 0
	if !seriesGoesOn && !s.config.Rematch {
		return errOver
	}
	s.computer.Learn(&s.view.Upper, s.incoming)
	if seriesGoesOn {
		s.newGame()
	} else {
		s.enter(Offering)
	}
	return nil
}

// send waits for the opponent to take a message, but no longer than the timeout.
func (s *Session) send(m Message) error {
	var late <-chan time.Time
	if s.config.Timeout > 0 {
		timer := time.NewTimer(s.config.Timeout)
		defer timer.Stop()
		late = timer.C
	}
	sent := make(chan error, 1)
	go func() { sent <- s.link.SendMessage(m.String()) }()
	select {
	case <-late:
		return fmt.Errorf("the opponent has read nothing for %v (-timeout)", s.config.Timeout)
	case err := <-sent:
		if err != nil {
			return s.linkLost(err)
		}
		return nil
	}
}

// linkLost ends the session after a failed send or receive. An opponent who
// leaves between games is no error.
func (s *Session) linkLost(cause error) error {
	switch {
	case !meansClosed(cause):
		return fmt.Errorf("the link to the opponent failed: %w", cause)
	case s.view.Begun() && s.view.Phase != Offering:
		return errors.New("the opponent left in the middle of the game")
	case s.played() > 0 || s.config.Games == 0:
		s.view.Notice = "The opponent has left."
		return errOver
	case s.view.Phase == Fired:
		return errors.New("the opponent left at our first shot: if it attacks first too, use -second")
	}
	return errors.New("the opponent left before the first shot")
}

// meansClosed reports whether an error says only that the link was closed.
func meansClosed(err error) bool {
	closed := []error{io.EOF, io.ErrClosedPipe, net.ErrClosed, syscall.EPIPE, syscall.ECONNRESET}
	return slices.ContainsFunc(closed, func(target error) bool { return errors.Is(err, target) })
}
