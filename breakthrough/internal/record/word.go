package record

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"gridgames/breakthrough/internal/rules"
)

// A kind is one bit, so that a set of kinds is a kind too. The end of the text has none.
type kind uint16

const (
	tag         kind = 1 << iota // [White "Ada"]
	number                       // 13.
	move                         // e2-e3
	resignation                  // resign, or Black resigns
	win                          // 1-0 or 0-1
	star                         // the * of an unfinished game
	nearMiss                     // a word that may be a mistyped move or result
	stray                        // any other word
	prose                        // a whole line that is skipped
	aside                        // a comment, a variation or a glyph
	lineEnd

	ending = resignation | win
)

type token struct {
	kind   kind
	inside kind // the kinds of word in prose
	line   int
	text   string // as it is written
	name   string // a tag's
	value  string // a tag's value, a number's digits, a move without its P, or a result as we spell it
	fault  string // why no game may have this token, if it is broken
}

// firstWord returns the word that text starts with.
func firstWord(text string) token {
	if text[0] == '[' {
		if t := leadingTag(text); t.kind != 0 {
			return t
		}
	}
	for _, cut := range [...]func(string) (kind, string, string){cutMove, cutResult, cutNumber, cutResignation} {
		if k, value, rest := cut(text); k != 0 {
			return token{kind: k, text: text[:len(text)-len(rest)], value: value}
		}
	}
	word := text[:1+len(before(text[1:], " \t\r\n\u00a0,.|\"{;"))]
	isDraw := strings.HasPrefix(word, "/2-") || strings.HasPrefix(word, "½") // The 1 of 1/2-1/2 is taken for a number.
	if isDraw || startsWithSquare(word) || startsWithSquare(word[1:]) {
		return token{kind: nearMiss, text: word}
	}
	return token{kind: stray, text: word}
}

// kindsIn returns the kinds of word that text has.
func kindsIn(text string) (kinds kind) {
	for {
		text = strings.TrimLeftFunc(text, func(r rune) bool { return isBlank(r) || isLineEnd(r) })
		if text == "" {
			return kinds
		}
		t := firstWord(text)
		kinds |= t.kind
		text = text[len(t.text):]
	}
}

// leadingTag reads [Name "value"]. A tag in another form is broken to the end
// of its line, unless the brackets were not meant as one, as in [draft].
func leadingTag(text string) token {
	name, rest := cutAll(trimSpace(text[1:]), isNameRune)
	rest = trimSpace(rest)
	quote, _ := utf8.DecodeRuneInString(rest)
	if name == "" || !strings.ContainsRune(`"'“”„‘`, quote) && !isOneOf(name, "White", "Black", "Result", "FEN") {
		return token{}
	}

	// Not every program escapes the quotes in a name, so only a quote before a ] ends the value.
	var value []byte
	for i := 1; quote == '"' && i < len(rest) && rest[i] != '\r' && rest[i] != '\n'; i++ {
		if strings.HasPrefix(rest[i:], `\"`) || strings.HasPrefix(rest[i:], `\\`) {
			i++
		} else if rest[i] == '"' && strings.HasPrefix(trimSpace(rest[i+1:]), "]") {
			_, after, _ := strings.Cut(rest[i:], "]")
			return token{kind: tag, text: text[:len(text)-len(after)], name: name, value: string(value)}
		}
		value = append(value, rest[i])
	}
	const form = `a tag has the form [Name "value"], on one line and with straight quotes`
	return token{kind: tag, text: firstLine(text), name: name, fault: form}
}

// Each cut function returns a word's kind and value and the text after it, or no kind.

// cutResult reads 1-0 or 0-1 with any dash or a colon, or a * that is not one of a row.
func cutResult(text string) (kind, string, string) {
	if strings.HasPrefix(text, "*") && !strings.HasPrefix(text, "**") {
		return star, unfinished, text[1:]
	}
	white, rest := cutAll(text, isDigit)
	dash, rest := cutAll(trimSpace(rest), func(r rune) bool { return r == ':' || unicode.Is(unicode.Dash, r) })
	black, rest := cutAll(trimSpace(rest), isDigit)
	if dash == "" || white+black != "10" && white+black != "01" || len(white) != 1 {
		return 0, "", ""
	}
	return win, white + "-" + black, rest
}

// cutNumber reads 13 or 13. or 13... or 13) or 13:
func cutNumber(text string) (kind, string, string) {
	digits, rest := cutAll(text, isDigit)
	if digits == "" {
		return 0, "", ""
	}
	return number, digits, strings.TrimLeft(rest, ".…):")
}

func cutMove(text string) (kind, string, string) {
	spelling, rest, _ := rules.CutMove(strings.TrimPrefix(text, "P")) // Some programs write P for the piece.
	if !startsWithSquare(spelling) || strings.ContainsAny(spelling, "\r\n") {
		return 0, "", ""
	}
	return move, spelling, rest
}

var resignations = []struct{ words, result string }{{"resign", ""}, {"White resign", blackWon}, {"Black resign", whiteWon}}

// cutResignation reads "resigns" or "Black resigns". It has a result only if a side is named.
func cutResignation(text string) (kind, string, string) {
	for _, phrase := range resignations {
		if n := len(phrase.words); len(text) >= n && strings.EqualFold(text[:n], phrase.words) {
			return resignation, phrase.result, strings.TrimLeftFunc(text[n:], isNameRune)
		}
	}
	return 0, "", ""
}

// cutAll splits text before the first character that does not match.
func cutAll(text string, matches func(rune) bool) (start, rest string) {
	rest = strings.TrimLeftFunc(text, matches)
	return text[:len(text)-len(rest)], rest
}

// before returns text up to the first of stops.
func before(text, stops string) string {
	if n := strings.IndexAny(text, stops); n >= 0 {
		return text[:n]
	}
	return text
}

func firstLine(text string) string { return before(text, "\r\n") }

func startsWithSquare(text string) bool {
	_, found := rules.LeadingSquare(text)
	return found
}

func trimSpace(text string) string { return strings.TrimLeft(text, " \t\u00a0") }

// isBlank is true of spaces, the byte order mark, what parts a table's cells, and marks that stand apart.
func isBlank(r rune) bool {
	switch r {
	case '\uFEFF', ',', '|', '"', '.', '…', '!', '?':
		return true
	}
	return unicode.IsSpace(r) && !isLineEnd(r)
}

func isLineEnd(r rune) bool { return r == '\n' || r == '\r' }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isNameRune(r rune) bool {
	return isDigit(r) || 'A' <= r && r <= 'Z' || 'a' <= r && r <= 'z' || r == '_'
}
