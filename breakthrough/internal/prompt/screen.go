package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
	"gridgames/breakthrough/internal/session"
)

const (
	screenWidth  = 79 // the most columns in a line
	longestName  = 32 // characters of a player's that are shown
	movesPerLine = 11 // in a list of the legal moves
	guessedPlies = 5  // shown of a hint's line, unless it is a proof; so many fit beside the chance
)

// symbols are how each side is drawn, and colours its ANSI sequence: bold cyan and bold red.
var (
	symbols = [...]string{rules.White: "O", rules.Black: "X"}
	colours = [...]string{rules.White: "\x1b[1;36m", rules.Black: "\x1b[1;31m"}
)

const endColour = "\x1b[m"

func sentence(phrase string) string {
	_, size := utf8.DecodeRuneInString(phrase)
	return strings.ToUpper(phrase[:size]) + phrase[size:] + "."
}

func (p *Prompt) list(game *rules.Game) {
	moves := game.Moves()
	if len(moves) == 0 {
		fmt.Fprintln(p.out, "The game is over.")
	}
	for i, m := range moves {
		fmt.Fprint(p.out, "  ", game.Notate(m))
		if (i+1)%movesPerLine == 0 || i == len(moves)-1 {
			fmt.Fprintln(p.out)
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
func Describe(r *record.Record) string {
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
func (p *Prompt) drawMove() {
	v := p.view
	index := len(v.Board.History) - 1
	mover := v.Board.Mover(index)
	who := symbols[mover] + " plays"
	if v.Seat == player.SeatOf(mover) && !v.Watching() {
		who = "You play"
	}
	p.draw(fmt.Sprintf("%s %s.", who, v.Board.At(index).Notate(v.Board.History[index])))
}

// draw shows the board from the person's side, and any result. The board waits for an opponent's move that is due.
func (p *Prompt) draw(caption string) {
	if caption != "" {
		fmt.Fprintln(p.out, caption)
	}
	if v := p.view; v.Phase() != session.Thinking || v.Watching() {
		fmt.Fprintln(p.out, p.board(&v.Board, v.Seat)+result(v))
	}
}

func (p *Prompt) board(game *rules.Game, seat player.Seat) string {
	rows, columns := []int{7, 6, 5, 4, 3, 2, 1, 0}, []int{0, 1, 2, 3, 4, 5, 6, 7}
	if seat == player.AsBlack {
		slices.Reverse(rows)
		slices.Reverse(columns)
	}
	var b strings.Builder
	b.WriteString("   ")
	for _, column := range columns {
		fmt.Fprintf(&b, "  %c", 'A'+column)
	}
	b.WriteString("\n")
	for _, row := range rows {
		line := fmt.Sprintf("  %d ", row+1)
		for _, column := range columns {
			line += p.cell(game, rules.Square(8*row+column))
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}

// cell draws a square, with the last move's ends marked ( ) and [ ].
func (p *Prompt) cell(game *rules.Game, square rules.Square) string {
	piece := "."
	for side, symbol := range symbols {
		if !game.Pieces(rules.Side(side)).Has(square) {
			continue
		}
		piece = symbol
		if p.colour {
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

// result returns the lines that end a game or an exercise, or that say that the board is not at its end.
func result(v *session.View) string {
	winner, over := v.Board.Winner()
	switch {
	case v.Exercise != nil:
		return ending(v.Exercise)
	case v.IsLookingBack():
		return lookingBack(v)
	case !over:
		return ""
	}
	text := playerName(v, winner) + " wins.\n"
	if v.Record.Seat == player.SeatOf(winner) {
		text = "You win!\n"
	}
	if cause := v.Record.Ending(); cause != "" {
		text = sentence(cause) + " " + text
	}
	hasLost := v.Record.Seat == player.SeatOf(winner.Other())
	if level := v.Suggestion(); level != 0 && hasLost {
		text += fmt.Sprintf("For an easier game, type %d and then new.\n", int(level))
	} else if level != 0 {
		text += fmt.Sprintf("For a harder game, type %d and then new.\n", int(level))
	}
	switch {
	case v.Parent != nil:
		text += "Type back to leave this try, or save FILE to keep it.\n"
	case len(v.Board.History) < 2 || v.IsReviewed():
	case hasLost || v.Watching():
		text += "Type review for the lessons of this game, or retry to look for yourself.\n"
	default:
		text += "Type review for the lessons of this game, or save FILE to keep it.\n"
	}
	return text
}

func lookingBack(v *session.View) string {
	place := "at the last position"
	if plies := len(v.Board.History); plies < len(v.Record.Game.History) {
		place = "before " + numberedMove(&v.Record.Game, plies)
	}
	return "Looking back, " + place + ". Type redo, or move to start a try.\n"
}

// playerName returns a side's symbol, with its name in a game that is watched.
func playerName(v *session.View, side rules.Side) string {
	name := v.Name(side)
	if name == "" || !v.Watching() {
		return symbols[side]
	}
	return fmt.Sprintf("%s (%s)", shortName(name), symbols[side])
}

func (p *Prompt) showHint() {
	outlook, game, expected := p.view.Hint, p.view.Board, p.view.Hint.Line
	fmt.Fprintf(p.out, "Hint: %s (%s).\n", game.Notate(expected[0]), outlook.Describe())
	if outlook.WinsIn == 0 {
		expected = expected[:min(len(expected), guessedPlies)]
	}
	text := fmt.Sprintf("%v's chance is %d%%. Expected:", game.Turn, outlook.ChanceOf(game.Turn))
	for i, m := range expected {
		if i == 0 || game.Turn == rules.White {
			text += " " + record.MoveNumber(&game, len(game.History))
		}
		text += " " + game.Notate(m)
		game.Play(m) // An adviser's line is legal.
	}
	fmt.Fprint(p.out, wrap("", "  ", text))
}

// Progress counts the plies of a running review.
func (p *Prompt) Progress(review *coach.Report) {
	done, total := review.Progress()
	p.setProgress(fmt.Sprintf("Reviewing: %d of %d plies", done, total))
}

// setProgress keeps a text on a terminal's last line, until an empty one erases it.
func (p *Prompt) setProgress(text string) {
	if text != p.progress && IsTerminal(p.out) {
		fmt.Fprintf(p.out, "\r%*s\r%s", len(p.progress), "", text)
		p.progress = text
	}
}
