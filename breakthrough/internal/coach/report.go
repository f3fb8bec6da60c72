// Package coach turns the engine's outlooks into teaching. It does no I/O.
//
//	report.go    which moves of a game get a mark
//	reason.go    why a move is bad, as a fact that replaying a line shows
//	material.go  the reasons that count pieces
//	breaks.go    the reasons that tell how a forced win comes about
//	ground.go    the reasons that tell of pieces getting in, or going too far
//	line.go      a line of play, and what can be seen in it
//	advice.go    what to work on, and which level to play
//	exercise.go  a task, its hints, and whether an answer is right
package coach

import (
	"fmt"
	"slices"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// A move gets a mark when it costs its player this many points of chance, out of 100.
const (
	dubiousCost = 10
	mistakeCost = 20
	blunderCost = 30
)

// shortWin is the longest win, in moves, that it is a fault to put off.
const shortWin = 3

// maxTurningPoints is how many moves a review names as those on which the game turned.
const maxTurningPoints = 3

// A Report is a review of a game, which is filled in from the last position to
// the first. It never changes: [Report.With] makes a new one.
type Report struct {
	Game     rules.Game
	outlooks []Outlook // of the positions so far, the latest first
	verdicts []Verdict // of the moves between them
}

// A Verdict is what a review makes of one move.
type Verdict struct {
	Mark   string     // "?!", "?" or "??" for a costly move, and else empty
	Cost   int        // the points of chance that its player lost by it
	Better rules.Move // set with Mark
	Reason Reason     // set with Mark
}

// NewReport knows only the result, if that was reached on the board.
func NewReport(game rules.Game) *Report {
	r := &Report{Game: game}
	if game.Lost() {
		r.outlooks = []Outlook{result(game)}
	}
	return r
}

// result is the outlook of a game that has been won on the board.
func result(game rules.Game) Outlook {
	o := Outlook{Ply: len(game.History)}
	if game.Turn == rules.Black {
		o.Chance = 100
	}
	return o
}

// With returns the report with the outlook that is due, whose line must be legal.
func (r *Report) With(o Outlook) *Report {
	next := &Report{r.Game, append(slices.Clip(r.outlooks), o), r.verdicts}
	if after, known := r.Outlook(o.Ply + 1); known {
		verdict := choice{*r.Game.UpTo(o.Ply), r.Game.History[o.Ply], o, after}.verdict()
		next.verdicts = append(slices.Clip(r.verdicts), verdict)
	}
	return next
}

// NextPly returns the ply of the position whose outlook is due.
func (r *Report) NextPly() int { return len(r.Game.History) - len(r.outlooks) }

// Progress returns how many moves have been judged, and how many there are.
func (r *Report) Progress() (done, total int) { return len(r.verdicts), len(r.Game.History) }

// Complete reports whether every move has been judged.
func (r *Report) Complete() bool { return r.NextPly() < 0 }

// HasLines reports whether the outlooks have more than one move of the expected play, which reasons need.
func (r *Report) HasLines() bool {
	return slices.ContainsFunc(r.outlooks, func(o Outlook) bool { return len(o.Line) > 1 })
}

// Outlook returns the outlook after so many plies, if it is known yet.
func (r *Report) Outlook(plies int) (o Outlook, known bool) {
	i := len(r.Game.History) - plies
	if i < 0 || i >= len(r.outlooks) {
		return o, false
	}
	return r.outlooks[i], true
}

// Verdict judges the move with the given index in the game's History. It is zero until that is known.
func (r *Report) Verdict(index int) Verdict {
	i := len(r.Game.History) - 1 - index
	if i < 0 || i >= len(r.verdicts) {
		return Verdict{}
	}
	return r.verdicts[i]
}

// Comment puts all that is known of a marked move into one paragraph, for a record.
func (r *Report) Comment(index int) string {
	v, p := r.Verdict(index), r.Game.At(index)
	before, _ := r.Outlook(index)
	after, _ := r.Outlook(index + 1)
	return fmt.Sprintf("%v's chance goes from %d%% to %d%%; better was %s. %s %s", p.Turn, before.ChanceOf(p.Turn),
		after.ChanceOf(p.Turn), p.Notate(v.Better), v.Reason.Text, v.Reason.Spell(p, r.Game.History[index]))
}

// Mistakes returns the indexes of a seat's marked moves, in the order of play.
func (r *Report) Mistakes(seat player.Seat) (indexes []int) {
	for index := range r.Game.History {
		if r.Verdict(index).Mark != "" && seat.Holds(r.Game.Mover(index)) {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

// place returns how many of some moves come before one, if the costliest is first and then the earliest.
func (r *Report) place(index int, among []int) (ahead int) {
	cost := r.Verdict(index).Cost
	for _, other := range among {
		if c := r.Verdict(other).Cost; c > cost || c == cost && other < index {
			ahead++
		}
	}
	return ahead
}

// TurningPoints returns the indexes of the costliest marked moves, in the order of play.
func (r *Report) TurningPoints() (turns []int) {
	mistakes := r.Mistakes(player.AsBoth)
	for _, index := range mistakes {
		if r.place(index, mistakes) < maxTurningPoints && r.Verdict(index).Cost >= dubiousCost {
			turns = append(turns, index)
		}
	}
	return turns
}

// A choice is a move in a game's last position, with the outlooks before and after it.
type choice struct {
	game          rules.Game
	move          rules.Move
	before, after Outlook
}

// verdict never marks the engine's own choice, even if the chance falls after it.
func (c choice) verdict() Verdict {
	better := c.before.Line[0]
	if c.move == better {
		return Verdict{}
	}
	v := Verdict{Cost: c.cost()}
	switch {
	case v.Cost >= blunderCost:
		v.Mark = "??"
	case v.Cost >= mistakeCost:
		v.Mark = "?"
	case v.Cost >= dubiousCost, c.missesWin():
		v.Mark = "?!"
	default:
		return v
	}
	v.Better, v.Reason = better, c.reason()
	return v
}

func (c choice) cost() int {
	return max(c.before.ChanceOf(c.game.Turn)-c.after.ChanceOf(c.game.Turn), 0)
}

// missesWin reports whether the move gives up a proven win, or puts off a short one.
func (c choice) missesWin() bool {
	if !isWon(c.before, c.game.Turn) {
		return false
	}
	isSlower := c.after.WinsIn >= c.before.WinsIn
	return !isWon(c.after, c.game.Turn) || isSlower && c.before.WinsIn <= shortWin
}

func isWon(o Outlook, side rules.Side) bool { return o.ChanceOf(side) == 100 }
