// Package game plays one side of a series of games over a link, for a person,
// the computer, or each in turn.
//
// A front end needs two things: [Session.Watch] shows it a [View] after each
// change, and [Session.Do] takes the commands that a person types. Any number
// of front ends may do both at once.
//
// session.go is the loop that waits, protocol.go what the opponent's messages
// do, and command.go what the person's commands do. computer.go runs a second
// session as the opponent.
package game

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/rules"
	"gridgames/simpsock"
)

// orderHintDelay is how long the first attack may take before we suggest that
// both sides are waiting for it. A person seldom thinks as long about a first shot.
const orderHintDelay = 30 * time.Second

// A Config says how a series is played.
type Config struct {
	Level   ai.Level
	Seed    uint64
	Auto    bool          // start in computer play
	First   bool          // attack first in the first game; then it alternates
	Games   int           // how many; 0 is until the opponent leaves
	Rematch bool          // after them, offer another
	Pace    time.Duration // the computer's pause before a move
	Timeout time.Duration // the longest wait for the opponent; 0 is no limit

	// ResultPause is added to the computer's pause before the next of those Games.
	ResultPause time.Duration

	// AgainstPerson has the computer hide from an opponent who may remember
	// the games of earlier launches.
	AgainstPerson bool
}

// A Session is one side of a series. Its state belongs to the goroutine in Run.
type Session struct {
	config   Config
	link     *simpsock.Conn
	computer *ai.Player
	watchers []func(View)
	commands chan string
	closed   chan struct{}

	// opponentFleets brings the local computer's fleet after each game. It is
	// nil for any other opponent.
	opponentFleets <-chan rules.Fleet

	view          View
	phaseBegan    time.Time
	orderHinted   bool         // whether we have suggested why the first shot is late
	sentReady     bool         // whether we have sent READY for this game
	opponentReady bool         // whether READY has come for the next game to start
	target        rules.Cell   // the shot that awaits its reply
	byPerson      bool         // whether the person chose that shot
	earlyAttack   *rules.Cell  // the opponent's first, if it came while we were placing ships
	review        *ai.Review   // of this game so far
	incoming      []rules.Cell // the opponent's shots in this game, without repeats
	strays        int          // lines in a row that were no message
}

// New returns a session on a link, which Run will close.
func New(link *simpsock.Conn, config Config) *Session {
	computer := ai.New(config.Level, config.Seed)
	if config.AgainstPerson {
		computer.ExpectPerson()
	}
	return &Session{
		config:   config,
		link:     link,
		computer: computer,
		commands: make(chan string),
		closed:   make(chan struct{}),
		view:     View{Auto: config.Auto},
	}
}

// remote reports whether the opponent is anyone but the local computer.
func (s *Session) remote() bool { return s.opponentFleets == nil }

// Watch, called before Run, has show called with every view, the last of
// which is Closed. The game waits for show, so show must not wait for Do.
func (s *Session) Watch(show func(View)) { s.watchers = append(s.watchers, show) }

// Do hands over a command from any goroutine. It reports false if ctx or the
// session ended first. Otherwise at least one view follows; if the command is
// refused, that view's Notice says why and nothing else has changed.
// The commands are:
//
//	B7 across, B7 down, B7 B9   place the next ship
//	undo                        take back the last
//	random                      place all the rest
//	B7                          fire
//	hint                        suggest a shot
//	auto, human                 who is to play
//	interrupt                   change who plays or, at the offer of a rematch, quit
//	rematch, quit
func (s *Session) Do(ctx context.Context, command string) (taken bool) {
	select {
	case s.commands <- command:
		return true
	case <-ctx.Done():
	case <-s.closed:
	}
	return false
}

// errOver ends a session that has not failed.
var errOver = errors.New("the session is over")

// Run plays the series. It returns nil if the series is finished, the person
// quits or ctx ends.
func (s *Session) Run(ctx context.Context) (err error) {
	defer close(s.closed)
	defer s.link.Close()
	stop := context.AfterFunc(ctx, func() { s.link.Close() }) // This also ends a blocked send.
	defer stop()

	lines := make(chan line)
	go s.listen(lines)
	s.newGame()
	for err == nil {
		err = s.step(lines)
	}
	if ctx.Err() != nil {
		s.view.Notice = "" // We closed the link, so the opponent is not to blame.
		err = errOver
	}
	s.enter(Closed)
	if err == errOver {
		return nil
	}
	return err
}

// A line is the outcome of one receive.
type line struct {
	text string
	err  error
}

// listen always receives, even while the person thinks, so that telnet options
// are answered and a lost link is noticed.
func (s *Session) listen(lines chan<- line) {
	for {
		text, err := s.link.ReceiveMessage(context.Background())
		select {
		case lines <- line{text, err}:
		case <-s.closed:
			return
		}
	}
}

// step waits for one event and acts on it.
func (s *Session) step(lines <-chan line) error {
	var alarm <-chan time.Time
	delay, act := s.scheduled()
	if act != nil {
		wait := delay - time.Since(s.phaseBegan)
		if wait <= 0 { // This comes before the next line, which a scripted opponent may have sent early.
			return act()
		}
		timer := time.NewTimer(wait)
		defer timer.Stop()
		alarm = timer.C
	}
	select {
	case <-alarm:
		return act()
	case l := <-lines:
		return s.hear(l)
	case command := <-s.commands:
		return s.obey(command)
	}
}

// scheduled returns the action, if any, that the session takes by itself once
// the phase has lasted for delay.
func (s *Session) scheduled() (delay time.Duration, act func() error) {
	timeout := s.config.Timeout
	switch {
	case s.view.Asks():
		return 0, nil
	case s.view.Phase == Placing && s.played() > 0 && s.played() < s.config.Games:
		return s.config.Pace + s.config.ResultPause, s.placeRest
	case s.view.Phase == Placing:
		return s.config.Pace, s.placeRest
	case s.view.Phase == Aiming:
		return s.config.Pace, s.fireAsComputer
	case s.orderInDoubt() && (timeout == 0 || timeout > orderHintDelay):
		return orderHintDelay, s.hintAtOrder
	case timeout > 0:
		return timeout, s.timeOut
	}
	return 0, nil
}

func (s *Session) fireAsComputer() error { return s.fire(s.computer.Aim(&s.view.Upper)) }

// orderInDoubt reports whether both sides may be waiting for the first attack.
// Any shot, in this game or an earlier one, shows that they agree on the order.
func (s *Session) orderInDoubt() bool {
	return s.view.Phase == Defending && !s.view.Begun() && s.played() == 0 && !s.orderHinted
}

func (s *Session) hintAtOrder() error {
	s.orderHinted = true
	s.notify("No attack yet. If the opponent is waiting too, start again with -first.")
	return nil
}

func (s *Session) timeOut() error {
	return fmt.Errorf("no message from the opponent in %v (-timeout)", s.config.Timeout)
}

func (s *Session) enter(phase Phase) {
	s.view.Phase = phase
	s.publish()
	s.phaseBegan = time.Now()
}

func (s *Session) notify(format string, args ...any) {
	s.view.Notice = fmt.Sprintf(format, args...)
	s.publish()
}

func (s *Session) publish() {
	for _, show := range s.watchers {
		show(s.view)
	}
	s.view.Notice = ""
}
