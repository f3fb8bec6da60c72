package coach

import (
	"cmp"
	"fmt"
	"slices"

	"gridgames/breakthrough/internal/forced"
	"gridgames/breakthrough/internal/rules"
)

// Judge returns the exercise with an answer, which is played only if it is right. It fails if the move is illegal.
func (e Exercise) Judge(m rules.Move, analyse Analyst) (Exercise, error) {
	tried := e.Game
	if err := tried.Play(m); err != nil {
		return e, err
	}
	answer := &Answer{Move: m}
	// The opponent moves first in the rest, so it loses if that is even.
	if rest := new(forced.Solver).Line(tried.Position, e.winsIn-1); tried.Lost() || rest != nil && len(rest)%2 == 0 {
		e.Game, e.Answer, e.Hints, answer.Right = tried, answer, 0, true
		e.followWin(rest)
		return e, nil
	}

	c := newChoice(&e.Game, m, e.best, e.outlookAfter(m, analyse), analyse)
	isNearBest := c.cost < dubiousCost && 2*c.cost <= c.had-e.mistake.ChanceOf(c.mover) && !c.hastensLoss()
	switch {
	case e.winsIn == 0 && m != e.Played && isNearBest:
		answer.Right, answer.Text = true, e.praise(c)
		e.Game, e.Hints, e.Solved = tried, 0, true
	case e.winsIn > 0 && c.has == won:
		answer.Text = fmt.Sprintf("That wins too, but more slowly. There is a win in %d.", e.winsIn)
	default:
		answer.Reason, e.Helped = e.refute(c), true
	}
	e.Answer = answer
	return e, nil
}

// outlookAfter asks the analyst only about a move that the review has not judged.
func (e *Exercise) outlookAfter(m rules.Move, analyse Analyst) Outlook {
	switch m {
	case e.Played:
		return e.mistake
	case e.Best():
		return Outlook{Chance: e.best.Chance, WinsIn: e.best.WinsIn, Line: e.best.Line[1:]}
	}
	return analyse(ply{m, e.Game.Position}.after(), nil)
}

// followWin goes on from an answer that wins in time. In a puzzle it adds the longest defence.
func (e *Exercise) followWin(rest []rules.Move) {
	game, answer := &e.Game, e.Answer
	if e.IsPuzzle() && !game.Lost() {
		answer.Text = fmt.Sprintf("Right. %v answers %s.", game.Turn, game.Notate(rest[0]))
		game.Play(rest[0]) // The solver's moves are legal.
		e.wantWin(rest[1:])
		return
	}

	verdict, win := "Right", replay(game.At(len(game.History)-1), append([]rules.Move{answer.Move}, rest...))
	if e.IsPuzzle() {
		verdict, win = "Solved", replay(game.First, game.History)
	}
	_, how := win.breach(win)
	answer.Text, e.Solved = fmt.Sprintf("%s: %s.", verdict, how), true
}

// praise says what a right answer does, that the lesson's move did not.
func (e *Exercise) praise(c *choice) string {
	outlook := Outlook{Chance: c.after.Chance, WinsIn: c.after.WinsIn, Line: c.played.moves()}
	switch r := newChoice(&e.Game, e.Played, outlook, e.mistake, c.analyse).reason(); {
	case r.Kind != 0:
		return fmt.Sprintf("Right: that %s.", cmp.Or(r.remedy, "no longer "+teaching[r.Kind].fault))
	case c.isDesperate() && e.mistake.WinsIn > 0:
		return "Right: that holds out longer."
	}
	return fmt.Sprintf("Right: that keeps a chance of %d%%, and %s left %d%%.",
		c.has, e.Game.Notate(e.Played), e.mistake.ChanceOf(c.mover))
}

// refute says what is wrong with an answer, and nothing of what is right.
func (e *Exercise) refute(c *choice) Reason {
	r := c.reason()
	if r.Kind == MissesWin {
		r = *cmp.Or(c.allowedWin(), &r)
	}
	switch {
	case e.winsIn > 0 && (r.Kind != AllowsWin || len(r.Line) > 2*plainWin):
		return Reason{Text: fmt.Sprintf("That is no win in %d: %v has an answer.", e.winsIn, c.opponent), Line: c.played.upTo(2).moves()}
	case r.Kind == 0 && c.hastensLoss():
		return Reason{Text: fmt.Sprintf("That lets %v win in %d.", c.opponent, c.after.WinsIn)}
	case r.Kind == 0, r.Kind == MissesPiece: // To speak of a capture would often be to name it.
		return Reason{Text: fmt.Sprintf("That takes your chance from %s.", c.fall())}
	case r.Instead:
		return Reason{Kind: r.Kind, Text: fmt.Sprintf("That %s.", teaching[r.Kind].fault)}
	}

	r.Text = r.fault
	// Any later step that could be made now may be a right answer.
	isAnswer := func(p ply) bool {
		return p.Move == e.Best() || !p.captures() && slices.Contains(e.Game.Moves(), p.Move)
	}
	if slices.ContainsFunc(replay(e.Game.Position, r.Line)[1:], isAnswer) {
		r.Line = nil
	}
	return r
}
