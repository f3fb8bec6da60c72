package record

import "strings"

// A scanner splits text into tokens, and judges no move. A copy of it is a bookmark.
type scanner struct {
	text     string // what has not been read
	line     int    // how many lines have ended
	isInLine bool   // this line is known not to be prose
	isRow    bool   // a ; has parted two cells of this line, so none starts a comment
}

// upTo returns a scanner that stops where a later one starts.
func (s scanner) upTo(end scanner) scanner {
	s.text = s.text[:len(s.text)-len(end.text)]
	return s
}

// next returns the next word of a game, or a line of prose.
func (s *scanner) next() token {
	for {
		if !s.isInLine {
			s.isInLine = true
			if line := s.skipProse(); line.kind == prose {
				return line
			}
		}
		if t := s.word(); t.kind != lineEnd {
			return t
		}
		s.isInLine, s.isRow = false, false
	}
}

// skipProse passes over a line that starts with # or %, or has words but no tag or move.
func (s *scanner) skipProse() token {
	s.text = strings.TrimLeftFunc(s.text, isBlank)
	line := token{kind: prose, line: s.line + 1, text: firstLine(s.text)}
	if strings.HasPrefix(s.text, "#") || strings.HasPrefix(s.text, "%") {
		s.text = s.text[len(line.text):]
		return line
	}
	ahead := *s
	for t := ahead.word(); t.kind != 0 && t.kind != lineEnd; t = ahead.word() {
		if t.kind == tag || t.kind == move {
			return token{}
		}
		line.inside |= t.kind
	}
	if line.inside&(nearMiss|stray) == 0 {
		return token{}
	}
	*s = scanner{text: ahead.text, line: ahead.line}
	return line
}

// word returns the next token that is no aside.
func (s *scanner) word() token {
	for {
		s.text = strings.TrimLeftFunc(s.text, isBlank)
		if s.text == "" {
			return token{}
		}
		t := s.peek()
		t.line = s.line + 1
		s.text = s.text[len(t.text):]
		s.line += strings.Count(t.text, "\n") + strings.Count(t.text, "\r") - strings.Count(t.text, "\r\n")
		s.isRow = s.isRow || t.text == ";" || t.kind == number && strings.HasPrefix(s.text, ";")
		if t.kind != aside {
			return t
		}
	}
}

func (s *scanner) peek() token {
	switch first := s.text[0]; {
	case first == '\r' || first == '\n':
		ends, _ := cutAll(s.text, isLineEnd)
		return token{kind: lineEnd, text: ends}
	case first == '{' || first == '(':
		return bracketed(s.text)
	case first == ';' && (s.isRow || startsWithCell(s.text)):
		return token{kind: aside, text: ";"}
	case first == ';':
		return token{kind: aside, text: firstLine(s.text)}
	case first == '$': // PGN's glyph, such as $1 for !
		digits, _ := cutAll(s.text[1:], isDigit)
		return token{kind: aside, text: s.text[:1+len(digits)]}
	}
	return firstWord(s.text)
}

// startsWithCell reports whether a ; has moves or a result after it, and nothing else but numbers.
func startsWithCell(text string) bool {
	text = strings.TrimLeft(text, "; ")
	kinds := kindsIn(before(text, ";{(\r\n"))
	return kinds&(move|ending) != 0 && kinds&(tag|nearMiss|stray) == 0
}

// bracketed returns the comment or variation that text starts with. Parentheses with a result and no move are neither.
func bracketed(text string) token {
	n, isClosed := bracketedLength(text)
	t := token{kind: aside, text: text[:n]}
	if isClosed && text[0] == '{' {
		return t
	}
	inner := strings.TrimSpace(strings.TrimSuffix(t.text[1:], ")"))
	switch kinds := kindsIn(inner); {
	case !isClosed:
		t.kind, t.fault = nearMiss, "it is never closed"
		if kinds&move != 0 {
			t.kind = move // Prose is skipped, and these moves must not be.
		}
	case kinds&move == 0 && kinds&ending != 0:
		t.kind = nearMiss
		if word := firstWord(inner); word.text == inner {
			t.kind, t.value = word.kind, word.value
		}
	}
	return t
}

// bracketedLength finds the end of a comment or a variation. Neither runs over a
// line of tags, so a game that is saved after an open one is not lost in it.
func bracketedLength(text string) (n int, isClosed bool) {
	depth, isInComment := 0, false
	for i, c := range []byte(text) {
		switch {
		case isLineEnd(rune(c)) && startsWithTagLine(text[i+1:]):
			return i, false
		case isInComment || c == '{':
			isInComment = c != '}'
		case c == '(':
			depth++
		case c == ')':
			depth--
		}
		if depth == 0 && !isInComment {
			return i + 1, true
		}
	}
	return len(text), false
}

func startsWithTagLine(text string) bool {
	line := strings.TrimSpace(firstLine(strings.TrimPrefix(text, endOfTags)))
	return strings.HasPrefix(line, "[") && strings.HasSuffix(line, `"]`)
}
