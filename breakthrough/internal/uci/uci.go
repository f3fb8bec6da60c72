// Package uci speaks the Universal Chess Interface, with Fairy-Stockfish's
// notation for Breakthrough.
//
//	input.go   reads ahead of the engine, so that "stop" is always heard
//	uci.go     obeys the commands in order
//	options.go lists and sets the options
//	search.go  runs a "go", and reports on it
//	limits.go  turns the words of a "go" into limits
//	clock.go   shares out a clock
//	perft.go   counts moves, to check the rules
package uci

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
	"gridgames/simpsock"
)

// An Engine is a UCI engine's settings before any option is set.
type Engine struct {
	Network func() *nnue.Network // It is not called before it is needed.
	Hash    int                  // the table's size in MiB
	Greeted bool                 // The line "uci" has already been read.
}

// A session is an Engine at work.
type session struct {
	Engine
	out *simpsock.Conn
	options
	table    *ai.Table // nil until it is needed
	team     ai.Team   // likewise
	position rules.Position
	running  *search // the latest search, which may have ended, or nil while the table is empty
}

// Run obeys commands until "quit", the end of input or the end of ctx.
func (e Engine) Run(ctx context.Context, in *simpsock.Conn, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	s := &session{
		Engine:   e,
		out:      simpsock.Attach(strings.NewReader(""), out),
		options:  defaults,
		position: rules.Start(),
	}
	defer func() {
		cancel()
		s.running.wait()
	}()

	if e.Greeted {
		s.identify()
	}
	for c := range readAhead(ctx, in) {
		switch {
		case c.err == io.EOF: // A script's last search runs to its end.
			s.running.wait()
			return nil
		case errors.Is(c.err, simpsock.ErrBadMessage):
			s.complain(c.err)
		case c.err != nil:
			return c.err
		case c.name == "quit":
			return nil
		default:
			if err := s.obey(c); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// say ignores a failed write, which is for the owner of the stream to notice.
func (s *session) say(format string, args ...any) {
	s.out.SendMessage(fmt.Sprintf(format, args...))
}

// complain tells of a command that was wrong, if err is not nil.
func (s *session) complain(err error) {
	if err != nil {
		s.say("info string %v", err)
	}
}

// obey carries out one command. It fails only if the engine cannot go on.
func (s *session) obey(c command) error {
	switch c.name {
	case "uci":
		s.identify()
	case "setoption":
		s.complain(s.setOption(c.args))
	case "position":
		s.complain(s.setPosition(c.args))
	case "isready":
		if err := s.prepare(); err != nil {
			return err
		}
		s.say("readyok")
	case "ucinewgame":
		return s.newGame()
	case "go":
		s.running.wait()
		return s.start(c)
	case "ponderhit":
		s.running.ponderHit()
	case "stop": // The reader has already told the search.
		s.running.wait()
	case "bench":
		s.running.wait()
		began := time.Now()
		nodes := ai.Bench(s.Network())
		s.say("Nodes searched: %d", nodes)
		s.say("Nodes/second: %.0f", float64(nodes)/time.Since(began).Seconds())
	case "debug", "register": // This engine has no more to tell, and needs no licence.
	default:
		s.complain(fmt.Errorf("unknown command %.30q", c.name))
	}
	return nil
}

// prepare makes the table and the searchers if they are missing.
func (s *session) prepare() (err error) {
	if s.table == nil {
		s.table, err = ai.NewTable(s.Hash)
	}
	if err == nil && s.team == nil {
		s.team = ai.NewTeam(s.threads, s.Network(), s.table)
	}
	return err
}

// newGame leaves an unused table alone, since clearing it makes all of it resident.
func (s *session) newGame() error {
	s.running.wait()
	if err := s.prepare(); err != nil {
		return err
	}
	if s.running != nil {
		s.team.Forget()
		s.running = nil
	}
	return nil
}

// setPosition changes nothing unless all of the command is right.
func (s *session) setPosition(args []string) error {
	var moves []string
	if i := slices.Index(args, "moves"); i >= 0 {
		args, moves = args[:i], args[i+1:]
	}
	p, err := parseBoard(args)
	if err != nil {
		return fmt.Errorf("bad position: %w", err)
	}
	for _, text := range moves {
		_, p, err = play(p, text)
		if err != nil {
			return fmt.Errorf("bad position: %w", err)
		}
	}
	s.position = p
	return nil
}

func parseBoard(args []string) (rules.Position, error) {
	switch {
	case slices.Equal(args, []string{"startpos"}):
		return rules.Start(), nil
	case len(args) > 0 && args[0] == "fen":
		return rules.ParseFEN(strings.Join(args[1:], " "))
	}
	return rules.Position{}, errors.New("it starts with startpos or fen, and then may have moves")
}

// play returns the legal move that text spells, and the position after it.
func play(p rules.Position, text string) (rules.Move, rules.Position, error) {
	m, err := rules.ParseMove(text, p.Turn)
	if err == nil {
		p, err = p.Play(m)
	}
	if err != nil {
		return m, p, fmt.Errorf("%.10s: %w", text, err)
	}
	return m, p, nil
}
