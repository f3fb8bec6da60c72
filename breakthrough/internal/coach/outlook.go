package coach

import (
	"fmt"

	"gridgames/breakthrough/internal/rules"
)

// A side has these chances only by a proof.
const won, lost = 100, 0

// certain holds the Chance of a proven win, by its winner.
var certain = [...]int{rules.White: won, rules.Black: lost}

// An Outlook is the engine's opinion of one of a game's positions.
type Outlook struct {
	Ply    int          // how many moves of the game lead to the position
	Chance int          // White's, in percent; only a proof gives 0 or 100
	WinsIn int          // the winner's moves, if the result is proven and the game is not over
	Line   []rules.Move // the expected play, starting with the best move
}

// An Analyst returns the outlook of a position in which a move is due. If it is given some moves, no other is allowed.
type Analyst func(rules.Position, []rules.Move) Outlook

// ChanceOf returns a side's chance of winning, in percent.
func (o Outlook) ChanceOf(side rules.Side) int {
	if side == rules.Black {
		return 100 - o.Chance
	}
	return o.Chance
}

// Describe puts the outlook into a phrase, such as "White stands better".
func (o Outlook) Describe() string {
	const betterChance, muchBetterChance = 55, 75
	leader := rules.White
	if o.Chance < 50 {
		leader = rules.Black
	}
	switch chance := o.ChanceOf(leader); {
	case o.WinsIn > 0:
		return fmt.Sprintf("%v wins in %d", leader, o.WinsIn)
	case chance < betterChance:
		return "the game is even"
	case chance < muchBetterChance:
		return fmt.Sprintf("%v stands better", leader)
	}
	return fmt.Sprintf("%v stands much better", leader)
}
