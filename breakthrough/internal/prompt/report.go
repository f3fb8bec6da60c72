package prompt

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
	"gridgames/breakthrough/internal/session"
)

// Review prints the review of a record, with no dialogue, and adds that
// to the record as comments. Progress is shown on stderr, if that is a terminal.
func Review(ctx context.Context, adviser session.Adviser, r *record.Record, stdout, stderr io.Writer) error {
	p := New(strings.NewReader(""), stderr, session.Config{Adviser: adviser})
	p.session.Load(r, r.Seat, r.Level)
	if err := p.stoppable(ctx, p.session.Review); err != nil {
		return err
	}
	fmt.Fprint(stdout, table(p.view.Review), lessons(p.view.Review, p.view.Student()))
	r.Notes = p.view.Annotated().Notes
	return nil
}

// A review's line has these columns, which add up to the screen's width.
const (
	moveWidth  = len("89... c5xd4 100% ")
	barCells   = 24 // half of them on each side of the line at 50%
	proofWidth = len(" White wins in 12 ")
)

// table has a line for each ply, and the reason for any mark.
func table(review *coach.Report) string {
	game := &review.Game
	var b strings.Builder
	fmt.Fprintf(&b, "%-*s0%%%*s%*s\n", moveWidth, "White's chance", barCells/2, "50%", barCells/2-1, "100%")
	for index := range game.History {
		after, _ := review.Outlook(index + 1)
		move := fmt.Sprintf("%s %d%%", numberedMove(game, index), after.Chance)
		line := fmt.Sprintf("%-*s%s%-*s", moveWidth, move, bar(after.Chance), proofWidth, proof(after))
		verdict, p := review.Verdict(index), game.At(index)
		if verdict.Mark == "" {
			b.WriteString(strings.TrimRight(line, " ") + "\n")
			continue
		}
		fmt.Fprintf(&b, "%s%-2s better %s\n", line, verdict.Mark, p.Notate(verdict.Better))
		b.WriteString(explanation("    ", &verdict.Reason, p))
	}
	return b.String()
}

// course has the student's chance, or White's, at about a dozen moves and at
// the end. Then comes their costliest move, unless that is a lesson.
func course(review *coach.Report, student player.Seat) string {
	const columns = 11
	side, plies := student.Side(rules.White), len(review.Game.History)
	moves, chances := fmt.Sprintf("%-14s", "Move"), fmt.Sprintf("%-14s", whose(side, student)+" chance")
	for ply := 0; ply < plies; ply += 2 * (plies/(2*columns) + 1) {
		o, _ := review.Outlook(ply)
		moves += fmt.Sprintf("%5d", review.Game.MoveNumber(ply))
		chances += fmt.Sprintf("%4d%%", o.ChanceOf(side))
	}
	end, _ := review.Outlook(plies)
	text := fmt.Sprintf("%s  end\n%s%4d%%\n", moves, chances, end.ChanceOf(side))

	worst, cost := 0, 0
	for index := range plies {
		if v := review.Verdict(index); v.Mark != "" && v.Cost > cost && student.Holds(review.Game.Mover(index)) {
			worst, cost = index, v.Cost
		}
	}
	isLesson := slices.ContainsFunc(review.Lessons(student), func(l coach.Lesson) bool { return l.Index == worst })
	if cost > 0 && !isLesson {
		text += "Costliest: " + heading(review, worst, 1, student)
	}
	return text
}

// lessons has the student's, and then what to work on.
func lessons(review *coach.Report, student player.Seat) string {
	text := "\n"
	for _, l := range review.Lessons(student) {
		text += heading(review, l.Index, l.Times, student) + wrap("  ", "  ", review.Verdict(l.Index).Reason.Text)
	}
	if text == "\n" {
		return "\nThe review finds no lesson in this game.\n"
	}
	text += "\n"
	for _, side := range []rules.Side{rules.White, rules.Black} {
		if habit := review.Habit(side); habit != "" && student.Holds(side) {
			text += wrap("", "  ", fmt.Sprintf("To work on, as %v: %s", side, habit))
		}
	}
	return text
}

// heading names a move, which may stand for several like it, and says what it cost.
func heading(review *coach.Report, index, times int, student player.Seat) string {
	game, verdict := &review.Game, review.Verdict(index)
	text := numberedMove(game, index) + verdict.Mark
	if times > 1 {
		text += fmt.Sprintf(" and %d like it", times-1)
	}
	text += fmt.Sprintf("  %s chance: %s.", whose(game.Mover(index), student), verdict.Fall)
	if verdict.Mark != "" {
		text += fmt.Sprintf(" Better: %s.", game.At(index).Notate(verdict.Better))
	}
	return text + "\n"
}

func whose(side rules.Side, student player.Seat) string {
	if student == player.SeatOf(side) {
		return "Your"
	}
	return side.String() + "'s"
}

// explanation returns a reason that was given in p, and then any line of play.
func explanation(indent string, r *coach.Reason, p rules.Position) string {
	return wrap(indent, indent, r.Text) + wrap(indent, indent+"  ", r.Spell(p))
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
	if o.WinsIn == 0 {
		return ""
	}
	return " " + o.Describe()
}
