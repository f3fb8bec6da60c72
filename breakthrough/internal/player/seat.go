package player

import (
	"fmt"
	"strings"

	"gridgames/breakthrough/internal/rules"
)

// A Seat says which sides a person plays. The server plays any other.
type Seat uint8

const (
	Watching Seat = 0 // in AI-AI, and in other people's games
	AsWhite  Seat = 1 << rules.White
	AsBlack  Seat = 1 << rules.Black
	AsBoth        = AsWhite | AsBlack
)

var seatNames = [...]string{AsWhite: "WHITE", AsBlack: "BLACK", AsBoth: "BOTH"}

// ParseSeat reads a seat in any case.
func ParseSeat(word string) (Seat, error) {
	for seat := AsWhite; seat <= AsBoth; seat++ {
		if strings.EqualFold(word, seat.String()) {
			return seat, nil
		}
	}
	return 0, fmt.Errorf("%.20q is no seat: use WHITE, BLACK or BOTH", word)
}

// String is empty for Watching.
func (s Seat) String() string { return seatNames[s] }

// SeatOf returns the seat that holds only the given side.
func SeatOf(side rules.Side) Seat { return 1 << side }

// Holds reports whether the client plays a side.
func (s Seat) Holds(side rules.Side) bool { return s&SeatOf(side) != 0 }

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
