package coach

import (
	"fmt"
	"strconv"

	"gridgames/breakthrough/internal/forced"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// An Exercise is a position, a task and a judge. It is a lesson or a puzzle. It never changes: a hint or an answer makes a new one.
type Exercise struct {
	Game   rules.Game // The move is wanted in its last position, and a right answer joins it.
	Played rules.Move // the lesson's move, or zero in a puzzle
	Length int        // A puzzle is a win in this many moves. It is zero for a lesson.

	// A lesson has its place among its seat's, from 1.
	Number, Of int
	IsOwn      bool // The task may call its player "you".

	Hints  int     // how many have been given for the move that is wanted, up to two
	Answer *Answer // the latest, if there has been one
	Solved bool
	Helped bool // There has been a hint or a wrong answer.

	best    Outlook // of the position in which the move is wanted
	winsIn  int     // If it is not zero, only a win in so many moves will do.
	mistake Outlook // of the position after Played
}

// An Answer is a move that was tried, and what the judge made of it.
type Answer struct {
	Move   rules.Move
	Right  bool
	Reason // Only Text is set for a right move. Nothing in it gives the solution away.
}

// Exercises returns one for each of a seat's lessons.
func (r *Report) Exercises(seat player.Seat) (exercises []Exercise) {
	lessons := r.Lessons(seat)
	for i, l := range lessons {
		e := Exercise{Game: *r.Game.UpTo(l.Index), Played: r.Game.History[l.Index], Number: i + 1, Of: len(lessons), best: r.Verdict(l.Index).best}
		e.mistake, _ = r.Outlook(l.Index + 1)
		if r.Verdict(l.Index).Reason.Kind == MissesWin && e.best.WinsIn <= plainWin {
			e.winsIn = new(forced.Solver).WinsIn(e.Game.Position, e.best.WinsIn)
		}
		exercises = append(exercises, e)
	}
	return exercises
}

// These bound the winner's moves in a puzzle.
const (
	ShortestPuzzle = 2
	FirstPuzzle    = 3 // of a series
	LongestPuzzle  = 6
)

// ParsePuzzleLength reads the number of moves in which a puzzle is to be won. No word is zero.
func ParsePuzzleLength(word string) (int, error) {
	n, err := strconv.Atoi(word)
	if word != "" && (err != nil || n < ShortestPuzzle || n > LongestPuzzle) {
		return 0, fmt.Errorf("a puzzle is a win in %d to %d moves: give a number in that range", ShortestPuzzle, LongestPuzzle)
	}
	return n, nil
}

// NewPuzzle asks for the mover's shortest win. It fails if there is none that is short enough.
func NewPuzzle(p rules.Position) (Exercise, error) {
	solver := new(forced.Solver)
	e := Exercise{Game: *rules.NewGameFrom(p), Length: solver.WinsIn(p, LongestPuzzle)}
	if e.Length == 0 {
		return e, fmt.Errorf("%s is no win in %d or fewer", p.FEN(), LongestPuzzle)
	}
	e.wantWin(solver.Line(p, e.Length))
	return e, nil
}

// NextLength returns how long a puzzle should follow this one: longer, if it was solved unaided.
func (e *Exercise) NextLength() int {
	if e.Solved && !e.Helped {
		return min(e.Length+1, LongestPuzzle)
	}
	return e.Length
}

// wantWin makes the task a win of the mover's, given its line against the longest defence.
func (e *Exercise) wantWin(win []rules.Move) {
	e.winsIn = (len(win) + 1) / 2
	e.best = Outlook{Chance: certain[e.Game.Turn], WinsIn: e.winsIn, Line: win}
}

// IsPuzzle reports whether the exercise is a puzzle, and not a lesson.
func (e *Exercise) IsPuzzle() bool { return e.Length > 0 }

// Task says what is wanted now. It is empty once the exercise is solved.
func (e *Exercise) Task() string {
	switch {
	case e.Solved:
		return ""
	case e.IsPuzzle():
		return fmt.Sprintf("%v wins in %d.", e.Game.Turn, e.winsIn)
	}
	player := e.Game.Turn.String()
	if e.IsOwn {
		player = "you"
	}
	played := fmt.Sprintf("Here %s played %s.", player, e.Game.Notate(e.Played))
	if e.winsIn > 0 {
		return fmt.Sprintf("%s Find the win in %d.", played, e.winsIn)
	}
	return played + " Find a better move."
}

// Best returns the move that the hints lead to, in an exercise that is not solved.
func (e *Exercise) Best() rules.Move { return e.best.Line[0] }

// WithHint returns the exercise with one more hint given.
func (e Exercise) WithHint() Exercise {
	e.Hints, e.Helped = min(e.Hints+1, 2), true
	return e
}

// Hint returns the latest hint, if any. The first names the piece, and the second the move.
func (e *Exercise) Hint() string {
	switch e.Hints {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("Move the piece on %s.", e.Best().From.Name())
	}
	return fmt.Sprintf("Play %s.", e.Game.Notate(e.Best()))
}
