package gui

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

const (
	commentLimit = time.Second      // for the comment that an extension's OK promises
	hintLimit    = 15 * time.Second // for a hint, from a server that is known to give them
)

// A conversation is the link to a server, and all that has come of it.
type conversation struct {
	page   Page
	dial   client.Dialer
	home   Server
	server Server         // the latest that let us in
	link   *client.Client // nil once it is down
	plain  bool           // the server has no MOVES

	game    *rules.Game        // outlives its link, to be looked at
	opening protocol.Statement // began the game; its Level follows changes
	legal   advice
	hint    advice
	display bool

	doing   task
	served  int
	notice  string
	console []line
}

// An advice is the text of a comment that holds for one position.
type advice struct {
	position rules.Position
	text     string
}

// obey carries out a request, and shows how it went.
func (c *conversation) obey(ctx context.Context, r request) {
	c.notice = ""
	var err error
	switch {
	case r.login != nil:
		if err = c.login(ctx, *r.login); err == nil {
			c.game, c.plain = nil, false
		}
	case r.startsGame() && c.server.Password != "" && (c.link == nil || c.link.Expecting()):
		// The only way past an AI-AI game or a long think is to leave and come back.
		c.hangUp()
		if err = c.login(ctx, c.server); err == nil {
			err = c.say(ctx, r)
		}
	case c.link != nil:
		err = c.say(ctx, r)
	case r.Verb != protocol.Exit:
		err = errors.New("there is no connection to a server")
	}
	if c.doing = idle; ctx.Err() == nil {
		c.served++
		c.report(err)
	}
}

// login keeps the old link, and so its game, unless the new one works.
func (c *conversation) login(ctx context.Context, server Server) error {
	c.doing = connecting
	c.log(aside, "connecting to "+server.Address)
	link, err := client.Login(ctx, c.dial, server.Address, server.Password, c.hear)
	if err != nil {
		return err
	}
	c.hangUp()
	c.link, c.server, c.display, c.doing = link, server, false, idle
	return nil
}

func (c *conversation) hangUp() {
	if c.link != nil {
		c.link.Close()
		c.link = nil
		c.record(aside, "disconnected from "+c.server.Address) // shown with its cause
	}
}

// say sends a line, and keeps track of what it did.
func (c *conversation) say(ctx context.Context, r request) error {
	shown := r.line
	switch r.Verb {
	case protocol.AIAI:
		masked := r.Statement
		masked.Password = "********"
		shown, c.doing = masked.String(), connecting
	case protocol.Hint:
		c.hint, c.doing = advice{}, hinting
	case protocol.Play:
		c.doing = moving
	}
	c.log(sent, shown)
	if err := c.check(c.link.Say(ctx, r.line)); err != nil && r.Verb != protocol.Exit {
		return err
	}

	switch r.Verb {
	case protocol.HumanAI, protocol.AIAI:
		c.game, c.opening, c.hint = c.link.Game, r.Statement, advice{}
	case protocol.SetLevel:
		if c.opening.Verb == protocol.HumanAI {
			c.opening.Level = r.Level
		}
	case protocol.Display:
		c.display = !c.display
	case protocol.Hint:
		return c.awaitHint(ctx)
	case protocol.Exit:
		c.hangUp()
	}
	return nil
}

// awaitHint keeps later statements back while the server thinks.
func (c *conversation) awaitHint(ctx context.Context) error {
	limit := hintLimit
	if c.plain {
		limit = commentLimit
	}
	if err := c.await(ctx, limit, &c.hint); err != nil || c.current(c.hint) != "" {
		return err
	}
	return errors.New("no hint has come, and this server may have none")
}

// lacksMoves reports whether it is the person's turn, with no list of moves to show.
func (c *conversation) lacksMoves() bool {
	return c.phase() == yours && !c.plain && c.legal.position != c.game.Position
}

// askMoves does not ask again, unless a list comes.
func (c *conversation) askMoves(ctx context.Context) {
	c.plain = true
	c.log(routine, string(protocol.Moves))
	err := c.check(c.link.Say(ctx, string(protocol.Moves)))
	if err == nil {
		err = c.await(ctx, commentLimit, &c.legal)
	}
	if c.link == nil {
		c.report(err)
	}
}

// await listens until an advice is current, or for as long as it may take.
func (c *conversation) await(ctx context.Context, limit time.Duration, wanted *advice) error {
	if c.current(*wanted) != "" {
		return nil
	}
	_, err := c.link.Until(ctx, limit, func(protocol.Ack) bool { return c.current(*wanted) != "" })
	if errors.Is(err, client.ErrSilent) || ctx.Err() != nil {
		return nil
	}
	return c.check(err)
}

// listen takes in one line, unless it is cancelled first.
func (c *conversation) listen(ctx context.Context) {
	if c.link == nil {
		<-ctx.Done()
		return
	}
	_, err := c.link.Listen(ctx)
	if errors.Is(err, context.Canceled) {
		return
	}
	// Some servers hang up when a game ends, which is no news beside its result.
	if c.check(err); !errors.Is(err, client.ErrClosed) || c.phase() != finished {
		c.report(err)
	}
}

// check hangs up after any failure but a refusal, for the game may be out of step.
func (c *conversation) check(err error) error {
	if err != nil && !errors.As(err, new(client.Refusal)) {
		c.hangUp()
	}
	return err
}

func (c *conversation) report(err error) {
	var refusal client.Refusal
	if errors.As(err, &refusal) {
		c.notice = cmp.Or(refusal.Reason, err.Error())
	} else if err != nil && !errors.Is(err, context.Canceled) {
		c.notice = err.Error()
	}
}

// hear gets each line from the server before the client acts on it.
func (c *conversation) hear(a protocol.Ack) {
	kind := heard
	if list, ok := strings.CutPrefix(a.Line, protocol.MovesAre+" "); ok && c.game != nil {
		if c.plain {
			kind = routine
		}
		c.legal, c.plain = advice{c.game.Position, list}, false
	} else if hint, ok := strings.CutPrefix(a.Line, protocol.HintIs+" "); ok && c.game != nil {
		c.hint = advice{c.game.Position, hint}
	} else if reason, ok := strings.CutPrefix(a.Line, protocol.GameAborted); ok {
		c.notice = strings.TrimSpace(reason)
	}
	c.log(kind, a.Line)
}

func (c *conversation) current(a advice) string {
	if c.game == nil || a.position != c.game.Position {
		return ""
	}
	return a.text
}
