package session

import (
	"cmp"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
)

// A View is what a front end shows. Nothing that it points to ever changes.
type View struct {
	Game                 // on the board
	Review *coach.Report // of the Original, or of its first moves

	Server    client.Server // the latest that let us in
	Link      error         // why the link to that is down, or nil
	Display   bool          // the server sends boards
	Passwords protocol.Passwords
}

// A Phase says how the game stands.
type Phase string

const (
	Unstarted Phase = "unstarted"
	Yours     Phase = "yours"
	Thinking  Phase = "thinking"
	Finished  Phase = "finished"
	Abandoned Phase = "abandoned" // a server is to move, and will not
)

// Phase returns how the game on the board stands.
func (v *View) Phase() Phase {
	switch {
	case !v.hasBegun():
		return Unstarted
	case v.Board.Over():
		return Finished
	case v.Stopped != "", v.awaitsServer() && v.Link != nil:
		return Abandoned
	case v.awaitsServer(), v.isRunning():
		return Thinking
	}
	return Yours
}

// IsLost reports whether the link has failed, and was not left.
func (v *View) IsLost() bool { return v.Link != nil && v.Link != errLeft && v.Link != errNoServer }

// Legal returns the moves that the person can make now.
func (v *View) Legal() []rules.Move {
	if !v.hasBegun() || v.awaitsServer() || v.isRunning() || v.Exercise != nil && v.Exercise.Solved {
		return nil
	}
	return v.Board.Moves()
}

// Records returns the games to save: the Original, and then any puzzle, or any
// try that has a move of its own. An Original with no moves does not precede those.
func (v *View) Records() (records []*record.Record) {
	hasTry := v.IsPuzzle() || v.isOwnTry()
	if !hasTry || len(v.Original().Line().History) > 0 {
		records = append(records, v.Original().Saved())
	}
	if hasTry {
		records = append(records, v.Saved())
	}
	return records
}

func (v *View) isOwnTry() bool {
	return v.Parent != nil && v.Exercise == nil && !v.Parent.Record.Game.Includes(v.Board.UpTo(len(v.Board.History)))
}

// Unsaved returns the games that would be lost if the program ended now.
func (v *View) Unsaved() (games []*Game) {
	if v.Original().hasUnsavedMoves() {
		games = append(games, v.Original())
	}
	if v.IsUnsavedTry() {
		games = append(games, &v.Game)
	}
	return games
}

// IsUnsavedTry reports whether a game would be lost with the try.
func (v *View) IsUnsavedTry() bool { return v.isOwnTry() && v.hasUnsavedMoves() }

func (g *Game) hasUnsavedMoves() bool { return len(g.Line().History) > 0 && !g.kept.Includes(g.Line()) }

// IsReviewed reports whether the Review is complete, and of the whole Original.
func (v *View) IsReviewed() bool {
	return v.Review != nil && v.Review.Complete() && v.Review.Game.SameMoves(v.Original().Line())
}

// Student returns the sides whose mistakes are the person's to learn from: both, in other people's game.
func (v *View) Student() player.Seat { return cmp.Or(v.Original().Record.Seat, player.AsBoth) }

// Annotated returns the Original with the marks and reasons of any review, as comments.
func (v *View) Annotated() *record.Record {
	r := v.Original().Saved()
	if v.Review == nil {
		return r
	}
	r.Notes = map[int]record.Note{}
	for index := range v.Review.Game.History {
		if mark := v.Review.Verdict(index).Mark; mark != "" {
			r.Notes[index] = record.Note{Mark: mark, Text: v.Review.Comment(index)}
		}
	}
	return r
}

// Suggestion returns another level to play next, once the person has clearly won or lost a game of their own. Otherwise it is zero.
func (v *View) Suggestion() player.Level {
	r := &v.Record
	isSolo := r.Seat == player.AsWhite || r.Seat == player.AsBlack
	level, found := coach.SuggestLevel(&v.Board, r.Seat.Side(rules.White), r.Level)
	if !found || !isSolo || v.Parent != nil || v.Board.First != rules.Start() || r.Level == 0 || level == v.Level {
		return 0
	}
	return level
}
