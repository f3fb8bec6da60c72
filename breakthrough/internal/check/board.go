package check

import (
	"strings"

	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// A picture is the symbol on each square: O, X or _.
type picture [64]byte

func pictureOf(p rules.Position) (drawn picture) {
	for s := range drawn {
		drawn[s] = p.Symbol(rules.Square(s))
	}
	return drawn
}

// A boardReader collects the boards among a server's lines.
type boardReader struct {
	partial picture
	rows    int // how many partial has
	last    picture
	count   int // of whole boards
}

// add takes a line, and reports whether it is part of a board. The assignment gives
// the board's form only by example, so bars and numbers may be left out.
func (b *boardReader) add(line string) bool {
	line = strings.ToUpper(strings.TrimLeft(line, "; \t"))
	if strings.Join(strings.Fields(line), "") == "ABCDEFGH" {
		b.rows = 0
		return true
	}
	row := 7 - b.rows
	if line != "" && '1' <= line[0] && line[0] <= '8' {
		row, line = int(line[0]-'1'), strings.TrimRight(line[1:], " \t"+line[:1])
	}
	symbols, isRow := symbolsOf(line)
	if !isRow {
		return false
	}
	copy(b.partial[8*row:], symbols)
	b.rows++
	if b.rows == 8 {
		b.last, b.partial, b.rows = b.partial, picture{}, 0
		b.count++
	}
	return true
}

func symbolsOf(row string) (symbols string, isRow bool) {
	if strings.Contains(row, "|") {
		row = strings.ReplaceAll(row, " ", "")
		for strings.Contains(row, "||") {
			row = strings.ReplaceAll(row, "||", "|_|")
		}
	}
	symbols = strings.Map(plainSymbol, row)
	isRule := strings.Trim(row, " -") == "" && !strings.Contains(row, "- -")
	return symbols, len(symbols) == 8 && strings.Trim(symbols, "OX_") == "" && !isRule
}

// plainSymbol drops what stands between squares, and gives each empty one the same symbol.
func plainSymbol(r rune) rune {
	switch r {
	case '|', ' ', '\t':
		return -1
	case '.', '-':
		return '_'
	}
	return r
}

// expectBoard waits until the server has drawn the present position, if its display is on.
func (c *checker) expectBoard(owner row, expected string) error {
	g := &c.link.game
	if !g.isShown || c.hasFailed(rowDisplay) || c.awaitBoard() {
		return nil
	}
	return c.boardFault(owner, expected)
}

// awaitBoard reports whether the server's latest board is true, or soon becomes so.
func (c *checker) awaitBoard() bool {
	isTrue := func() bool {
		return c.keepReadings(func(r *reading) bool { return pictureOf(r.Position) == c.link.boards.last })
	}
	for range 2 { // An OK may come after the server's move.
		if isTrue() || c.nextUnless(c.replyTime(), isTrue).kind != ok {
			break
		}
		c.warn(rowGrammar, "one OK for each statement: another puts a client out of step")
	}
	return isTrue()
}

func (c *checker) boardFault(owner row, expected string) error {
	return c.fault(owner, expected+":\n"+strings.Join(protocol.Board(c.link.game.position()), "\n"))
}
