// Package game plays one side of a series of games over a link, for a person,
// the computer, or each in turn.
//
// A front end needs two things: [Session.Watch] shows it a [View] after each
// change, and [Session.Do] takes the commands that a person types. Any number
// of front ends may do both at once.
//
// session.go is the loop that waits, protocol.go what the opponent's messages
// do, and command.go what the person's commands do.
package game

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/rules"
	"gridgames/simpsock"
)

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

	// Interrupts switch between human and computer play. At the offer of a
	// rematch there is nothing to switch, and they quit.
	Interrupts <-chan os.Signal
}

// A Session is one side of a series. Its state belongs to the goroutine in Run.
type Session struct {
	config   Config
	link     *simpsock.Conn
	computer *ai.Player
	watchers []func(View)
	commands chan string
	closed   chan struct{}

	view      View
	since     time.Time     // when the phase began
	patience  time.Duration // before a hint that both sides may be waiting; 0 once given
	peerReady bool          // READY has come for the next game to start
	target    rules.Cell    // of the shot that awaits its reply
	incoming  []rules.Cell  // the opponent's shots in this game, without repeats
	strays    int           // lines in a row that were no message
}

// New returns a session on a link, which Run will close.
func New(link *simpsock.Conn, config Config) *Session {
	return &Session{
		config:   config,
		link:     link,
		computer: ai.New(config.Level, config.Seed),
		commands: make(chan string),
		closed:   make(chan struct{}),
		view:     View{Auto: config.Auto},
		patience: 5 * time.Second,
	}
}

// Computer starts the computer as an opponent, and returns the link to it.
// It plays until that is closed.
func Computer(level ai.Level, seed uint64, first bool) *simpsock.Conn {
	near, far := net.Pipe()
	session := New(simpsock.Attach(far, far), Config{Level: level, Seed: seed, First: first, Auto: true})
	go session.Run(context.Background()) // whatever ends it, the near end sees
	return simpsock.Attach(near, near)
}

// Watch, called before Run, has show called with every view, the last of
// which is Closed. The game waits for show, so show must not wait for Do.
func (s *Session) Watch(show func(View)) { s.watchers = append(s.watchers, show) }

// Do hands over a command from any goroutine. At least one view follows, unless
// the session has closed; if the command is refused, that view's Notice says why
// and nothing else has changed. The commands are:
//
//	B7 across, B7 down, B7 B9   place the next ship
//	random                      place all the rest
//	B7                          fire
//	hint                        suggest a shot
//	auto, switch                let the computer play; change who plays
//	rematch, quit
func (s *Session) Do(command string) {
	select {
	case s.commands <- command:
	case <-s.closed:
	}
}

// errOver ends a session that has not failed.
var errOver = errors.New("the session is over")

// Run plays the series. To finish it, to quit and to cancel ctx are no errors.
func (s *Session) Run(ctx context.Context) (err error) {
	defer close(s.closed)
	defer s.link.Close()
	defer context.AfterFunc(ctx, func() { s.link.Close() })() // ends a blocked send too

	lines := make(chan line)
	go s.listen(lines)
	for s.newGame(); err == nil; {
		err = s.step(lines)
	}
	if ctx.Err() != nil {
		s.view.Notice, err = "", errOver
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
	after, act := s.due()
	if act != nil {
		if wait := after - time.Since(s.since); wait > 0 {
			timer := time.NewTimer(wait)
			defer timer.Stop()
			alarm = timer.C
		} else if len(s.config.Interrupts) == 0 {
			return act() // before the next line is read: a script may have sent it early
		}
	}
	select {
	case <-alarm:
		return act()
	case l := <-lines:
		return s.hear(l)
	case command := <-s.commands:
		return s.obey(command)
	case <-s.config.Interrupts:
		if s.view.Phase == Offering {
			return errOver
		}
		return s.obey("switch")
	}
}

// due returns what happens by itself, if anything, and how long into the phase.
func (s *Session) due() (after time.Duration, act func() error) {
	v, timeout := &s.view, s.config.Timeout
	switch {
	case v.Asks():
		return 0, nil
	case v.Phase == Placing:
		return s.config.Pace, s.placeRest
	case v.Phase == Aiming:
		return s.config.Pace, func() error { return s.fire(s.computer.Aim(&v.Upper)) }
	case v.Phase == Defending && !s.begun() && s.patience > 0 && (timeout == 0 || timeout > s.patience):
		return s.patience, func() error {
			s.patience = 0
			s.notify("No attack yet. If the opponent is waiting too, start again with -first.")
			return nil
		}
	case timeout > 0:
		return timeout, func() error { return fmt.Errorf("no message from the opponent in %v (-timeout)", timeout) }
	}
	return 0, nil
}

func (s *Session) enter(phase Phase) {
	s.view.Phase = phase
	s.publish()
	s.since = time.Now()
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
