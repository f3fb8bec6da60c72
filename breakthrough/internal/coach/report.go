// Package coach turns the engine's outlooks into teaching. It does no I/O. A [Report] marks costly
// moves, and a mark may have a [Reason]. The best of those are lessons, and each makes an [Exercise].
package coach

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"gridgames/breakthrough/internal/rules"
)

// A move gets a mark when it costs its player this many points of chance, out of 100.
const (
	slightCost  = 8 // only with a reason
	dubiousCost = 10
	mistakeCost = 20
	blunderCost = 30
)

// A Report is a review of a game, which is filled in from the last position to the first. It never changes: [Report.With] makes a new one.
type Report struct {
	Game     rules.Game
	outlooks []Outlook // of the positions so far, the latest first
	verdicts []Verdict // of the moves between them
}

// A Verdict is what a review makes of one move.
type Verdict struct {
	Mark   string     // "?!", "?" or "??" for a costly move, and else empty
	Cost   int        // the points of chance that its player lost by it
	Fall   string     // what it did to that chance, as "58% to 32%"
	Better rules.Move // set with Mark
	Reason Reason     // zero unless a fact tells the marked move from the better one
	best   Outlook    // with Better
}

// NewReport knows only the result, if that was reached on the board.
func NewReport(game rules.Game) *Report {
	r := &Report{Game: game}
	if game.Lost() {
		r.outlooks = []Outlook{{Ply: len(game.History), Chance: certain[game.Turn.Other()]}}
	}
	return r
}

// With returns the report with the outlook that is due, whose line must be legal. The analyst tests reasons.
func (r *Report) With(o Outlook, analyse Analyst) *Report {
	next := &Report{r.Game, append(slices.Clip(r.outlooks), o), r.verdicts}
	if after, known := r.Outlook(o.Ply + 1); known {
		c := newChoice(r.Game.UpTo(o.Ply), r.Game.History[o.Ply], o, after, analyse)
		next.verdicts = append(slices.Clip(r.verdicts), c.preferDefence(c.verdict()))
	}
	return next
}

// Progress returns how many moves have been judged, and how many there are.
func (r *Report) Progress() (done, total int) { return len(r.verdicts), len(r.Game.History) }

// Complete reports whether every move has been judged.
func (r *Report) Complete() bool { return len(r.outlooks) > len(r.Game.History) }

// Outlook returns the outlook after so many plies, if it is known yet.
func (r *Report) Outlook(plies int) (o Outlook, known bool) {
	i := len(r.Game.History) - plies
	if i < 0 || i >= len(r.outlooks) {
		return o, false
	}
	return r.outlooks[i], true
}

// Verdict judges the move with the given index in the game's History. It is zero until that is known.
func (r *Report) Verdict(index int) *Verdict {
	i := len(r.Game.History) - 1 - index
	if i < 0 || i >= len(r.verdicts) {
		return new(Verdict)
	}
	return &r.verdicts[i]
}

// Comment puts all that is known of a marked move into one paragraph, for a record.
func (r *Report) Comment(index int) string {
	v, p := r.Verdict(index), r.Game.At(index)
	comment := fmt.Sprintf("%v's chance goes from %s; better was %s. %s %s",
		p.Turn, v.Fall, p.Notate(v.Better), v.Reason.Text, v.Reason.Spell(p))
	return strings.TrimSpace(comment)
}

// A choice is a move, with the outlooks before and after it.
type choice struct {
	mover, opponent rules.Side
	before, after   Outlook
	had, has, cost  int             // the mover's chance in each, and its fall
	pass            func() *Outlook // if the mover could pass instead
	analyse         Analyst

	played   line // the move, and the play that is expected after it
	better   line // the play that was expected in its place
	previous ply  // the opponent's last move, or zero
}

// newChoice takes a legal move in a game's last position.
func newChoice(game *rules.Game, m rules.Move, before, after Outlook, analyse Analyst) *choice {
	c := &choice{mover: game.Turn, opponent: game.Turn.Other(), before: before, after: after, analyse: analyse}
	c.had, c.has = before.ChanceOf(c.mover), after.ChanceOf(c.mover)
	c.cost = max(c.had-c.has, 0)
	c.played = replay(game.Position, append([]rules.Move{m}, after.Line...))
	c.better = replay(game.Position, before.Line)
	c.pass = sync.OnceValue(func() *Outlook { o := analyse(c.played[0].passed(), nil); return &o })
	if last := len(game.History) - 1; last >= 0 {
		c.previous = ply{game.History[last], game.At(last)}
	}
	return c
}

// verdict never marks the engine's own choice, even if the chance falls after it.
func (c *choice) verdict() Verdict {
	v := Verdict{Cost: c.cost, Fall: c.fall()}
	if c.better == nil || c.played[0] == c.better[0] {
		return Verdict{Fall: v.Fall}
	}
	isDubious := v.Cost >= dubiousCost || c.missesWin() || c.hastensLoss() && c.had != lost
	if isDubious || v.Cost >= slightCost || c.hastensLoss() {
		v.Reason = c.reason()
	}
	switch {
	case v.Cost >= blunderCost:
		v.Mark = "??"
	case v.Cost >= mistakeCost:
		v.Mark = "?"
	case isDubious, v.Reason.Kind != 0:
		v.Mark = "?!"
	default:
		return v
	}
	v.Better, v.best = c.better[0].Move, c.before
	return v
}

func (c *choice) fall() string { return fmt.Sprintf("%d%% to %d%%", c.had, c.has) }

// missesWin reports whether the move gives up a proven win, or puts off a short one.
func (c *choice) missesWin() bool {
	return c.had == won && (c.has != won || c.before.WinsIn <= min(c.after.WinsIn, shortWin))
}

// hastensLoss reports whether the move allows a plain win, where the better one allows none, or a notably longer one.
func (c *choice) hastensLoss() bool {
	isSooner := c.before.WinsIn == 0 || c.before.WinsIn >= c.after.WinsIn+notableDelay
	return c.has == lost && c.after.WinsIn <= plainWin && isSooner
}
