package check

import (
	"slices"

	"gridgames/breakthrough/internal/rules"
)

// win is the worth of a winning move.
const win = 1000

// A plan says how much White wants a move, beyond staying in the game.
type plan func(p rules.Position, m rules.Move) int

// waiting keeps the pieces in their own half, to make the game last.
func waiting(_ rules.Position, m rules.Move) int {
	if m.To.Row() > 3 {
		return -2 * win
	}
	return -m.To.Row()
}

// plain is waiting, with no diagonal step if there is any other.
func plain(p rules.Position, m rules.Move) int {
	if m.From.Column() != m.To.Column() {
		return waiting(p, m) - win
	}
	return waiting(p, m)
}

// attacking pushes the foremost piece, to end the game soon.
func attacking(_ rules.Position, m rules.Move) int { return 3 * m.To.Row() }

// blocking puts pieces straight in front of Black's.
func blocking(p rules.Position, m rules.Move) int {
	if p.Pieces(rules.Black).Has(m.To + 8) {
		return 30
	}
	if m.To.Row() == 7 {
		return -2 * win
	}
	return m.To.Row()
}

// choose returns White's move. It looks no further than the next capture, which is enough to keep an easy game going.
func (g *game) choose(wanted plan) rules.Move {
	p := g.position()
	worth := func(m rules.Move) int { return wanted(p, m) + prudence(p, m) + g.certainty(m) }
	return slices.MaxFunc(p.Moves(), func(a, b rules.Move) int { return worth(a) - worth(b) })
}

// certainty shuns a move that a server may refuse by some reading of the assignment.
func (g *game) certainty(m rules.Move) int {
	const doubtful = -10_000
	if m.From.Column() == columnH || !g.allows(m) {
		return doubtful
	}
	return 0
}

// prudence values a move by what it wins, takes and leaves to be taken.
func prudence(p rules.Position, m rules.Move) int {
	const (
		capture   = 20 // and as much again for each row that the victim is past the middle
		loss      = 15
		homeGuard = 10
	)
	after, _ := p.Play(m)
	if after.Lost() {
		return win
	}
	worth := 0
	if p.Pieces(rules.Black).Has(m.To) {
		worth += capture * max(1, 5-m.To.Row())
	}
	if slices.ContainsFunc(after.Moves(), func(answer rules.Move) bool { return answer.To == m.To }) {
		worth -= loss
	}
	if m.From.Row() == 0 {
		worth -= homeGuard
	}
	return worth
}
