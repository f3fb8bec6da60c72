package server

import (
	"errors"
	"time"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// watchPaces is how many paces apart AI-AI moves are, so that they can be followed.
const watchPaces = 6

// challenge plays White against another server while the client watches.
func (c *conversation) challenge(s protocol.Statement) (err error) {
	if c.Dial == nil {
		return errors.New("AI-AI is switched off on this server")
	}
	var other *client.Client
	c.await(func() { other, err = client.Login(c.ctx, c.Dial, s.Address(), s.Password, nil) })
	if other != nil {
		defer other.Close()
	}
	if c.ctx.Err() != nil {
		return nil
	}
	if err != nil {
		return err
	}

	c.game, c.watched, c.watching = rules.NewGame(), true, true
	c.logf("%s game: AI-AI %s against %s at %s", c.name, s.Level, s.TheirLevel, s.Address())
	c.accept()
	err = c.playOut(other, s)
	c.watching = false
	switch {
	case c.ctx.Err() != nil:
	case c.game.Lost(): // how the other server took its defeat is no matter
		c.await(func() { other.Say(c.ctx, string(protocol.Exit)) })
	default:
		c.logf("%s result: aborted: %v", c.name, err)
		c.send(protocol.GameAborted + " " + err.Error())
	}
	return nil
}

// playOut returns when the game or the conversation is over, or the other server fails.
func (c *conversation) playOut(other *client.Client, s protocol.Statement) (err error) {
	pace := watchPaces * c.Pace
	start := protocol.Statement{Verb: protocol.HumanAI, Level: s.TheirLevel}
	c.await(func() { err = other.Say(c.ctx, start.String()) })
	for err == nil && c.ctx.Err() == nil && !c.game.Lost() {
		if c.think(s.Level, pace); c.ctx.Err() != nil {
			break
		}
		due, ours := time.Now().Add(pace), c.game.History[len(c.game.History)-1]
		goesOn := c.await(func() {
			if err = other.Say(c.ctx, ours.String()); err == nil {
				err = other.Await(c.ctx)
			}
			c.sleep(time.Until(due))
		})
		if goesOn && err == nil && !c.game.Lost() {
			c.announce(other.Game.History[len(c.game.History)])
		}
	}
	return err
}
