package record

import (
	"cmp"
	"strings"
)

// nextGame returns a scanner of the next game alone. A game has a tag or a move.
func (s *scanner) nextGame() (game scanner, found bool) {
	for s.text != "" {
		game = *s
		var o outline
		o.read(s)
		game.text = game.text[:len(game.text)-len(s.text)]
		isText := o.hasWhite || !strings.Contains(game.text, "\x00") // A large picture has a few moves by chance.
		if o.kinds&(tag|move) != 0 && isText {
			return game, true
		}
	}
	return scanner{}, false
}

// An outline is as much of a game as it takes to find its end.
type outline struct {
	kinds      kind
	last       token
	plies      int
	moveLine   int
	resultLine int // 0 until the result after the moves has come

	firstTag string
	hasWhite bool
	hasFacts bool // it has more than tags like Event, which would do another game no harm
}

// read takes a game's tokens, and leaves s at the start of the next.
func (o *outline) read(s *scanner) {
	var atTags scanner // the start of the last tags that stand together, if they may be the next game's
	for {
		before := *s
		t := s.next()
		if o.endsBefore(&t) {
			*s = before
			return
		}
		if o.hasFacts && o.partsTags(&t) {
			atTags = before
		}
		if t.kind == tag && atTags.text != "" && o.startsAgain(&t, *s) {
			*s = atTags
			return
		}
		if t.kind == 0 {
			return
		}
		o.add(&t)
	}
}

// endsBefore reports whether t is no part of the game.
func (o *outline) endsBefore(t *token) bool {
	switch {
	case t.kind == tag:
		return o.kinds&(move|ending|star) != 0 || o.kinds != 0 && o.firstTag == ""
	case o.resultLine == 0:
		return t.kind == number && t.value == "1" && o.plies >= 2 && t.line > o.moveLine
	case t.line == o.resultLine:
		return t.kind == number
	}
	return t.kind&ending == 0 // The result may be given again below.
}

// partsTags reports whether a saved game could start at t. Its other tags come first, one to a line.
func (o *outline) partsTags(t *token) bool {
	isWholeTag := o.last.kind == tag && strings.HasSuffix(o.last.text, "]")
	return !isWholeTag || t.line > o.last.line+1 || isOneOf(o.last.name, "White", "Black", "Result")
}

// startsAgain reports whether a tag belongs to another game than this one, which has no moves:
// because it comes a second time, or is the first of the three lines that every saved game has.
func (o *outline) startsAgain(t *token, after scanner) bool {
	if t.name != "White" {
		return t.name == o.firstTag && t.name != "Level" // A saved game may have another program's Level too.
	}
	second, third := after.next(), after.next()
	return o.hasWhite || second.name == "Black" && third.name == "Result" && third.line == t.line+2
}

func (o *outline) add(t *token) {
	o.kinds |= t.kind
	o.last = *t
	o.firstTag = cmp.Or(o.firstTag, t.name)
	o.hasWhite = o.hasWhite || t.name == "White"
	o.hasFacts = o.hasFacts || t.kind != tag || t.fault != "" || isField(t.name)
	switch t.kind {
	case move, resignation:
		o.plies++
		o.moveLine = t.line
	case win, star:
		o.resultLine = t.line
	}
}
