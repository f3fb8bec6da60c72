package client

import (
	"errors"
	"fmt"
	"strings"

	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// clues are what a server sent that may explain its silence or its hanging up.
type clues struct {
	goodbye *farewell
	typo    *rules.Square // a line has started with this square and been no move, since the last statement or move
	garbled bool          // something unprintable has come since the last word or move
}

// explain adds to a silence or a hang-up what came before it.
func (c clues) explain(reason error) error {
	switch {
	case reason == ErrClosed && c.goodbye != nil:
		return *c.goodbye
	case reason != ErrSilent && reason != ErrClosed:
	case c.typo != nil:
		return fmt.Errorf("%w, after a line that starts with %v but is no move: expected %[2]v FWD, %[2]v LEFT or %[2]v RIGHT", reason, *c.typo)
	case c.garbled:
		return fmt.Errorf("%w, after sending lines that are not plain ASCII", reason)
	}
	return reason
}

// noteTypo remembers a line that starts with the square of one of the server's pieces, while
// its move is due. Other squares do not count, since a line about our own move may start with one.
func (c *Client) noteTypo(a protocol.Ack) {
	if c.clues.typo != nil || !c.Owes() {
		return
	}
	game := c.state.Game
	square, found := rules.LeadingSquare(a.Code())
	if found && game.Pieces(game.Turn).Has(square) {
		c.clues.typo = &square
	}
}

// illegalMove words a server's illegal move for its author. The move is given
// in our own spelling, so nothing of the server's is quoted.
func illegalMove(game rules.Game, a protocol.Ack, why error) error {
	text := "the server made an illegal move: "
	if m, err := rules.ParseMove(a.Code(), game.Turn); err == nil {
		text += m.Spell(game.Turn) + ": "
	}
	text += why.Error()
	if isLegalExchanged(game, a.Code()) {
		text += "; it would be legal with LEFT and RIGHT exchanged (they are the mover's own, so Black's LEFT is towards H)"
	}
	return errors.New(text)
}

// isLegalExchanged reports whether a move is legal if its player means the
// opposite by LEFT and RIGHT, either in this move alone or in all of its moves.
// The boards can differ for a long time before a move is illegal on ours.
func isLegalExchanged(game rules.Game, move string) bool {
	throughout := rules.NewGameFrom(game.First)
	for i, m := range game.History {
		text := m.Spell(throughout.Turn)
		if game.Mover(i) == game.Turn {
			text = exchangeLeftAndRight(text)
		}
		if _, err := throughout.PlayText(text); err != nil {
			throughout = nil
			break
		}
	}
	move = exchangeLeftAndRight(move)
	if _, err := game.PlayText(move); err == nil {
		return true
	}
	if throughout == nil {
		return false
	}
	_, err := throughout.PlayText(move)
	return err == nil
}

func exchangeLeftAndRight(move string) string {
	move = strings.ToUpper(move)
	if strings.Contains(move, "LEFT") {
		return strings.Replace(move, "LEFT", "RIGHT", 1)
	}
	return strings.Replace(move, "RIGHT", "LEFT", 1)
}
