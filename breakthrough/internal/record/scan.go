package record

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"gridgames/breakthrough/internal/rules"
)

const (
	byteOrderMark = '\uFEFF'
	lineEnds      = "\r\n"
)

type tokenKind uint8

const (
	endToken      tokenKind = iota // there is no more text
	tagToken                       // [White "Ada"]
	badTagToken                    // [White Ada], to the end of its line
	numberToken                    // 13. or 13... or 13)
	moveToken                      // e2-e3, in any spelling
	resignToken                    // resign, or Black resigns
	resultToken                    // 1-0, 0-1 or *
	remarkToken                    // a comment from ; or # to the end of its line
	openToken                      // the ( of a variation
	closeToken                     // the ) of a variation
	unclosedToken                  // a { or ( that has no partner
	wordToken                      // anything else
	proseToken                     // a line that has no move: see prose.go
)

type token struct {
	kind tokenKind
	text string // as it is written; but a move has no P, and a result is spelled as we write it
	tag  Tag    // set for a tagToken; a badTagToken has only the name
	line int
	gap  int // how many line ends stand between it and the token before
}

func (t token) startsLine() bool { return t.gap > 0 }

// number returns the value of a numberToken.
func (t token) number() int {
	n, _ := strconv.Atoi(t.text[:digitCount(t.text)]) // numberLength takes only a few digits.
	return n
}

// A scanner splits text into tokens. It passes over spaces and comments in braces,
// and it judges no move. A copy of it is a bookmark.
type scanner struct {
	text     string    // what has not been read yet
	line     int       // the line on which text starts
	lastLine int       // the line on which the last token ended
	lastKind tokenKind // that token's kind
}

func newScanner(text string) scanner { return scanner{text: text, line: 1} }

// next reads one token.
func (s *scanner) next() token {
	s.skipBlanks()
	if s.text == "" {
		return token{kind: endToken}
	}
	switch s.text[0] {
	case '[':
		if t, ok := s.nextTag(); ok {
			return t
		}
	case '{': // skipBlanks left it, so it is never closed.
		return s.takeLine(unclosedToken)
	case '(':
		return s.take(openToken, 1)
	case ')':
		return s.take(closeToken, 1)
	case ';':
		return s.takeLine(remarkToken)
	case '#':
		if s.line > s.lastLine && digitCount(s.text[1:]) == 0 { // #2 may be a game's number, with its moves.
			return s.takeLine(remarkToken)
		}
	}
	if result, n := leadingResult(s.text); n > 0 {
		t := s.take(resultToken, n)
		t.text = result
		return t
	}
	if n := numberLength(s.text); n > 0 {
		return s.take(numberToken, n)
	}
	if move, rest, ok := cutMove(s.text); ok {
		t := s.take(moveToken, len(s.text)-len(rest))
		t.text = move
		return t
	}
	if n := resignationLength(s.text); n > 0 {
		return s.take(resignToken, n)
	}
	return s.take(wordToken, wordLength(s.text))
}

// take makes a token of the next n bytes.
func (s *scanner) take(kind tokenKind, n int) token {
	t := token{kind: kind, text: s.text[:n], line: s.line, gap: s.line - s.lastLine}
	s.skip(n)
	s.lastLine, s.lastKind = s.line, kind
	return t
}

// takeLine makes a token of the rest of the line.
func (s *scanner) takeLine(kind tokenKind) token { return s.take(kind, lineLength(s.text)) }

// skip passes over n bytes, and counts their line ends: LF, CRLF or CR.
func (s *scanner) skip(n int) {
	for i, c := range []byte(s.text[:n]) {
		if c == '\n' || c == '\r' && !strings.HasPrefix(s.text[i+1:], "\n") {
			s.line++
		}
	}
	s.text = s.text[n:]
}

// skipBlanks passes over whatever says nothing about the game.
func (s *scanner) skipBlanks() {
	for {
		n := s.blankLength()
		if n == 0 {
			return
		}
		s.skip(n)
	}
}

// blankLength returns the length of the space, mark or comment that the text starts with, or 0.
func (s *scanner) blankLength() int {
	r, size := utf8.DecodeRuneInString(s.text)
	switch r {
	case '{':
		return commentLength(s.text)
	case '%': // PGN's line for other programs
		if s.line > s.lastLine {
			return lineLength(s.text)
		}
	case '$': // PGN's glyph, such as $1 for !
		if n := digitCount(s.text[1:]); n > 0 {
			return 1 + n
		}
	case byteOrderMark, ',', '|', '.', '…', '!', '?':
		return size
	}
	if unicode.IsSpace(r) {
		return size
	}
	return 0
}

// commentLength returns the length of the comment in braces that text starts with, or 0 if
// it is never closed. A } that lies beyond a line of tags, or beyond a { that follows a
// move or a line end, belongs to something else.
func commentLength(text string) int {
	n := 0
	for {
		inside := text[n+1:]
		inside = inside[:lengthBefore(inside, "{}")]
		n += 1 + len(inside)
		switch {
		case n == len(text) || hasTagLine(inside):
			return 0
		case text[n] == '}':
			return n + 1
		case strings.ContainsAny(inside, lineEnds) || mentionsMove(inside):
			return 0
		}
	}
}

// hasTagLine reports whether a line of text, after the first, is a tag.
func hasTagLine(text string) bool {
	for text = text[lineLength(text):]; text != ""; text = text[lineLength(text):] {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
		line := strings.TrimSpace(text[:lineLength(text)])
		if strings.HasPrefix(line, "[") && strings.HasSuffix(line, `"]`) {
			return true
		}
	}
	return false
}

func mentionsMove(text string) bool {
	for i := range len(text) {
		if isLetter(text[i]) {
			if _, _, ok := rules.CutMove(text[i:]); ok {
				return true
			}
		}
	}
	return false
}

// cutMove is rules.CutMove, but it drops the P that some programs write for the piece.
func cutMove(text string) (move, rest string, ok bool) {
	if len(text) > 1 && text[0] == 'P' && isLetter(text[1]) {
		text = text[1:]
	}
	return rules.CutMove(text)
}

// leadingResult returns the result that text starts with, and how many bytes spell it.
func leadingResult(text string) (result string, n int) {
	switch text[0] {
	case '*':
		return unfinished, 1
	case '1':
		result = whiteWon
	case '0':
		result = blackWon
	default:
		return "", 0
	}
	for _, dash := range []string{"-", " - ", "–", " – ", "—", "−", "\u2011"} {
		rest, hasDash := strings.CutPrefix(text[1:], dash)
		if hasDash && digitCount(rest) == 1 && rest[0] == result[2] {
			return result, len(text) - len(rest) + 1
		}
	}
	return "", 0
}

// numberLength returns the length of the move number that text starts with, or 0.
func numberLength(text string) int {
	const maxDigits = 6
	n := digitCount(text)
	if n == 0 || n > maxDigits {
		return 0
	}
	if rest := strings.TrimPrefix(strings.TrimLeft(text[n:], ".):"), "…"); len(rest) < len(text[n:]) {
		return len(text) - len(rest)
	}
	if r, _ := utf8.DecodeRuneInString(text[n:]); strings.ContainsRune(" \t\u00a0,|", r) {
		return n
	}
	return 0
}

// resignationLength returns the length of the "resigns" or "Black resigns" that text starts with, or 0.
func resignationLength(text string) int {
	rest := text
	if _, ok := leadingSide(text); ok {
		rest = strings.TrimLeft(text[len("White"):], " \t\u00a0")
	}
	n := wordLength(rest)
	switch strings.ToLower(strings.TrimRight(rest[:n], ".,!")) {
	case "resign", "resigns", "resigned":
		return len(text) - len(rest) + n
	}
	return 0
}

// leadingSide returns the side whose name text starts with.
func leadingSide(text string) (side rules.Side, ok bool) {
	name := text[:min(len(text), len("White"))]
	if strings.EqualFold(name, "Black") {
		return rules.Black, true
	}
	return rules.White, strings.EqualFold(name, "White")
}

// wordLength returns the length of the word that text starts with.
func wordLength(text string) int {
	for i, r := range text {
		if i > 0 && (unicode.IsSpace(r) || strings.ContainsRune("{;()", r)) {
			return i
		}
	}
	return len(text)
}

func lineLength(text string) int { return lengthBefore(text, lineEnds) }

// lengthBefore returns how many bytes of text come before the first of stops.
func lengthBefore(text, stops string) int {
	if n := strings.IndexAny(text, stops); n >= 0 {
		return n
	}
	return len(text)
}

// digitCount returns how many digits text starts with.
func digitCount(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'A' <= c && c <= 'Z' || 'a' <= c && c <= 'z' }
