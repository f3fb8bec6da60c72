package coach

import (
	"strconv"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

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
