package server

import (
	"fmt"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// A hint's words change at these scores, which are chances of about 58% and 88%.
const (
	betterScore     ai.Score = 40
	muchBetterScore ai.Score = 250
)

func (c *conversation) hint(verb protocol.Verb) error {
	if c.game.Over() {
		return rules.ErrGameOver
	}
	c.accept()
	var analysis ai.Analysis
	p := c.game.Position
	if err := c.await(func() { analysis, _ = c.Engine.Analyse(c.ctx, p) }); err != nil {
		return nil // The conversation has ended.
	}
	if verb == protocol.HintLine {
		c.send(outlook(c.game, analysis).String())
	}
	c.send(fmt.Sprintf("%s %v (%s)", protocol.HintIs, analysis.Line[0], describe(analysis.Score, c.game.Turn)))
	return nil
}

// review sends the outlook of each position in which a move was or is due, from the last.
func (c *conversation) review(verb protocol.Verb) error {
	if c.game == nil {
		return errNoGame
	}
	c.accept()
	game := *c.game
	var review *ai.Review
	c.await(func() { review, _ = c.Engine.NewReview(c.ctx, game, c.ReviewThink) })
	if review == nil {
		return nil // The conversation has ended.
	}
	defer review.Close()

	for !review.Done() {
		var ply int
		var analysis ai.Analysis
		if err := c.await(func() { ply, analysis, _ = review.Next(c.ctx) }); err != nil {
			break
		}
		if verb == protocol.Review {
			analysis.Line = analysis.Line[:1]
		}
		c.send(outlook(game.UpTo(ply), analysis).String())
	}
	return nil
}

// puzzle leaves the game as it is.
func (c *conversation) puzzle(winsIn int) {
	c.accept()
	var p rules.Position
	if err := c.await(func() { p, _ = c.Engine.Puzzle(c.ctx, winsIn, c.rng) }); err == nil {
		c.send(protocol.PuzzleComment(p, winsIn))
	}
}

// outlook turns the analysis of a game's last position to White's point of view.
func outlook(game *rules.Game, analysis ai.Analysis) protocol.Outlook {
	score := analysis.Score
	if game.Turn == rules.Black {
		score = -score
	}
	return protocol.Outlook{Ply: len(game.History), Chance: score.Percent(), WinsIn: winsIn(score), Line: analysis.Line}
}

// winsIn returns how many moves the winner needs, or zero if the score is no proof.
func winsIn(score ai.Score) int {
	plies, isProven := score.Plies()
	if !isProven {
		return 0
	}
	return (plies + 1) / 2
}

// describe puts the mover's score into words.
func describe(score ai.Score, mover rules.Side) string {
	leader := mover
	if score < 0 {
		leader, score = mover.Other(), -score
	}
	switch {
	case winsIn(score) > 0:
		return fmt.Sprintf("%v wins in %d", leader, winsIn(score))
	case score < betterScore:
		return "the game is even"
	case score < muchBetterScore:
		return fmt.Sprintf("%v stands better", leader)
	}
	return fmt.Sprintf("%v stands much better", leader)
}
