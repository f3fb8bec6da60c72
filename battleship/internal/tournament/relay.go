package tournament

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"gridgames/battleship/internal/game"
	"gridgames/simpsock"
)

// maxShots ends a game in which someone keeps repeating shots.
const maxShots = 200

// relay passes the messages of one game between two sides that are ready, until
// a fleet is sunk or a side has a foul.
func (s *series) relay(ctx context.Context) {
	attacker := s.firstAttacker()
	defender := s.opponent(attacker)
	attacker.send(game.Message{Kind: game.Ready})
	defender.send(game.Message{Kind: game.Ready})
	s.relayShot(ctx, attacker, defender)

	// These are the fouls of a program that is mistaken about who attacks first.
	if attacker.foul != nil && attacker.foul.reason == reasonTimeout {
		attacker.foul.notef("it was to attack first in this game")
	}
	if defender.foul != nil && defender.foul.reason == reasonOutOfTurn {
		defender.foul.notef("it was to attack second in this game")
	}

	for !s.forfeited() && !attacker.attacks.chart.Beaten() {
		if attacker.attacks.chart.Shots == maxShots {
			attacker.foul = &foul{reason: reasonShots, detail: fmt.Sprint(maxShots, " in one game")}
			return
		}
		attacker, defender = defender, attacker
		s.relayShot(ctx, attacker, defender)
	}
}

// relayShot passes on one attack and its reply, as far as the first foul.
func (s *series) relayShot(ctx context.Context, attacker, defender *side) {
	attack, f := s.expect(ctx, attacker, game.Attack)
	if f != nil {
		attacker.foul = f
		return
	}
	var answer game.Message
	if defender.inspector {
		answer = s.evade(ctx, defender, attack.Cell)
	} else {
		defender.send(attack)
		answer, f = s.expect(ctx, defender, game.Answer)
	}
	if f == nil {
		f = attacker.attacks.record(attack.Cell, answer.Reply)
	}
	if f != nil {
		defender.foul = f
		return
	}
	attacker.send(answer)
}

// send sets the side's foul if it has stopped reading.
func (p *side) send(m game.Message) {
	if p.isLevel() {
		p.link.SendMessage(m.String())
		return
	}
	select {
	case p.program.unsent <- m:
	default:
		p.foul = &foul{reason: reasonUnread, detail: fmt.Sprint(maxUnsent, " messages were waiting")}
	}
}

// expect returns a side's next message, which must be of one kind. It skips a
// few lines that are no message, but quotes one if the message does not follow.
func (s *series) expect(ctx context.Context, p *side, kind game.Kind) (game.Message, *foul) {
	waiting := ctx
	if !p.isLevel() { // A level has no limit, since it always answers in the end.
		var cancel context.CancelFunc
		waiting, cancel = s.alarm.withLimit(ctx, s.Timeout)
		defer cancel()
	}
	skipped := strays{awaited: kind}
	for len(skipped.lines) < game.MaxStrays {
		line, err := p.link.ReceiveMessage(waiting)
		switch {
		case err == nil || errors.Is(err, simpsock.ErrBadMessage):
		case p.isLevel(): // Only the end of ctx interrupts a level.
			return game.Message{}, &foul{reason: reasonLeft}
		case timedOut(waiting):
			return game.Message{}, skipped.explainSilence(s.Timeout, p.program.output.Take()).withStderr(p.program)
		default:
			return game.Message{}, skipped.mention(s.leavingFoul(ctx, p.program))
		}
		if strings.TrimSpace(line) == "" {
			continue
		}
		s.logLines(p.Name, line)
		m, ok := game.ParseMessage(line)
		switch {
		case err != nil || !ok:
			skipped.lines = append(skipped.lines, line)
		case m.Kind == kind:
			return m, nil
		default:
			return m, skipped.explain(outOfTurnFoul(m, kind))
		}
	}
	return game.Message{}, &foul{reason: reasonStrays, detail: quote(skipped.last())}
}
