package prompt

import (
	"errors"
	"strings"
)

// A line is what a person has typed: a first word, perhaps a name in quotes, other words, and a comment.
type line struct {
	whole  string
	text   string // all but the comment
	verb   string // the first word, in lower case
	quoted string // without its quotes
	rest   string
}

// split takes a line apart. A semicolon starts a comment anywhere but in quotes.
func split(whole string) (line, error) {
	whole = strings.TrimSpace(whole)
	end := strings.IndexAny(whole+" ", " \t;")
	l := line{whole: whole, verb: strings.ToLower(whole[:end])}
	rest := strings.TrimSpace(whole[end:])
	if strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'") {
		var isClosed bool
		l.quoted, rest, isClosed = strings.Cut(rest[1:], rest[:1])
		if !isClosed {
			return l, errors.New("the file's name lacks its closing quote")
		}
	}
	code, _, _ := strings.Cut(rest, ";")
	l.rest = strings.TrimSpace(code)
	l.text = strings.TrimSpace(whole[:len(whole)-len(rest)+len(code)])
	return l, nil
}

// cutsWord reports whether the comment begins in the middle of a word, as in c;d.
func (l line) cutsWord() bool {
	after, touches := strings.CutPrefix(l.whole[len(l.text):], ";")
	return l.quoted == "" && touches && after != "" && after[0] != ' '
}
