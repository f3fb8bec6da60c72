package client

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// A Habit is a way of another server's that this client puts up with, and that others may not.
type Habit string

const (
	ColonGreeting Habit = "greets with a colon"
	BareProse     Habit = "sends prose or boards with no semicolon"
	Unanswered    Habit = "leaves a statement unanswered"
	MoveBeforeOK  Habit = "sends its move before the OK"
	StrayOK       Habit = "sends an OK that answers nothing"
	HangsUpAtEnd  Habit = "hangs up in place of its last OK"
	OneClient     Habit = "takes one client at a time"
)

// knowledge is what a client has learnt of its server.
type knowledge struct {
	isOurs       bool // it has answered an extension, so it acknowledges everything
	acknowledged map[protocol.Verb]bool
	lacking      map[protocol.Verb]bool
	habits       []Habit
}

func newKnowledge(server Server) knowledge {
	return knowledge{isOurs: server.Own, acknowledged: map[protocol.Verb]bool{}, lacking: map[protocol.Verb]bool{}}
}

// Habits returns those that the server has shown, in the order in which it did.
func (c *Client) Habits() []Habit { return slices.Clone(c.habits) }

// Lacks reports whether the server has shown that it does not have an extension.
func (c *Client) Lacks(verb protocol.Verb) bool { return c.lacking[verb] }

func (k *knowledge) has(h Habit) bool { return slices.Contains(k.habits, h) }

func (k *knowledge) meet(h Habit) {
	if !k.has(h) {
		k.habits = append(slices.Clip(k.habits), h)
	}
}

// noteSpelling notes the habits that a line shows by itself.
func (k *knowledge) noteSpelling(a protocol.Ack) {
	switch {
	case a.Word == protocol.Password && strings.HasSuffix(a.Line, ":"):
		k.meet(ColonGreeting)
	case a.IsComment() && strings.TrimSpace(a.Code()) != "":
		k.meet(BareProse)
	}
}

// refusesPassword reports whether a line refuses the password. Some servers ask
// again or say ILLEGAL, where ours hangs up.
func refusesPassword(a protocol.Ack) bool {
	return a.Word == protocol.Password || a.Word == protocol.Illegal
}

// Another logs in again while this link is open. It returns [ErrBusy] if the server
// has no room for that: some take one client at a time, and leave the next waiting.
func (c *Client) Another(ctx context.Context) (*Client, error) {
	limit := c.limits.Login
	if !c.isOurs {
		limit = 2 * c.limits.Ack // one for the prompt and one for the welcome
	}
	other, err := dial(ctx, c.config, c.server, c.knowledge, limit)
	if errors.Is(err, ErrSilent) && !c.isOurs {
		c.meet(OneClient)
		return nil, ErrBusy
	}
	return other, err
}

// startsPlay reports whether a move is to follow the statement's OK.
func (c *Client) startsPlay(s protocol.Statement) bool {
	if s.Verb != protocol.Play || c.state.Game == nil {
		return s.Verb == protocol.AIAI
	}
	next, err := c.state.Game.Position.Play(s.Move)
	return err != nil || !next.Lost()
}

// mayIgnore reports whether the server may never answer a statement.
// That is so only if it has not shown that it does answer.
func (c *Client) mayIgnore(s protocol.Statement) bool {
	switch {
	case c.startsPlay(s):
		return false
	case s.Verb == protocol.Exit:
		return true
	case c.isOurs && !c.has(Unanswered):
		return false
	}
	return s.Verb == protocol.Play || !c.acknowledged[s.Verb]
}

// verdictLimit returns how long to wait for OK or ILLEGAL.
func (c *Client) verdictLimit(s protocol.Statement) time.Duration {
	if c.mayIgnore(s) {
		return c.limits.Ack
	}
	return c.limits.Move
}

// commentLimit returns how long to wait for the comment that an extension's OK promises.
func (c *Client) commentLimit(verb protocol.Verb) time.Duration {
	switch {
	case c.isOurs:
		return c.limits.Move
	case c.lacking[protocol.Moves] || verb == protocol.Moves || verb == protocol.Setup:
		return c.limits.Ack
	}
	return c.limits.Hint // The server may be thinking.
}

// noVerdict decides what it means that neither OK nor ILLEGAL has come. Silence
// accepts one of the assignment's statements, and refuses an extension.
// Hanging up accepts the winning move.
func (c *Client) noVerdict(ctx context.Context, s protocol.Statement, err error) error {
	winningMove := s.Verb == protocol.Play && !c.startsPlay(s)
	switch {
	case errors.Is(err, ErrClosed) && winningMove:
		c.meet(HangsUpAtEnd)
		return nil
	case err != ErrSilent:
		return err
	case !c.mayIgnore(s):
		return c.fail(err)
	case s.Verb.IsExtension():
		return Refusal{"the server did not answer " + string(s.Verb) + ", and may not have it"}
	case s.Verb == protocol.Undo && !c.has(Unanswered) && c.state.Game != nil:
		return c.closeIfCancelled(ctx, c.confirmUndo(ctx))
	case s.Verb != "": // A typed line with no verb is no statement, and any server may ignore it.
		c.meet(Unanswered)
	}
	return nil
}

// confirmUndo tells a server that never answers UNDO from one that has stalled.
// It sends an illegal move, which every server must refuse. A server answers in
// order, so by then it has dealt with the UNDO.
func (c *Client) confirmUndo(ctx context.Context) error {
	c.routine = true
	defer func() { c.routine = false }()
	if err := c.send(protocol.Statement{Verb: protocol.Play, Move: c.moveOfNoPiece()}); err != nil {
		return err
	}
	first, err := c.await(ctx, c.limits.Move, isVerdict)
	if err == ErrSilent {
		return c.fail(err)
	} else if err != nil {
		return err
	}
	var verdict error
	if first.Word == protocol.Illegal {
		verdict = c.refusal(ctx, first)
	}

	second, err := c.await(ctx, c.limits.Ack, func(a protocol.Ack) bool { return a.Word == protocol.Illegal })
	if err == ErrSilent { // The only answer was the move's.
		c.meet(Unanswered)
		return nil
	} else if err != nil {
		return err
	}
	c.refusal(ctx, second) // This is the move's, so the first was UNDO's after all.
	return verdict
}

// moveOfNoPiece returns a step of White's from a square that is empty both now
// and after an UNDO. Rows 2 to 7 have more squares than the pieces can fill.
func (c *Client) moveOfNoPiece() rules.Move {
	const rowLength = 8
	game := c.state.Game
	index, _ := c.state.Seat.LastMove(game)
	from := rules.Square(rowLength)
	for game.Symbol(from) != '_' || game.At(index).Symbol(from) != '_' {
		from++
	}
	return rules.Move{From: from, To: from + rowLength}
}

// takeMoveForOK deals with a server that sends its move before the OK.
func (c *Client) takeMoveForOK(move protocol.Ack) {
	c.meet(MoveBeforeOK)
	c.unread = &move
	c.expectStrayOK()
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

// hearOddity acts on the lines that our server never sends unasked.
func (c *Client) hearOddity(a protocol.Ack) error {
	switch {
	case a.Word == protocol.OK:
		c.strayOK = false
		if !c.has(MoveBeforeOK) {
			c.meet(StrayOK)
		}
	case a.Word == protocol.Illegal && c.state.OwesMove() && c.takeBack():
		// The OK that we took for the last move belonged to an earlier statement.
		c.expectStrayOK()
		return Refusal{c.masked(reasonInLine(a))}
	case hasHeading(protocol.SetupDone)(a):
		return c.fail(errors.New("the server answered too late, and its game is no longer ours"))
	case a.IsComment():
		c.noteTypo(a)
	}
	return nil
}
