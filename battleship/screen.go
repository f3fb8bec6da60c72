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
	out      io.Writer
	coloured bool
}

// A colour is the parameters of an ANSI graphic rendition. Only hits and ships
// have one: each costs up to ten bytes a cell, which a serial line would feel.
type colour string

const (
	boldRed colour = "1;31"
	cyan    colour = "36"
)

func (s screen) say(format string, args ...any) { fmt.Fprintf(s.out, format+"\n", args...) }

func (s screen) paint(c colour, text string) string {
	if !s.coloured {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[m"
}

// shipMarks are the characters with which the assignment draws the ships.
var shipMarks = [...]string{2: "*", 3: "-", 4: "+", 5: "="}

func hull(ship rules.Ship) string { return strings.Repeat(shipMarks[ship], int(ship)) }

const columnNames = "1 2 3 4 5 6 7 8 9 0"

func rowName(row int) string { return string(rune('A' + row)) }

// grids draws the upper and lower grids side by side, in one write.
func (s screen) grids(v *game.View) {
	const gutter = "           " // between the grids
	var b strings.Builder
	captions := func(upper, lower string) { fmt.Fprintf(&b, "   %-34s%s\n", upper, lower) }

	b.WriteString("\n")
	if v.Lower.Beaten() && v.Revealed != (rules.Fleet{}) {
		captions("Upper: the opponent's fleet", "Lower: your fleet")
	} else {
		captions("Upper: your shots", "Lower: your fleet")
	}
	captions(columnNames, columnNames)
	for row := range rules.Side {
		line := s.row(row, &v.Upper, v.Revealed) + gutter + s.row(row, &v.Lower, v.Fleet)
		fmt.Fprintln(&b, strings.TrimRight(line, " "))
	}
	if v.Phase != game.Placing {
		captions(afloat(&v.Upper), afloat(&v.Lower))
	}
	if v.Begun() {
		captions(v.LastShots())
	}
	s.say("%s", &b)
}

// row draws one row of a grid, with brackets around the last shot.
func (s screen) row(row int, chart *rules.Chart, fleet rules.Fleet) string {
	last := rules.Cell(rules.Cells) // off the grid
	if chart.Shots > 0 {
		last = chart.Last
	}
	return gridRow(row, last, func(c rules.Cell) string { return s.cell(c, chart, fleet) })
}

// gridRow lays out a row's cells. Brackets replace the spaces beside one of them.
func gridRow(row int, bracketed rules.Cell, draw func(rules.Cell) string) string {
	gaps := []byte(strings.Repeat(" ", rules.Side+1)) // before each cell, and after the last
	if bracketed.Row() == row {
		copy(gaps[bracketed.Col():], "[]")
	}
	line := rowName(row) + " "
	for col := range rules.Side {
		line += string(gaps[col]) + draw(rules.At(row, col))
	}
	return line + string(gaps[rules.Side])
}

func (s screen) cell(c rules.Cell, chart *rules.Chart, fleet rules.Fleet) string {
	switch {
	case chart.Hits.Has(c):
		return s.paint(boldRed, "X")
	case chart.Misses.Has(c):
		return "o"
	case fleet.At(c) != 0:
		return s.paint(cyan, shipMarks[fleet.At(c)])
	}
	return "."
}

func afloat(chart *rules.Chart) string {
	if chart.Beaten() {
		return "Afloat: none"
	}
	return "Afloat:" + hullsAfloat(chart)
}

// hullsAfloat draws the ships that are afloat, each after a space.
func hullsAfloat(chart *rules.Chart) (line string) {
	for _, ship := range chart.ShipsAfloat() {
		line += " " + hull(ship)
	}
	return line
}

// odds draws the upper grid with each open cell's chance of a hit.
func (s screen) odds(v *game.View) {
	_, odds := v.Advice()
	s.say("\n    Chance of a hit, in percent\n    1   2   3   4   5   6   7   8   9   0")
	for row := range rules.Side {
		line := rowName(row)
		for col := range rules.Side {
			c := rules.At(row, col)
			if odds[c] > 0 {
				line += fmt.Sprintf("%4d", odds[c])
			} else {
				line += "   " + s.cell(c, &v.Upper, rules.Fleet{})
			}
		}
		s.say("%s", line)
	}
	s.say("")
}
