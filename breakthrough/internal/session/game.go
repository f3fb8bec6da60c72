package session

import (
	"cmp"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
)

// A Game is a record and a place in it. It is a value: what it points to never changes.
//
// Studying a game does not change it. A move in a game that is fixed, an
// exercise and a puzzle are each a try: a new Game, which holds its Parent.
type Game struct {
	Number int           // counts the games and the puzzles, from 1; any other try has its parent's
	Record record.Record // the players, the whole line and its ending
	Board  rules.Game    // the line as far as the place on the board
	Parent *Game         // set in a try, and never a try itself

	// These are for the moves to come. The Record has those with which its moves were made.
	Seat  player.Seat // never Watching
	Level player.Level

	Match    *Match          // set in AI-AI
	Stopped  string          // why the server will not go on with the game
	Exercise *coach.Exercise // if set, it judges the moves and gives the hints
	Hint     *coach.Outlook  // for the Board

	kept      rules.Game // the line as it was loaded or saved
	wasPuzzle bool       // it began as one
}

// A Match is the players of an AI-AI game. White is the session's server.
type Match struct {
	Address      string // Black's
	White, Black player.Level
}

// Watching reports whether the game is other people's, or two servers'.
func (g *Game) Watching() bool { return g.Record.Seat == player.Watching }

// Name returns the name of a side's player, if that is known, in printable form.
func (g *Game) Name(side rules.Side) string {
	if side == rules.Black {
		return record.Printable(g.Record.Black)
	}
	return record.Printable(g.Record.White)
}

// IsLookingBack reports whether the board is before the end of what would be saved.
func (g *Game) IsLookingBack() bool { return g.isFixed() && g.CanRedo() }

// IsPuzzle reports whether the game is a puzzle.
func (g *Game) IsPuzzle() bool { return g.Exercise != nil && g.Exercise.IsPuzzle() }

// Mover returns the side for which a move of the person's would be.
func (g *Game) Mover() rules.Side { return g.steps().Side(g.Board.Turn) }

// SeatFor returns the seat in which the person would try a move for a side.
func (g *Game) SeatFor(side rules.Side) player.Seat {
	if g.Seat.Holds(side) {
		return g.Seat
	}
	return player.SeatOf(side)
}

// CanUndo reports whether there is a move or a resignation to take back.
func (g *Game) CanUndo() bool {
	_, found := g.undoPlies()
	return found && !g.isRunning() && g.Exercise == nil
}

// CanRedo reports whether the line goes on after the board.
func (g *Game) CanRedo() bool { return !g.Board.Includes(&g.Record.Game) }

// undoPlies returns how many moves Undo leaves.
func (g *Game) undoPlies() (plies int, found bool) {
	if g.Board.Resigned() && (!g.isFixed() || g.steps().Holds(g.Board.Turn)) {
		return len(g.Board.History), true
	}
	return g.steps().LastMove(&g.Board)
}

// steps returns the seat at whose turns Undo and Redo stop.
func (g *Game) steps() player.Seat {
	if g.Watching() {
		return player.AsBoth
	}
	return g.Seat
}

func (g *Game) hasBegun() bool { return g.Number > 0 }

// isRunning reports whether an AI-AI game is going on.
func (g *Game) isRunning() bool { return g.Match != nil && !g.Record.Game.Over() && g.Stopped == "" }

// isFixed reports whether the line can only be looked at. That is so in other people's game,
// and in one that has ended, unless by the person's resignation, which is theirs to withdraw.
func (g *Game) isFixed() bool {
	line := &g.Record.Game
	winner, over := line.Winner()
	gaveUp := line.Resigned() && g.Record.Seat.Holds(winner.Other())
	return g.Watching() || g.Parent == nil && over && !gaveUp
}

// awaitsServer reports whether the next move is to be the server's answer to the person.
func (g *Game) awaitsServer() bool {
	isInPlay := !g.Board.Over() && !g.isFixed() && g.Exercise == nil
	return isInPlay && !g.Seat.Holds(g.Board.Turn)
}

// Line returns the moves and the ending that would be saved: all if the game is fixed, and else none that was taken back.
func (g *Game) Line() *rules.Game {
	if g.isFixed() {
		return &g.Record.Game
	}
	return &g.Board
}

// Saved returns the record of the Line.
func (g *Game) Saved() *record.Record {
	r := g.Record
	r.Game = *g.Line()
	return &r
}

// Original returns the game that is played or studied, which in a try is the parent.
func (g *Game) Original() *Game { return cmp.Or(g.Parent, g) }

// goTo moves the board to a place in the line.
func (g *Game) goTo(board *rules.Game) { g.Board, g.Hint = *board, nil }

// setLine makes another line the whole game, with the board at its end.
func (g *Game) setLine(line *rules.Game) {
	g.Record.Game = *line
	g.goTo(line)
}

// addMove plays a legal move. The players change if its side was someone else's until now.
func (g *Game) addMove(m rules.Move, server client.Server) {
	line := g.Board
	isSamePlayer := g.Record.Seat.Holds(line.Turn)
	if !g.Seat.Holds(line.Turn) {
		isSamePlayer = g.Name(line.Turn) == computerName(g.Level, server)
	}
	if !isSamePlayer && !g.Watching() {
		g.namePlayers(server)
	}
	line.Play(m)
	g.setLine(&line)
}

// namePlayers makes the person and the server the players. A person who keeps their seat keeps their name.
func (g *Game) namePlayers(server client.Server) {
	r := &g.Record
	switch {
	case g.Seat == player.AsBoth:
		r.White, r.Black, r.Seat, r.Level = "", "", g.Seat, 0
		return
	case g.Seat != r.Seat:
		r.White, r.Black = "You", "You"
	}
	if g.Seat == player.AsWhite {
		r.Black = computerName(g.Level, server)
	} else {
		r.White = computerName(g.Level, server)
	}
	r.Seat, r.Level = g.Seat, g.Level
}

func (g *Game) setMatch(m Match, server client.Server) {
	g.Match = &m
	g.Record.White = computerName(m.White, server)
	g.Record.Black = computerName(m.Black, client.Server{Address: m.Address})
}

func computerName(level player.Level, server client.Server) string {
	if server.Own || server.Address == "" {
		return level.Title()
	}
	return level.Title() + " at " + server.Address
}
