package check

import "strings"

// tryDisplay turns the display on, off and on again. From then on, every move's board is checked.
func (c *checker) tryDisplay() error {
	if err := c.ensureGame(); err != nil {
		return err
	}
	isOn, err := c.drawsAfterMove()
	if err != nil {
		return err
	}
	c.showsBoardFirst = isOn
	if isOn {
		c.warn(rowDisplay, "no board before DISPLAY, as in the assignment's example")
		if err := c.turnDisplayOff(); err != nil {
			return err
		}
	}
	if err := c.turnDisplayOn(); err != nil {
		return err
	}
	if err := c.playOn(waiting); err != nil {
		return err
	}
	if err := c.turnDisplayOff(); err != nil {
		return err
	}
	c.link.game.isShown = true
	return c.command("DISPLAY", rowDisplay)
}

func (c *checker) turnDisplayOn() error {
	before := c.link.boards.count
	c.link.boards.last = picture{}
	if err := c.command("DISPLAY", rowDisplay); err != nil {
		return err
	}
	c.link.game.isShown = true
	switch {
	case c.awaitBoard():
	case c.link.boards.count > before:
		return c.boardFault(rowDisplay, "this position")
	default:
		c.warn(rowDisplay, "a board at once, as in the assignment's example")
	}
	return nil
}

func (c *checker) turnDisplayOff() error {
	c.link.game.isShown = false
	if err := c.command("DISPLAY", rowDisplay); err != nil {
		return err
	}
	if err := c.expectNoMore(rowDisplay); err != nil {
		return err
	}
	isOn, err := c.drawsAfterMove()
	if err == nil && isOn {
		return c.fault(rowDisplay, "no board, since DISPLAY has turned it off")
	}
	return err
}

// drawsAfterMove makes a move, and reports whether a board follows it.
func (c *checker) drawsAfterMove() (bool, error) {
	before := c.link.boards.count
	err := c.playOn(waiting)
	if err == nil {
		err = c.expectNoMore(rowMove)
	}
	return c.link.boards.count > before, err
}

// tryUndo makes some moves and takes them all back. The first can then be made again only if its piece is back too.
func tryUndo(r row, count int) func(*checker) error {
	return func(c *checker) error {
		if err := c.ensureGame(); err != nil {
			return err
		}
		g := &c.link.game
		first := len(g.moves)
		for range count {
			if err := c.playOn(waiting); err != nil {
				return err
			}
		}
		again := g.readings[0].History[first]
		if err := c.expectNoMore(rowMove); err != nil {
			return err
		}
		for range count {
			if err := c.command("UNDO", r); err != nil {
				return err
			}
			g.undo()
		}
		if err := c.expectNoMore(r); err != nil {
			return err
		}
		return c.play(again, r, "that this move can be made again, since UNDO took it back")
	}
}

// tryEarlyUndo takes any answer, since the assignment has OK for every command and this one cannot be obeyed.
func (c *checker) tryEarlyUndo() error {
	if err := c.newGame(c.usualLevel()); err != nil {
		return err
	}
	c.send("UNDO")
	isAnswered := func() bool { return c.link.remarks > 0 }
	switch c.nextUnless(c.replyTime(), isAnswered).kind {
	case ok, illegal:
	case comment, silence:
		c.warn(rowEarlyUndo, "OK or ILLEGAL: a client waits for one")
	default:
		return c.fault(rowEarlyUndo, "OK or ILLEGAL")
	}
	if err := c.expectNoMore(rowEarlyUndo); err != nil {
		return err
	}
	return c.expectSameGame(rowEarlyUndo)
}

// tryComment takes OK or silence, since a comment is a statement and no command.
func (c *checker) tryComment() error {
	if err := c.ensureGame(); err != nil {
		return err
	}
	m := c.link.game.choose(plain)
	c.send("; " + m.String())
	got := c.next(c.quiet)
	if got.kind == ok {
		got = c.next(c.quiet)
	}
	if got.kind != silence {
		return c.fault(rowComment, "OK or nothing")
	}
	return c.play(m, rowComment, "OK and a move, since the same words in a comment did nothing")
}

// tryCase sends each statement that works in capitals in another case.
func (c *checker) tryCase() error {
	l := c.usualLevel()
	if err := c.start("Human-Ai "+strings.ToLower(l.name), l, rowCase); err != nil {
		return err
	}
	moves := []string{"d2 fwd", "B2 Fwd"}
	if c.works[rowWhiteSides] {
		moves = append(moves, "f2 Left", "G2 right")
	}
	for _, text := range moves {
		m := whites(text)
		if !c.link.game.allows(m) {
			continue
		}
		c.send(text)
		if err := c.awaitAnswer(m, rowCase, "OK, and then the server's move"); err != nil {
			return err
		}
	}
	for _, command := range []struct {
		text string
		row  row
	}{{"undo", rowUndo}, {"Display", rowDisplay}} {
		if !c.works[command.row] {
			continue
		}
		if err := c.expectNoMore(rowMove); err != nil {
			return err
		}
		if err := c.command(command.text, rowCase); err != nil {
			return err
		}
	}
	if !c.works[rowExit] {
		return nil
	}
	return c.exit("exit", rowCase)
}
