package coach

import (
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// SuggestLevel returns the next level up after a clear win by a side against a level, and the next one down after a clear loss.
// A result is clear if the loser resigned, or was two pieces behind, or had none within two steps of winning.
func SuggestLevel(game *rules.Game, side rules.Side, level player.Level) (next player.Level, found bool) {
	const shortestGame = 10 // plies; a person who resigns sooner only wants another game
	winner, over := game.Winner()
	if !over || len(game.History) < shortestGame {
		return 0, false
	}
	loser := game.Pieces(winner.Other())
	nearGoal := rows(winner, 2, 3)
	isClear := game.Resigned() || loser&nearGoal == 0 || game.Pieces(winner).Count()-loser.Count() >= 2
	next = level - 1
	if winner == side {
		next = level + 1
	}
	return next, isClear && player.Easy <= next && next <= player.Hard
}
