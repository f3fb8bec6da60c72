// Package rules is Battleship without players or I/O: cells and boards
// (board.go), ships and where they may lie (fleet.go), and what an attacker
// knows from the replies so far (chart.go).
package rules

import (
	"fmt"
	"math/bits"
	"strings"
)

// The grid is Side cells across and down.
const (
	Side  = 10
	Cells = Side * Side
)

// A Cell is a square of the grid, in reading order from A1.
type Cell uint8

// At returns the cell in a row and column, both counted from zero.
func At(row, col int) Cell { return Cell(row*Side + col) }

func (c Cell) Row() int { return int(c) / Side }
func (c Cell) Col() int { return int(c) % Side }

// String names the cell as the protocol does, with column 10 as 0.
func (c Cell) String() string { return fmt.Sprintf("%c%d", 'A'+c.Row(), (c.Col()+1)%Side) }

// ParseCell reads "B7", "b 7", "B10" or "B0".
func ParseCell(text string) (Cell, error) {
	name := strings.ToUpper(strings.TrimSpace(text))
	if len(name) < 2 || name[0] < 'A' || name[0] > 'Z' || strings.Trim(name[1:], "0123456789 \t") != "" {
		return 0, fmt.Errorf("%+.16q is not a cell such as B7", text)
	}
	row, col := name[0], strings.TrimSpace(name[1:])
	if col == "10" {
		col = "0"
	}
	switch {
	case row > 'J':
		return 0, fmt.Errorf("there is no row %c: rows run from A to J", row)
	case len(col) > 1:
		return 0, fmt.Errorf("there is no column %.20s: columns run from 1 to 10", col)
	}
	return At(int(row-'A'), (int(col[0]-'0')+Side-1)%Side), nil
}

// A Board is a set of cells, one bit each.
type Board struct{ lo, hi uint64 }

// With returns b with c added. A shift of 64 or more gives zero, and c-64 wraps.
func (b Board) With(c Cell) Board { return Board{b.lo | 1<<c, b.hi | 1<<(c-64)} }

func (b Board) Or(o Board) Board    { return Board{b.lo | o.lo, b.hi | o.hi} }
func (b Board) Minus(o Board) Board { return Board{b.lo &^ o.lo, b.hi &^ o.hi} }
func (b Board) Has(c Cell) bool     { return (b.lo>>c|b.hi>>(c-64))&1 != 0 }
func (b Board) Meets(o Board) bool  { return b.lo&o.lo|b.hi&o.hi != 0 }
func (b Board) Within(o Board) bool { return b.Minus(o).Empty() }
func (b Board) Empty() bool         { return b.lo|b.hi == 0 }
func (b Board) Count() int          { return bits.OnesCount64(b.lo) + bits.OnesCount64(b.hi) }

// First returns the lowest cell of a board that is not empty.
func (b Board) First() Cell {
	if b.lo != 0 {
		return Cell(bits.TrailingZeros64(b.lo))
	}
	return Cell(64 + bits.TrailingZeros64(b.hi))
}

// Beside returns the cells that share a side with a cell of b.
func (b Board) Beside() Board {
	firstCol, offGrid := Board{0x1004010040100401, 0x4010040}, Board{0, ^uint64(1<<(Cells-64) - 1)}
	west, east := b.Minus(firstCol).back(1), b.on(1).Minus(firstCol)
	return west.Or(east).Or(b.back(Side)).Or(b.on(Side)).Minus(offGrid)
}

// on and back move every cell n places in reading order.
func (b Board) on(n uint) Board   { return Board{b.lo << n, b.hi<<n | b.lo>>(64-n)} }
func (b Board) back(n uint) Board { return Board{b.lo>>n | b.hi<<(64-n), b.hi >> n} }
