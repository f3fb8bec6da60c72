package server

import (
	"fmt"

	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// advise answers HINT, REVIEW or PUZZLE, and leaves the game as it is.
func (c *conversation) advise(s *protocol.Statement) error {
	switch {
	case s.Verb == protocol.Puzzle:
	case c.game == nil:
		return errNoGame
	case c.game.Over() && (s.Verb == protocol.Hint || s.Verb == protocol.HintLine):
		return rules.ErrGameOver
	}
	c.accept()
	c.await(func() error { return c.sendAdvice(s) }) // It fails only when the conversation has ended.
	return nil
}

func (c *conversation) sendAdvice(s *protocol.Statement) error {
	switch s.Verb {
	case protocol.Puzzle:
		p, err := c.Adviser.Puzzle(c.ctx, s.WinsIn, c.rng)
		if err == nil {
			c.send(protocol.PuzzleComment(p, s.WinsIn))
		}
		return err
	case protocol.Review, protocol.ReviewLine:
		return c.Adviser.Review(c.ctx, *c.game, func(report *coach.Report) {
			done, total := report.Progress()
			o, _ := report.Outlook(total - done)
			if s.Verb == protocol.Review {
				o.Line = o.Line[:1]
			}
			c.send(protocol.OutlookComment(o))
		})
	}
	o, err := c.Adviser.Hint(c.ctx, *c.game)
	if err != nil {
		return err
	}
	if s.Verb == protocol.HintLine {
		c.send(protocol.OutlookComment(o))
	}
	c.send(fmt.Sprintf("%s %v (%s)", protocol.HintIs, o.Line[0], o.Describe()))
	return nil
}
