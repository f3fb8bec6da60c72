package tournament

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"gridgames/battleship/internal/rules"
)

// maxStalls in a row forfeit the rest of a series.
const maxStalls = 3

// A series is the games between two entries.
type series struct {
	Config
	number int // in the tournament, from 1
	sides  [2]*side

	game int // the one in play, from 1
	log  *bufio.Writer
	seen map[[2]rules.Board]int // how many games have had each side fire at these cells
}

// play plays the series, or as much of it as ctx allows.
func (s *series) play(ctx context.Context) error {
	file, err := os.Create(s.logPath())
	if err != nil {
		return logError(err)
	}
	s.startLog(file)
	s.seen = map[[2]rules.Board]int{}
	for s.game < s.Games && ctx.Err() == nil && err == nil {
		s.game++
		err = s.playGame(ctx)
	}
	s.seen = nil
	s.stop(s.sides[:]...)
	flushErr := s.log.Flush()
	closeErr := file.Close()
	return cmp.Or(err, logError(flushErr), logError(closeErr))
}

// playGame plays the next game and gives its verdict, unless ctx ends first.
func (s *series) playGame(ctx context.Context) error {
	for _, p := range s.sides {
		if err := s.prepare(ctx, p); err != nil || ctx.Err() != nil {
			return err
		}
	}
	if !s.forfeited() {
		s.relay(ctx)
	}
	if ctx.Err() != nil {
		s.note("interrupted")
		return nil
	}

	if s.forfeited() {
		s.stop(s.sides[:]...) // The protocol has no way to call off the other side's game.
	}
	s.logStderr(s.sides[0])
	s.logStderr(s.sides[1])
	s.record(1)
	s.applyStallRule()
	return logError(s.log.Flush())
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

// record gives the verdict of the game in play to that many games. If both sides
// have a foul, both lose.
func (s *series) record(games int) {
	course := [2]rules.Board{s.sides[0].attacks.chart.Pegs(), s.sides[1].attacks.chart.Pegs()}
	before := float64(s.seen[course])
	s.seen[course] += games
	after := float64(s.seen[course])

	for _, p := range s.sides {
		result := score{squares: after*after - before*before}
		switch {
		case p.foul != nil:
			result.lost = games
			result.forfeits = []forfeit{{foul: *p.foul, games: games, firstGame: s.game, opponent: s.opponent(p).Name}}
			if p.foul.falseMiss {
				result.falseMisses = games
			}
			s.note("%s forfeits: %s", p.Name, strings.Join(p.foul.lines(), "; "))
		case s.forfeited():
			result.won = games
		case p.attacks.chart.Beaten():
			result.won, result.sinkings, result.shots = 1, 1, p.attacks.chart.Shots
			s.note("%s wins in %d shots", p.Name, result.shots)
		default:
			result.lost, result.sunk = 1, 1
		}
		p.score.add(result)
	}
	s.Judged(games)
}

// applyStallRule ends the series after a side's maxStalls in a row. That side
// forfeits the rest, and so does an opponent that forfeited all those games too.
func (s *series) applyStallRule() {
	for _, p := range s.sides {
		p.foulsInARow++
		p.stallsInARow++
		if p.foul == nil {
			p.foulsInARow = 0
		}
		if p.foul == nil || !p.foul.stall {
			p.stallsInARow = 0
		}
	}
	rest := s.Games - s.game
	if rest == 0 || max(s.sides[0].stallsInARow, s.sides[1].stallsInARow) < maxStalls {
		return
	}
	for _, p := range s.sides {
		switch {
		case p.stallsInARow == maxStalls && p.foul.reason != reasonStart:
			p.foul = &foul{reason: reasonRest, detail: fmt.Sprint(maxStalls, " timeouts in a row")}
		case p.foulsInARow < maxStalls:
			p.foul = nil
		}
	}
	s.game++
	s.record(rest)
	s.game = s.Games
}
