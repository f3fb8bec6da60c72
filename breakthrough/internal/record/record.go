// Package record reads and writes games as text, in the subset of PGN that
// Little Golem exports. docs/records.md describes the format.
//
// write.go writes a game. Reading has four steps: scan.go and tag.go make tokens,
// prose.go tells titles from moves, split.go finds where each game ends, and parse.go
// plays one game's tokens, with warn.go for its doubts and hints.go for its refusals.
// read.go joins the steps. file.go reads files, and append.go saves to them.
package record

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// maxValueRunes is PGN's limit on a tag's value.
const maxValueRunes = 255

// unknownName is what PGN writes for a player whose name is not known.
const unknownName = "?"

// A Record is one game. Read returns only printable text in it.
type Record struct {
	White, Black string       // the players' names, if known
	Seat         player.Seat  // what the person played who saved it
	Level        player.Level // the computer's level, if it plays
	Tags         []Tag        // all other tags, in their order
	Game         rules.Game   // counts as resigned if it ended off the board: see Termination
	Notes        map[int]Note // by index in the game's History; written, and not read
	Warnings     []string     // where Read may have mistaken the text's meaning; not written

	asRead *rules.Game // the game that the tags about the ending came with, if Read found any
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

// Termination returns how the game ended, such as "time forfeit", if that was
// neither on the board nor by resignation. Otherwise it returns "".
func (r Record) Termination() string {
	if !r.Game.Resigned() {
		return ""
	}
	for _, tag := range r.currentTags() {
		value := strings.ToLower(tag.Value)
		isUsual := value == "normal" || value == unknownName || strings.Contains(value, "resign")
		if strings.EqualFold(tag.Name, "Termination") && !isUsual {
			return tag.Value
		}
	}
	return ""
}

// currentTags returns Tags, without those about an ending that the game no longer has.
func (r Record) currentTags() []Tag {
	hasSameEnding := r.asRead == nil || r.asRead.Includes(&r.Game) && r.Game.Includes(r.asRead)
	var tags []Tag
	for _, tag := range r.Tags {
		if hasSameEnding || !tag.isAboutEnding() {
			tags = append(tags, tag)
		}
	}
	return tags
}

func (t Tag) isAboutEnding() bool {
	switch strings.ToLower(t.Name) {
	case "termination", "terminationdetails", "plycount", "currentposition",
		"enddate", "endtime", "gameendtime", "gameduration", "whiteratingdiff", "blackratingdiff":
		return true
	}
	return false
}

// printable replaces whatever a terminal would obey or could not show.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !strconv.IsGraphic(r) {
			return utf8.RuneError
		}
		return r
	}, text)
}

// tagValue makes text fit to be a tag's value.
func tagValue(text string) string {
	return printable(fmt.Sprintf("%.*s", maxValueRunes, text))
}
