package record

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"gridgames/breakthrough/internal/rules"
)

// These name the kinds of text that are not read.
var (
	errUTF16         = errors.New("it is UTF-16, or no text at all: save it as UTF-8")
	errDraw          = errors.New("a game of Breakthrough has no draws")
	errShortNotation = errors.New("chess's short notation is not read: give both squares of each move, as in e2-e3")
	errBoardSize     = errors.New("the game seems to be for another board size, and only 8x8 is played here")
	errBlackStarts   = errors.New("in this game Black starts, as in OpenSpiel's, but White must move first")
)

// whyNotMove explains a word that stands where a move should.
// Short notation is suspected only at the first move.
func whyNotMove(word string, isFirst bool) error {
	switch {
	case isDraw(word):
		return errDraw
	case isBareFEN(word):
		return errors.New(`a position must stand in a tag, as in [FEN "..."]`)
	case isFirst && isShortMove(word):
		return errShortNotation
	case startsWithSquare(word) && strings.HasPrefix(word[1:], "10"):
		return errBoardSize
	}
	return errors.New("it is not a move like e2-e3")
}

// whyIllegal improves on the rules' reason for refusing one of the first two
// moves, since a game that follows other conventions shows it by then.
func whyIllegal(g *rules.Game, text string, reason error) error {
	switch {
	case g.First != rules.Start() || len(g.History) > 1:
		return reason
	case g.Turn == rules.White && isOpening(text, rules.Black):
		return errBlackStarts
	case g.Turn == rules.White && isTwoShortMoves(text):
		return errShortNotation
	case suggestsOtherSize(text, g.Turn):
		return fmt.Errorf("%w; if the game is for another board size, only 8x8 is played here", reason)
	}
	return reason
}

// isTwoShortMoves reports whether text, such as "a3 a6", is where each side's first move went.
func isTwoShortMoves(text string) bool {
	squares := strings.Fields(text)
	return len(squares) == 2 && isShortMove(squares[0]) && isShortMove(squares[1]) && squares[0][1] > '2'
}

// suggestsOtherSize reports whether a side's first move is of a piece that only another board has.
func suggestsOtherSize(text string, side rules.Side) bool {
	from, isOnBoard := rules.LeadingSquare(text)
	if !isOnBoard {
		return true
	}
	return side == rules.Black && 3 <= from.Row() && from.Row() <= 5
}

// isOpening reports whether a move would be legal at the start, if side moved first.
func isOpening(text string, side rules.Side) bool {
	m, err := rules.ParseMove(text, side)
	if err != nil {
		return false
	}
	start := rules.Start()
	start.Turn = side // The first position looks the same from either side.
	_, err = start.Play(m)
	return err == nil
}

// isShortMove reports whether a word names only the square that a move goes to, as d3, hg6, hxg6 and Nf3 do.
func isShortMove(word string) bool {
	word = strings.TrimRight(word, "!?+#,")
	n := len(word) - len("d3")
	if n < 0 || n > len("hx") || !strings.Contains("abcdefgh", word[n:n+1]) || !isDigit(word[n+1]) {
		return false
	}
	return strings.Trim(word[:n], "abcdefghxPNBRQK") == ""
}

func isDraw(word string) bool {
	return strings.HasPrefix(word, "1/2-") || strings.HasPrefix(word, "½")
}

// isBinary is true of any word of UTF-16, since that has a zero byte beside each letter and digit.
func isBinary(word string) bool { return strings.Contains(word, "\x00") }

func isBareFEN(word string) bool {
	return strings.Count(word, "/") >= 4 && strings.ContainsAny(word, "Pp") && strings.Trim(word, `Pp/0123456789"`) == ""
}

func isSizeTag(name string) bool {
	switch strings.ToLower(name) {
	case "size", "boardsize", "sz", "variant":
		return true
	}
	return false
}

// namesOtherSize reports whether a tag, such as [Size "6"] or [Variant "Breakthrough 10x10"], is for another board.
func namesOtherSize(tag Tag) bool {
	if !isSizeTag(tag.Name) {
		return false
	}
	isNoDigit := func(r rune) bool { return r < '0' || r > '9' }
	for _, number := range strings.FieldsFunc(tag.Value, isNoDigit) {
		if size, err := strconv.Atoi(number); err == nil && size != 8 && 3 <= size && size <= 26 {
			return true
		}
	}
	return false
}

// fenIsOtherSize reports whether a FEN is a whole square or oblong board, but not 8x8.
func fenIsOtherSize(fen string) bool {
	board, _, _ := strings.Cut(strings.TrimSpace(fen), " ")
	rows := strings.Count(board, "/") + 1
	firstRow, _, _ := strings.Cut(board, "/")
	isFullRow := strings.Trim(firstRow, "p") == ""
	return rows >= 5 && (rows != 8 || isFullRow && len(firstRow) != 8)
}
