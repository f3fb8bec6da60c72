package check

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"gridgames/breakthrough/internal/protocol"
)

// opening has the steps with which every dialogue begins.
var opening = []struct {
	row row
	step
}{
	{rowGreeting, step{do: greeted}},
	{rowPassword, step{do: loggedIn}},
	{rowStart, step{started, "HUMAN-AI EASY"}},
	{rowMove, step{played, "D2 FWD"}},
}

var (
	errGone  = errors.New("the server takes no more clients; -run would start it afresh")
	errStale = errors.New("the server has kept an old game; -run would start it afresh")
)

// open takes the opening's steps, as far as a row's. It returns how many worked, and the next one's fault.
func (d *dialogue) open(last row) (taken int, f *fault) {
	for _, o := range opening {
		if f, isFault := o.do(d, o.text).(*fault); isFault {
			return taken, f
		}
		taken++
		d.results[o.row].isShown = true
		if o.row == last {
			break
		}
	}
	return taken, nil
}

// blameOpening returns the outcome of a script whose opening had a fault at a row's step.
func (d *dialogue) blameOpening(f *fault, at row) error {
	switch {
	case f.row != "":
	case d.Command == "" && d.results[at].isShown:
		why := d.blameLeftovers(f, at)
		if d.lastFailed {
			return why
		}
		f.row = rowNextClient
	default:
		f.row = at
		if at == rowGreeting {
			d.block(at, f)
		}
	}
	return f
}

// blameLeftovers names the cause of a fault at a step that had worked for an earlier
// client. Unless the server can be started afresh, that is the end of the rows that need the step.
func (d *dialogue) blameLeftovers(f *fault, at row) (why error) {
	if at == rowStart || at == rowMove {
		f.expected = "what the first client got: the server must not keep its board from one connection to the next"
		why = errStale
	} else {
		f.expected = "what the first client got: the server must go on to take another"
		why = errGone
	}
	if d.Command == "" {
		d.block(at, why)
	}
	return why
}

// block leaves untried the scripts that need a step of the opening.
func (c *checker) block(at row, why error) {
	if at == rowStart || at == rowMove {
		c.noGame = why
	} else {
		c.noLogin = why
	}
}

// nextClient leaves, and goes through the opening again with the same run of the server.
func nextClient(d *dialogue, _ string) error {
	if d.script.row != rowNextClient && !d.works(rowNextClient) {
		return nil
	}
	d.hangUp()
	next := d.newDialogue(d.script)
	defer next.hangUp()
	taken, f := next.open("")
	if f == nil {
		return nil
	}
	if f.row == "" {
		next.blameLeftovers(f, opening[taken].row)
		f.before = d.sent
	}
	return f
}

// greeted connects, and reads the greeting. It waits for a server that is starting
// or restarting. Its port may be shut until then, or open and about to be shut.
func greeted(d *dialogue, _ string) error {
	limit := d.within(lateTime)
	if d.Command != "" {
		limit = d.within(startTime)
	}
	for gap := time.Millisecond; ; gap = min(2*gap, pause) {
		if d.connect() {
			if got := d.next(d.patience(rowGreeting)); got.kind != closed {
				return d.tolerate(rowGreeting, got.kind == password, protocol.Password)
			}
		}
		if d.ending(0) != nil || d.ctx.Err() != nil || !d.now().Before(limit) {
			return d.fault("a connection, and " + protocol.Password)
		}
		d.hangUp()
		d.sleep(gap)
	}
}

// connect makes a new link, and reports whether it is open.
func (d *dialogue) connect() bool {
	conn, err := d.dial(d.ctx, d.Address)
	if err != nil {
		if cause := errors.Unwrap(err); cause != nil { // It does not repeat the address.
			err = cause
		}
		d.link = link{isClosed: true, came: []string{fmt.Sprintf("(%v)", err)}}
		return false
	}
	d.link = link{conn: conn, release: context.AfterFunc(d.ctx, func() { conn.Close() })}
	return true
}

func loggedIn(d *dialogue, _ string) error {
	d.send(d.Password)
	got := d.next(d.patience(rowPassword))
	if got.kind != ok && !d.hasSaid(protocol.Welcome) {
		return d.fault("WELCOME, if that is this server's password")
	}
	d.results[rowGrammar].isShown = true
	return d.tolerate(rowPassword, got.kind == welcome, protocol.Welcome)
}

func started(d *dialogue, statement string) error {
	if !strings.HasSuffix(squeeze(statement), "EASY") {
		d.moveTime = thinkTime
	}
	d.send(statement)
	got := d.next(d.patience(rowStart))
	if got.kind != ok && got.kind != silence {
		return d.fault(protocol.OK)
	}
	if err := d.tolerate(rowStart, got.kind == ok, protocol.OK); err != nil || !d.speaks(levelTwice) {
		return err
	}
	_, level, _ := strings.Cut(statement, " ")
	return accepted(d, level)
}

// tolerate fails a row whose word has not come, and lets the dialogue go on, since the
// server may play for all that. One that has said the word before is stuck, though.
func (d *dialogue) tolerate(r row, hasCome bool, word string) error {
	switch {
	case hasCome:
	case d.works(r):
		return d.fault(word)
	default:
		d.note(r, d.fault(word))
	}
	return nil
}
