package server

import (
	"fmt"

	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

func (c *conversation) hint(verb protocol.Verb) error {
	if c.game.Over() {
		return rules.ErrGameOver
	}
	c.accept()
	var o coach.Outlook
	game := *c.game
	if err := c.await(func() { o, _ = c.Adviser.Hint(c.ctx, game) }); err != nil {
		return nil // The conversation has ended.
	}
	if verb == protocol.HintLine {
		c.send(protocol.OutlookComment(o))
	}
	c.send(fmt.Sprintf("%s %v (%s)", protocol.HintIs, o.Line[0], o.Describe()))
	return nil
}

// review sends the outlook of each position in which a move was or is due, from the last.
func (c *conversation) review(verb protocol.Verb) error {
	if c.game == nil {
		return errNoGame
	}
	c.accept()
	game := *c.game
	c.await(func() {
		c.Adviser.Review(c.ctx, game, func(o coach.Outlook) {
			if verb == protocol.Review {
				o.Line = o.Line[:1]
			}
			c.send(protocol.OutlookComment(o))
		})
	})
	return nil
}

// puzzle leaves the game as it is.
func (c *conversation) puzzle(winsIn int) {
	c.accept()
	var p rules.Position
	if err := c.await(func() { p, _ = c.Adviser.Puzzle(c.ctx, winsIn, c.rng) }); err == nil {
		c.send(protocol.PuzzleComment(p, winsIn))
	}
}
