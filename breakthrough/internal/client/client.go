// Package client speaks the protocol to one server, ours or anyone's, and follows
// the game as that server has it. Each call blocks until the server has answered,
// the link has failed or the context has ended. A Client is for one goroutine.
//
//	client.go  statements, their verdicts and the server's moves
//	advice.go  our extensions: legal moves, hints, reviews and puzzles
//	login.go   dialling and the password
//	link.go    lines in and out, and their log
//	habits.go  putting up with other people's servers
//	faults.go  naming their mistakes
package client

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// A Client is logged in at a server.
type Client struct {
	link
	knowledge
	state State

	awaited     *protocol.Statement // it was sent, and its verdict has not come
	interrupted bool                // a call ended early, and the server has given no verdict since
}

// A State is what a server has agreed to.
type State struct {
	Game    *rules.Game // nil before the first game; it knows no resignation
	Seat    player.Seat
	Level   player.Level // the server's, which plays White in AI-AI
	Rival   player.Level // Black's in AI-AI
	Aborted string       // why the server has given its AI-AI game up, if it has
	Display bool
}

// OwesMove reports whether a move is due from the server.
func (s State) OwesMove() bool {
	return s.Game != nil && !s.Game.Over() && s.Aborted == "" && !s.Seat.Holds(s.Game.Turn)
}

// State returns the state as it stands. Later calls do not change its Game.
func (c *Client) State() State { return c.state }

// Owes reports whether a move or a verdict is due, for which [Client.Listen] waits.
func (c *Client) Owes() bool { return c.state.OwesMove() || c.awaited != nil }

// Busy reports whether a statement sent now may have to wait for the server.
func (c *Client) Busy() bool { return c.Owes() || c.interrupted }

// Do sends a statement, and returns nil for OK or a [Refusal] for ILLEGAL.
// [Client.Listen] gets any move that follows.
//
// If ctx ends first, Listen takes up the verdict. A statement that replaces
// the game cannot be left open so, and closes the link with [ErrInterrupted].
func (c *Client) Do(ctx context.Context, s protocol.Statement) error {
	var err error
	switch s.Verb {
	case protocol.Remark:
		return c.send(s)
	case protocol.Setup:
		err = c.setUp(ctx, s)
	case protocol.HumanAI, protocol.AIAI:
		err = c.ask(ctx, s)
	default:
		return c.ask(ctx, s)
	}
	return c.closeIfCancelled(ctx, err)
}

// Listen returns after the server's next move, after any other change to the
// State, or with an error. The server has a time limit only if it owes something.
func (c *Client) Listen(ctx context.Context) error {
	if c.awaited != nil {
		return c.verdict(ctx)
	}
	limit := c.limits.Move
	if !c.state.OwesMove() {
		limit = 0
	}
	a, err := c.await(ctx, limit, func(a protocol.Ack) bool {
		return a.IsMove || hasHeading(protocol.RivalPlays)(a) || hasHeading(protocol.GameAborted)(a)
	})
	if err == ErrSilent {
		return c.fail(err)
	} else if err != nil {
		return err
	}
	return c.hear(a)
}

// Quit says EXIT and closes the link. EXIT is a courtesy, so it does not matter how the server takes it.
func (c *Client) Quit(ctx context.Context) {
	exit := protocol.Statement{Verb: protocol.Exit}
	if c.Busy() {
		c.send(exit)
	} else {
		c.ask(ctx, exit)
	}
	c.Close()
}

// Close drops the link at once.
func (c *Client) Close() { c.fail(ErrClosed) }

// closeIfCancelled ends a link whose server is at work on something that nobody wants any more.
func (c *Client) closeIfCancelled(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		c.interrupted = true
		c.fail(ErrInterrupted)
	}
	return err
}

// ask sends a statement and waits for its verdict.
func (c *Client) ask(ctx context.Context, s protocol.Statement) error {
	if c.awaited != nil {
		return errors.New("the server has not answered the last statement yet")
	}
	if err := c.awaitStrayOK(ctx); err != nil {
		return err
	}
	if err := c.send(s); err != nil {
		return err
	}
	c.awaited = &s
	return c.verdict(ctx)
}

// verdict waits for OK or ILLEGAL to the awaited statement, and acts on it.
func (c *Client) verdict(ctx context.Context) error {
	s := *c.awaited
	a, err := c.await(ctx, c.verdictLimit(s), func(a protocol.Ack) bool {
		return isVerdict(a) || a.IsMove && c.startsPlay(s)
	})
	c.interrupted = err != nil && ctx.Err() != nil
	if c.interrupted {
		return err
	}
	c.awaited = nil

	switch {
	case err != nil:
		err = c.noVerdict(ctx, s, err)
	case a.Word == protocol.Illegal:
		err = c.refusal(ctx, a)
	case a.IsMove:
		c.takeMoveForOK(a)
	default:
		c.acknowledged[s.Verb] = true
	}
	if err != nil {
		return err
	}
	return c.apply(s)
}

func isVerdict(a protocol.Ack) bool { return a.Word == protocol.OK || a.Word == protocol.Illegal }

// refusal reads the comment that follows ILLEGAL with the reason.
func (c *Client) refusal(ctx context.Context, illegal protocol.Ack) error {
	c.expectStrayOK()
	if reason := reasonInLine(illegal); reason != "" {
		return Refusal{c.masked(reason)}
	}
	a, err := c.await(ctx, c.limits.Trail, func(protocol.Ack) bool { return true })
	switch {
	case err == ErrSilent:
	case err != nil:
		return err
	case a.IsComment():
		return Refusal{c.masked(a.Text())}
	default:
		c.unread = &a
	}
	return Refusal{}
}

// apply does to the state what the server has done for an accepted statement.
func (c *Client) apply(s protocol.Statement) error {
	state := &c.state
	switch {
	case s.Verb == protocol.HumanAI:
		*state = State{Game: rules.NewGame(), Seat: player.AsWhite, Level: s.Level, Display: state.Display}
	case s.Verb == protocol.AIAI:
		*state = State{Game: rules.NewGame(), Seat: player.Watching, Level: s.Level, Rival: s.TheirLevel, Display: state.Display}
	case s.Verb == protocol.Display:
		state.Display = !state.Display
	case state.Game == nil || state.Seat == player.Watching:
	case s.Verb == protocol.SetLevel:
		state.Level = s.Level
	case s.Verb == protocol.Undo:
		c.takeBack()
	case s.Verb == protocol.Play:
		game := *state.Game
		if err := game.Play(s.Move); err != nil {
			return c.fail(fmt.Errorf("the server accepted an illegal move: %w", err))
		}
		state.Game = &game
	}
	return nil
}

// takeBack returns to the position before our last move, and reports whether there was one.
func (c *Client) takeBack() bool {
	index, found := c.state.Seat.LastMove(c.state.Game)
	if found {
		c.state.Game = c.state.Game.UpTo(index)
	}
	return found
}

// hear acts on a line that answers no statement.
func (c *Client) hear(a protocol.Ack) error {
	if err := c.hearOddity(a); err != nil || !c.state.OwesMove() {
		return err
	}
	if a.IsMove {
		return c.hearMove(a)
	}
	if c.state.Seat != player.Watching {
		return nil
	}
	if reason, found := a.After(protocol.GameAborted); found {
		c.state.Aborted = abortReason(c.masked(reason))
	}
	if word, found := a.After(protocol.RivalPlays); found {
		if level, err := player.ParseLevel(word); err == nil {
			c.state.Rival = level
		}
	}
	return nil
}

func (c *Client) hearMove(a protocol.Ack) error {
	game := *c.state.Game
	if _, err := game.PlayText(a.Code()); err != nil {
		return c.fail(illegalMove(*c.state.Game, a, err))
	}
	c.state.Game = &game
	c.renewAllowance()
	return nil
}

// abortReason rewords our server's reason, in which "the server" is the other one.
func abortReason(reason string) string {
	if rest, found := strings.CutPrefix(reason, "the server "); found {
		return "the other server " + rest
	}
	return strings.TrimSuffix("the AI-AI game was given up: "+reason, ": ")
}

func isRefusal(err error) bool { return errors.As(err, new(Refusal)) }
