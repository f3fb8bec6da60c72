package rules

import (
	"errors"
	"slices"
)

// ErrGameOver is the reason why nothing more can be played.
var ErrGameOver = errors.New("the game is over")

// A Game is a first position, the moves played from it, and their result.
// No method changes a History in place, so a copy of a Game is a snapshot.
type Game struct {
	Position // after the last move
	First    Position
	History  []Move
	Earlier  int // how many numbered moves came before First

	resigned bool
	resigner Side
}

// NewGame returns a game at the usual start.
func NewGame() *Game { return NewGameFrom(Start()) }

// NewGameFrom returns a game that starts at any position.
func NewGameFrom(first Position) *Game { return &Game{Position: first, First: first} }

// Play makes a move, or changes nothing and says why it is illegal.
func (g *Game) Play(m Move) error {
	if g.resigned {
		return ErrGameOver
	}
	next, err := g.Position.Play(m)
	if err != nil {
		return err
	}
	g.Position = next
	g.History = append(slices.Clip(g.History), m)
	return nil
}

// PlayText makes the move that text spells, and returns it even if it is illegal.
func (g *Game) PlayText(text string) (Move, error) {
	m, err := ParseMove(text, g.Turn)
	if err != nil {
		return Move{}, err
	}
	return m, g.Play(m)
}

// Resign ends the game as a loss for side, whoever is to move.
func (g *Game) Resign(side Side) error {
	if g.Over() {
		return ErrGameOver
	}
	g.resigned, g.resigner = true, side
	return nil
}

// Resigned reports whether the game ended by resignation and not on the board.
func (g *Game) Resigned() bool { return g.resigned }

// Over reports whether the game has ended, on the board or by resignation.
func (g *Game) Over() bool { return g.resigned || g.Lost() }

// Winner returns who has won, if the game is over.
func (g *Game) Winner() (side Side, over bool) {
	if g.resigned {
		return g.resigner.Other(), true
	}
	return g.Position.Winner()
}

// Moves returns the legal moves by column and row. A finished game has none.
func (g *Game) Moves() []Move {
	if g.resigned {
		return nil
	}
	return g.Position.Moves()
}

// At returns the position after the first plies moves.
func (g *Game) At(plies int) Position {
	p := g.First
	for _, m := range g.History[:plies] {
		p, _ = p.Play(m) // The move was legal when it was recorded.
	}
	return p
}

// UpTo returns the game as it stood after its first plies moves, before any resignation.
func (g *Game) UpTo(plies int) *Game {
	return &Game{Position: g.At(plies), First: g.First, History: g.History[:plies], Earlier: g.Earlier}
}

// Mover returns the side that plays the move with the given index in History.
func (g *Game) Mover(index int) Side { return g.First.Turn ^ Side(index%2) }

// MoveNumber returns the number that a record gives to the move with that index
// in History. The number rises after each move of Black's.
func (g *Game) MoveNumber(index int) int { return g.Earlier + (index+int(g.First.Turn))/2 + 1 }

// SameMoves reports whether two games differ at most by a resignation.
func (g *Game) SameMoves(other *Game) bool {
	return g.First == other.First && slices.Equal(g.History, other.History)
}

// Includes reports whether other is this game, as it stands or as it once stood.
func (g *Game) Includes(other *Game) bool {
	plies := len(other.History)
	if g.First != other.First || len(g.History) < plies || !slices.Equal(g.History[:plies], other.History) {
		return false
	}
	if !other.resigned {
		return true
	}
	return g.resigned && g.resigner == other.resigner && len(g.History) == plies
}
