package record

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// lineWidth is the most columns in a written line of moves.
const lineWidth = 79

// Text returns the text of several games, with a blank line between them.
func Text(records ...*Record) string {
	texts := make([]string, len(records))
	for i := range records {
		texts[i] = records[i].String()
	}
	return strings.Join(texts, "\n")
}

// String returns the record's text, with a final line end.
func (r *Record) String() string {
	var text strings.Builder
	for _, t := range r.allTags() {
		fmt.Fprintf(&text, "[%s \"%s\"]\n", t.Name, escape(t.Value))
	}
	return text.String() + wrap(r.words())
}

// allTags returns the tags to write, in their order.
func (r *Record) allTags() []Tag {
	tags := append(r.currentTags(),
		Tag{"White", cmp.Or(r.White, unknown)},
		Tag{"Black", cmp.Or(r.Black, unknown)},
		Tag{"Result", result(&r.Game)})
	if r.Seat != player.Watching {
		seat := r.Seat.String()
		tags = append(tags, Tag{"Seat", seat[:1] + strings.ToLower(seat[1:])})
	}
	if r.Level != 0 {
		tags = append(tags, Tag{"Level", r.Level.String()})
	}
	if r.Game.First != rules.Start() || r.Game.Earlier > 0 {
		tags = append(tags, Tag{"SetUp", "1"}, Tag{"FEN", firstFEN(&r.Game)})
	}
	return tags
}

// firstFEN returns the game's first position. Chess's other fields are written only to reach the move's number.
func firstFEN(g *rules.Game) string {
	if g.Earlier == 0 {
		return g.First.FEN()
	}
	return fmt.Sprintf("%s - - 0 %d", g.First.FEN(), g.MoveNumber(0))
}

// words returns the moves, their notes and the result, in the pieces that a line may not split.
func (r *Record) words() []string {
	g := &r.Game
	var words, comment []string
	for i, m := range g.History {
		word := g.At(i).Notate(m) + r.Notes[i].Mark
		if g.Mover(i) == rules.White || i == 0 || len(comment) > 0 {
			word = MoveNumber(g, i) + " " + word
		}
		comment = commentWords(r.Notes[i].Text)
		words = append(words, word)
		words = append(words, comment...)
	}
	if g.Resigned() && r.Seat == player.Watching && r.cause() == "" {
		return append(words, "resign "+result(g))
	}
	return append(words, result(g))
}

// commentWords puts text in braces. It replaces what could end the comment or a tag.
func commentWords(text string) []string {
	text = strings.ReplaceAll(text, "}", ")")
	text = strings.ReplaceAll(text, `"]`, `")`)
	text = Printable(strings.Join(strings.Fields(text), " "))
	if text == "" {
		return nil
	}
	return strings.Fields("{" + text + "}")
}

// escape puts a backslash before each backslash and quote, and keeps the value on one line.
func escape(value string) string {
	value = strings.ReplaceAll(value, "\r", " ")
	value = strings.ReplaceAll(value, "\n", " ")
	value = strings.ReplaceAll(value, `\`, `\\`)
	return strings.ReplaceAll(value, `"`, `\"`)
}

// wrap joins words into lines of at most lineWidth columns.
func wrap(words []string) string {
	text, line := "", words[0]
	for _, word := range words[1:] {
		isFull := utf8.RuneCountInString(line+" "+word) > lineWidth
		if isFull && word[0] != '%' { // PGN's readers skip a line that starts with %.
			text += line + "\n"
			line = word
		} else {
			line += " " + word
		}
	}
	return text + line + "\n"
}
