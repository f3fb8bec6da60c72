package protocol

import (
	"fmt"
	"strings"

	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/rules"
)

// The headings of the server's comments that clients read.
const (
	Busy        = "; BUSY"
	Goodbye     = "; GOODBYE"
	GameOver    = "; GAME OVER"
	GameAborted = "; GAME ABORTED"
	MovesAre    = "; MOVES"
	HintIs      = "; HINT"
	OutlookIs   = "; OUTLOOK"
	PuzzleIs    = "; PUZZLE"
	SetupDone   = "; SETUP DONE"
	RivalPlays  = "; OPPONENT PLAYS"
)

// Board draws a position as the assignment's nine comment lines.
func Board(p rules.Position) []string {
	lines := []string{";    A B C D E F G H"}
	for row := 7; row >= 0; row-- {
		line := fmt.Appendf(nil, "; %d |", row+1)
		for column := range 8 {
			line = append(line, p.Symbol(rules.Square(8*row+column)), '|')
		}
		lines = append(lines, string(line))
	}
	return lines
}

// Result is the comment that ends a game.
func Result(winner rules.Side) string {
	return fmt.Sprintf("%s %s is the winner!", GameOver, strings.ToUpper(winner.String()))
}

// MoveList is the comment that answers MOVES.
func MoveList(moves []rules.Move) string {
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = m.String()
	}
	return strings.TrimSpace(MovesAre + " " + strings.Join(names, ", "))
}

// OutlookComment returns a comment such as "; OUTLOOK 24 52% d3d4 e6e5" or "; OUTLOOK 40 0% IN 3 a2a3".
func OutlookComment(o coach.Outlook) string {
	line := fmt.Sprintf("%s %d %d%%", OutlookIs, o.Ply, o.Chance)
	if o.WinsIn > 0 {
		line += fmt.Sprintf(" IN %d", o.WinsIn)
	}
	return line + spellMoves(o.Line)
}

// PuzzleComment is the comment that answers PUZZLE.
func PuzzleComment(p rules.Position, winsIn int) string {
	return fmt.Sprintf("%s %d %s", PuzzleIs, winsIn, p.FEN())
}
