package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/game"
	"gridgames/battleship/internal/rules"
)

const reviewOffer = "Type review to see how well you shot."

// pipedReviewLimit is how long the program's end waits for a piped "review".
const pipedReviewLimit = 500 * time.Millisecond

// review shows the review of the last finished game, or says why there is none.
func (p *prompter) review(v *game.View) {
	switch {
	case v.Won+v.Lost == 0:
		p.say("There is no finished game to review yet.")
	case v.Reviewable == nil:
		p.say("The computer fired all of your shots in the last game.")
	default:
		p.reviewed = v.Reviewable
		p.drawReview(v.Reviewable.Review())
	}
}

// offerLastReview gives a chance to review a game with which the session has ended.
func (p *prompter) offerLastReview(ctx context.Context, v *game.View) {
	if v.Reviewable == nil || v.Reviewable == p.reviewed {
		return
	}
	wanted := p.pipeWantsReview
	if p.keyboard != nil {
		wanted = p.personWantsReview
	}
	if wanted(ctx) {
		p.echoLine("review")
		p.review(v)
	}
}

func (p *prompter) personWantsReview(ctx context.Context) bool {
	for {
		fmt.Fprint(p.out, "Type review, or press Enter to leave> ")
		line, err := p.input.ReceiveMessage(ctx)
		if endsReading(err) {
			p.say("")
			return false
		}
		switch strings.ToLower(strings.TrimSpace(line)) {
		case "review":
			return true
		case "", "quit", "exit", "no", "n":
			return false
		}
	}
}

// pipeWantsReview shows no prompt, so that the result stays the last line of a
// script that does not ask for a review.
func (p *prompter) pipeWantsReview(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, pipedReviewLimit)
	defer cancel()
	for {
		line, err := p.input.ReceiveMessage(ctx)
		word := strings.TrimSpace(line)
		if err != nil || word != "" {
			return strings.EqualFold(word, "review")
		}
	}
}

// drawReview fits 80 columns and 24 lines.
func (s screen) drawReview(r *ai.Review) {
	s.say("\n%s", strings.Join(r.Summary(), "\n"))
	if len(r.Worst) > 0 {
		s.say("\nYour worst shots are in [brackets], ! is better, and the ships afloat are below.")
		s.drawMistakes(r.Worst)
	}
	for _, m := range r.Worst {
		s.say("Shot %d: %v had %d%%, and %v had %d%%: %s.",
			m.Number, m.At, m.Odds.Percent(m.At), m.Better, m.Odds.Percent(m.Better), m.Reason)
	}
	s.say("")
}

// drawMistakes draws the upper grid as it was before each shot, side by side.
func (s screen) drawMistakes(mistakes []ai.Mistake) {
	const gutter = "   "
	line := func(part func(m *ai.Mistake) string) {
		var parts []string
		for i := range mistakes {
			parts = append(parts, part(&mistakes[i]))
		}
		s.say("%s", strings.TrimRight(strings.Join(parts, gutter), " "))
	}
	line(func(m *ai.Mistake) string { return fmt.Sprintf("   Shot %-15d", m.Number) })
	line(func(*ai.Mistake) string { return "   " + columnNames + " " })
	for row := range rules.Side {
		line(func(m *ai.Mistake) string {
			return gridRow(row, m.At, func(c rules.Cell) string {
				if c == m.Better {
					return "!"
				}
				return s.cell(c, &m.Chart, rules.Fleet{})
			})
		})
	}
	line(func(m *ai.Mistake) string { return fmt.Sprintf("  %-21s", hullsAfloat(&m.Chart)) })
}
