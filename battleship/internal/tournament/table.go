package tournament

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode/utf8"
)

const (
	lineWidth = 80 // columns of a terminal
	gap       = 2  // spaces between the table's columns
)

// Print writes the standings, the wins of each over each, and the forfeits.
func (t Table) Print(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, gap, ' ', 0)
	t.printStandings(w)
	if len(t) > 2 {
		for _, opponents := range t.blocks() {
			t.printWins(w, opponents)
		}
	}
	t.printForfeits(w)
	return w.Flush()
}

func (t Table) printStandings(w io.Writer) {
	fmt.Fprintln(w, "Entry\tWon\tLost\tRate\t95% range\tShots a win")
	var dropouts []string
	for _, r := range t {
		s := r.counted
		rate, interval := "-", "-"
		if s.games() > 0 {
			low, high := s.interval()
			rate = fmt.Sprintf("%.1f%%", 100*s.rate())
			interval = fmt.Sprintf("%.0f-%.0f%%", 100*low, 100*high)
		}
		fmt.Fprintf(w, "%s\t%d\t%d\t%s\t%s\t%s\n", r.name, s.won, s.lost, rate, interval, cmp.Or(s.shotsAWin(), "-"))
		if r.droppedOut {
			dropouts = append(dropouts, r.name)
		}
	}
	if len(dropouts) > 0 {
		text := "Not counted: games against " + strings.Join(dropouts, ", ") + ", who forfeited over a tenth of a series."
		fmt.Fprintf(w, "\n%s\n", strings.Join(wrap(text, lineWidth), "\n"))
	}
}

const winsHeading = "Wins over"

// widths returns the columns that hold any name, and any number of games.
func (t Table) widths() (name, count int) {
	for _, r := range t {
		name = max(name, len(winsHeading), utf8.RuneCountInString(r.name))
		count = max(count, len(strconv.Itoa(r.total.games())))
	}
	return name, count
}

// blocks splits the entries into groups whose columns of wins fit a line together.
func (t Table) blocks() []Table {
	nameWidth, countWidth := t.widths()
	var blocks []Table
	start, used := 0, nameWidth
	for i, opponent := range t {
		column := gap + max(countWidth, utf8.RuneCountInString(opponent.name))
		if used+column > lineWidth && i > start {
			blocks = append(blocks, t[start:i])
			start, used = i, nameWidth
		}
		used += column
	}
	return append(blocks, t[start:])
}

func (t Table) printWins(w io.Writer, opponents Table) {
	fmt.Fprint(w, "\n", winsHeading)
	for _, opponent := range opponents {
		fmt.Fprint(w, "\t", opponent.name)
	}
	for _, r := range t {
		fmt.Fprint(w, "\n", r.name)
		for _, opponent := range opponents {
			if opponent.name == r.name {
				fmt.Fprint(w, "\t-")
			} else {
				fmt.Fprint(w, "\t", r.against[opponent.name].won)
			}
		}
	}
	fmt.Fprintln(w)
}

func (t Table) printForfeits(w io.Writer) {
	offenders := slices.DeleteFunc(slices.Clone(t), func(r *row) bool { return r.total.forfeits == nil })
	if len(offenders) > 0 {
		fmt.Fprintln(w, "\nForfeits")
	}
	nameWidth, countWidth := offenders.widths()
	room := lineWidth - nameWidth - countWidth - 2*gap
	for _, r := range offenders {
		for _, f := range r.total.forfeits {
			sentences := f.lines()
			if f.reason != reasonInspection {
				sentences = append(sentences, fmt.Sprintf("first in game %d against %s", f.firstGame, f.opponent))
			}
			var lines []string
			for _, line := range sentences {
				lines = append(lines, wrap(line, room)...)
			}
			fmt.Fprintf(w, "%s\t%d\t%s\n", r.name, f.games, strings.Join(lines, "\n\t\t"))
		}
	}
}

// wrap breaks text at spaces into lines of up to room characters, and cuts any longer word.
func wrap(text string, room int) []string {
	const leastRoom = 20 // Beside a very long name, the lines run over instead.
	room = max(room, leastRoom)
	var lines []string
	rest := []rune(text)
	for len(rest) > room {
		end := room
		for end > 0 && rest[end] != ' ' {
			end--
		}
		next := end + 1
		if end == 0 {
			end, next = room, room
		}
		lines = append(lines, string(rest[:end]))
		rest = rest[next:]
	}
	return append(lines, string(rest))
}
