package client

import (
	"context"
	"errors"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// ErrNoSetup is the refusal of a game that only SETUP could give the server. The conversation can go on.
var ErrNoSetup = errors.New("this server can only play a game from the start, with you as White")

// Holds reports whether the server has a game's moves, and the given seat and level.
func (c *Client) Holds(game *rules.Game, seat player.Seat, level player.Level) bool {
	s := &c.state
	return s.Game != nil && s.Game.SameMoves(game) && s.Seat == seat && s.Level == level
}

// SetUp gives the server a game, in the assignment's statements if those can do it, and else by
// SETUP. A server that lacks SETUP gets the nearest named level, which the State then shows.
func (c *Client) SetUp(ctx context.Context, game *rules.Game, seat player.Seat, level player.Level) error {
	if statements, found := c.plainRoute(game, seat, level); found {
		if err := c.doAll(ctx, statements); !isRefusal(err) {
			return err
		}
	}
	err := ErrNoSetup
	if !c.lacksSetup {
		err = c.sendSetup(ctx, &protocol.Statement{Verb: protocol.Setup, Game: game, Seat: seat, Level: level})
	}
	if err == ErrNoSetup && level != level.Named() {
		return c.SetUp(ctx, game, seat, level.Named())
	}
	return err
}

// plainRoute returns the assignment's statements that lead to a game, if any do: a
// new game, or UNDOs and a level, and then perhaps a move for the server to answer.
func (c *Client) plainRoute(game *rules.Game, seat player.Seat, level player.Level) (route []*protocol.Statement, found bool) {
	held := &c.state
	if c.Holds(game, seat, level) {
		return nil, true
	}
	if last := len(game.History) - 1; last >= 0 && !seat.Holds(game.Turn) {
		route, found = c.plainRoute(game.UpTo(last), seat, level)
		move := &protocol.Statement{Verb: protocol.Play, Move: game.History[last], Side: game.Mover(last)}
		return append(route, move), found
	}
	isNamed := level == level.Named()
	if seat == player.AsWhite && rules.NewGame().SameMoves(game) && isNamed {
		return []*protocol.Statement{{Verb: protocol.HumanAI, Level: level}}, true
	}

	plies := len(game.History)
	if held.Game == nil || held.Seat != seat || !seat.Holds(game.Turn) || !held.Game.Includes(game.UpTo(plies)) {
		return nil, false
	}
	for index := plies; index < len(held.Game.History); index++ {
		if seat.Holds(held.Game.Mover(index)) {
			route = append(route, &protocol.Statement{Verb: protocol.Undo})
		}
	}
	if held.Level == level {
		return route, true
	}
	return append(route, &protocol.Statement{Verb: protocol.SetLevel, Level: level}), isNamed
}

func (c *Client) doAll(ctx context.Context, statements []*protocol.Statement) error {
	for _, s := range statements {
		if err := c.Do(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

// sendSetup waits for SETUP DONE. An OK alone proves nothing, as some servers give one to any line.
func (c *Client) sendSetup(ctx context.Context, s *protocol.Statement) error {
	err := c.ask(ctx, s)
	if err == nil {
		limit := c.limits.Ack
		if c.isOurs {
			limit = c.limits.Move
		}
		_, err = c.await(ctx, limit, func(a protocol.Ack) bool { return a.Has(protocol.SetupDone) })
	}
	switch {
	case err == nil:
		c.isOurs = true
		c.state = State{Game: s.Game.UpTo(len(s.Game.History)), Seat: s.Seat, Level: s.Level, Display: c.state.Display}
	case err == ErrSilent && c.isOurs:
		return c.fail(err)
	case c.err == nil && (err == ErrSilent || isRefusal(err)):
		c.lacksSetup = true
		return ErrNoSetup
	}
	return c.closeIfCancelled(ctx, err)
}
