package record

import (
	"slices"
	"strconv"
	"strings"
)

// isProse reports whether a line is a title, a date or other words about the games.
// Such a line has no move, and nothing that may have been meant as one: to skip
// that would be to read another game than was written.
//
// Within a game's moves, nextNumber is the number that the next line would have. Elsewhere it is 0.
func isProse(line string, nextNumber int) bool {
	isNumbered, words, isGame := wordsOf(line)
	isLong := func(word string) bool { return !isShortMove(word) }
	switch {
	case isGame || slices.ContainsFunc(words, isForeign):
		return false
	case !slices.ContainsFunc(words, isLong): // It has only numbers, results and short notation.
		return false
	case nextNumber == 0:
		return !isNumbered || !startsWithSquare(words[0])
	}
	isWhitesNext := strings.HasPrefix(line, strconv.Itoa(nextNumber)+". ")
	isBlacksNext := strings.HasPrefix(line, strconv.Itoa(nextNumber-1)+"...")
	return !isWhitesNext && !isBlacksNext && !startsWithSquare(words[0]) && !isDraw(words[0])
}

// wordsOf returns whether a line starts with a number, and its first few words
// outside comments and variations. It stops, with isGame set, at a move or a tag.
func wordsOf(line string) (isNumbered bool, words []string, isGame bool) {
	const enough = 16
	s := newScanner(line)
	depth := 0
	for t := s.next(); t.kind != endToken; t = s.next() {
		switch {
		case t.kind == openToken:
			depth++
		case depth > 0 && t.kind == closeToken:
			depth--
		case depth > 0:
			continue
		case t.kind == tagToken || t.kind == badTagToken || t.kind == moveToken && isNearBoard(t.text):
			return false, nil, true
		case t.kind == numberToken && t.startsLine():
			isNumbered = true
		case len(words) < enough && (t.kind == wordToken || t.kind == moveToken || t.kind == closeToken):
			words = append(words, t.text)
		}
	}
	return isNumbered, words, false
}

// isNearBoard reports whether a move could be one of a board of any usual size, as "R1 G2" could not.
func isNearBoard(move string) bool { return strings.ToLower(move[:1]) <= "l" }

// startsWithSquare reports whether text starts with a square of a board of any usual size.
func startsWithSquare(text string) bool {
	return len(text) >= 2 && isLetter(text[0]) && isNearBoard(text) && isDigit(text[1])
}

// isForeign reports whether a word is a part of a game that we cannot read where it stands.
func isForeign(word string) bool { return isBinary(word) || isBareFEN(word) }
