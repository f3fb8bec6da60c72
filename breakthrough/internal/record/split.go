package record

import (
	"cmp"
	"strings"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// eachGame calls visit with the number of each game of a text, and a scanner
// of that game alone. It returns how many there are. A game has a tag or a move.
func eachGame(text string, visit func(n int, game scanner)) (games int) {
	for s := (scanner{text: text}); s.text != ""; {
		var o outline
		next := o.read(s)
		// A large picture has a few moves by chance, but no White.
		if o.kinds&(tag|move) != 0 && (o.hasWhite || !isBinary(text)) {
			games++
			visit(games, s.upTo(next))
		}
		s = next
	}
	return games
}

// isBinary is true of UTF-16, and of most files that are no text at all.
func isBinary(text string) bool { return strings.Contains(text[:min(len(text), 16)], "\x00") }

// endsInTags reports whether a game that followed text would be read as one with its last tags.
func endsInTags(text string) bool {
	var o outline
	for s := (scanner{text: text}); s.text != ""; s = o.read(s) {
		o = outline{}
	}
	return o.takesTags() && !o.hasWhite
}

// An outline is as much of a game as it takes to find its end.
type outline struct {
	kinds    kind
	last     token
	firstTag string
	hasWhite bool
	hasFEN   bool // one that is cut off in its middle does not count
	plies    int
	moveLine int // the last line that had a move
}

// read takes a game's tokens, and returns the start of the next game.
// Whatever stands between them, tags are one game's until its first tag or its White comes again.
func (o *outline) read(start scanner) scanner {
	var atTags scanner // where the next game's tags would start, unless this game starts there
	for s := start; ; {
		atToken := s
		t := s.next()
		if t.kind == 0 {
			return s
		}
		if o.endsBefore(&t, s) {
			return atToken
		}
		if t.kind == tag && o.kinds != 0 && !o.mayLead(&t) {
			atTags = atToken
		}
		isRepeated := t.name == o.firstTag && t.name != "Level" || t.name == "White" && o.hasWhite // See mayLead for Level.
		if t.kind == tag && isRepeated && atTags.text != "" {
			return atTags
		}
		o.add(&t)
		if t.name == "White" && atTags.text != "" {
			return o.endAbove(start, atTags)
		}
	}
}

func (o *outline) add(t *token) {
	o.kinds |= t.kind
	o.last = *t
	o.firstTag = cmp.Or(o.firstTag, t.name)
	o.hasWhite = o.hasWhite || t.name == "White"
	o.hasFEN = o.hasFEN || isOneOf(t.name, "FEN") && (strings.Contains(t.text, "]") || strings.HasSuffix(t.text, `"`))
	if t.kind == move {
		o.kinds &^= win | star // The result has not ended the game after all.
		o.plies++
		o.moveLine = t.line
	}
}

// takesTags reports whether the game has tags, and as yet no move or result.
func (o *outline) takesTags() bool { return o.firstTag != "" && o.kinds&(move|ending|star) == 0 }

// endsBefore reports whether t, which rest follows, is no part of the game.
func (o *outline) endsBefore(t *token, rest scanner) bool {
	switch {
	case t.kind == tag:
		return o.kinds != 0 && !o.takesTags()
	case o.kinds&(win|star) == 0:
		return t.kind == number && t.value == "1" && o.plies >= 2 && t.line > o.moveLine && rest.hasMoveOn(t.line)
	case o.firstTag != "" && o.plies == 0 && t.line <= o.last.line+1 && t.kind&(number|move) != 0:
		return false // These may be the moves that the tags are about.
	case t.line == o.last.line:
		return t.kind == number
	}
	return t.kind&ending == 0 // The result may be given again below.
}

// hasMoveOn reports whether the next token is a move on a line. A 1 with none may be a page's number, or start a date.
func (s scanner) hasMoveOn(line int) bool {
	t := s.next()
	return t.kind == move && t.line == line
}

// mayLead reports whether the last token, and then t, may be among the tags that are written above a game's White.
func (o *outline) mayLead(t *token) bool {
	last := &o.last
	_, levelErr := player.ParseLevel(last.value) // Another program's Level is written above White, and ours below.
	isBelow := isOneOf(last.name, "White", "Black", "Result", "Seat", "FEN") || last.name == "Level" && levelErr == nil
	return last.kind == tag && last.fault == "" && !isBelow && t.line <= last.line+1
}

// endAbove returns the end of the game at start, whose White is among the tags at below. Those may be a game
// that was saved right after a file's last tags. It stands alone if it can be read only without them.
func (o *outline) endAbove(start, below scanner) scanner {
	end := new(outline).read(below)
	if _, err := parse(start.upTo(end)); err == nil {
		return end
	}
	alone := below.upTo(end)
	r, err := parse(alone)
	isAsSaved := strings.Contains(alone.text, "\"]\n[Result \"") && strings.Contains(alone.text, "]\n"+wrap(r.words()))
	mayNeedFEN := o.hasFEN && r.Seat == player.Watching && r.Game.First == rules.Start()
	if err == nil && isAsSaved && !mayNeedFEN {
		return below
	}
	return end
}
