package tournament

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode/utf8"
)

const (
	lineWidth = 80 // columns of a terminal
	gap       = 2  // spaces between the table's columns
)

// Print writes the standings, the wins of each over each, the forfeits, and a
// warning of those that were uneven.
func (t Table) Print(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, gap, ' ', 0)
	t.printStandings(w)
	if len(t) > 2 {
		for _, opponents := range t.blocks() {
			t.printWins(w, opponents)
		}
	}
	t.printForfeits(w)
	for _, r := range t {
		t.printUnevenForfeits(w, r)
	}
	return w.Flush()
}

func (t Table) printStandings(w io.Writer) {
	fmt.Fprintln(w, "Entry\tWon\tLost\tRate\t95% range\tShots a win")
	for _, r := range t {
		rate, interval, shots := "-", "-", "-"
		if games := r.games(); games > 0 {
			low, high := wilson(r.won, games)
			rate = fmt.Sprintf("%.1f%%", 100*float64(r.won)/float64(games))
			interval = fmt.Sprintf("%.0f-%.0f%%", 100*low, 100*high)
		}
		if r.sinkings > 0 {
			shots = fmt.Sprintf("%.1f", float64(r.shots)/float64(r.sinkings))
		}
		fmt.Fprintf(w, "%s\t%d\t%d\t%s\t%s\t%s\n", r.name, r.won, r.lost, rate, interval, shots)
	}
}

// wilson returns Wilson's 95% interval for the share of games won.
func wilson(wins, games int) (low, high float64) {
	const z = 1.96 // standard deviations that hold 95% of a normal distribution
	won, n := float64(wins), float64(games)
	centre := (won + z*z/2) / (n + z*z)
	margin := z * math.Sqrt(won*(n-won)/n+z*z/4) / (n + z*z)
	return max(0, centre-margin), centre + margin
}

const winsHeading = "Wins over"

// blocks splits the entries into groups whose columns of wins fit a line together.
func (t Table) blocks() []Table {
	nameWidth := len(winsHeading)
	for _, r := range t {
		nameWidth = max(nameWidth, width(r.name))
	}
	var blocks []Table
	start, used := 0, nameWidth
	for i, opponent := range t {
		column := width(opponent.name)
		for _, r := range t {
			column = max(column, width(strconv.Itoa(r.against[opponent.name].won)))
		}
		if used+gap+column > lineWidth && i > start {
			blocks = append(blocks, t[start:i])
			start, used = i, nameWidth
		}
		used += gap + column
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
	nameWidth, countWidth := 0, 0
	for _, r := range t {
		for _, f := range r.forfeits {
			nameWidth = max(nameWidth, width(r.name))
			countWidth = max(countWidth, width(strconv.Itoa(f.games)))
		}
	}
	if nameWidth == 0 {
		return
	}
	fmt.Fprintln(w, "\nForfeits")
	room := lineWidth - nameWidth - countWidth - 2*gap
	for _, r := range t {
		for _, f := range r.forfeits {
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

// unevenPercent is how far an entry's share of forfeits may differ from one
// series to another before the table says so.
const unevenPercent = 10

// printUnevenForfeits warns that an entry has favoured some of its opponents,
// as one does that drops out midway.
func (t Table) printUnevenForfeits(w io.Writer, r row) {
	least, most := 100, 0
	var gifts []string
	spared := false
	for _, opponent := range t {
		s := r.against[opponent.name]
		if s.games() == 0 || opponent.won == 0 { // An opponent without a win has gained nothing.
			continue
		}
		percent := 100 * s.forfeited() / s.games()
		least, most = min(least, percent), max(most, percent)
		if s.forfeited() == 0 {
			spared = true
		} else {
			gifts = append(gifts, fmt.Sprintf("%d against %s", s.forfeited(), opponent.name))
		}
	}
	if r.disqualified || most-least <= unevenPercent {
		return
	}
	if spared {
		gifts = append(gifts, "none against the rest")
	}
	note := fmt.Sprintf("%s gave some opponents more free wins than others. It forfeited %s. "+
		"For a fair order, run the tournament again without it.", r.name, strings.Join(gifts, ", "))
	fmt.Fprintf(w, "\n%s\n", strings.Join(wrap(note, lineWidth), "\n"))
}

func width(text string) int { return utf8.RuneCountInString(text) }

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
