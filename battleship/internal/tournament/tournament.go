// Package tournament referees a round robin of built-in levels and other
// people's programs. It relays every message, and so can check both sides.
//
// tournament.go plays the games, entry.go runs the programs, and table.go
// keeps the score.
package tournament

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"gridgames/battleship/internal/game"
	"gridgames/battleship/internal/rules"
	"gridgames/simpsock"
)

// maxShots ends a game in which someone keeps repeating shots.
const maxShots = 200

// A Config says what is played.
type Config struct {
	Entries  []Entry
	Games    int           // between each two entries
	Timeout  time.Duration // for each message
	Seed     uint64        // of the built-in levels
	Progress func(a, b string, game int)
}

// Run plays the tournament, or as much of it as ctx allows.
func Run(ctx context.Context, c Config) Table {
	table := make(Table, len(c.Entries))
	for i, e := range c.Entries {
		table[i] = Record{Name: e.Name, Beat: map[string]int{}}
	}
	seeds := rand.New(rand.NewPCG(c.Seed, 0))
	for a := range table {
		for b := a + 1; b < len(table); b++ {
			s := series{Config: c, seeds: seeds, entries: [2]Entry{c.Entries[a], c.Entries[b]}}
			s.play(ctx, [2]*Record{&table[a], &table[b]})
		}
	}
	return table
}

// A series is the games between two entries, which are its sides 0 and 1.
type series struct {
	Config
	seeds   *rand.Rand
	entries [2]Entry
	players [2]*player // nil until started
	game    int        // side game%2 attacks first
}

// A foul forfeits a game.
type foul struct {
	side           int
	reason, detail string
}

const left = "left the game"

func (s *series) play(ctx context.Context, records [2]*Record) {
	defer s.stop(0, 1)
	for ; s.game < s.Games && ctx.Err() == nil; s.game++ {
		s.Progress(s.entries[0].Name, s.entries[1].Name, s.game+1)
		switch winner, shots, f := s.relay(ctx); {
		case ctx.Err() != nil:
		case f == nil:
			records[winner].beat(records[1-winner], shots)
		default:
			records[f.side].forfeit(records[1-f.side], f.reason, f.detail)
			s.stop(0, 1) // the protocol has no way to call off the other side's game
		}
	}
}

func (s *series) stop(sides ...int) {
	for _, side := range sides {
		if s.players[side] != nil {
			s.players[side].stop()
			s.players[side] = nil
		}
	}
}

// relay plays one game.
func (s *series) relay(ctx context.Context) (winner, shots int, f *foul) {
	for side := range s.players {
		if f := s.greet(ctx, side); f != nil {
			return 0, 0, f
		}
	}
	for side := range s.players {
		s.send(side, game.Message{Kind: game.Ready})
	}
	var charts [2]rules.Chart
	for attacker := s.game % 2; ; attacker = 1 - attacker {
		chart, defender := &charts[attacker], 1-attacker
		attack, f := s.expect(ctx, attacker, game.Attack)
		if f != nil {
			return 0, 0, f
		}
		s.send(defender, attack)
		answer, f := s.expect(ctx, defender, game.Answer)
		if f != nil {
			return 0, 0, f
		}
		if !chart.Record(attack.Cell, answer.Reply) {
			return 0, 0, &foul{defender, "gave replies that no fleet fits", fmt.Sprintf("%v to %v", answer, attack)}
		}
		s.send(attacker, answer)
		if chart.Beaten() {
			return attacker, chart.Shots, nil
		}
		if chart.Shots == maxShots {
			return 0, 0, &foul{attacker, "fired too many shots", fmt.Sprint(maxShots, " in one game")}
		}
	}
}

// greet waits for a side's READY, starting it if need be. To leave between
// games is no foul, so a program that plays only one is started for each.
func (s *series) greet(ctx context.Context, side int) *foul {
	if s.players[side] != nil {
		if _, f := s.expect(ctx, side, game.Ready); f == nil || f.reason != left || ctx.Err() != nil {
			return f
		}
		s.stop(side)
	}
	connecting, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	var err error
	s.players[side], err = s.entries[side].start(connecting, side == s.game%2, s.Games-s.game, s.seeds.Uint64())
	if err != nil {
		return s.absent(ctx, side, err, "a connection to $PORT")
	}
	_, f := s.expect(ctx, side, game.Ready)
	return f
}

// expect returns a side's next message, which must be of one kind.
func (s *series) expect(ctx context.Context, side int, kind game.Kind) (game.Message, *foul) {
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	for strays := 0; ; {
		line, err := s.players[side].link.ReceiveMessage(ctx)
		m, ok := game.ParseMessage(line)
		switch {
		case err != nil && !errors.Is(err, simpsock.ErrBadMessage):
			return m, s.absent(ctx, side, err, kind.String())
		case err == nil && ok && m.Kind == kind:
			return m, nil
		case err == nil && ok:
			return m, &foul{side, "spoke out of turn", fmt.Sprintf("%v instead of %v", m, kind)}
		case strings.TrimSpace(line) != "":
			if strays++; strays == game.MaxStrays {
				return m, &foul{side, "did not speak Battleship", fmt.Sprintf("%.30q", line)}
			}
		}
	}
}

// absent blames a side for the error that came instead of what was awaited.
func (s *series) absent(ctx context.Context, side int, err error, awaited string) *foul {
	if errors.Is(err, context.DeadlineExceeded) {
		return &foul{side, "timed out", fmt.Sprintf("%v without %s", s.Timeout, awaited)}
	}
	return &foul{side, left, s.players[side].obituary(ctx)}
}

// send leaves any failure to show when the side is next expected to speak.
func (s *series) send(side int, m game.Message) { game.Send(s.players[side].link, m, s.Timeout) }
