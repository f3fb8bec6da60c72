package check

import (
	"cmp"
	"slices"
	"strings"

	"gridgames/breakthrough/internal/rules"
)

// A mirroring says, for each side, whether a server takes its LEFT for RIGHT.
type mirroring [2]bool

// sideRows answer for each side's LEFT.
var sideRows = [2]row{rules.White: rowWhiteSides, rules.Black: rowBlackSides}

// translate turns a move's text from our spelling into the server's, or back.
func (m mirroring) translate(side rules.Side, text string) string {
	if !m[side] {
		return text
	}
	if start, found := strings.CutSuffix(strings.ToUpper(text), "LEFT"); found {
		return start + "RIGHT"
	}
	if start, found := strings.CutSuffix(strings.ToUpper(text), "RIGHT"); found {
		return start + "LEFT"
	}
	return text
}

func (m mirroring) spellWhite(move string) string { return m.translate(rules.White, move) }

// with returns the mirroring in which a side is mirrored too.
func (m mirroring) with(side rules.Side) mirroring {
	m[side] = true
	return m
}

// replay returns the position after moves in the server's spelling, or why one is illegal.
func (m mirroring) replay(moves []string) (rules.Position, error) {
	game := rules.NewGame()
	for _, text := range moves {
		if _, err := game.PlayText(m.translate(game.Turn, text)); err != nil {
			return game.Position, err
		}
	}
	return game.Position, nil
}

func (m mirroring) allows(moves []string) bool {
	_, err := m.replay(moves)
	return err == nil
}

func (d *dialogue) position() rules.Position {
	p, _ := d.mirrored.replay(d.moves) // Only legal moves are kept.
	return p
}

// contradiction returns the fault of a server whose game is not ours. If mirroring a side explains it, and nothing
// has ruled that out, it is that side's row that fails. Else it is the given row, unless an UNDO may be the cause.
func (d *dialogue) contradiction(r row, expected string, explains func(mirroring) bool) error {
	for _, side := range []rules.Side{rules.Black, rules.White} {
		other := d.mirrored.with(side)
		if other != d.mirrored && !d.results[sideRows[side]].isShown && other.allows(d.moves) && explains(other) {
			d.mirrored = other
			f := d.fault("the mover's own sides; this game fits only if " + side.String() + "'s LEFT and RIGHT are exchanged")
			f.row = sideRows[side]
			return f
		}
	}
	f := d.fault(expected)
	if !d.hasUndone {
		f.row = r
	}
	return f
}

// played sends a legal move, and follows the answer.
func played(d *dialogue, move string) error {
	move = d.mirrored.spellWhite(move)
	d.send(move)
	return d.followAnswer(move)
}

func playedTogether(d *dialogue, moves string) error {
	d.send(moves)
	for _, move := range strings.Split(moves, "\n") {
		if err := d.followAnswer(move); err != nil {
			return err
		}
	}
	return nil
}

// followAnswer adds a move that has been sent to the game and, unless it wins, the server's answer.
func (d *dialogue) followAnswer(ours string) error {
	withOurs := append(slices.Clip(d.moves), ours)
	if p, _ := d.mirrored.replay(withOurs); p.Lost() {
		d.moves = withOurs
		return nil
	}

	const expected = "OK, and then the server's move"
	answer := d.nextMove()
	switch answer.kind {
	case move:
	case illegal:
		return d.contradiction("", expected, func(m mirroring) bool { return !m.allows(withOurs) })
	default:
		return d.fault(expected)
	}

	withBoth := append(withOurs, answer.text)
	if _, err := d.mirrored.replay(withBoth); err != nil {
		return d.contradiction(rowGame, "a legal move, but "+err.Error(), func(m mirroring) bool { return m.allows(withBoth) })
	}
	if err := d.expectBoard(withBoth); err != nil {
		return err
	}
	d.moves = withBoth
	if !d.mirrored.with(rules.Black).allows(d.moves) {
		d.results[rowBlackSides].isShown = true
	}
	return nil
}

// nextMove returns what answers a move, and warns unless one OK comes first.
func (d *dialogue) nextMove() reply {
	got := d.next(d.moveTime)
	switch got.kind {
	case move:
		d.omitsOK = d.omitsOK || d.next(pause).kind != ok
		d.warn(rowMove, "OK first, and then the server's move")
	case ok:
		got = d.next(d.moveTime)
	}
	if got.kind == ok {
		d.warn(rowGrammar, oneAcknowledgement)
		got = d.next(d.moveTime)
	}
	return got
}

// playUntil plays by a plan until a goal is reached. Those moves are no test of the
// script's own row, so their faults are charged to others.
func (d *dialogue) playUntil(isReached func(rules.Position) bool, choose plan) error {
	for p := d.position(); !isReached(p); p = d.position() {
		if p.Lost() {
			return errGameOver
		}
		if f, isFault := played(d, choose(d, p).String()).(*fault); isFault {
			f.row = cmp.Or(f.row, rowGame)
			return f
		}
	}
	return nil
}

// playFor holds out for so many more moves.
func (d *dialogue) playFor(moves int) error {
	last := len(d.moves) + 2*moves
	return d.playUntil(func(p rules.Position) bool { return len(d.moves) == last && !p.Lost() }, block)
}

// playOut plays to the end of the game, which must be a win for a side.
func (d *dialogue) playOut(choose plan, wanted rules.Side) error {
	if err := d.playUntil(rules.Position.Lost, choose); err != nil {
		return err
	}
	d.results[rowGame].isShown = true
	if winner, _ := d.position().Winner(); winner != wanted {
		return errGameOver
	}
	return nil
}

func whiteWins(d *dialogue, _ string) error { return d.playOut(atLevel(strongest), rules.White) }

func blackWins(d *dialogue, _ string) error { return d.playOut(giveWay, rules.Black) }

// stopped reads what follows the winning move, and tries one more. The server may refuse that,
// say nothing or have hung up.
func stopped(d *dialogue, _ string) error {
	p := d.position()
	var got reply
	if p.Turn == rules.Black {
		got = d.next(replyTime)
		if got.kind == closed || got.kind == silence {
			d.warn(rowWhiteWins, "OK for the winning move: a client may take it as not made")
		}
	}
	hasResult := func() bool { return d.hasSaid("WIN", "WON", "LOSE", "LOST", "OVER", "VICTOR", "CONGRAT") }
	if got.kind != move && got.kind != illegal && !hasResult() {
		got = d.nextUnless(replyTime, hasResult)
	}
	if got.kind == move || got.kind == illegal {
		return d.fault("that the winning move is taken, and is the last")
	}
	if !hasResult() {
		d.warn(rowGame, "a comment that says who has won: a client that keeps no board cannot tell")
	}

	d.send(oneMore(p))
	got = d.next(replyTime)
	isTaken := got.kind == move
	if got.kind == ok {
		got = d.next(replyTime)
		isTaken = got.kind != illegal && got.kind != closed
	}
	if isTaken {
		return d.fault("ILLEGAL, since the game is over")
	}
	return nil
}

// oneMore returns a move that would be legal if the game went on. It takes
// the foremost piece, whose move is the least likely to be legal in a new game.
func oneMore(p rules.Position) string {
	from := rules.Square(0)
	for s := range rules.Square(6 * 8) {
		if p.Symbol(s) == 'O' && p.Symbol(s+8) == '_' && s.Column() != columnH {
			from = s
		}
	}
	return from.String() + " FWD"
}

func straightRefused(d *dialogue, _ string) error {
	isBlocked := func(p rules.Position) bool { return blocked(p) != 0 && !p.Lost() }
	if err := d.playUntil(isBlocked, block); err != nil {
		return err
	}
	return refused(d, blocked(d.position()).First().String()+" FWD")
}

// undone takes back a move of each side. Only the moves and boards that follow show that it has.
func undone(d *dialogue, statement string) error {
	if err := accepted(d, statement); err != nil {
		return err
	}
	d.moves = d.moves[:len(d.moves)-2]
	d.hasUndone = true
	return nil
}

// tenUndone takes back the last move, and nine more that it makes first.
func tenUndone(d *dialogue, statement string) error {
	err := d.playFor(9)
	for n := 0; n < 10 && err == nil; n++ {
		err = undone(d, statement)
	}
	return err
}
