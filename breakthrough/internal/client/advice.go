package client

import (
	"context"
	"errors"
	"strings"

	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// lacks says what it means to a person that a server does not have an extension.
var lacks = map[protocol.Verb]Lack{
	protocol.Setup:      ErrNoSetup,
	protocol.Moves:      "this server does not list moves",
	protocol.Hint:       noHint,
	protocol.HintLine:   noHint,
	protocol.Review:     noReview,
	protocol.ReviewLine: noReview,
	protocol.Puzzle:     `this server has no puzzles: use "breakthrough puzzle"`,
}

const (
	noHint   Lack = "no hint has come, and this server may have none"
	noReview Lack = `this server cannot review: save the game and use "breakthrough review"`
)

// extension sends one of our own statements, and returns the first comment with the
// given heading. An OK alone proves nothing, as some servers give one to any line.
func (c *Client) extension(ctx context.Context, s protocol.Statement, heading string) (protocol.Ack, error) {
	if c.lacking[s.Verb] && s.Typed == "" {
		return protocol.Ack{}, lacks[s.Verb]
	}
	c.topic = s.Verb
	defer func() { c.topic = "" }()
	err := c.ask(ctx, s)
	if isRefusal(err) {
		c.lacking[s.Verb] = true
		return protocol.Ack{}, lacks[s.Verb]
	} else if err != nil {
		return protocol.Ack{}, err
	}
	a, err := c.comment(ctx, s.Verb, hasHeading(heading))
	c.lacking[s.Verb] = errors.As(err, new(Lack))
	return a, err
}

// comment waits for a comment that an extension's OK has promised.
func (c *Client) comment(ctx context.Context, verb protocol.Verb, wanted func(protocol.Ack) bool) (protocol.Ack, error) {
	a, err := c.await(ctx, c.commentLimit(verb), wanted)
	switch {
	case err == nil:
		c.isOurs = true
	case ctx.Err() != nil:
		c.interrupted = true
	case err == ErrSilent && c.isOurs:
		err = c.fail(err)
	case err == ErrSilent:
		err = lacks[verb]
	}
	return a, err
}

// setUp uses HUMAN-AI wherever that will do. For a new game as White, a server
// without SETUP gets the nearest named level, which the State then shows.
func (c *Client) setUp(ctx context.Context, s protocol.Statement) error {
	isNewGame := s.Typed == "" && s.Seat == player.AsWhite && rules.NewGame().Includes(s.Game)
	humanAI := protocol.Statement{Verb: protocol.HumanAI, Level: s.Level.Named()}
	if isNewGame && humanAI.Level == s.Level {
		return c.ask(ctx, humanAI)
	}
	_, err := c.extension(ctx, s, protocol.SetupDone)
	if err == ErrNoSetup && isNewGame {
		return c.ask(ctx, humanAI)
	} else if err != nil {
		return err
	}
	c.state = State{Game: s.Game.UpTo(len(s.Game.History)), Seat: s.Seat, Level: s.Level, Display: c.state.Display}
	return nil
}

// Moves returns the legal moves as the server lists them. There must be a game.
func (c *Client) Moves(ctx context.Context) ([]rules.Move, error) {
	c.routine = true
	defer func() { c.routine = false }()
	a, err := c.extension(ctx, protocol.Statement{Verb: protocol.Moves}, protocol.MovesAre)
	list, _ := a.After(protocol.MovesAre)
	return protocol.ParseMoveList(list, c.state.Game.Turn), err
}

// An Advice is a server's hint.
type Advice struct {
	Move    rules.Move     // zero if Text starts with none
	Text    string         // such as "D2 FWD (White stands better)"
	Outlook *coach.Outlook // nil if the server gives none
}

// Hint sends HINT or HINT LINE, or the first to a server that refuses the second. There must be a game.
func (c *Client) Hint(ctx context.Context, s protocol.Statement) (Advice, error) {
	hasFallback := s.Verb == protocol.HintLine && s.Typed == ""
	if hasFallback && c.lacking[s.Verb] {
		return c.Hint(ctx, protocol.Statement{Verb: protocol.Hint})
	}
	c.topic = s.Verb
	defer func() { c.topic = "" }()
	err := c.ask(ctx, s)
	if hasFallback && isRefusal(err) {
		c.lacking[s.Verb] = true
		return c.Hint(ctx, s)
	} else if err != nil {
		return Advice{}, err
	}

	var advice Advice
	game := *c.state.Game
	_, err = c.comment(ctx, s.Verb, func(a protocol.Ack) bool {
		if outlook, ok := protocol.ParseOutlook(a, &game); ok && outlook.Ply == len(game.History) {
			advice.Outlook = &outlook
		}
		text, found := a.After(protocol.HintIs)
		advice.Text = text
		return found && text != ""
	})
	move, _, _ := strings.Cut(advice.Text, "(")
	if m, err := game.PlayText(move); err == nil {
		advice.Move = m
	}
	return advice, err
}

// Review sends REVIEW or REVIEW LINE, or the first to a server that lacks the second. It passes on
// each position's outlook, from the last position that has a move to the first. There must be a game.
// Only the end of its link stops a server's review, so the end of ctx closes that.
func (c *Client) Review(ctx context.Context, s protocol.Statement, each func(coach.Outlook)) error {
	game := c.state.Game
	due := len(game.History)
	if game.Over() {
		due--
	}
	a, err := c.extension(ctx, s, protocol.OutlookIs)
	if err == noReview && s.Verb == protocol.ReviewLine && s.Typed == "" {
		return c.Review(ctx, protocol.Statement{Verb: protocol.Review}, each)
	}
	c.topic = s.Verb
	defer func() { c.topic = "" }()
	for ; err == nil; due-- {
		outlook, ok := protocol.ParseOutlook(a, game)
		if !ok || outlook.Ply != due {
			return c.fail(errors.New("the server's review does not fit the game"))
		}
		each(outlook)
		if due == 0 {
			return nil
		}
		a, err = c.comment(ctx, s.Verb, hasHeading(protocol.OutlookIs))
	}
	return c.closeIfCancelled(ctx, err)
}

// Puzzle asks for a position that the mover wins in n, and does not check that. The end of ctx closes the link.
func (c *Client) Puzzle(ctx context.Context, n int) (rules.Position, error) {
	a, err := c.extension(ctx, protocol.Statement{Verb: protocol.Puzzle, WinsIn: n}, protocol.PuzzleIs)
	if err != nil {
		return rules.Position{}, c.closeIfCancelled(ctx, err)
	}
	return protocol.ParsePuzzle(a)
}
