package check

import (
	"errors"
	"slices"
	"time"

	"gridgames/breakthrough/internal/rules"
)

const (
	columnA = 0
	columnH = 7

	// slowMoves is how long White holds back in the whole game, so that the server has a say in it.
	slowMoves = 20

	// usualMoves is about how many moves a check makes, and as many again for its other waits.
	usualMoves = 150
)

// whites returns a move of White's from its text, which must be well formed.
func whites(text string) rules.Move {
	m, _ := rules.ParseMove(text, rules.White)
	return m
}

// tryMove makes the first move of the assignment's example.
func (c *checker) tryMove() error {
	if err := c.ensureGame(); err != nil {
		return err
	}
	start := time.Now()
	err := c.play(whites("D2 FWD"), rowMove, "OK, and then the server's move")
	c.isSlow = time.Since(start) > c.Limit/usualMoves
	return err
}

func tryLevel(l level) func(*checker) error {
	return func(c *checker) error {
		if c.link != nil && c.link.game.level == l && len(c.link.game.moves) > 0 {
			return nil
		}
		if err := c.newGame(l); err != nil {
			return err
		}
		return c.play(whites("D2 FWD"), l.row, "OK, and then the server's move at "+l.name)
	}
}

// tryWhiteSides needs no board: A2 can step only to the right, and a piece stands on F3 only if G2 went left.
func (c *checker) tryWhiteSides() error {
	if err := c.ensureGame(); err != nil {
		return err
	}
	const expected = "OK and a move, as in the assignment's example, where D3 RIGHT goes to E4"
	for i, text := range []string{"A2 RIGHT", "G2 LEFT", "F3 FWD"} {
		if !c.link.game.allows(whites(text)) {
			continue
		}
		err := c.play(whites(text), rowWhiteSides, expected)
		var f *fault
		if i == 0 && errors.As(err, &f) && f.row == rowWhiteSides {
			c.send(exchanged(text))
			c.exchangesWhite = c.next(c.replyTime()).kind == ok
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// tryColumnH only warns, since the assignment's grammar stops at G.
func (c *checker) tryColumnH() error {
	if err := c.ensureGame(); err != nil {
		return err
	}
	moves := c.link.game.position().Moves()
	i := slices.IndexFunc(moves, func(m rules.Move) bool {
		return m.From.Column() == columnH && m.To.Column() == columnH && c.link.game.allows(m)
	})
	if i < 0 {
		return errGameOver
	}
	const expected = "OK and a move: the grammar leaves H out, but the board has it and clients use it"
	return asWarning(rowColumnH, c.play(moves[i], rowColumnH, expected))
}

// An illegalKind returns the directions, if any, in which a move from a square is illegal in one way.
type illegalKind func(p rules.Position, from rules.Square) []string

func fromEmptySquare(p rules.Position, from rules.Square) []string {
	if p.Symbol(from) == '_' && from.Row() >= 2 && p.Symbol(from+8) == '_' {
		return []string{"FWD"}
	}
	return nil
}

// opponentsPiece has room both ways, since a server that lets White move it may take FWD as either side's.
func opponentsPiece(p rules.Position, from rules.Square) []string {
	if p.Symbol(from) == 'X' && p.Symbol(from+8) != 'O' && p.Symbol(from-8) == '_' {
		return []string{"FWD"}
	}
	return nil
}

func ontoOwnPiece(p rules.Position, from rules.Square) []string {
	if p.Symbol(from) == 'O' && p.Symbol(from+8) == 'O' && p.Symbol(from+9) == 'O' {
		return []string{"FWD", "RIGHT"}
	}
	return nil
}

func offTheEdge(p rules.Position, from rules.Square) []string {
	if p.Symbol(from) == 'O' && from.Column() == columnA {
		return []string{"LEFT"}
	}
	return nil
}

func straightCapture(p rules.Position, from rules.Square) []string {
	if p.Symbol(from) == 'O' && p.Symbol(from+8) == 'X' {
		return []string{"FWD"}
	}
	return nil
}

// find returns statements that are illegal in the given way, in every reading of the game.
func (g *game) find(kind illegalKind) (statements []string) {
	for from := range rules.Square(7 * 8) {
		differs := func(r reading) bool { return kind(r.Position, from) == nil }
		if from.Column() == columnH || slices.ContainsFunc(g.readings, differs) {
			continue
		}
		for _, direction := range kind(g.position(), from) {
			statements = append(statements, from.String()+" "+direction)
		}
		break
	}
	return statements
}

func tryIllegal(r row, kind illegalKind) func(*checker) error {
	return func(c *checker) error {
		if err := c.ensureGame(); err != nil {
			return err
		}
		for c.link.game.find(kind) == nil {
			if err := c.playOn(blocking); err != nil {
				return err
			}
		}
		for _, statement := range c.link.game.find(kind) {
			if err := c.expectRefusal(c.spell(statement), r); err != nil {
				return err
			}
		}
		return c.expectSameGame(r)
	}
}

func (c *checker) expectRefusal(statement string, r row) error {
	c.send(statement)
	got := c.next(c.replyTime())
	isAcknowledged := got.kind == ok
	if isAcknowledged {
		got = c.next(c.replyTime())
	}
	if got.kind != illegal {
		return c.fault(r, "ILLEGAL")
	}
	if isAcknowledged {
		c.warn(rowGrammar, "ILLEGAL with no OK before it: a client takes OK to mean that its move stands")
	}
	return c.expectNoMore(r)
}

func (c *checker) tryGame() error {
	if err := c.ensureGame(); err != nil {
		return err
	}
	var err error
	for err == nil && len(c.link.game.moves) < 2*slowMoves {
		err = c.playOn(waiting)
	}
	for err == nil {
		err = c.playOn(attacking)
	}
	if err != errGameOver {
		return err
	}
	return c.watchEnd()
}

// watchEnd reads what follows the winning move. The assignment has no words for a result, so any comment will do.
func (c *checker) watchEnd() error {
	l := c.link
	var got reply
	if winner, _ := l.game.position().Winner(); winner == rules.White {
		got = c.next(c.replyTime())
		switch got.kind {
		case illegal:
			return c.fault(rowGame, "OK for White's winning move")
		case closed, silence:
			c.warn(rowEnd, "OK for the winning move: a client may take it as not made")
		}
	}
	isAnnounced := func() bool { return l.remarks > 0 }
	if got.kind != move && !isAnnounced() {
		got = c.nextUnless(c.replyTime(), isAnnounced)
	}
	if got.kind != move {
		got = c.next(c.quiet)
	}
	switch {
	case got.kind == move:
		c.fail(rowEnd, "no move after the winning one")
	case !isAnnounced():
		c.warn(rowEnd, "a comment that says who has won: a client that keeps no board cannot tell")
	}
	return nil
}

// tryEnd moves once more in the game that tryGame has finished. The server may refuse, say nothing or have hung up.
func (c *checker) tryEnd() error {
	p := c.link.game.position()
	for i := range 7 * 8 {
		from := rules.Square(7*8 - 1 - i) // The foremost piece is the least likely to be in a new game too.
		if p.Symbol(from) != 'O' || p.Symbol(from+8) != '_' || from.Column() == columnH {
			continue
		}
		c.send(from.String() + " FWD")
		got := c.next(c.replyTime())
		isAcknowledged := got.kind == ok
		if isAcknowledged {
			got = c.next(c.replyTime())
		}
		if got.kind == move || isAcknowledged && got.kind == silence {
			return c.fault(rowEnd, "ILLEGAL, since the game is over")
		}
		break
	}
	return nil
}
