package record

import (
	"cmp"
	"strings"

	"gridgames/breakthrough/internal/player"
)

// eachGame calls visit with the number of each game of a text, and a scanner
// of that game alone. It returns how many there are. A game has a tag or a move.
func eachGame(text string, visit func(n int, game scanner)) (games int) {
	isText := !strings.Contains(text, "\x00") // A large picture has a few moves by chance, but no White.
	s := scanner{text: text}
	for s.text != "" {
		game := s
		var o outline
		s = o.read(s)
		game.text = game.text[:len(game.text)-len(s.text)]
		if o.kinds&(tag|move) != 0 && (isText || o.hasWhite) {
			games++
			visit(games, game)
		}
	}
	return games
}

// An outline is as much of a game as it takes to find its end.
type outline struct {
	kinds                kind
	last                 token
	firstTag             string
	hasWhite             bool
	plies                int
	moveLine, resultLine int // the last lines that had them, or 0
}

// read takes a game's tokens, and returns the start of the next game.
func (o *outline) read(s scanner) scanner {
	var atTags scanner // where the tags before a White would start, unless this game starts there
	for {
		atToken := s
		t := s.next()
		if o.kinds != 0 && t.kind == tag && (o.last.kind != tag || !o.mayLead(&t)) {
			atTags = atToken
		}
		switch {
		case t.kind == 0:
			return s
		case o.endsBefore(&t):
			return atToken
		case t.name == "White" && atTags.text != "" && (o.hasWhite || isSaved(&t, s)):
			return atTags
		case t.kind == move:
			o.plies++
			o.moveLine = t.line
		case t.kind == win || t.kind == star:
			o.resultLine = t.line
		}
		o.kinds |= t.kind
		o.last = t
		o.firstTag = cmp.Or(o.firstTag, t.name)
		o.hasWhite = o.hasWhite || t.name == "White"
	}
}

// endsBefore reports whether t is no part of the game.
func (o *outline) endsBefore(t *token) bool {
	switch {
	case t.kind == tag:
		startsAgain := t.name == o.firstTag && t.line > o.last.line+1
		return startsAgain || o.kinds&(move|ending|star) != 0 || o.kinds != 0 && o.firstTag == ""
	case o.resultLine == 0:
		return t.kind == number && t.value == "1" && o.plies >= 2 && t.line > o.moveLine
	case t.line == o.resultLine:
		return t.kind == number
	}
	return t.kind&ending == 0 // The result may be given again below.
}

// mayLead reports whether the last tag, and then t, may be among the tags that stand before a game's White.
func (o *outline) mayLead(t *token) bool {
	_, levelErr := player.ParseLevel(o.last.value) // Another program's Level is saved before White, and ours after.
	isOurs := isOneOf(o.last.name, "White", "Seat", "FEN") || o.last.name == "Level" && levelErr == nil
	followsWhite := isOneOf(o.last.name, "Black", "Result") || o.hasWhite && isOurs
	return strings.HasSuffix(o.last.text, "]") && !followsWhite && t.line <= o.last.line+1
}

// isSaved reports whether a White tag is the first of the three lines that every saved game has.
func isSaved(white *token, after scanner) bool {
	second, third := after.next(), after.next()
	return second.name == "Black" && third.name == "Result" && third.line == white.line+2
}
