// Package record reads and writes games as text, in the subset of PGN that
// Little Golem exports. docs/records.md describes the format.
//
// write.go writes a game. To read one, word.go recognises words, scan.go passes over
// comments and prose, split.go finds where each game ends, and parse.go plays it.
// read.go joins those steps, and append.go saves to files.
package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// unknown is what PGN writes for a value that is not known.
const unknown = "?"

// termination names the tag that says how a game ended.
const termination = "Termination"

// aboutEnding names the tags that hold only while a game ends as it did.
var aboutEnding = []string{termination, "TerminationDetails", "PlyCount", "CurrentPosition",
	"EndDate", "EndTime", "GameEndTime", "GameDuration", "WhiteRatingDiff", "BlackRatingDiff"}

// A Record is one game. Its names and tags have the bytes that they came with: show them through [Printable].
type Record struct {
	White, Black string       // the players' names, if known
	Seat         player.Seat  // what the person played who saved it
	Level        player.Level // the computer's level, if it plays
	Tags         []Tag        // all other tags, in their order
	Game         rules.Game   // counts as resigned if it ended off the board in any way: see Ending
	Notes        map[int]Note // by index in the game's History; written, and not read

	asRead *rules.Game // the game that the tags about the ending came with
}

// A Tag is a named fact about a game, such as its Event.
type Tag struct{ Name, Value string }

// A Note is written after a move.
type Note struct {
	Mark string // such as ? or ??
	Text string
}

// These are the results, as they are written.
const (
	unfinished = "*"
	whiteWon   = "1-0"
	blackWon   = "0-1"
)

func result(g *rules.Game) string {
	winner, over := g.Winner()
	switch {
	case !over:
		return unfinished
	case winner == rules.White:
		return whiteWon
	}
	return blackWon
}

// MoveNumber returns "13." for a move of White's and "13..." for Black's answer.
// The index is the move's in the game's History.
func MoveNumber(g *rules.Game, index int) string {
	if g.Mover(index) == rules.Black {
		return fmt.Sprintf("%d...", g.MoveNumber(index))
	}
	return fmt.Sprintf("%d.", g.MoveNumber(index))
}

// Ending says how a game ended off the board, as a printable phrase such as "Black resigned"
// or "time forfeit". It is "" for any other game, and if the record gives no cause.
func (r *Record) Ending() string {
	if !r.Game.Resigned() {
		return ""
	}
	switch cause := r.cause(); {
	case cause == unknown:
		return ""
	case !isOneOf(cause, "", "normal"):
		return Printable(fmt.Sprintf("%.80s", cause))
	}
	winner, _ := r.Game.Winner()
	return winner.Other().String() + " resigned"
}

// cause returns the value of the Termination tag, or "".
func (r *Record) cause() string {
	for _, t := range r.currentTags() {
		if isOneOf(t.Name, termination) && t.Value != "" {
			return t.Value
		}
	}
	return ""
}

// currentTags returns a copy of Tags, without those about an ending that the game no longer has.
func (r *Record) currentTags() (tags []Tag) {
	endsAsRead := r.asRead == nil || r.asRead.Includes(&r.Game) && r.Game.Includes(r.asRead)
	for _, t := range r.Tags {
		if endsAsRead || !isOneOf(t.Name, aboutEnding...) {
			tags = append(tags, t)
		}
	}
	return tags
}

// isOneOf compares a word with others, in any case.
func isOneOf(word string, others ...string) bool {
	return slices.ContainsFunc(others, func(other string) bool { return strings.EqualFold(word, other) })
}

// Printable replaces whatever a terminal would obey or could not show, line ends included.
func Printable(text string) string { return strings.Map(printableRune, text) }

func printableRune(r rune) rune {
	isJoiner := r == '\u200C' || r == '\u200D' // Persian and Indic names are spelled with these.
	if !strconv.IsGraphic(r) && !isJoiner {
		return utf8.RuneError
	}
	return r
}
