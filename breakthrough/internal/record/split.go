package record

import (
	"cmp"
	"strings"

	"gridgames/breakthrough/internal/rules"
)

// A splitter yields the tokens of one game, without its variations, and finds where the game ends.
type splitter struct {
	scanner // after the game's end, it is where the next game starts

	firstTag    string
	hasTags     bool
	hasWhiteTag bool
	plies       int
	hasSlip     bool // it has a word that is neither a move nor prose
	isClosed    bool // it has its result

	numbers     int   // how many move numbers it has
	lastNumber  token // the last of them
	afterHeader bool  // a heading has come since its last move
}

// isGame reports whether what was yielded is meant as a game. Numbers, results and prose alone are not.
func (s *splitter) isGame() bool { return s.hasTags || s.plies > 0 || s.hasSlip }

// isOpen reports whether the game has moves, and no result yet.
func (s *splitter) isOpen() bool { return s.plies > 0 && !s.isClosed }

// nextInGame returns the game's next token, or an endToken.
func (s *splitter) nextInGame() token {
	before := s.scanner
	t := s.nextOrProse()
	if t.kind == openToken {
		t = s.skipVariation(t)
	}
	if s.endsBefore(t) {
		s.scanner = before
		return token{kind: endToken}
	}
	s.add(t)
	return t
}

// nextOrProse reads a token, or a whole line if that is prose.
func (s *splitter) nextOrProse() token {
	s.skipBlanks()
	if s.line == s.lastLine {
		return s.next()
	}
	nextNumber := 0
	if s.isOpen() {
		nextNumber = s.lastNumber.number() + 1
	}
	if isProse(s.text[:lineLength(s.text)], nextNumber) {
		return s.takeLine(proseToken)
	}
	return s.next()
}

// skipVariation reads to the ) that matches open, and returns open. If the game ends first, it returns an unclosedToken.
func (s *splitter) skipVariation(open token) token {
	for depth := 1; depth > 0; {
		before := s.scanner
		t := s.next()
		startsAgain := t.kind == numberToken && t.startsLine() && t.number() == 1 && s.plies > 2
		endsGame := t.text == unfinished && t.startsLine()
		switch {
		case t.kind == endToken || t.kind == tagToken || startsAgain || endsGame:
			s.scanner = before
			open.kind = unclosedToken
			return open
		case t.kind == openToken:
			depth++
		case t.kind == closeToken:
			depth--
		case t.kind == numberToken && strings.HasSuffix(t.text, ")") && depth == 1: // as in (since 2024)
			depth--
		}
	}
	return open
}

// endsBefore reports whether t is no part of the game. A game that lacks its result
// ends where tags follow its moves, or where its tags or its numbers start again.
func (s *splitter) endsBefore(t token) bool {
	switch t.kind {
	case endToken:
		return true
	case tagToken, badTagToken:
		repeated := s.hasTags && (t.tag.Name == s.firstTag || t.tag.Name == "White" && s.hasWhiteTag)
		return s.isClosed || s.plies > 0 || repeated || s.hasSlip && !s.hasTags
	case numberToken:
		return s.isClosed || s.startsAgain(t)
	case moveToken:
		return s.isClosed || s.afterHeader && s.numbers == 0 && isOpening(t.text, rules.White)
	case wordToken, unclosedToken:
		return s.isClosed && t.startsLine()
	}
	return false
}

// startsAgain reports whether a number is the first of another game. It may be the number
// of that game's first move, or of the game itself in a list that has one to a line.
func (s *splitter) startsAgain(t token) bool {
	if t.number() == 1 {
		isBlacks := strings.HasSuffix(t.text, "..") || strings.HasSuffix(t.text, "…")
		return s.plies >= 2 && !isBlacks
	}
	isListed := s.numbers == 1 && t.startsLine() && strings.HasSuffix(t.text, ")") && t.number() == s.lastNumber.number()+1
	return isListed && (s.plies > 2 || s.lastNumber.number() > 1 && !s.hasTags)
}

func (s *splitter) add(t token) {
	switch t.kind {
	case tagToken, badTagToken:
		s.hasTags = true
		s.firstTag = cmp.Or(s.firstTag, t.tag.Name)
		s.hasWhiteTag = s.hasWhiteTag || t.tag.Name == "White"
	case numberToken:
		s.numbers++
		s.lastNumber = t
	case moveToken:
		s.plies++
		s.afterHeader = false
	case resultToken:
		s.isClosed = true
	case proseToken, remarkToken:
		s.afterHeader = s.afterHeader || s.plies > 0 && isHeading(t)
	case wordToken, closeToken, unclosedToken:
		s.hasSlip = true
	}
}

// isHeading reports whether a line of prose is set out as a game's heading.
func isHeading(t token) bool {
	title := strings.ToLower(strings.TrimLeft(t.text, "#=-* "))
	return t.text[0] != ';' && (t.gap > 1 || strings.HasPrefix(title, "game"))
}

// eachGame calls visit with a bookmark at the start of each game of a text.
func eachGame(text string, visit func(start scanner)) {
	for start := newScanner(text); ; {
		s := splitter{scanner: start}
		tokens := 0
		for s.nextInGame().kind != endToken {
			tokens++
		}
		if tokens == 0 {
			return
		}
		if s.isGame() {
			visit(start)
		}
		start = s.scanner
	}
}
