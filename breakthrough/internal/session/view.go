package session

import (
	"cmp"
	"slices"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
)

// A View is the session at one moment. Nothing in it changes afterwards.
type View struct {
	Server    client.Server // the latest that let us in
	Connected bool
	Lost      bool   // the link failed during a game that Resume may bring back
	Stopped   string // why the link or the AI-AI game ended
	Display   bool   // the server sends boards

	// These are the person's, for the moves to come. The Record has those with which its game was played.
	Seat  player.Seat // never Watching
	Level player.Level

	Number int            // counts the games, and the servers on which none has begun; a try has its parent's
	Game   rules.Game     // on the board
	Record record.Record  // the players and tags, and Game with the moves that Redo can bring back
	Parent *record.Record // set in a try
	Match  *Match         // set if the Original is an AI-AI game
	Review *coach.Report  // of the Original, or of its first moves

	// Exercise, if set, judges the moves and gives the hints. Its Game is the one on
	// the board: a try for a mistake, and a game of its own for a puzzle.
	Exercise *coach.Exercise

	Legal []rules.Move   // nil until ListMoves, and empty if the server lists none
	Hint  *client.Advice // for the present position

	isOwed   bool        // a move or a verdict is due from the server
	retried  int         // the Number of the latest of the person's mistakes to be retried
	leftSeat player.Seat // the person's own, while a try or a puzzle has chosen one for them
}

// A Match is the players of an AI-AI game. White is the session's server.
type Match struct {
	Address      string // Black's
	White, Black player.Level
}

// A Phase says how the game stands.
type Phase string

const (
	Unstarted Phase = "unstarted"
	Yours     Phase = "yours"
	Thinking  Phase = "thinking"
	Finished  Phase = "finished"
	Abandoned Phase = "abandoned" // it is not over, but cannot go on
)

// View returns a copy of the session as it stands.
func (s *Session) View() *View {
	v := s.view
	return &v
}

// Phase returns how the game on the board stands.
func (v *View) Phase() Phase {
	switch {
	case v.isOwed:
		return Thinking
	case !v.hasGame():
		return Unstarted
	case v.Game.Over():
		return Finished
	case !v.Connected || v.Stopped != "":
		return Abandoned
	case !v.serverSeat().Holds(v.Game.Turn):
		return Thinking
	}
	return Yours
}

// Watching reports whether the game is other people's, or two servers'.
func (v *View) Watching() bool { return v.hasGame() && v.Record.Seat == player.Watching }

// Mover returns the side for which a move of the person's would be.
func (v *View) Mover() rules.Side { return v.steps().Side(v.Game.Turn) }

// Original returns the game that is played or studied, which in a try is the parent.
func (v *View) Original() record.Record {
	if v.Parent != nil {
		return *v.Parent
	}
	return v.kept()
}

// Records returns the games to save: the original, and then any try that has a move of its own and is no exercise.
func (v *View) Records() []record.Record {
	records := []record.Record{v.Original()}
	if v.Parent != nil && v.Exercise == nil && !v.Parent.Game.Includes(v.Game.UpTo(len(v.Game.History))) {
		records = append(records, v.kept())
	}
	return records
}

// IsReviewed reports whether the Review is complete, and of the whole Original.
func (v *View) IsReviewed() bool {
	game := v.Original().Game
	return v.Review != nil && v.Review.Complete() && sameMoves(&v.Review.Game, &game)
}

// Student returns the sides whose mistakes are the person's to learn from: both, in other people's game.
func (v *View) Student() player.Seat { return cmp.Or(v.Original().Seat, player.AsBoth) }

// Annotated returns the Original with the marks and reasons of any review, as comments.
func (v *View) Annotated() record.Record {
	r := v.Original()
	if v.Review == nil {
		return r
	}
	r.Notes = map[int]record.Note{}
	for _, index := range v.Review.Mistakes(player.AsBoth) {
		r.Notes[index] = record.Note{Mark: v.Review.Verdict(index).Mark, Text: v.Review.Comment(index)}
	}
	return r
}

// Suggestion returns the level to play next, once the person has clearly won or lost a game of their own.
func (v *View) Suggestion() (level player.Level, found bool) {
	r := v.Record
	isSolo := r.Seat == player.AsWhite || r.Seat == player.AsBlack
	if !isSolo || v.Parent != nil || v.Game.First != rules.Start() || r.Level == 0 {
		return 0, false
	}
	level, found = coach.SuggestLevel(&v.Game, r.Seat.Side(rules.White), r.Level)
	return level, found && level != v.Level
}

// IsPuzzle reports whether the game on the board is a puzzle.
func (v *View) IsPuzzle() bool { return v.Exercise != nil && v.Exercise.IsPuzzle() }

// CanUndo reports whether there is a move or a resignation to take back.
func (v *View) CanUndo() bool {
	_, found := v.undoPlies()
	return found && !v.isRunning() && v.Exercise == nil
}

// CanRedo reports whether something that was taken back can be played again.
func (v *View) CanRedo() bool { return !v.Game.Includes(&v.Record.Game) }

// undoPlies returns how many moves Undo leaves.
func (v *View) undoPlies() (plies int, found bool) {
	if v.Game.Resigned() && v.steps().Holds(v.Game.Turn) {
		return len(v.Game.History), true
	}
	return v.steps().LastMove(&v.Game)
}

// steps returns the seat at whose turns Undo and Redo stop.
func (v *View) steps() player.Seat {
	if v.Watching() {
		return player.AsBoth
	}
	return v.Seat
}

// serverSeat returns the seat that the server is told. It must not move in other
// people's game or an exercise, nor after a resignation, of which it knows nothing.
func (v *View) serverSeat() player.Seat {
	if v.Game.Resigned() || v.Exercise != nil {
		return player.AsBoth
	}
	return v.steps()
}

// hasGame reports whether a game has begun. Every game's first position has a piece.
func (v *View) hasGame() bool { return v.Game.First != rules.Position{} }

func (v *View) isMatch() bool { return v.Match != nil && v.Parent == nil }

// isRunning reports whether an AI-AI game is going on.
func (v *View) isRunning() bool { return v.isMatch() && v.isOwed }

// isStudied reports whether the game is only looked at, so that a move would start a try.
// That is so in other people's game, and before the last position of a finished one.
func (v *View) isStudied() bool {
	whole := &v.Record.Game
	return v.Watching() || v.Parent == nil && whole.Over() && len(v.Game.History) < len(whole.History)
}

// kept returns this game as it is to be saved: whole if it is studied, and else as it stands.
func (v *View) kept() record.Record {
	r := v.Record
	if !v.isStudied() {
		r.Game = v.Game
	}
	return r
}

// ownSeat returns the seat that the person last chose.
func (v *View) ownSeat() player.Seat { return cmp.Or(v.leftSeat, v.Seat) }

// sameMoves reports whether two games differ at most by a resignation.
func sameMoves(a, b *rules.Game) bool {
	return a.First == b.First && slices.Equal(a.History, b.History)
}
