package player

import (
	"fmt"
	"strings"

	"gridgames/breakthrough/internal/rules"
)

// A Seat says which sides a person plays. The server plays any other.
type Seat string

const (
	Watching Seat = "" // in AI-AI, and in other people's games
	AsWhite  Seat = "WHITE"
	AsBlack  Seat = "BLACK"
	AsBoth   Seat = "BOTH"
)

// ParseSeat reads a seat in any case.
func ParseSeat(word string) (Seat, error) {
	seat := Seat(strings.ToUpper(word))
	if seat != AsWhite && seat != AsBlack && seat != AsBoth {
		return "", fmt.Errorf("%.20q is no seat: use WHITE, BLACK or BOTH", word)
	}
	return seat, nil
}

// SeatOf returns the seat that holds only the given side.
func SeatOf(side rules.Side) Seat {
	if side == rules.Black {
		return AsBlack
	}
	return AsWhite
}

// Holds reports whether the client plays a side.
func (s Seat) Holds(side rules.Side) bool { return s == AsBoth || s == SeatOf(side) }

// Side returns the side that the client acts for when turn is to move: that
// one if it holds it, and otherwise the other.
func (s Seat) Side(turn rules.Side) rules.Side {
	if s.Holds(turn) {
		return turn
	}
	return turn.Other()
}

// LastMove returns the index in the game's History of the client's last move,
// if it has made one. UNDO goes back to the position before that move.
func (s Seat) LastMove(g *rules.Game) (index int, found bool) {
	for i := len(g.History) - 1; i >= 0; i-- {
		if s.Holds(g.Mover(i)) {
			return i, true
		}
	}
	return 0, false
}
