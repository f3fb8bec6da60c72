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
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/rules"
	"gridgames/simpsock"
)

// An Engine is a UCI engine's settings before any option is set.
type Engine struct {
	Network func() *nnue.Network
	Hash    int  // the table's size in MiB
	Greeted bool // The line "uci" has already been read.
}

// A setup is what a search starts from. It gets a copy, which later commands leave alone.
type setup struct {
	options
	out      *simpsock.Conn
	team     ai.Team
	position rules.Position
}

// A session is an Engine at work.
type session struct {
	Engine
	setup
	table   *ai.Table // the team's
	running *search   // the latest search, which may have ended, or nil
}

// noPosition is what a bad "position" leaves. It has no moves.
var noPosition rules.Position

// Run obeys commands until "quit", the end of input or the end of ctx.
func (e Engine) Run(ctx context.Context, in *simpsock.Conn, out io.Writer) error {
	s := &session{Engine: e, table: new(ai.Table)}
	s.out, s.position = simpsock.Attach(strings.NewReader(""), out), rules.Start()
	if err := s.renew(e.defaults()); err != nil {
		return err
	}
	if e.Greeted {
		s.identify()
	}

	defer func() { s.running.wait() }()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	commands := make(chan command, maxWaiting)
	go readAhead(ctx, in, commands)
	for c := range commands {
		switch {
		case c.err == io.EOF: // A script's last search runs to its end.
			s.running.wait()
			return nil
		case c.err != nil && !errors.Is(c.err, simpsock.ErrBadMessage):
			return c.err
		case c.err != nil && c.name != "position" && c.name != "go": // Those two do more than complain.
			s.complain(c.err)
		case c.name == "quit":
			return nil
		default:
			s.obey(c)
		}
	}
	return ctx.Err()
}

// say ignores a failed write, which is for the owner of the stream to notice.
func (s *setup) say(format string, args ...any) {
	s.out.SendMessage(fmt.Sprintf(format, args...))
}

// complain tells of a command that was wrong, if err is not nil.
func (s *session) complain(err error) {
	if err != nil {
		s.say("info string %v", err)
	}
}

func (s *session) obey(c command) {
	switch c.name {
	case "uci":
		s.identify()
	case "setoption":
		s.complain(s.setOption(c.args))
	case "position":
		p, err := parsePosition(c.args)
		if err = cmp.Or(c.err, err); err != nil {
			s.say("info string bad position: %v", err)
			p = noPosition
		}
		s.position = p
	case "isready":
		s.say("readyok")
	case "ucinewgame":
		s.complain(s.renew(s.options))
	case "go":
		s.running.wait()
		s.start(c)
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
	case "", "debug", "register": // This engine has no more to tell, and needs no licence.
	default:
		s.say("info string unknown command %.30q", c.name)
	}
}

// renew adopts options with a new table and new searchers, or changes nothing.
// Clearing the old table instead would make all of it resident.
func (s *session) renew(o options) error {
	table, err := ai.NewTable(o.hash)
	if err != nil {
		return err
	}
	s.running.wait()
	s.table.Free()
	s.options, s.table, s.team = o, table, ai.NewTeam(o.threads, s.Network(), table)
	return nil
}

// parsePosition reads "startpos" or "fen FEN", and then any "moves".
func parsePosition(args []string) (rules.Position, error) {
	board, moves, _ := strings.Cut(strings.Join(args, " "), " moves")
	fen, ok := strings.CutPrefix(board, "fen ")
	if board == "startpos" {
		fen = rules.Start().FEN()
	} else if !ok {
		return noPosition, errors.New("it starts with startpos or fen, and then may have moves")
	}
	first, err := rules.ParseFEN(fen)
	if err != nil {
		return noPosition, err
	}
	game := rules.NewGameFrom(first)
	for _, text := range strings.Fields(moves) {
		if _, err := game.PlayText(text); err != nil {
			return noPosition, fmt.Errorf("%.10s: %w", text, err)
		}
	}
	return game.Position, nil
}
