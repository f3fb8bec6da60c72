package main

import (
	"context"
	"fmt"
	"strings"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/game"
	"gridgames/battleship/internal/rules"
)

// review shows the review of the last finished game, or says why there is none.
func (p *prompter) review(v *game.View) {
	switch {
	case v.Won+v.Lost == 0:
		p.say("There is no finished game to review yet.")
	case v.Review == nil:
		p.say("The computer fired all of your shots in the last game.")
	default:
		p.reviewed = v.Review
		p.drawReview(v.Review)
	}
}

// offerLastReview lets a person at a keyboard review the game with which the session has ended.
func (p *prompter) offerLastReview(ctx context.Context, v *game.View) {
	for p.keyboard && v.Review != nil && v.Review != p.reviewed {
		fmt.Fprint(p.out, "Type review, or press Enter to leave> ")
		line, err := p.input.ReceiveMessage(ctx)
		if err != nil {
			p.say("")
			return
		}
		switch strings.ToLower(strings.TrimSpace(line)) {
		case "review":
			p.review(v)
		case "", "quit", "exit", "no", "n":
			return
		}
	}
}

// drawReview fits 80 columns and, with a prompt, 24 lines.
func (s screen) drawReview(r *ai.Review) {
	s.say("%s\n", strings.Join(r.Summary(), "\n"))
	lessons := r.Lessons()
	if len(lessons) == 0 {
		return
	}
	s.say("Your shot is in [brackets], and ! was better. X is a wounded ship, # a sunk one.")
	across := func(part func(l *ai.Lesson) string) {
		var line string
		for i := range lessons {
			line += part(&lessons[i]) + "    "
		}
		s.say("%s", strings.TrimRight(line, " "))
	}
	across(func(l *ai.Lesson) string {
		return fmt.Sprintf("%-23s", fmt.Sprintf("   %v had %d%%, %v %d%%", l.At, l.Odds[l.At], l.Better, l.Odds[l.Better]))
	})
	across(func(*ai.Lesson) string { return "   " + columnNames + " " })
	for row := range rules.Side {
		across(func(l *ai.Lesson) string {
			return gridRow(row, l.At, func(c rules.Cell) string { return s.lessonCell(c, l) })
		})
	}
	across(func(l *ai.Lesson) string { return fmt.Sprintf("  %-21s", hullsAfloat(&l.Chart)) })
	for _, l := range lessons {
		s.say("%s: %s.", l.Title(), l.Reason)
	}
	s.say("")
}

func (s screen) lessonCell(c rules.Cell, l *ai.Lesson) string {
	switch {
	case c == l.Better:
		return "!"
	case l.Chart.Hits.Has(c) && !l.Wounds.Has(c):
		return "#"
	}
	return s.cell(c, &l.Chart, rules.Fleet{})
}
