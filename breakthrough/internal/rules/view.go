// Package rules holds Breakthrough's rules on two bitboards, and its notation.
//
// The rules stand once, in view.go, for a mover who always goes up the board.
// A [Position] (position.go) adds colours and real squares for everyone but the
// search, and notation.go reads and writes them.
package rules

import "math/bits"

// A Square is row*8 + column, from A1 = 0 to H8 = 63.
type Square uint8

// A Bitboard is a set of squares.
type Bitboard uint64

// Rows and the edge columns.
const (
	Row1 Bitboard = 0xff << (8 * iota)
	Row2
	Row3
	Row4
	Row5
	Row6
	Row7
	Row8

	ColumnA Bitboard = 0x0101010101010101
	columnH          = ColumnA << 7
)

// MaxMoves bounds the legal moves: three for each of sixteen pieces.
const MaxMoves = 48

func (s Square) Row() int      { return int(s / 8) }
func (s Square) Column() int   { return int(s % 8) }
func (s Square) Bit() Bitboard { return 1 << (s & 63) }

func (b Bitboard) Has(s Square) bool { return b>>(s&63)&1 != 0 }
func (b Bitboard) Count() int        { return bits.OnesCount64(uint64(b)) }
func (b Bitboard) First() Square     { return Square(bits.TrailingZeros64(uint64(b))) }

// Flip exchanges row 1 with row 8, and so on. Columns stay.
func (b Bitboard) Flip() Bitboard { return Bitboard(bits.ReverseBytes64(uint64(b))) }

// Above returns the squares that pieces going up attack, towards A and towards H.
func (b Bitboard) Above() (west, east Bitboard) { return b &^ ColumnA << 7, b &^ columnH << 9 }

// Below returns the squares that pieces going down attack, towards A and towards H.
func (b Bitboard) Below() (west, east Bitboard) { return b &^ ColumnA >> 9, b &^ columnH >> 7 }

// A View is the board as the side to move sees it, with its home on row 1.
type View struct{ Own, Foe Bitboard }

// A Heading is one of the three ways forward in a View.
type Heading uint8

const (
	West Heading = iota
	Ahead
	East
)

// A Step is a move in a View. It fits a byte, and no legal one is zero.
type Step uint8

// Pass stands for a turn without a step, which only a search imagines.
const Pass Step = 0

// StepValues is the length of an array that any Step can index.
const StepValues = 256

func NewStep(to Square, h Heading) Step { return Step(to)<<2 | Step(h) }

func (s Step) To() Square       { return Square(s >> 2) }
func (s Step) From() Square     { return s.To() - 7 - Square(s.Heading()) }
func (s Step) Heading() Heading { return Heading(s & 3) }

// Targets returns the squares that the mover can reach by each heading.
func (v View) Targets() (west, ahead, east Bitboard) {
	west, east = v.Own.Above()
	return west &^ v.Own, v.Own << 8 &^ (v.Own | v.Foe), east &^ v.Own
}

// Steps appends the legal steps that land within a set of squares.
func (v View) Steps(list []Step, within Bitboard) []Step {
	west, ahead, east := v.Targets()
	for h, targets := range [...]Bitboard{west, ahead, east} {
		for b := targets & within; b != 0; b &= b - 1 {
			list = append(list, NewStep(b.First(), Heading(h)))
		}
	}
	return list
}

// Allows reports whether s, which may be any byte, is legal.
func (v View) Allows(s Step) bool {
	west, ahead, east := v.Targets()
	return [4]Bitboard{west, ahead, east}[s.Heading()].Has(s.To())
}

// After returns the other side's view once the legal step s is made.
func (v View) After(s Step) View {
	to := s.To().Bit()
	return View{(v.Foe &^ to).Flip(), (v.Own ^ s.From().Bit() ^ to).Flip()}
}

// Turned returns the other side's view of the same board.
func (v View) Turned() View { return View{v.Foe.Flip(), v.Own.Flip()} }

// Captures returns how many pieces are off the board.
func (v View) Captures() int { return 32 - (v.Own | v.Foe).Count() }

// Lost reports whether the last move won. Until then the mover has a step, for
// nothing blocks the diagonals of its foremost piece.
func (v View) Lost() bool { return v.Foe&Row1 != 0 || v.Own == 0 }

// Perft counts the sequences of exactly depth legal moves.
func (v View) Perft(depth int) (n uint64) {
	switch {
	case depth <= 0:
		return 1
	case v.Lost():
		return 0
	}
	west, ahead, east := v.Targets()
	if depth == 1 {
		return uint64(west.Count() + ahead.Count() + east.Count())
	}
	for h, b := range [...]Bitboard{west, ahead, east} {
		for ; b != 0; b &= b - 1 {
			n += v.After(NewStep(b.First(), Heading(h))).Perft(depth - 1)
		}
	}
	return n
}
