package protocol

import (
	"fmt"
	"strconv"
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

// ParseMoveList reads side's moves from what follows [MovesAre], and skips whatever is no move.
func ParseMoveList(list string, side rules.Side) (moves []rules.Move) {
	for _, text := range strings.Split(list, ",") {
		if m, err := rules.ParseMove(text, side); err == nil {
			moves = append(moves, m)
		}
	}
	return moves
}

// OutlookComment returns a comment such as "; OUTLOOK 24 52% d3d4 e6e5" or "; OUTLOOK 40 0% IN 3 a2a3".
func OutlookComment(o coach.Outlook) string {
	line := fmt.Sprintf("%s %d %d%%", OutlookIs, o.Ply, o.Chance)
	if o.WinsIn > 0 {
		line += fmt.Sprintf(" IN %d", o.WinsIn)
	}
	return line + spellMoves(o.Line)
}

// ParseOutlook reads a comment about a position of g. It reports false unless
// the comment is an outlook whose line has at least one move, and is legal there.
func ParseOutlook(a Ack, g *rules.Game) (o coach.Outlook, ok bool) {
	rest, found := a.After(OutlookIs)
	words := strings.Fields(rest)
	if !found || len(words) < 3 {
		return o, false
	}
	if o.Ply, ok = parseCount(words[0], len(g.History)); !ok {
		return o, false
	}
	if o.Chance, ok = parseCount(strings.TrimSuffix(words[1], "%"), 100); !ok {
		return o, false
	}
	moves := words[2:]
	if len(moves) > 2 && moves[0] == "IN" {
		const mostMoves = 99
		if o.WinsIn, ok = parseCount(moves[1], mostMoves); !ok {
			return o, false
		}
		moves = moves[2:]
	}

	future := g.UpTo(o.Ply)
	for _, word := range moves {
		m, err := future.PlayText(word)
		if err != nil {
			return o, false
		}
		o.Line = append(o.Line, m)
	}
	return o, true
}

func parseCount(word string, most int) (n int, ok bool) {
	n, err := strconv.Atoi(word)
	return n, err == nil && 0 <= n && n <= most
}
