package gui

import (
	"strings"

	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

type outlook struct {
	Chance int      `json:"chance"` // White's chance, in percent
	WinsIn int      `json:"winsIn"`
	Line   []string `json:"line"`
}

// A review is of the game that is played or studied, which in a try is the parent.
type review struct {
	Seat     string     `json:"seat"` // the person's in that game; empty if it is other people's
	White    player     `json:"white"`
	Black    player     `json:"black"`
	Moves    []string   `json:"moves"`
	Outlooks []*outlook `json:"outlooks"` // has one for each position, which is nil until it is known
	Verdicts []verdict  `json:"verdicts"` // has one for each move
	Turns    []int      `json:"turns"`
	Record   string     `json:"record"`
}

type verdict struct {
	Mark   string   `json:"mark"`
	Better string   `json:"better"`
	Legal  []string `json:"legal"` // the moves that could have been played instead
}

func newOutlook(o protocol.Outlook) *outlook {
	return &outlook{Chance: o.Chance, WinsIn: o.WinsIn, Line: spell(o.Line)}
}

// review returns nil if the game has no review.
func (b *bridge) review() *review {
	report := b.latest.Review
	if report == nil {
		return nil
	}
	original := b.latest.Original()
	r := &review{
		Seat:     strings.ToLower(string(original.Seat)),
		White:    b.player(original, rules.White),
		Black:    b.player(original, rules.Black),
		Moves:    spell(report.Game.History),
		Outlooks: make([]*outlook, len(report.Game.History)+1),
		Verdicts: make([]verdict, len(report.Game.History)),
		Turns:    append([]int{}, report.TurningPoints()...),
		Record:   original.String(),
	}
	for plies := range r.Outlooks {
		if o, known := report.Outlook(plies); known {
			r.Outlooks[plies] = newOutlook(o)
		}
	}
	for i := range r.Verdicts {
		if v := report.Verdict(i); v.Mark != "" {
			r.Verdicts[i] = verdict{v.Mark, v.Better.UCI(), spell(report.Game.UpTo(i).Moves())}
		}
	}
	return r
}
