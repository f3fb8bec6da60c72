package prompt

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
	"gridgames/breakthrough/internal/session"
)

// Review prints the review of a record, with no dialogue, and returns the record
// with that as its comments. Progress is shown on stderr, if that is a terminal.
func Review(ctx context.Context, adviser session.Adviser, r record.Record, stdout, stderr io.Writer) (record.Record, error) {
	p := New(strings.NewReader(""), stderr, session.Config{Adviser: adviser})
	p.session.Load(r, r.Seat, r.Level)
	if err := p.stoppable(ctx, p.session.Review); err != nil {
		return r, err
	}
	writeReview(stdout, p.view().Review, cmp.Or(r.Seat, player.AsBoth))
	r.Notes = p.view().Annotated().Notes
	return r, nil
}

// A review's line has these columns, which add up to the screen's width.
const (
	moveWidth  = len("89... c5xd4 100% ")
	barCells   = 24 // half of them on each side of the line at 50%
	proofWidth = len(" White wins in 12 ")
)

// writeReview prints a line for each ply that was judged, with the reason for any mark. It
// ends with the moves on which the game turned, and what the student should work on.
func writeReview(out io.Writer, review *coach.Report, student player.Seat) {
	game := &review.Game
	var b strings.Builder
	fmt.Fprintf(&b, "%-*s0%%%*s%*s\n", moveWidth, "White's chance", barCells/2, "50%", barCells/2-1, "100%")
	for index := range game.History {
		after, known := review.Outlook(index + 1)
		if !known {
			continue
		}
		move := fmt.Sprintf("%s %d%%", numberedMove(game, index), after.Chance)
		line := fmt.Sprintf("%-*s%s%-*s", moveWidth, move, bar(after.Chance), proofWidth, proof(after))
		verdict, p := review.Verdict(index), game.At(index)
		if verdict.Mark == "" {
			b.WriteString(strings.TrimRight(line, " ") + "\n")
			continue
		}
		fmt.Fprintf(&b, "%s%-2s better %s\n", line, verdict.Mark, p.Notate(verdict.Better))
		b.WriteString(explanation("    ", verdict.Reason, p, game.History[index]))
	}

	turns := review.TurningPoints()
	if len(turns) > 0 {
		b.WriteString("\nThe game turned on:\n")
	} else if review.Complete() {
		b.WriteString("\nNo single move turned the game.\n")
	}
	for _, index := range turns {
		mover, verdict := game.Mover(index), review.Verdict(index)
		before, _ := review.Outlook(index)
		after, _ := review.Outlook(index + 1)
		fmt.Fprintf(&b, "  %v's %s%s, from a chance of %d%% to %d%%; better was %s.\n", mover, numberedMove(game, index),
			verdict.Mark, before.ChanceOf(mover), after.ChanceOf(mover), game.At(index).Notate(verdict.Better))
	}
	heading := "\nTo work on:\n"
	for _, side := range []rules.Side{rules.White, rules.Black} {
		if lesson := review.Lesson(side, student); lesson != "" && student.Holds(side) {
			b.WriteString(heading + wrap("  ", "  ", lesson))
			heading = ""
		}
	}
	io.WriteString(out, b.String())
}

// explanation returns the reason for the move m in p, and then any line of play.
func explanation(indent string, r coach.Reason, p rules.Position, m rules.Move) string {
	return wrap(indent, indent, r.Text) + wrap(indent, indent+"  ", r.Spell(p, m))
}

// wrap breaks text into lines that fit the screen, with one indent for the first and another for the rest.
func wrap(indent, laterIndent, text string) (lines string) {
	words := strings.Fields(text)
	if len(words) == 0 {
		return ""
	}
	line := indent + words[0]
	for _, word := range words[1:] {
		if len(line)+len(" ")+len(word) > screenWidth {
			lines += line + "\n"
			line = laterIndent + word
		} else {
			line += " " + word
		}
	}
	return lines + line + "\n"
}

// numberedMove spells one of a game's moves as "13. d3-d4" or "13... c5xd4".
func numberedMove(game *rules.Game, index int) string {
	return record.MoveNumber(game, index) + " " + game.At(index).Notate(game.History[index])
}

// bar draws White's chance from the left.
func bar(chance int) string {
	filled := (chance*barCells + 50) / 100
	cells := strings.Repeat("#", filled) + strings.Repeat(".", barCells-filled)
	return cells[:barCells/2] + "|" + cells[barCells/2:]
}

func proof(o coach.Outlook) string {
	switch {
	case o.WinsIn > 0:
		return fmt.Sprintf(" %v wins in %d", o.Leader(), o.WinsIn)
	case len(o.Line) == 0:
		return fmt.Sprintf(" %v has won", o.Leader())
	}
	return ""
}
