package gui

import (
	"context"
	"strings"

	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/player"
)

// An exercise holds no part of its solution but what the hints have given.
type exercise struct {
	Length int `json:"length"` // a puzzle is a win in so many moves; zero for a lesson
	Number int `json:"number"` // a lesson's place among the person's
	Of     int `json:"of"`

	Task    string `json:"task"`
	Hint    string `json:"hint"`
	Piece   string `json:"piece"`   // the square that the first hint names
	Advised string `json:"advised"` // the move that the second names
	Played  string `json:"played"`  // the latest wrong move, or else the lesson's

	Answer *reason `json:"answer"` // what the judge made of the latest move
	Right  bool    `json:"right"`
	Solved bool    `json:"solved"`
}

// newExercise returns nil for nil.
func newExercise(e *coach.Exercise) *exercise {
	if e == nil {
		return nil
	}
	shown := &exercise{Length: e.Length, Number: e.Number, Of: e.Of, Task: e.Task(), Hint: e.Hint(), Solved: e.Solved}
	if e.Hints > 0 {
		shown.Piece = e.Best().From.Name()
	}
	if e.Hints > 1 {
		shown.Advised = e.Best().UCI()
	}
	if !e.IsPuzzle() && !e.Solved {
		shown.Played = e.Played.UCI()
	}
	if a := e.Answer; a != nil {
		shown.Answer, shown.Right = newReason(&a.Reason), a.Right
		if !a.Right {
			shown.Played = a.Move.UCI()
		}
	}
	return shown
}

// puzzle reads "[LENGTH] [black]".
func (b *bridge) puzzle(ctx context.Context, text string) error {
	word, isBlack := strings.CutSuffix(text, "black")
	length, err := coach.ParsePuzzleLength(strings.TrimSpace(word))
	switch {
	case err != nil:
		return err
	case isBlack:
		return b.session.Puzzle(ctx, length, player.AsBlack)
	}
	return b.session.Puzzle(ctx, length, player.AsWhite)
}
