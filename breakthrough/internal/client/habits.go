package client

import (
	"context"
	"errors"
	"strings"

	"gridgames/breakthrough/internal/protocol"
)

// knowledge is what a client has learnt of its server.
type knowledge struct {
	isOurs        bool // it has answered SETUP, so it acknowledges everything
	lacksSetup    bool
	isUndoInDoubt bool // silence was taken for the OK to UNDO, and no verdict has come since
	acknowledged  map[protocol.Verb]bool
}

// isWinningMove reports whether the statement that was just sent has ended the game.
func (c *Client) isWinningMove(s *protocol.Statement) bool {
	return s.Verb == protocol.Play && c.state.Game != nil && c.state.Game.Over()
}

// startsPlay reports whether a move may follow the OK to the statement that was just sent.
func (c *Client) startsPlay(s *protocol.Statement) bool {
	return s.Verb == protocol.AIAI || s.Verb == protocol.Play && !c.isWinningMove(s)
}

// mayIgnore reports whether the server may never answer the statement that was just sent.
// That is so only if it has not shown that it does answer.
func (c *Client) mayIgnore(s *protocol.Statement) bool {
	switch {
	case s.Verb == protocol.Exit:
		return true
	case c.startsPlay(s), c.isOurs:
		return false
	}
	return s.Verb == protocol.Play || !c.acknowledged[s.Verb]
}

// noVerdict decides what it means that neither OK nor ILLEGAL has come. Silence
// accepts a statement that the server may ignore, and hanging up accepts the winning move.
func (c *Client) noVerdict(s *protocol.Statement, err error) error {
	switch {
	case errors.Is(err, ErrClosed) && c.isWinningMove(s):
		return nil
	case err != ErrSilent:
		return err
	case !c.mayIgnore(s):
		return c.fail(err)
	}
	c.isUndoInDoubt = c.isUndoInDoubt || s.Verb == protocol.Undo
	return nil
}

// expectStrayOK allows for an OK after a move or after ILLEGAL, where ours sends none.
func (c *Client) expectStrayOK() { c.strayOK = c.limits.Trail > 0 }

// awaitStrayOK holds the next statement back. A late OK would pass for its
// verdict, and some servers lose a statement that comes before they have done with the last.
func (c *Client) awaitStrayOK(ctx context.Context) error {
	if !c.strayOK {
		return nil
	}
	a, err := c.await(ctx, c.limits.Trail, func(a protocol.Ack) bool { return a.Word == protocol.OK })
	if err == ErrSilent {
		c.strayOK = false
		return nil
	} else if err != nil {
		return err
	}
	return c.hear(a)
}

// reasonInLine returns what follows ILLEGAL on its own line.
func reasonInLine(a protocol.Ack) string {
	if a.Word != protocol.Illegal {
		return ""
	}
	line := strings.TrimLeft(a.Line, " \t:.!")
	return strings.Trim(line[min(len(protocol.Illegal), len(line)):], " \t:;.!")
}

// handleUnasked acts on the lines that our server never sends unasked.
func (c *Client) handleUnasked(a protocol.Ack) error {
	switch {
	case a.Word == protocol.OK:
		c.strayOK = false
	case a.Word == protocol.Illegal && c.Owes() && c.takeBack():
		// The OK that we took for this move belonged to an earlier statement, or we did not wait for one.
		c.expectStrayOK()
		return Refusal{reasonInLine(a)}
	case a.Has(protocol.SetupDone):
		return c.fail(errors.New("the server answered too late, and its game is no longer ours"))
	case a.IsComment():
		c.noteTypo(a)
	}
	return nil
}
