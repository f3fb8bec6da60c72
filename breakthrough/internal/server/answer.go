package server

import (
	"cmp"
	"errors"
	"time"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

var errNoGame = errors.New("you have no game: start one with HUMAN-AI")

// answer obeys a line, or changes nothing and says why.
func (c *conversation) answer(l line) {
	s, err := c.parse(l)
	if err == nil {
		err = c.obey(s)
	}
	if err != nil {
		c.refuse(l, err)
	}
}

func (c *conversation) obey(s *protocol.Statement) error {
	switch s.Verb {
	case protocol.Remark:
	case protocol.Exit:
		c.accept()
		c.end(errExit)
	case protocol.Help:
		c.accept(protocol.HelpLines...)
	case protocol.Display:
		c.display = !c.display
		c.accept(c.board()...)
	case protocol.SetLevel:
		c.level = s.Level
		c.accept()
	case protocol.HumanAI:
		c.game, c.seat, c.level = rules.NewGame(), player.AsWhite, s.Level
		c.logf("%s game: %v", c.name, s)
		c.accept(c.board()...)
	case protocol.Setup:
		c.game, c.seat, c.level = s.Game, s.Seat, s.Level
		c.logf("%s game: SETUP %s %s after %d plies", c.name, s.Seat, s.Level, len(s.Game.History))
		c.accept(append(c.board(), protocol.SetupDone)...)
		c.reply()
	case protocol.AIAI:
		return c.challenge(s)
	case protocol.Hint, protocol.HintLine, protocol.Review, protocol.ReviewLine, protocol.Puzzle:
		return c.advise(s)
	default:
		return c.obeyInGame(s)
	}
	return nil
}

func (c *conversation) obeyInGame(s *protocol.Statement) error {
	if c.seat == player.Watching {
		return errNoGame
	}
	switch s.Verb {
	case protocol.Moves:
		c.accept(protocol.MoveList(c.game.Moves()))
	case protocol.Undo:
		index, found := c.seat.LastMove(c.game)
		if !found {
			return errors.New("there is no move to take back")
		}
		c.game = c.game.UpTo(index)
		c.accept(c.board()...)
	case protocol.Play:
		if err := c.game.Play(s.Move); err != nil {
			return err
		}
		c.accept(c.afterMove()...)
		c.reply()
	}
	return nil
}

func (c *conversation) accept(comments ...string) {
	c.send(append([]string{protocol.OK}, comments...)...)
}

// reply moves for the server, if it is the server's turn.
func (c *conversation) reply() {
	if !c.game.Over() && !c.seat.Holds(c.game.Turn) {
		c.think(c.level, c.Pace) // It fails only when the conversation has ended.
	}
}

// think makes and announces the engine's move, no sooner than pace.
func (c *conversation) think(level player.Level, pace time.Duration) (rules.Move, error) {
	due, p := time.Now().Add(pace), c.game.Position
	var move rules.Move
	err := c.await(func() (err error) {
		move, err = c.Engine.Choose(c.ctx, p, level, c.rng)
		return cmp.Or(err, c.sleepUntil(due))
	})
	if err == nil {
		c.announce(move)
	}
	return move, err
}

// announce plays a legal move that the client did not make. The move gets a
// write of its own, since some clients take a packet for a line.
func (c *conversation) announce(m rules.Move) {
	if err := c.game.Play(m); err != nil {
		panic(err)
	}
	c.send(m.String())
	c.send(c.afterMove()...)
}

// afterMove returns the comments that follow a move, and logs any result.
func (c *conversation) afterMove() []string {
	winner, over := c.game.Winner()
	if !over {
		return c.board()
	}
	c.logf("%s result: %v wins in %d plies", c.name, winner, len(c.game.History))
	return append(c.board(), protocol.Result(winner))
}

func (c *conversation) board() []string {
	if !c.display || c.game == nil {
		return nil
	}
	return protocol.Board(c.game.Position)
}
