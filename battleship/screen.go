package main

import (
	"fmt"
	"io"
	"strings"

	"gridgames/battleship/internal/game"
	"gridgames/battleship/internal/rules"
)

// A screen draws in plain lines. Colour only repeats what shapes already say.
type screen struct {
	out    io.Writer
	colour bool
}

// Parameters of the ANSI graphic rendition.
const (
	red   = "1;31"
	white = "1"
	cyan  = "36"
	faint = "2"
)

func (s screen) say(format string, args ...any) { fmt.Fprintf(s.out, format+"\n", args...) }

func (s screen) paint(colour, text string) string {
	if !s.colour {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[m"
}

// hull draws a ship as the assignment does.
func hull(ship rules.Ship) string {
	return strings.Repeat(string("*-+="[ship-rules.Shortest]), int(ship))
}

// grids draws the upper and lower grids side by side, in one write.
func (s screen) grids(v *game.View) {
	const (
		columns = "1 2 3 4 5 6 7 8 9 0"
		caption = "   %-34s%s\n"
	)
	var b strings.Builder
	fmt.Fprintf(&b, "\n"+caption+caption, "Upper: your shots", "Lower: your fleet", columns, columns)
	for row := range rules.Side {
		upper, lower := s.row(row, &v.Upper, rules.Fleet{}), s.row(row, &v.Lower, v.Fleet)
		fmt.Fprintf(&b, "%s%11s%s\n", upper, "", strings.TrimRight(lower, " "))
	}
	if v.Phase != game.Placing {
		fmt.Fprintf(&b, caption, afloat(&v.Upper), afloat(&v.Lower))
	}
	if v.Upper.Shots+v.Lower.Shots > 0 {
		fmt.Fprintf(&b, caption, lastShot("You", &v.Upper), lastShot("Opponent", &v.Lower))
	}
	s.say("%s", &b)
}

func (s screen) row(row int, chart *rules.Chart, fleet rules.Fleet) string {
	line, gap := string(rune('A'+row))+" ", " "
	for col := range rules.Side {
		c, next := rules.At(row, col), " "
		if chart.Shots > 0 && c == chart.Last {
			gap, next = "[", "]"
		}
		line, gap = line+gap+s.cell(c, chart, fleet), next
	}
	return line + gap
}

func (s screen) cell(c rules.Cell, chart *rules.Chart, fleet rules.Fleet) string {
	switch {
	case chart.Hits.Has(c):
		return s.paint(red, "X")
	case chart.Misses.Has(c):
		return s.paint(white, "o")
	case fleet.At(c) != 0:
		return s.paint(cyan, hull(fleet.At(c))[:1])
	}
	return s.paint(faint, ".")
}

func afloat(chart *rules.Chart) string {
	if chart.Beaten() {
		return "Afloat: none"
	}
	line := "Afloat:"
	for _, ship := range rules.Ships {
		if chart.Afloat(ship) {
			line += " " + hull(ship)
		}
	}
	return line
}

func lastShot(who string, chart *rules.Chart) string {
	if chart.Shots == 0 {
		return who + ": no shot yet"
	}
	outcome := fmt.Sprint("sank the ", rules.Ship(chart.Reply))
	switch chart.Reply {
	case rules.Miss:
		outcome = "miss"
	case rules.Hit:
		outcome = "hit"
	case rules.Done:
		outcome = "sank the last ship"
	}
	return fmt.Sprintf("%s: %v, %s", who, chart.Last, outcome)
}

// odds draws the upper grid with each open cell's chance of a hit.
func (s screen) odds(v *game.View) {
	odds := v.Odds()
	s.say("\n    Chance of a hit, in percent\n    1   2   3   4   5   6   7   8   9   0")
	for row := range rules.Side {
		line := string(rune('A' + row))
		for col := range rules.Side {
			if c := rules.At(row, col); odds[c] > 0 {
				line += fmt.Sprintf("%4d", odds.Percent(c))
			} else {
				line += "   " + s.cell(c, &v.Upper, rules.Fleet{})
			}
		}
		s.say("%s", line)
	}
	s.say("")
}
