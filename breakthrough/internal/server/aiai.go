package server

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// watchPaces times the server's Pace passes between AI-AI moves, so that they can be followed.
const watchPaces = 6

var errNoGreeting = errors.New("no Breakthrough server answers there; this server's log has the cause")

// challenge plays White against another server while the client watches.
func (c *conversation) challenge(s *protocol.Statement) error {
	if c.Dial == nil {
		return errors.New("AI-AI is switched off on this server")
	}
	c.passwords = c.passwords.With(s.Password)
	other, err := c.dial(s)
	if other != nil {
		defer other.Close()
	}
	if c.ctx.Err() != nil {
		return nil
	}
	if err != nil {
		return err
	}

	c.game, c.seat = rules.NewGame(), player.Watching
	c.logf("%s game: AI-AI %s against %s at %s", c.name, s.Level, s.TheirLevel, s.Address())
	c.accept()
	c.inMatch = true
	err = c.playOut(other, s)
	c.inMatch = false
	switch {
	case c.ctx.Err() != nil:
	case c.game.Over():
		other.Quit(c.ctx)
	default:
		c.logf("%s result: aborted: %v", c.name, err)
		c.send(protocol.GameAborted + " " + err.Error())
	}
	return nil
}

// dial logs in at the other server. A client on another host must not learn which ports are
// open behind us, so until a Breakthrough server greets, each failure looks and lasts the same.
func (c *conversation) dial(s *protocol.Statement) (other *client.Client, err error) {
	config := client.Config{Dial: c.Dial, Limits: cmp.Or(c.limits.dial, client.DefaultLimits), Log: c.traceOther}
	due := time.Now().Add(config.Limits.Login + grace)
	err = c.await(func() (err error) {
		other, err = client.Dial(c.ctx, config, client.Server{Address: s.Address(), Password: s.Password})
		return err
	})
	if c.isLocal || !errors.As(err, new(client.NoGreeting)) {
		return other, err
	}
	c.logf("%s AI-AI with %s failed: %v", c.name, s.Address(), err)
	c.await(func() error { return c.sleepUntil(due) })
	return nil, errNoGreeting
}

// playOut returns when the game or the conversation is over, or the other server fails.
func (c *conversation) playOut(other *client.Client, s *protocol.Statement) error {
	if err := c.await(func() error { return other.SetUp(c.ctx, rules.NewGame(), player.AsWhite, s.TheirLevel) }); err != nil {
		return err
	}
	if level := other.State().Level; level != s.TheirLevel {
		c.send(protocol.RivalPlays + " " + level.String())
	}

	pace := watchPaces * c.Pace
	for !c.game.Over() {
		ours, err := c.think(s.Level, pace)
		if err != nil {
			return err
		}
		due := time.Now().Add(pace)
		err = c.await(func() error { return c.relay(other, ours) })
		if errors.As(err, new(client.Refusal)) {
			return fmt.Errorf("%w to %v, which is a legal move", err, ours)
		}
		if err != nil || c.game.Over() {
			return err
		}
		if err := c.await(func() error { return c.sleepUntil(due) }); err != nil {
			return err
		}
		c.announce(other.State().Game.History[len(c.game.History)])
	}
	return nil
}

// relay sends the other server our move, and waits for its answer.
func (c *conversation) relay(other *client.Client, m rules.Move) error {
	err := other.Do(c.ctx, &protocol.Statement{Verb: protocol.Play, Move: m, Side: rules.White})
	for err == nil && other.Owes() {
		err = other.Listen(c.ctx)
	}
	return err
}

// traceOther logs a line to or from the other server.
func (c *conversation) traceOther(l client.Line) {
	if !c.Verbose || l.Kind == client.Aside {
		return
	}
	d := received
	if l.Kind == client.Sent {
		d = sent
	}
	c.logf("%s AI-AI %s %s", c.name, d, c.passwords.Hide(l.Text))
}
