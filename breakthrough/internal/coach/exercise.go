package coach

import (
	"fmt"

	"gridgames/breakthrough/internal/forced"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// An Exercise is a position, a task and a judge. It comes from a mistake in a
// review, or it is a puzzle. It is a value: a hint or an answer makes a new one.
type Exercise struct {
	Game   rules.Game // The move is wanted in its last position, and a right answer joins it.
	Played rules.Move // the mistake, or zero in a puzzle
	Length int        // A puzzle is a win in this many moves. It is zero for a mistake.

	// A mistake has its place among its seat's, from 1.
	Number, Of int
	IsOwn      bool // The task may call its player "you".

	Hints  int     // how many have been given for the move that is wanted, up to two
	Answer *Answer // the latest, if there has been one
	Solved bool
	Helped bool // There has been a hint or a wrong answer.

	best    Outlook // of the position in which the move is wanted
	mistake choice
}

// An Answer is a move that was tried, and what the judge made of it.
type Answer struct {
	Move   rules.Move
	In     rules.Position // where it was tried
	Right  bool
	Reason // Only Text is set for a right move. No line gives the solution away.
}

// An Analyst returns the outlook of a game that is not over, as a review would give it.
type Analyst func(rules.Game) (Outlook, error)

// Exercises returns one for each of a seat's marked moves, the costliest first.
func (r *Report) Exercises(seat player.Seat) []Exercise {
	indexes := r.Mistakes(seat)
	exercises := make([]Exercise, len(indexes))
	for _, index := range indexes {
		place := r.place(index, indexes)
		before, _ := r.Outlook(index)
		after, _ := r.Outlook(index + 1)
		c := choice{*r.Game.UpTo(index), r.Game.History[index], before, after}
		exercises[place] = Exercise{Game: c.game, Played: c.move, Number: place + 1, Of: len(indexes), best: before, mistake: c}
	}
	return exercises
}

// NewPuzzle asks for the mover's win in n moves. It fails unless that is the shortest.
func NewPuzzle(p rules.Position, n int) (Exercise, error) {
	solver := new(forced.Solver)
	if p.Lost() || solver.WinsIn(p, n) != n {
		return Exercise{}, fmt.Errorf("%s is no win in %d", p.FEN(), n)
	}
	return Exercise{Game: *rules.NewGameFrom(p), Length: n, best: provenWin(solver, p, n)}, nil
}

// provenWin returns the outlook of a position that the mover wins in n.
func provenWin(solver *forced.Solver, p rules.Position, n int) Outlook {
	o := Outlook{WinsIn: n, Line: solver.Line(p, n)}
	if p.Turn == rules.White {
		o.Chance = 100
	}
	return o
}

// IsPuzzle reports whether the exercise is a puzzle, and not a mistake of the person's.
func (e Exercise) IsPuzzle() bool { return e.Length > 0 }

// Task says what is wanted now. It is empty once the exercise is solved.
func (e Exercise) Task() string {
	mover := e.Game.Turn
	switch {
	case e.Solved:
		return ""
	case e.IsPuzzle():
		return fmt.Sprintf("%v wins in %d.", mover, e.best.WinsIn)
	}
	player := mover.String()
	if e.IsOwn {
		player = "you"
	}
	played := fmt.Sprintf("Here %s played %s.", player, e.Game.Notate(e.Played))
	if e.wantsWin() {
		return fmt.Sprintf("%s Find the win in %d.", played, e.best.WinsIn)
	}
	return played + " Find a better move."
}

// wantsWin reports whether only a proven win will do.
func (e Exercise) wantsWin() bool {
	return isWon(e.best, e.Game.Turn) && e.best.WinsIn <= plainWin
}

// Best returns the move that the hints lead to, in an exercise that is not solved.
func (e Exercise) Best() rules.Move { return e.best.Line[0] }

// WithHint returns the exercise with one more hint given.
func (e Exercise) WithHint() Exercise {
	e.Hints, e.Helped = min(e.Hints+1, 2), true
	return e
}

// Hint returns the latest hint, if any. The first names the piece, and the second the move.
func (e Exercise) Hint() string {
	switch e.Hints {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("Move the piece on %s.", name(e.Best().From))
	}
	return fmt.Sprintf("Play %s.", e.Game.Notate(e.Best()))
}

// Judge returns the exercise with an answer, which is played only if it is
// right. It fails if the move is illegal or if analyse does.
func (e Exercise) Judge(m rules.Move, analyse Analyst) (Exercise, error) {
	tried := e.Game
	if err := tried.Play(m); err != nil {
		return e, err
	}
	answer := Answer{Move: m, In: e.Game.Position}
	if e.IsPuzzle() {
		solver := new(forced.Solver)
		if tried.Lost() || solver.LosesIn(tried.Position, e.best.WinsIn-1) > 0 {
			return e.advance(solver, tried, answer), nil
		}
	}

	c := choice{game: e.Game, move: m, before: e.best}
	switch {
	case m == e.Best():
		return e.solve(tried, answer, "Right: that is the review's move."), nil
	case tried.Lost():
		return e.solve(tried, answer, "Right: that wins."), nil
	case m == e.Played:
		c.after = e.mistake.after
	default:
		after, err := analyse(tried)
		if err != nil {
			return e, err
		}
		c.after = after
	}

	isSlower := isWon(c.after, e.Game.Turn) && e.wantsWin() && c.after.WinsIn >= e.best.WinsIn
	switch {
	case !e.IsPuzzle() && e.accepts(c):
		return e.solve(tried, answer, fmt.Sprintf("Right: that is about as good as the review's %s.", e.Game.Notate(e.Best()))), nil
	case isSlower:
		answer.Text = fmt.Sprintf("That wins too, but more slowly. There is a win in %d.", e.best.WinsIn)
	default:
		answer.Reason, e.Helped = c.refutation(), true
	}
	e.Answer = &answer
	return e, nil
}

// accepts reports whether a move would get no mark, and is nearer to the best than to the mistake.
func (e Exercise) accepts(c choice) bool {
	if c.move == e.Played || e.wantsWin() && c.missesWin() {
		return false
	}
	return c.cost() < dubiousCost && 2*c.cost() <= e.mistake.cost()
}

func (e Exercise) solve(game rules.Game, answer Answer, praise string) Exercise {
	answer.Right, answer.Text = true, praise
	e.Game, e.Answer, e.Hints, e.Solved = game, &answer, 0, true
	return e
}

// advance takes a puzzle's game after a right move, and adds the longest defence.
func (e Exercise) advance(solver *forced.Solver, game rules.Game, answer Answer) Exercise {
	if game.Lost() {
		return e.solve(game, answer, "Solved.")
	}
	left := e.best.WinsIn - 1
	defence := solver.Defence(game.Position, left)
	answer.Right, answer.Text = true, fmt.Sprintf("Right. %v answers %s.", game.Turn, game.Notate(defence))
	game.Play(defence) // The solver's moves are legal.
	e.Game, e.Answer, e.Hints, e.best = game, &answer, 0, provenWin(solver, game.Position, left)
	return e
}

// NextLength returns how long a puzzle should follow this one: longer, if it was solved unaided.
func (e Exercise) NextLength() int {
	if e.Solved && !e.Helped {
		return min(e.Length+1, LongestPuzzle)
	}
	return e.Length
}
