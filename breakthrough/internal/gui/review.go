package gui

import (
	"strings"

	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/rules"
)

type outlook struct {
	Chance int      `json:"chance"` // White's chance, in percent
	WinsIn int      `json:"winsIn"`
	Line   []string `json:"line"`
}

// A review is of the game that is played or studied, which in a try is the parent.
type review struct {
	Seat     string            `json:"seat"` // the person's in that game; empty if it is other people's
	White    contestant        `json:"white"`
	Black    contestant        `json:"black"`
	Moves    []string          `json:"moves"`
	Outlooks []*outlook        `json:"outlooks"` // has one for each position, which is nil until it is known
	Verdicts []verdict         `json:"verdicts"` // has one for each move
	Turns    []int             `json:"turns"`    // the indexes of the moves that are lessons
	Advice   map[string]string `json:"advice"`   // by side: the one thing to work on, or empty
	Record   string            `json:"record"`   // has the marks and reasons as comments
}

type verdict struct {
	Mark   string   `json:"mark"`
	Better string   `json:"better"`
	Legal  []string `json:"legal"` // the moves that could have been played instead
	Reason *reason  `json:"reason"`
}

type reason struct {
	Text    string   `json:"text"`
	Line    []string `json:"line"` // starts with the move that was played, or if Instead with a better one
	Instead bool     `json:"instead"`
	Squares []string `json:"squares"` // those that Text is about
}

// newReason returns nil for no reason.
func newReason(r *coach.Reason) *reason {
	if r.Text == "" {
		return nil
	}
	return &reason{r.Text, spell(r.Line), r.Instead, squares(r.Squares)}
}

func newOutlook(o coach.Outlook) *outlook {
	return &outlook{Chance: o.Chance, WinsIn: o.WinsIn, Line: spell(o.Line)}
}

// review returns nil if the game on the board has no review, and during an exercise, whose answer it would give away.
func (b *bridge) review() *review {
	report := b.latest.Review
	if report == nil || b.latest.Exercise != nil || report.Game.First != b.latest.Board.First {
		return nil
	}
	original := b.latest.Original()
	r := &review{
		Seat:     strings.ToLower(original.Record.Seat.String()),
		White:    b.player(original, rules.White),
		Black:    b.player(original, rules.Black),
		Moves:    spell(report.Game.History),
		Outlooks: make([]*outlook, len(report.Game.History)+1),
		Verdicts: make([]verdict, len(report.Game.History)),
		Turns:    []int{},
		Record:   b.latest.Annotated().String(),
		Advice:   map[string]string{"white": report.Habit(rules.White), "black": report.Habit(rules.Black)},
	}
	for _, l := range report.Lessons(b.latest.Student()) {
		r.Turns = append(r.Turns, l.Index)
	}
	for plies := range r.Outlooks {
		if o, known := report.Outlook(plies); known {
			r.Outlooks[plies] = newOutlook(o)
		}
	}
	for i := range r.Verdicts {
		if v := report.Verdict(i); v.Mark != "" {
			legal := report.Game.UpTo(i).Moves()
			r.Verdicts[i] = verdict{v.Mark, v.Better.UCI(), spell(legal), newReason(&v.Reason)}
		}
	}
	return r
}
