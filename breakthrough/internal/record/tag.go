package record

import (
	"strings"
	"unicode/utf8"
)

// nextTag reads [Name "value"]. It reports false for brackets that were not meant as a tag, as in [draft].
func (s *scanner) nextTag() (t token, ok bool) {
	name := strings.TrimLeft(s.text[1:], " \t\u00a0")
	afterName := strings.TrimLeftFunc(name, isNameRune)
	name = name[:len(name)-len(afterName)]
	afterName = strings.TrimLeft(afterName, " \t\u00a0")

	quoted, isQuoted := strings.CutPrefix(afterName, `"`)
	if name != "" && isQuoted {
		if value, rest, ok := cutValue(quoted); ok {
			t = s.take(tagToken, len(s.text)-len(rest))
			t.tag = Tag{name, value}
			return t, true
		}
	}
	opening, _ := utf8.DecodeRuneInString(afterName)
	if !strings.ContainsRune(`"'“”„‘`, opening) && !isUsualTag(name) {
		return token{}, false
	}
	t = s.takeLine(badTagToken)
	t.tag.Name = name
	return t, true
}

func isNameRune(r rune) bool {
	return r < utf8.RuneSelf && (isLetter(byte(r)) || isDigit(byte(r)) || r == '_')
}

// isUsualTag reports whether a tag is one of PGN's seven, or one that changes how a game is read.
func isUsualTag(name string) bool {
	switch strings.ToLower(name) {
	case "event", "site", "date", "round", "white", "black", "result", "fen", "seat", "level":
		return true
	}
	return isSizeTag(name)
}

// cutValue splits text at the "] that closes a tag, and leaves the value's escapes as they are.
// Not every program escapes the quotes in a name, so the tag is closed by the
// last "] before the end of the line, the next tag or a comment.
func cutValue(text string) (value, rest string, ok bool) {
	closed, escaped := false, false
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '\r' || c == '\n' || closed && (c == '[' || c == '{' || c == ';') {
			break
		}
		if c == '"' {
			after, closes := strings.CutPrefix(strings.TrimLeft(text[i+1:], " \t"), "]")
			if closes {
				value, rest, ok = text[:i], after, true
				closed = closed || !escaped
			}
		}
		escaped = c == '\\' && !escaped
	}
	return value, rest, ok
}

// unescape drops the backslash before a quote or another backslash.
func unescape(value string) string {
	var text []byte
	for i := 0; i < len(value); i++ {
		if strings.HasPrefix(value[i:], `\"`) || strings.HasPrefix(value[i:], `\\`) {
			i++
		}
		text = append(text, value[i])
	}
	return string(text)
}
