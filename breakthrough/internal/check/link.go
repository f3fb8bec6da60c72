package check

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"time"

	"gridgames/breakthrough/internal/protocol"
)

const (
	maxLine   = 4096 // The rest of a longer one is dropped.
	keptLines = 64   // of one exchange: two boards with borders, and a little more

	oneAcknowledgement = "one acknowledgement for each statement: another puts a client out of step"
)

// A replyKind is what a server's line says, or why there is none.
type replyKind int

const (
	comment replyKind = iota // or any other line that the grammar lacks
	password
	welcome
	ok
	illegal
	move
	silence
	closed
)

var kindWords = [...]string{password: protocol.Password, welcome: protocol.Welcome, ok: protocol.OK, illegal: protocol.Illegal}

type reply struct {
	kind replyKind
	text string // of a move
}

// A dialogue is one client's talk with the server.
type dialogue struct {
	*checker
	link
	script *script

	moves      []string      // of the game, as the server spells them
	moveTime   time.Duration // the wait for its move
	isWatching bool          // The display is on.
	hasUndone  bool
}

func (c *checker) newDialogue(s *script) *dialogue {
	return &dialogue{checker: c, script: s, moveTime: easyTime}
}

// A link is a connection, with the exchange that is under way on it.
type link struct {
	conn     net.Conn
	release  func() bool // stops watching for an interruption
	isClosed bool
	hasDrawn bool // A row with a piece has come.

	sent string   // the last statement
	came []string // the last lines since then, and why there were no more
}

// hangUp says EXIT before it closes, since many servers do not notice a client that just goes.
func (d *dialogue) hangUp() {
	if d.conn != nil && !d.isClosed {
		d.send("EXIT")
		for limit := d.within(pause); d.readLine(limit) != ""; {
		}
	}
	d.close()
}

// close answers a server that has closed its end with a reset. A normal close would leave
// that end in TIME_WAIT, and a server without SO_REUSEADDR could not restart for a minute.
func (l *link) close() {
	if l.conn == nil {
		return
	}
	if tcp, isTCP := l.conn.(*net.TCPConn); isTCP && l.isClosed {
		tcp.SetLinger(0)
	}
	l.release()
	l.conn.Close()
	l.conn = nil
}

func (d *dialogue) speaks(m manner) bool { return (d.manner|d.script.manner)&m != 0 }

// spell returns a statement in the case that the server needs.
func (d *dialogue) spell(statement string) string {
	if d.speaks(lowerCase) && statement != d.Password {
		return strings.ToLower(statement)
	}
	return statement
}

// send starts an exchange. If the write fails, the next read will say so.
func (d *dialogue) send(line string) {
	d.sent, d.came = d.spell(line), nil
	text := d.sent + "\n"
	if !d.speaks(lfAlone) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	d.conn.SetWriteDeadline(d.within(replyTime))
	d.conn.Write([]byte(text))
}

// next returns the server's next reply that is no comment.
func (d *dialogue) next(wait time.Duration) reply {
	return d.nextUnless(wait, func() bool { return false })
}

// nextAfterOK is next, but it passes over an OK.
func (d *dialogue) nextAfterOK(wait time.Duration) reply {
	got := d.next(wait)
	if got.kind == ok {
		return d.next(wait)
	}
	return got
}

// nextUnless is next, but it also returns a comment after which isDone is true.
func (d *dialogue) nextUnless(wait time.Duration, isDone func() bool) reply {
	for limit := d.within(wait); ; {
		line := d.readLine(limit)
		switch {
		case line == "" && d.isClosed:
			d.keep("(the connection closed)")
			return reply{kind: closed}
		case line == "":
			d.keep(fmt.Sprintf("(nothing more in %v)", wait))
			return reply{kind: silence}
		}
		if r := d.judge(line); r.kind != comment || isDone() {
			return r
		}
	}
}

// readLine returns a line with its LF or NUL. Bytes that are followed by a pause or by the link's end count as a line too.
func (d *dialogue) readLine(limit time.Time) string {
	var line []byte
	var b [1]byte
	d.conn.SetReadDeadline(limit)
	for {
		if _, err := d.conn.Read(b[:]); err != nil {
			d.isClosed = d.isClosed || !errors.Is(err, os.ErrDeadlineExceeded)
			return string(line)
		}
		if len(line) == 0 && d.within(pause).Before(limit) {
			d.conn.SetReadDeadline(d.within(pause))
		}
		if len(line) < maxLine {
			line = append(line, b[0])
		}
		if b[0] == '\n' || b[0] == 0 {
			return string(line)
		}
	}
}

func (c *checker) within(wait time.Duration) time.Time { return c.now().Add(wait) }

// judge finds a line's meaning as a forgiving client would, and warns if it needed forgiving.
func (d *dialogue) judge(line string) reply {
	line, hasEnd := strings.CutSuffix(line, "\n")
	line = strings.Trim(line, "\r")
	if line == "" {
		return reply{kind: comment}
	}
	d.keep(line)
	text := strings.Map(printableOrNothing, line)
	if !hasEnd && text == line {
		d.keep("(no line end)")
	}

	ack := protocol.ParseAck(text)
	code := strings.TrimSpace(ack.Code())
	afterPrompt := code[max(strings.LastIndexByte(code, ':'), strings.LastIndexByte(code, '>'))+1:]
	word := cmp.Or(ack.Word, protocol.ParseAck(afterPrompt).Word)
	isExact := strings.EqualFold(code, word) || ack.IsMove && hasDirection(code)
	if !isExact || !hasEnd || text != line {
		d.warn(rowGrammar, "lines of printable ASCII, each an acknowledgement alone, a move such as E7 FWD, or a comment after a ;")
	}

	if ack.IsMove {
		return reply{move, code}
	}
	d.hasDrawn = d.hasDrawn || strings.ContainsAny(boardRow(line), "OX")
	return reply{kind: replyKind(slices.Index(kindWords[:], word))}
}

func printableOrNothing(r rune) rune {
	if ' ' <= r && r <= '~' || r == '\t' {
		return r
	}
	return -1
}

func hasDirection(move string) bool {
	return containsAny(strings.ToUpper(move), " FWD", " LEFT", " RIGHT")
}

// hasSaid reports whether any of some words, in capitals, has come since the last statement.
func (l *link) hasSaid(words ...string) bool {
	return containsAny(strings.ToUpper(strings.Join(l.came, " ")), words...)
}

func containsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// squeeze returns text in capitals, and without spaces.
func squeeze(text string) string { return strings.ToUpper(strings.Join(strings.Fields(text), "")) }

// keep adds a line to those that have come.
func (l *link) keep(line string) { l.came = append(last(l.came, keptLines), line) }

func last(lines []string, n int) []string { return lines[max(0, len(lines)-n):] }

// fault describes the present exchange, in which something else was expected.
func (d *dialogue) fault(expected string) *fault {
	f := &fault{moves: strings.Join(d.moves, ", "), sent: d.sent, expected: expected, came: d.came}
	if d.isClosed {
		f.ending = d.ending(pause)
	}
	return f
}

func (d *dialogue) warn(r row, expected string) {
	f := d.fault(expected)
	f.isWarning = true
	d.note(r, f)
}
