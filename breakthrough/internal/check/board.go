package check

import (
	"strings"

	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// boardRow returns the first eight squares in a line, each as O, X or _, or else "". The assignment
// gives a board's form only by example, so bars and numbers may be left out, and text may stand beside it.
func boardRow(line string) (squares string) {
	line = squeeze(line)
	if strings.Count(line, "|") > 8 {
		line = line[strings.Index(line, "|"):]
	}
	for i, symbol := range line {
		isBlank := symbol == '|' && strings.HasSuffix(line[:i], "|")
		switch {
		case symbol == 'O' || symbol == 'X':
			squares += string(symbol)
		case symbol == '_' || symbol == '.' || symbol == '-' || isBlank:
			squares += "_"
		case symbol != '|':
			squares = ""
		}
		if len(squares) == 8 {
			return squares
		}
	}
	return ""
}

// isDrawn reports whether a position's rows have come in order since the last statement.
// Other lines may stand between them, since a border looks like an empty one.
func (l *link) isDrawn(p rules.Position) bool {
	wanted := protocol.Board(p)[1:]
	for _, line := range l.came {
		if boardRow(line) == boardRow(wanted[0]) {
			wanted = wanted[1:]
		}
		if len(wanted) == 0 {
			return true
		}
	}
	return false
}

// expectBoard waits for the position after some moves, if the display is on.
func (d *dialogue) expectBoard(moves []string) error {
	p, _ := d.mirrored.replay(moves)
	isDone := func() bool { return !d.isWatching || d.isDrawn(p) }
	if !isDone() && d.nextUnless(replyTime, isDone).kind == ok {
		d.warn(rowGrammar, oneAcknowledgement)
		d.nextUnless(replyTime, isDone)
	}
	if isDone() {
		return nil
	}
	return d.contradiction(rowDisplay, "this position:\n"+strings.Join(protocol.Board(p), "\n"), func(m mirroring) bool {
		other, err := m.replay(moves)
		return err == nil && d.isDrawn(other)
	})
}

// displayOn has each later move's board checked. It must follow two moves, by which
// time a server whose display starts on has drawn a board.
func displayOn(d *dialogue, statement string) error {
	d.isWatching = true
	if d.hasDrawn {
		d.warn(rowDisplay, "no board before DISPLAY, as in the assignment's example")
		return nil
	}
	return accepted(d, statement)
}

// displayOff lets one more board come, and then none.
func displayOff(d *dialogue, statement string) error {
	d.isWatching = false
	if err := accepted(d, statement); err != nil {
		return err
	}
	for range 2 {
		d.hasDrawn = false
		if err := d.playFor(1); err != nil {
			return err
		}
	}
	if d.hasDrawn {
		return d.fault("no board, since DISPLAY has turned it off")
	}
	return nil
}

// watch is displayOn, if the display works.
func watch(d *dialogue, _ string) error {
	if !d.works(rowDisplay) {
		return nil
	}
	return displayOn(d, "DISPLAY")
}
