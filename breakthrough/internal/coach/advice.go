package coach

import (
	"fmt"
	"strconv"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// lessons holds, for each kind but Position, what some moves did and the habit that prevents it.
var lessons = [kinds]struct{ fault, habit string }{
	AllowsWin:   {"allowed a forced win", "Before you move, count the guards in the way of each enemy in your half."},
	MissesWin:   {"missed a forced win", "With a piece near the far row, look for a way to outnumber a guard or draw it away."},
	RunsOut:     {"ran out of safe moves", "Keep some moves in hand, with pieces that guard nothing."},
	LosesPiece:  {"lost a piece", "Before you move, count the attackers and guards of the piece, and of those that it guards."},
	MissesPiece: {"missed winning a piece", "Look at every capture first, and count its attackers and guards."},
	LeavesHome:  {"took a needed guard from the home rows", "Before you move a piece at home, see which two squares it guards."},
	LetsIn:      {"let a piece in", "Keep a guard on each square in your half that an enemy can reach."},
	Overreaches: {"went forward too soon", "Bring up other pieces before you enter the opponent's half."},
	Tolerates:   {"left an advanced enemy alone", "Attack a piece that enters your half, and exchange it before others join it."},
}

// Lesson returns the one thing for a side to work on: the kind of mistake that
// it made most often, or at the greatest cost among equals. It is empty if no kind recurs.
// It says "your" to a student who holds only that side.
func (r *Report) Lesson(side rules.Side, student player.Seat) string {
	var counts, costs [kinds]int
	for _, index := range r.Mistakes(player.SeatOf(side)) {
		if v := r.Verdict(index); v.Reason.Kind != Position {
			counts[v.Reason.Kind]++
			costs[v.Reason.Kind] += v.Cost
		}
	}
	worst := Position
	for kind := range kinds {
		if counts[kind] > counts[worst] || counts[kind] == counts[worst] && costs[kind] > costs[worst] {
			worst = kind
		}
	}
	if counts[worst] < 2 {
		return ""
	}
	whose := side.String() + "'s"
	if student == player.SeatOf(side) {
		whose = "your"
	}
	return fmt.Sprintf("%d of %s moves %s. %s", counts[worst], whose, lessons[worst].fault, lessons[worst].habit)
}

// SuggestLevel returns the next level up after a clear win by a side against a
// level, and the next one down after a clear loss. A result is clear if the
// loser resigned, or was two pieces behind, or had none within two steps of winning.
func SuggestLevel(game *rules.Game, side rules.Side, level player.Level) (next player.Level, found bool) {
	const shortestGame = 10 // plies; a person who resigns sooner only wants another game
	winner, over := game.Winner()
	if !over || len(game.History) < shortestGame {
		return 0, false
	}
	loser := game.Pieces(winner.Other())
	nearGoal := rules.Row6 | rules.Row7
	if winner == rules.White {
		nearGoal = nearGoal.Flip()
	}
	isClear := game.Resigned() || loser&nearGoal == 0 || game.Pieces(winner).Count()-loser.Count() >= 2
	if !isClear {
		return 0, false
	}

	number := int(level) - 1
	if winner == side {
		number = int(level) + 1
	}
	next, err := player.ParseLevel(strconv.Itoa(number))
	return next, err == nil
}
