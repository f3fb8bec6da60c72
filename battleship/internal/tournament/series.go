package tournament

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"gridgames/battleship/internal/game"
	"gridgames/simpsock"
)

// maxTimeouts in a row forfeit the rest of a series.
const maxTimeouts = 3

// A series is the games between two entries.
type series struct {
	Config
	number int // in the tournament, from 1
	sides  [2]*side
	judged *atomic.Int64 // games in all series

	game int // the one in play, from 1
	log  *seriesLog
}

// A side is an entry in one series.
type side struct {
	Entry
	seed  uint64
	score score

	link    *simpsock.Conn // nil while it is not running
	program *program       // nil for a level too
	oneGame bool           // it falls silent after a game, so it is started again without a wait

	foul           *foul // in the game in play
	foulsInARow    int
	timeoutsInARow int
}

// play plays the series, or as much of it as ctx allows.
func (s *series) play(ctx context.Context) (err error) {
	s.log, err = openLog(s)
	if err != nil {
		return err
	}
	for s.game < s.Games && ctx.Err() == nil && err == nil {
		s.game++
		err = s.playGame(ctx)
	}
	s.stop(s.sides[:]...)
	logErr := s.log.close()
	if err != nil {
		return err
	}
	return logErr
}

// playGame plays the next game and gives its verdict, unless ctx ends first.
func (s *series) playGame(ctx context.Context) error {
	for _, p := range s.sides {
		p.foul = nil
		if err := s.prepare(ctx, p); err != nil {
			return fmt.Errorf("the referee could not start %s: %w", p.Name, err)
		}
	}
	var winner *side
	var shots int
	if !s.forfeited() {
		winner, shots = s.relay(ctx)
	}
	if ctx.Err() != nil {
		s.log.note(s.game, "interrupted")
		return nil
	}

	if s.forfeited() {
		s.stop(s.sides[:]...) // The protocol has no way to call off the other side's game.
		s.recordForfeits(1)
	} else {
		s.recordWin(winner, shots)
	}
	s.applyTimeoutRule()
	return s.log.flush()
}

func (s *series) forfeited() bool { return s.sides[0].foul != nil || s.sides[1].foul != nil }

func (s *series) opponent(p *side) *side {
	if p == s.sides[0] {
		return s.sides[1]
	}
	return s.sides[0]
}

// firstAttacker alternates from game to game.
func (s *series) firstAttacker() *side { return s.sides[(s.game-1)%2] }

// prepare waits for a side's READY, and sets its foul if none comes. A program
// need not play more than one game, so only a fresh start can end in a foul.
func (s *series) prepare(ctx context.Context, p *side) error {
	if p.link != nil && !p.oneGame {
		_, f := s.expect(ctx, p, game.Ready)
		if f == nil || ctx.Err() != nil {
			return nil
		}
		s.log.note(s.game, "%s is started again, since it did not say READY", p.Name)
		p.oneGame = f.timeout
	}
	s.stop(p)
	if ctx.Err() != nil {
		return nil
	}
	if err := s.start(ctx, p); err != nil {
		return err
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
	if p.builtIn != nil {
		p.link = p.builtIn(p.seed+uint64(played), first)
		return nil
	}

	seat := "second"
	if first {
		seat = "first"
	}
	env := []string{"SEAT=" + seat, fmt.Sprint("GAMES=", s.Games-played)}
	p.program, err = startProgram(p.command, env...)
	if err != nil {
		return err
	}
	s.log.note(s.game, "%s starts with %s %s", p.Name, env[0], env[1])
	if p.program.listener != nil {
		err = s.awaitConnection(ctx, p)
	}
	p.link = p.program.link
	return err
}

func (s *series) awaitConnection(ctx context.Context, p *side) error {
	connecting, cancel := withLimit(ctx, s.Timeout)
	defer cancel()
	err := p.program.accept(connecting)
	switch {
	case err != nil || p.program.link != nil:
		return err
	case timedOut(connecting):
		p.foul = timeoutFoul(s.Timeout, "a connection to $PORT")
		p.program.noteStderr(p.foul)
	default:
		p.foul = &foul{reason: reasonLeft, detail: p.program.exitReason(ctx)}
	}
	return nil
}

// stop ends those of the sides that are running, all at once, and logs their last output.
func (s *series) stop(sides ...*side) {
	lastLines := make([][]string, len(sides))
	var stopping sync.WaitGroup
	for i, p := range sides {
		switch {
		case p.program != nil:
			stopping.Add(1)
			go func() {
				defer stopping.Done()
				lastLines[i] = p.program.stop()
			}()
		case p.link != nil:
			p.link.Close()
		}
	}
	stopping.Wait()
	for i, p := range sides {
		s.log.lastLines(s.game, p.Name, lastLines[i])
		s.logStderr(p)
		p.link, p.program = nil, nil
	}
}

func (s *series) logStderr(p *side) {
	if p.program != nil {
		tail, dropped := p.program.stderr.takeTail()
		s.log.stderr(s.game, p.Name, tail, dropped)
	}
}

func (s *series) recordWin(winner *side, shots int) {
	loser := s.opponent(winner)
	winner.score.won++
	winner.score.sinkings++
	winner.score.shots += shots
	loser.score.lost++
	loser.score.sunk++
	s.judged.Add(1)
	s.logStderr(winner)
	s.logStderr(loser)
	s.log.note(s.game, "%s wins in %d shots", winner.Name, shots)
}

// recordForfeits gives some games, from the one in play, to a side without a
// foul. If both sides have one, both lose.
func (s *series) recordForfeits(games int) {
	for _, p := range s.sides {
		if p.foul == nil {
			p.score.won += games
			continue
		}
		p.score.lost += games
		if p.foul.falseMiss {
			p.score.falseMisses += games
		}
		p.score.addForfeit(forfeit{foul: *p.foul, games: games, firstGame: s.game, opponent: s.opponent(p).Name})
		s.log.note(s.game, "%s forfeits: %s", p.Name, strings.Join(p.foul.lines(), "; "))
	}
	s.judged.Add(int64(games))
}

// applyTimeoutRule ends the series after a side's maxTimeouts in a row. That
// side forfeits the rest, and so does an opponent that forfeited all those games too.
func (s *series) applyTimeoutRule() {
	for _, p := range s.sides {
		p.foulsInARow++
		p.timeoutsInARow++
		if p.foul == nil {
			p.foulsInARow = 0
		}
		if p.foul == nil || !p.foul.timeout {
			p.timeoutsInARow = 0
		}
	}
	rest := s.Games - s.game
	if rest == 0 || max(s.sides[0].timeoutsInARow, s.sides[1].timeoutsInARow) < maxTimeouts {
		return
	}
	for _, p := range s.sides {
		switch {
		case p.timeoutsInARow == maxTimeouts:
			p.foul = &foul{reason: reasonRest, detail: fmt.Sprint(maxTimeouts, " timeouts in a row")}
		case p.foulsInARow < maxTimeouts:
			p.foul = nil
		}
	}
	s.game++
	s.recordForfeits(rest)
	s.game = s.Games
}
