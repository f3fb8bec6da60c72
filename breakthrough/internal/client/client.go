// Package client speaks the protocol to one server, ours or anyone's, and follows
// the game as that server has it. Each call blocks until the server has answered,
// the link has failed or the context has ended. A Client is for one goroutine.
//
//	client.go  statements, their verdicts and the server's moves
//	setup.go   giving a server a game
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
}

// A State is what a server has agreed to.
type State struct {
	Game    *rules.Game // nil unless the server is known to hold one; it knows no resignation
	Seat    player.Seat
	Level   player.Level // the server's, which plays White in AI-AI
	Rival   player.Level // Black's in AI-AI
	Aborted string       // why the server has given its AI-AI game up, if it has
	Display bool
}

// State returns the state as it stands. Later calls do not change its Game.
func (c *Client) State() State { return c.state }

// Owes reports whether a move is due from the server, for which [Client.Listen] waits.
func (c *Client) Owes() bool {
	s := &c.state
	return s.Game != nil && !s.Game.Over() && s.Aborted == "" && !s.Seat.Holds(s.Game.Turn)
}

// Do sends a statement, and returns nil for OK or a [Refusal] for ILLEGAL.
//
// If ctx ends before the verdict on a move that the server is to answer, the move
// stands until [Client.Listen] returns a Refusal. Any other verdict could then be
// taken for the next statement's, so the link is closed.
func (c *Client) Do(ctx context.Context, s *protocol.Statement) error {
	if s.Verb == protocol.Setup {
		return c.sendSetup(ctx, s)
	}
	return c.ask(ctx, s)
}

func (c *Client) ask(ctx context.Context, s *protocol.Statement) error {
	if err := c.awaitStrayOK(ctx); err != nil {
		return err
	}
	if err := c.send(s); err != nil || s.Verb == protocol.Remark {
		return err
	}
	before := c.state.Game
	if s.Verb == protocol.Play && before != nil {
		return c.judgeMove(ctx, s, before)
	}
	err := c.verdict(ctx, s)
	if err == nil {
		c.apply(s)
	}
	return c.closeIfCancelled(ctx, err)
}

// judgeMove waits for the verdict on a move. A legal one is played meanwhile, since the answer to it may come first.
func (c *Client) judgeMove(ctx context.Context, s *protocol.Statement, before *rules.Game) error {
	after := *before
	illegal := after.Play(s.Move)
	c.state.Game = &after
	isInDoubt := c.isUndoInDoubt
	err := c.verdict(ctx, s)
	switch {
	case err == nil && illegal != nil:
		return c.fail(fmt.Errorf("the server accepted an illegal move: %w", illegal))
	case err == nil, ctx.Err() != nil && c.Owes():
		return err
	case isInDoubt && illegal == nil: // The refusal may be a late one of UNDO.
		c.state.Game = nil
	default:
		c.state.Game = before
	}
	return c.closeIfCancelled(ctx, err)
}

// Listen returns after the server's next move, after any other change to the
// State, or with an error. The server has a time limit only if it owes a move.
func (c *Client) Listen(ctx context.Context) error {
	limit := c.limits.Move
	if !c.Owes() {
		limit = 0
	}
	a, err := c.await(ctx, limit, func(a protocol.Ack) bool {
		return a.IsMove || a.Has(protocol.RivalPlays) || a.Has(protocol.GameAborted)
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
	exit := &protocol.Statement{Verb: protocol.Exit}
	if c.Owes() {
		c.send(exit)
	} else {
		c.Do(ctx, exit)
	}
	c.Close()
}

// Close drops the link at once.
func (c *Client) Close() { c.fail(ErrClosed) }

// closeIfCancelled ends a link whose server is at work on something that nobody waits for any more.
func (c *Client) closeIfCancelled(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		c.fail(context.Canceled)
	}
	return err
}

// verdict waits for OK or ILLEGAL to the statement that was sent.
func (c *Client) verdict(ctx context.Context, s *protocol.Statement) error {
	limit := c.limits.Move
	if c.mayIgnore(s) {
		limit = c.limits.Ack
	}
	a, err := c.await(ctx, limit, func(a protocol.Ack) bool {
		return a.Word == protocol.OK || a.Word == protocol.Illegal || a.IsMove && c.startsPlay(s)
	})
	if err != nil {
		return c.noVerdict(s, err)
	}
	c.isUndoInDoubt = false
	switch {
	case a.Word == protocol.Illegal:
		return c.refusal(ctx, a)
	case a.IsMove: // It comes before the OK.
		c.unread = &a
		c.expectStrayOK()
	default:
		c.acknowledged[s.Verb] = true
	}
	return nil
}

// refusal reads the comment that follows ILLEGAL with the reason.
func (c *Client) refusal(ctx context.Context, illegal protocol.Ack) error {
	c.expectStrayOK()
	if reason := reasonInLine(illegal); reason != "" {
		return Refusal{reason}
	}
	a, err := c.await(ctx, c.limits.Trail, func(protocol.Ack) bool { return true })
	switch {
	case err == ErrSilent:
	case err != nil:
		return err
	case a.IsComment():
		return Refusal{a.Text()}
	default:
		c.unread = &a
	}
	return Refusal{}
}

// apply does to the state what the server has done for an accepted statement that is no move.
func (c *Client) apply(s *protocol.Statement) {
	state := &c.state
	switch s.Verb {
	case protocol.HumanAI:
		*state = State{Game: rules.NewGame(), Seat: player.AsWhite, Level: s.Level, Display: state.Display}
	case protocol.AIAI:
		*state = State{Game: rules.NewGame(), Seat: player.Watching, Level: s.Level, Rival: s.TheirLevel, Display: state.Display}
	case protocol.Display:
		state.Display = !state.Display
	case protocol.SetLevel:
		state.Level = s.Level
	case protocol.Undo:
		c.takeBack()
	}
}

// takeBack returns to the position before our last move, and reports whether there was one.
func (c *Client) takeBack() bool {
	if c.state.Game == nil {
		return false
	}
	index, found := c.state.Seat.LastMove(c.state.Game)
	if found {
		c.state.Game = c.state.Game.UpTo(index)
	}
	return found
}

// hear acts on a line that answers no statement.
func (c *Client) hear(a protocol.Ack) error {
	if err := c.handleUnasked(a); err != nil || !c.Owes() {
		return err
	}
	if a.IsMove {
		return c.hearMove(a)
	}
	if c.state.Seat != player.Watching {
		return nil
	}
	if reason, found := a.After(protocol.GameAborted); found {
		c.state.Aborted = abortReason(reason)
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
