package coach

import "gridgames/breakthrough/internal/rules"

// An Outlook is the engine's opinion of one of a game's positions.
type Outlook struct {
	Ply    int          // how many moves of the game lead to the position
	Chance int          // White's, in percent; only a proof gives 0 or 100
	WinsIn int          // the winner's moves, if the result is proven and the game is not over
	Line   []rules.Move // the expected play, starting with the best move
}

// ChanceOf returns a side's chance of winning, in percent.
func (o Outlook) ChanceOf(side rules.Side) int {
	if side == rules.Black {
		return 100 - o.Chance
	}
	return o.Chance
}

// Leader returns the side with the better chance.
func (o Outlook) Leader() rules.Side {
	if o.Chance < 50 {
		return rules.Black
	}
	return rules.White
}
