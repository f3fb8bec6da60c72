package rules

// A Game is a position and the way to it from the start.
type Game struct {
	Position
	History []Move
}

func NewGame() *Game { return &Game{Position: Start()} }

// Play makes a move, or changes nothing and says why it is illegal.
func (g *Game) Play(m Move) (err error) {
	if g.Position, err = g.Position.Play(m); err == nil {
		g.History = append(g.History, m)
	}
	return err
}

// Undo takes back White's last move and Black's answer, if there was one.
// It reports whether there was a move to take back.
func (g *Game) Undo() bool {
	history := g.History
	if len(history) == 0 {
		return false
	}
	*g = *NewGame()
	for _, m := range history[:(len(history)-1)&^1] {
		g.Play(m) // legal the first time
	}
	return true
}
