package gui

import (
	"fmt"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/game"
	"gridgames/battleship/internal/rules"
)

// A state is all that the page shows. files/state.js has the same type. It is
// made from a view, so during a game it tells no more than the replies have.
type state struct {
	Phase  string `json:"phase"`
	Port   string `json:"port"` // while listening
	Auto   bool   `json:"auto"`
	Won    int    `json:"won"`
	Lost   int    `json:"lost"`
	Notice string `json:"notice"`
	Shots  string `json:"shots"` // each side's last, in words
	Upper  grid   `json:"upper"`
	Lower  grid   `json:"lower"`

	Draft         []ship     `json:"draft"` // a random fleet, for the page to rearrange
	Odds          ai.Odds    `json:"odds"`  // for the upper grid
	Hint          rules.Cell `json:"hint"`  // while there are odds
	RematchWanted bool       `json:"rematchWanted"`

	Outcomes []outcome `json:"outcomes,omitempty"`

	// Review comes with a result, so that it can be read after the program has ended.
	Review *review `json:"review"`
}

// An outcome is the result of one game.
type outcome struct {
	Game  int  `json:"game"` // from 1
	Won   bool `json:"won"`
	Shots int  `json:"shots"` // the winner's
}

type review struct {
	Summary []string `json:"summary"`
	Lessons []lesson `json:"lessons"`
}

type lesson struct {
	Upper  grid       `json:"upper"` // before the shot
	Odds   ai.Odds    `json:"odds"`
	At     rules.Cell `json:"at"`
	Better rules.Cell `json:"better"`
	Shot   string     `json:"shot"`
	Reason string     `json:"reason"`
}

type grid struct {
	Pegs  string     `json:"pegs"` // for each cell: X for a hit, o for a miss, or a dot
	Shots int        `json:"shots"`
	Last  rules.Cell `json:"last"` // the latest shot, if there is one
	Ships []ship     `json:"ships"`
}

type ship struct {
	Length rules.Ship `json:"length"`
	Sunk   bool       `json:"sunk"`
	Berth  *berth     `json:"berth"` // nil if unknown
}

type berth struct {
	X    int  `json:"x"`
	Y    int  `json:"y"`
	Down bool `json:"down"`
}

var phaseNames = map[game.Phase]string{
	game.Placing:   "placing",
	game.Waiting:   "waiting",
	game.Aiming:    "aiming",
	game.Fired:     "fired",
	game.Defending: "defending",
	game.Over:      "over",
	game.Offering:  "offering",
	game.Closed:    "closed",
}

func describe(v *game.View) state {
	theirs := v.Revealed
	if theirs == (rules.Fleet{}) {
		theirs = ai.Wrecks(&v.Upper)
	}
	s := state{
		Phase:         phaseNames[v.Phase],
		Auto:          v.Auto,
		Won:           v.Won,
		Lost:          v.Lost,
		Notice:        v.Notice,
		Upper:         describeGrid(&v.Upper, theirs),
		Lower:         describeGrid(&v.Lower, v.Fleet),
		RematchWanted: v.RematchWanted,
	}
	if v.Begun() {
		ours, theirs := v.LastShots()
		s.Shots = ours + ". " + theirs + "."
	}
	if v.Phase == game.Aiming || v.Phase == game.Fired || v.Phase == game.Defending {
		s.Hint, s.Odds = v.Advice()
	}
	if v.Review != nil && (v.Upper.Beaten() || v.Lower.Beaten()) {
		s.Review = describeReview(v.Review)
	}
	return s
}

func describeOutcome(v *game.View) outcome {
	o := outcome{Game: v.Won + v.Lost, Won: v.Upper.Beaten(), Shots: v.Lower.Shots}
	if o.Won {
		o.Shots = v.Upper.Shots
	}
	return o
}

func describeReview(r *ai.Review) *review {
	described := &review{Summary: r.Summary()}
	for _, l := range r.Lessons() {
		described.Lessons = append(described.Lessons, lesson{
			Upper:  describeGrid(&l.Chart, ai.Wrecks(&l.Chart)),
			Odds:   l.Odds,
			At:     l.At,
			Better: l.Better,
			Shot:   fmt.Sprintf("%s: %v had %d%%, %v %d%%", l.Title(), l.At, l.Odds[l.At], l.Better, l.Odds[l.Better]),
			Reason: l.Reason,
		})
	}
	return described
}

func describeGrid(chart *rules.Chart, fleet rules.Fleet) grid {
	var pegs [rules.Cells]byte
	for c := range rules.Cell(rules.Cells) {
		switch {
		case chart.Hits.Has(c):
			pegs[c] = 'X'
		case chart.Misses.Has(c):
			pegs[c] = 'o'
		default:
			pegs[c] = '.'
		}
	}
	g := grid{Pegs: string(pegs[:]), Shots: chart.Shots, Last: chart.Last}
	for _, s := range rules.Ships {
		described := ship{Length: s, Sunk: !chart.Afloat(s)}
		if !fleet[s].Empty() {
			bow := fleet[s].First()
			described.Berth = &berth{X: bow.Col(), Y: bow.Row(), Down: !fleet[s].Has(bow + 1)}
		}
		g.Ships = append(g.Ships, described)
	}
	return g
}
