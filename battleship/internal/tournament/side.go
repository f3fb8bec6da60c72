package tournament

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"gridgames/battleship/internal/game"
	"gridgames/simpsock"
)

// exitLimit is how long a program has to exit, once either end has closed the link.
const exitLimit = time.Second

// A side is an entry in one series.
type side struct {
	Entry
	seed      uint64
	inspector bool
	score     score

	link    *simpsock.Conn // nil while it is not running
	program *program       // nil for a level too
	oneGame bool           // it is started again for each game, without a wait for its READY

	attacks      history // in the game in play
	foul         *foul   // in the game in play
	foulsInARow  int
	stallsInARow int
}

// prepare waits for a side's READY, and sets its foul if none comes. A program
// need not play more than one game, so only a fresh start can end in a foul.
func (s *series) prepare(ctx context.Context, p *side) error {
	p.attacks, p.foul = history{}, nil
	if p.link != nil && !p.oneGame {
		_, f := s.expect(ctx, p, game.Ready)
		if f == nil || ctx.Err() != nil {
			return nil
		}
		s.note("%s is started again, since it did not say READY", p.Name)
		p.oneGame = f.stall
	}
	s.stop(p)
	if err := s.start(ctx, p); err != nil {
		return fmt.Errorf("the referee could not start %s: %w", p.Name, err)
	}
	if p.foul == nil {
		_, p.foul = s.expect(ctx, p, game.Ready)
	}
	return nil
}

// start gives a side a link, or else a foul.
func (s *series) start(ctx context.Context, p *side) (err error) {
	first := p == s.firstAttacker()
	played := s.game - 1
	if p.isLevel() {
		p.link = game.Computer(p.level, p.seed+uint64(played), first)
		return nil
	}

	seat := "SEAT=second"
	if first {
		seat = "SEAT=first"
	}
	games := fmt.Sprint("GAMES=", s.Games-played)
	s.note("%s starts with %s %s", p.Name, seat, games)
	p.program, err = startProgram(p.Entry, seat, games)
	var refusal *fs.PathError
	if errors.As(err, &refusal) && !isShortage(err) {
		p.foul = &foul{reason: reasonStart, detail: Escape(refusal.Path) + ": " + refusal.Err.Error(), stall: true}
		return nil
	}
	if err != nil {
		return err
	}

	if p.usesPort {
		connecting, cancel := s.alarm.withLimit(ctx, s.Timeout)
		defer cancel()
		err = p.program.accept(connecting)
		if timedOut(connecting) && p.program.link == nil {
			p.foul = timeoutFoul(s.Timeout, "a connection to $PORT").withStderr(p.program)
		} else if err == nil && p.program.link == nil {
			p.foul = s.leavingFoul(ctx, p.program)
		}
	}
	p.link = p.program.link
	return err
}

// leavingFoul says how a program came to leave.
func (s *series) leavingFoul(ctx context.Context, p *program) *foul {
	exiting, cancel := s.alarm.withLimit(ctx, exitLimit)
	defer cancel()
	f := &foul{reason: reasonLeft, detail: "it closed the link"}
	if p.exits(exiting) {
		f.detail = p.Wait()
	}
	return f.withStderr(p)
}

// stop ends those of the sides that are running, and logs their last output.
func (s *series) stop(sides ...*side) {
	for _, p := range sides {
		if p.program != nil {
			close(p.program.unsent)
		} else if p.link != nil {
			p.link.Close()
		}
	}
	exiting, cancel := s.alarm.withLimit(context.Background(), exitLimit)
	defer cancel()
	for _, p := range sides {
		if p.program != nil {
			unread := p.program.finish(exiting)
			s.logLines(p.Name+" (unread)", unread[:min(len(unread), game.MaxStrays)]...)
			s.logStderr(p)
		}
		p.link, p.program = nil, nil
	}
}
