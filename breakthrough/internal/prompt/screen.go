package prompt

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
	"gridgames/breakthrough/internal/session"
)

const (
	screenWidth  = 79 // the most columns in a line
	longestName  = 32 // characters of a player's that are shown
	movesPerLine = 7  // in a list of the legal moves
	guessedPlies = 5  // shown of a hint's line, unless it is a proof; so many fit beside the chance
)

// symbols are how each side is drawn, and colours its ANSI sequence: bold cyan and bold red.
var (
	symbols = [...]string{rules.White: "O", rules.Black: "X"}
	colours = [...]string{rules.White: "\x1b[1;36m", rules.Black: "\x1b[1;31m"}
)

const endColour = "\x1b[m"

// A screen draws for the prompt. A terminal gets one board a turn, and moves as records
// spell them. A pipe gets every board, and moves as the protocol spells them.
type screen struct {
	out      io.Writer
	live     bool // it is a terminal
	colour   bool
	progress string // the text on the cursor's line, while a review runs
}

func newScreen(out io.Writer) screen {
	live := IsTerminal(out)
	return screen{out: out, live: live, colour: live && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// explain shows an error as a sentence.
func (s *screen) explain(err error) { s.say(err.Error()) }

// say shows a phrase as a sentence.
func (s *screen) say(text string) {
	fmt.Fprintf(s.out, "%s%s.\n", strings.ToUpper(text[:1]), text[1:])
}

func (s *screen) list(game rules.Game) {
	moves := game.Moves()
	if len(moves) == 0 {
		fmt.Fprintln(s.out, "The game is over.")
	}
	for i, m := range moves {
		text := m.String()
		if s.live {
			text = game.Notate(m)
		}
		if (i+1)%movesPerLine == 0 || i == len(moves)-1 {
			fmt.Fprintf(s.out, "  %s\n", text)
		} else {
			fmt.Fprintf(s.out, "  %-8s", text)
		}
	}
}

// seats says who plays what.
func seats(v *session.View) string {
	if v.Watching() {
		return "You are watching: undo and redo step through it, and a move starts a try."
	}
	opponent := strings.Replace(v.Level.Title(), "Level", "level", 1)
	switch v.Seat {
	case player.AsWhite:
		return "You are O, against " + opponent + "."
	case player.AsBlack:
		return "You are X, against " + opponent + "."
	}
	return "You play both O and X."
}

// Describe names a game by its players and length.
func Describe(r record.Record) string {
	plies := fmt.Sprint(len(r.Game.History), " plies")
	if len(r.Game.History) == 1 {
		plies = "1 ply"
	}
	if r.White == "" && r.Black == "" {
		return "a game of " + plies
	}
	return fmt.Sprintf("%s (White) against %s (Black), %s", shortName(r.White), shortName(r.Black), plies)
}

// shortName cuts a long name visibly, so that part of an address is not taken for the whole.
func shortName(name string) string {
	name = record.Printable(name)
	if cut := fmt.Sprintf("%.*s", longestName, name); cut != name {
		return cut + "..."
	}
	return cmp.Or(name, "?")
}

// drawMove shows the game's last move and what comes of it.
func (s *screen) drawMove(v *session.View) {
	index := len(v.Game.History) - 1
	m, mover := v.Game.History[index], v.Game.Mover(index)
	who, does := symbols[mover]+" plays", "to"
	if v.Record.Seat == player.SeatOf(mover) {
		who = "You play"
	}
	before := v.Game.At(index)
	if s.live || v.Watching() {
		s.draw(fmt.Sprintf("%s %s.", who, before.Notate(m)), v)
		return
	}
	if before.Pieces(mover.Other()).Has(m.To) {
		does = "capturing on"
	}
	s.draw(fmt.Sprintf("%s %v, %s %v.", who, m, does, m.To), v)
}

// draw shows the board from the person's side, and any result. At a terminal the board waits for the opponent's move.
func (s *screen) draw(caption string, v *session.View) {
	if s.live && v.Phase() == session.Thinking && !v.Watching() {
		fmt.Fprintln(s.out, caption)
		return
	}
	rows, columns := []int{7, 6, 5, 4, 3, 2, 1, 0}, []int{0, 1, 2, 3, 4, 5, 6, 7}
	if v.Seat == player.AsBlack {
		slices.Reverse(rows)
		slices.Reverse(columns)
	}
	var b strings.Builder
	if caption != "" {
		b.WriteString(caption + "\n")
	}
	b.WriteString("   ")
	for _, column := range columns {
		fmt.Fprintf(&b, "  %c", 'A'+column)
	}
	b.WriteString("\n")
	for _, row := range rows {
		line := fmt.Sprintf("  %d ", row+1)
		for _, column := range columns {
			line += s.cell(&v.Game, rules.Square(8*row+column))
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	fmt.Fprintln(s.out, b.String()+s.result(v))
}

// cell draws a square, with the last move's ends marked ( ) and [ ].
func (s *screen) cell(game *rules.Game, square rules.Square) string {
	piece := "."
	for side, symbol := range symbols {
		if !game.Pieces(rules.Side(side)).Has(square) {
			continue
		}
		piece = symbol
		if s.colour {
			piece = colours[side] + symbol + endColour
		}
	}
	if n := len(game.History); n > 0 {
		switch square {
		case game.History[n-1].From:
			return "( )"
		case game.History[n-1].To:
			return "[" + piece + "]"
		}
	}
	return " " + piece + " "
}

// result returns the lines that end a game or an exercise, if it is over.
func (s *screen) result(v *session.View) string {
	if v.Exercise != nil {
		return ending(v.Exercise)
	}
	winner, over := v.Game.Winner()
	if !over {
		return ""
	}
	text := playerName(v, winner) + " wins.\n"
	if v.Record.Seat == player.SeatOf(winner) {
		text = "You win!\n"
	}
	if reason := v.Record.Ending(); v.Game.Resigned() && strings.HasSuffix(reason, " resigned") {
		text = playerName(v, winner.Other()) + " resigns. " + text
	} else if v.Game.Resigned() && reason != "" {
		text = fmt.Sprintf("%s loses by %.24s.\n%s", playerName(v, winner.Other()), reason, text)
	}
	hasLost := v.Record.Seat == player.SeatOf(winner.Other()) && v.Parent == nil && len(v.Game.History) > 1
	if level, found := v.Suggestion(); found && hasLost {
		text += fmt.Sprintf("For an easier game, type %d and then new.\n", int(level))
	} else if found {
		text += fmt.Sprintf("For a harder game, type %d and then new.\n", int(level))
	}
	mayReview := len(v.Game.History) > 0 && !v.IsReviewed()
	switch {
	case mayReview && (hasLost || s.live && v.Watching()):
		text += "Type review to see where the game turned, or retry to look for yourself.\n"
	case !s.live:
	case v.Parent != nil:
		text += "Type back to leave this try, or save FILE to keep it.\n"
	case mayReview:
		text += "Type review to see where the game turned, or save FILE to keep it.\n"
	}
	return text
}

// player returns a side's symbol, with its name in a game that is watched.
func playerName(v *session.View, side rules.Side) string {
	name := [...]string{rules.White: v.Record.White, rules.Black: v.Record.Black}[side]
	if name == "" || !v.Watching() {
		return symbols[side]
	}
	return fmt.Sprintf("%s (%s)", shortName(name), symbols[side])
}

func (s *screen) showHint(v *session.View) {
	text := v.Hint.Text
	if s.live && v.Hint.Move != (rules.Move{}) {
		text = strings.Replace(text, v.Hint.Move.String(), v.Game.Notate(v.Hint.Move), 1)
	}
	fmt.Fprintf(s.out, "Hint: %s.\n", text)
	outlook := v.Hint.Outlook
	if outlook == nil {
		return
	}
	game, expected := v.Game, outlook.Line
	if outlook.WinsIn == 0 {
		expected = expected[:min(len(expected), guessedPlies)]
	}
	line := fmt.Sprintf("%v's chance is %d%%. Expected:", game.Turn, outlook.ChanceOf(game.Turn))
	for i, m := range expected {
		word := game.Notate(m)
		if i == 0 || game.Turn == rules.White {
			word = record.MoveNumber(&game, len(game.History)) + " " + word
		}
		if len(line)+len(" ")+len(word) > screenWidth {
			fmt.Fprintln(s.out, line)
			line = " "
		}
		line += " " + word
		game.Play(m) // The session has checked the line.
	}
	fmt.Fprintln(s.out, line)
}

func (s *screen) showProgress(review *coach.Report) { s.setProgress(review.Progress()) }

// setProgress keeps a count of a running review on a terminal's last line. A total of zero erases it.
func (s *screen) setProgress(done, total int) {
	text := ""
	if s.live && total > 0 {
		text = fmt.Sprintf("Reviewing: %d of %d plies", done, total)
	}
	if text != s.progress {
		fmt.Fprintf(s.out, "\r%*s\r%s", len(s.progress), "", text)
		s.progress = text
	}
}
