package check

import (
	"errors"
	"slices"
	"strings"
	"time"

	"gridgames/breakthrough/internal/rules"
)

// A level is a difficulty, with the row that answers for it.
type level struct {
	name string
	row  row
}

var (
	easy   = level{"EASY", rowEasy}
	medium = level{"MEDIUM", rowMedium}
	hard   = level{"HARD", rowHard}
)

// A game is the one on a link. Black's LEFT may be meant either way, and that can
// take many moves to show, so both readings are followed until one is ruled out.
type game struct {
	level    level
	readings []reading // empty before HUMAN-AI; the mover's own comes first
	moves    []string  // as they were sent and came
	isShown  bool      // the display is on, and its boards are to be checked
}

type reading struct {
	rules.Game
	isExchanged bool // Black's LEFT is White's LEFT
}

func (g *game) position() rules.Position { return g.readings[0].Position }

func (g *game) isOver() bool { return g.readings[0].Over() }

// allows reports whether a move is legal in every reading.
func (g *game) allows(m rules.Move) bool {
	return !slices.ContainsFunc(g.readings, func(r reading) bool { return r.Play(m) != nil })
}

// undo takes back a move of each side.
func (g *game) undo() {
	g.moves = g.moves[:len(g.moves)-2]
	for i := range g.readings {
		g.readings[i].Game = *g.readings[i].UpTo(len(g.moves))
	}
}

// exchanged returns a move's text with LEFT for RIGHT, and RIGHT for LEFT.
func exchanged(text string) string {
	text = strings.ToUpper(text)
	if strings.Contains(text, "LEFT") {
		return strings.Replace(text, "LEFT", "RIGHT", 1)
	}
	return strings.Replace(text, "RIGHT", "LEFT", 1)
}

// keepReadings keeps the readings that fit what the server has sent. If none does, it changes nothing and reports false.
func (c *checker) keepReadings(fits func(*reading) bool) bool {
	g := &c.link.game
	var kept []reading
	for _, r := range g.readings {
		if fits(&r) {
			kept = append(kept, r)
		}
	}
	switch {
	case len(kept) == 0:
		return false
	case len(kept) == 1 && kept[0].isExchanged:
		c.fail(rowBlackSides, "the mover's own sides; this game fits only if Black's LEFT is towards A")
	case len(kept) == 1:
		c.sawOwnSides = true
	}
	g.readings = kept
	return true
}

// ensureGame keeps the game if it goes on, and else starts one, with the display on if that works.
func (c *checker) ensureGame() error {
	if l := c.link; l != nil && !l.isClosed && len(l.game.readings) > 0 && !l.game.isOver() {
		return nil
	}
	if err := c.newGame(c.usualLevel()); err != nil {
		return err
	}
	if !c.works[rowDisplay] || c.hasFailed(rowDisplay) {
		return nil
	}
	c.link.game.isShown = true
	if c.showsBoardFirst {
		return nil
	}
	if err := c.command("DISPLAY", rowDisplay); err != nil {
		return err
	}
	return c.expectNoMore(rowDisplay)
}

// usualLevel returns the first level that has not failed.
func (c *checker) usualLevel() level {
	for _, l := range []level{easy, medium} {
		if !c.hasFailed(l.row) {
			return l
		}
	}
	return hard
}

func (c *checker) newGame(l level) error { return c.start("HUMAN-AI "+l.name, l, l.row) }

// start sends a statement that starts a game. The assignment promises only one game to a connection.
func (c *checker) start(statement string, l level, owner row) error {
	if c.link != nil && len(c.link.game.readings) > 0 {
		c.hangUp()
	}
	if err := c.ensureLogin(); err != nil {
		return err
	}
	c.send(statement)
	switch kind := c.next(c.patience(rowStart)).kind; {
	case kind == silence && (!c.works[rowStart] || c.hasFailed(rowStart)):
		c.fail(rowStart, "OK")
	case kind != ok:
		return c.fault(owner, "OK")
	}
	if c.repeatsLevel {
		if err := c.command(l.name, owner); err != nil {
			return err
		}
	}
	c.link.game = game{level: l, readings: []reading{{*rules.NewGame(), false}, {*rules.NewGame(), true}}}
	return nil
}

// command sends a statement that must get OK.
func (c *checker) command(statement string, owner row) error {
	c.send(statement)
	if c.next(c.replyTime()).kind != ok {
		return c.fault(owner, "OK")
	}
	return nil
}

// spell returns the statement for a move of White's.
func (c *checker) spell(text string) string {
	if c.exchangesWhite {
		return exchanged(text)
	}
	return text
}

// playOn makes any move that suits a plan. It is no test of the row that is being tried.
func (c *checker) playOn(p plan) error {
	m := c.link.game.choose(p)
	owner := rowGame
	if m.From.Column() != m.To.Column() && c.hasFailed(rowWhiteSides) && !c.exchangesWhite {
		owner = rowWhiteSides
	}
	c.send(c.spell(m.String()))
	if err := c.awaitAnswer(m, owner, "OK, and then the server's move"); err != nil {
		return err
	}
	return c.expectBoard(rowDisplay, "this position")
}

// play makes a move that tests a row: that row fails if the move is refused, or if the board is wrong after it.
func (c *checker) play(m rules.Move, owner row, expected string) error {
	c.send(c.spell(m.String()))
	if err := c.awaitAnswer(m, owner, expected); err != nil {
		return err
	}
	return c.expectBoard(owner, expected+", with this position")
}

// expectSameGame checks that the last exchange has changed nothing.
func (c *checker) expectSameGame(owner row) error {
	before := excerpt(c.link.sent, 20)
	return c.play(c.link.game.choose(plain), owner, "that the game goes on as it was before "+before)
}

// awaitAnswer follows a move that has been sent, and the server's answer. It returns errGameOver if either wins.
func (c *checker) awaitAnswer(m rules.Move, owner row, expected string) error {
	g := &c.link.game
	c.keepReadings(func(r *reading) bool { return r.Play(m) == nil })
	if g.isOver() {
		g.moves = append(g.moves, m.String())
		return errGameOver
	}

	answer := c.next(c.thinkTime())
	if answer.kind == move {
		c.next(c.quiet)
		c.warn(rowMove, "OK first, and then the server's move")
	}
	if answer.kind == ok {
		answer = c.next(c.thinkTime())
	}
	if answer.kind == ok {
		c.warn(rowGrammar, "one OK for each statement: another puts a client out of step")
		answer = c.next(c.thinkTime())
	}
	if answer.kind != move {
		return c.fault(owner, expected)
	}
	return c.follow(m, answer.text)
}

// follow plays the server's answer to a move.
func (c *checker) follow(ours rules.Move, answer string) error {
	g := &c.link.game
	var reasons []error
	isLegal := c.keepReadings(func(r *reading) bool {
		text := answer
		if r.isExchanged {
			text = exchanged(answer)
		}
		_, err := r.PlayText(text)
		reasons = append(reasons, err)
		return err == nil
	})
	if !isLegal {
		return c.fault(rowGame, "a legal move, but "+reasons[0].Error())
	}
	g.moves = append(g.moves, ours.String(), strings.ToUpper(answer))
	if g.isOver() {
		return errGameOver
	}
	return nil
}

// thinkTime is the wait for the server's move.
func (c *checker) thinkTime() time.Duration {
	if c.link.game.level == easy {
		return c.Limit / 6
	}
	return c.Limit / 3
}

func (c *checker) judgeBlackSides() error {
	if !c.sawOwnSides {
		return errors.New("none of the server's moves showed it")
	}
	return nil
}
