package check

import (
	"strings"

	"gridgames/breakthrough/internal/protocol"
)

// overlong is more than the buffers that programs usually have.
const overlong = 20_000

// accepted sends a statement that must get OK.
func accepted(d *dialogue, statement string) error {
	d.send(statement)
	if d.next(replyTime).kind != ok {
		return d.fault(protocol.OK)
	}
	return nil
}

// refused sends a move that must get ILLEGAL.
func refused(d *dialogue, move string) error {
	d.send(d.mirrored.spellWhite(move))
	got := d.next(replyTime)
	if got.kind == ok {
		got = d.next(replyTime)
		if got.kind == illegal {
			d.warn(rowGrammar, "ILLEGAL with no OK beside it: a client takes OK to mean that a move stands")
		}
	}
	if got.kind != illegal {
		return d.fault(protocol.Illegal)
	}
	return nil
}

// ignored takes OK or silence, since a comment is a statement and no command.
func ignored(d *dialogue, comment string) error {
	d.send(comment)
	if d.nextAfterOK(pause).kind != silence {
		return d.fault("OK or nothing")
	}
	return nil
}

// disconnected takes OK or nothing before the end: the assignment has OK for
// every command, but for EXIT only "disconnect".
func disconnected(d *dialogue, statement string) error {
	d.send(statement)
	got := d.next(replyTime)
	if got.kind == ok || got.kind == illegal {
		got = d.next(replyTime)
	}
	if got.kind != closed {
		return d.fault("that the server closes the connection")
	}
	return nil
}

func longerPassword(d *dialogue, _ string) error { return disconnected(d, d.Password+"x") }

func shorterPassword(d *dialogue, _ string) error {
	if len(d.Password) <= leastHidden { // The report would show the rest of it.
		return disconnected(d, "not-"+d.Password)
	}
	return disconnected(d, d.Password[:len(d.Password)-1])
}

// nonsense fails only a server that stops or moves, since the assignment does not say what nonsense gets.
func nonsense(d *dialogue, line string) error {
	d.send(line)
	switch d.nextAfterOK(d.patience(rowNonsense)).kind {
	case illegal:
	case move, closed:
		return d.fault(protocol.Illegal)
	default:
		d.warn(rowNonsense, "ILLEGAL: a client cannot tell that it was not understood")
	}
	return nil
}

// shrugged sends a line that cannot be obeyed. It takes any answer but a move, or none.
func shrugged(d *dialogue, line string) error {
	d.send(line)
	got := d.next(replyTime)
	for limit := d.within(replyTime); (got.kind == ok || got.kind == illegal) && d.now().Before(limit); {
		got = d.next(pause)
	}
	if got.kind != silence {
		return d.fault("ILLEGAL, OK or nothing, and a game that goes on")
	}
	return nil
}

// survived sends a line that the assignment tells a server to guard against. It may
// even drop the client, but it must not send raw bytes back, or stop serving.
func survived(d *dialogue, line string) error {
	err := shrugged(d, line)
	switch {
	case d.hasSaid("\x01", "\x7f"):
		return d.fault("that only printable characters are sent back")
	case d.isClosed && d.works(rowNextClient):
		d.warn(d.script.row, "ILLEGAL, and a game that goes on: see whether the server crashed")
		return nextClient(d, "")
	case err != nil:
		return err
	}
	return played(d, "C2 FWD")
}

func overlongSurvived(d *dialogue, letter string) error {
	return survived(d, strings.Repeat(letter, overlong))
}

// drop closes the connection without EXIT, and without waiting for the answer to a last statement.
func drop(d *dialogue, last string) error {
	d.sent = "(the client closed the connection)"
	if last != "" {
		d.send(last)
		d.sent += " (and the client closed the connection)"
	}
	d.close()
	d.sleep(pause) // A server that dies of it has time to.
	return nil
}
