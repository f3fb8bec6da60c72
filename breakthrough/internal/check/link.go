package check

import (
	"bytes"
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
	maxLine     = 4096 // a longer one is taken as several
	shownLines  = 12   // of one exchange: an acknowledgement, a board and a little more
	shownLength = 66   // of a line
)

const hasClosed = "(the connection closed)"

// A replyKind is what a server's line says, or why there is none.
type replyKind int

const (
	silence replyKind = iota
	closed
	comment // or any other line that the grammar lacks
	password
	welcome
	ok
	illegal
	move
)

type reply struct {
	kind replyKind
	text string // without any comment
}

// A link is one connection, with the exchange that is under way on it.
type link struct {
	conn     net.Conn
	unread   []byte
	isClosed bool

	sent    string   // the last statement
	came    []string // the last lines since then, and why there were no more
	omitted int      // lines that came before those
	remarks int      // comments since then, not counting boards

	isLoggedIn bool
	game       game
	boards     boardReader
}

// send starts an exchange with a statement in the checker's dialect.
func (c *checker) send(statement string) {
	if c.isLowerCase {
		statement = strings.ToLower(statement)
	}
	c.sendAsIs(statement)
}

// sendAsIs starts an exchange. If the write fails, the next read will say so.
func (c *checker) sendAsIs(line string) {
	l := c.link
	l.sent, l.came, l.omitted, l.remarks = line, nil, 0, 0
	l.conn.SetWriteDeadline(c.within(c.replyTime()))
	l.conn.Write([]byte(line + c.lineEnd))
}

// within returns the time after a wait, or the check's deadline if that is sooner.
func (c *checker) within(wait time.Duration) time.Time {
	return time.Now().Add(min(wait, time.Until(c.deadline)))
}

// next returns the server's next reply that is no comment.
func (c *checker) next(wait time.Duration) reply {
	return c.nextUnless(wait, func() bool { return false })
}

// nextUnless is next, but it also returns a comment after which isDone is true.
func (c *checker) nextUnless(wait time.Duration, isDone func() bool) reply {
	l := c.link
	for limit := c.within(wait); ; {
		line, hasEnd, found := l.readLine(limit)
		switch {
		case !found && l.isClosed:
			if !slices.Contains(l.came, hasClosed) {
				l.show(hasClosed)
			}
			return reply{kind: closed}
		case !found:
			if wait > c.quiet {
				l.show(fmt.Sprintf("(nothing more in %v)", wait.Round(time.Millisecond)))
			}
			return reply{kind: silence}
		}
		if r := c.judge(line, hasEnd); r.kind != comment || isDone() {
			return r
		}
	}
}

// readLine returns a line without its end. Bytes that are followed by a pause or by the link's end count as a line too.
func (l *link) readLine(limit time.Time) (line string, hasEnd, found bool) {
	for {
		end := bytes.IndexByte(l.unread, '\n')
		if end >= 0 {
			line, l.unread = string(l.unread[:end]), l.unread[end+1:]
			return strings.Trim(line, "\r"), true, true
		}
		wait := limit
		if len(l.unread) > 0 && time.Until(limit) > usualQuiet {
			wait = time.Now().Add(usualQuiet)
		}
		if len(l.unread) >= maxLine || !l.fill(wait) {
			line, l.unread = string(l.unread), nil
			return strings.Trim(line, "\r"), false, line != "" && time.Now().Before(limit.Add(usualQuiet))
		}
	}
}

// fill reads more bytes, and reports whether any came.
func (l *link) fill(limit time.Time) bool {
	var buffer [maxLine]byte
	l.conn.SetReadDeadline(limit)
	n, err := l.conn.Read(buffer[:])
	l.unread = append(l.unread, buffer[:n]...)
	if err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
		l.isClosed = true
	}
	return n > 0
}

// judge finds a line's meaning as a forgiving client would, and warns of whatever needed forgiving.
func (c *checker) judge(line string, hasEnd bool) reply {
	l := c.link
	text := strings.Map(printableOrNothing, line)
	if line != "" {
		l.show(line)
	}
	if text != line {
		c.warn(rowGrammar, "printable ASCII only, with no NUL after a line's end")
	}
	ack := protocol.ParseAck(text)
	code := strings.TrimSpace(ack.Code())
	if strings.TrimSpace(text) == "" {
		return reply{kind: comment}
	}
	if !hasEnd {
		c.warn(rowGrammar, "a line end: a client that reads whole lines waits for ever")
	}

	r := reply{kind: kindOf(ack), text: code}
	switch {
	case r.kind == comment:
		if !l.boards.add(text) {
			l.remarks++
		}
		if code != "" {
			c.warn(rowGrammar, "a ; before any text that is no acknowledgement or move")
		}
	case r.kind == move:
		if !isProtocolMove(code) {
			c.warn(rowGrammar, "a move as a square and FWD, LEFT or RIGHT")
		}
	case !strings.EqualFold(code, ack.Word):
		c.warn(rowGrammar, ack.Word+" alone, with any other words after a ;")
	}
	return r
}

func printableOrNothing(r rune) rune {
	if ' ' <= r && r <= '~' || r == '\t' {
		return r
	}
	return -1
}

func kindOf(ack protocol.Ack) replyKind {
	if ack.IsMove {
		return move
	}
	switch ack.Word {
	case protocol.Password:
		return password
	case protocol.Welcome:
		return welcome
	case protocol.OK:
		return ok
	case protocol.Illegal:
		return illegal
	}
	return comment
}

func isProtocolMove(text string) bool {
	text = strings.ToUpper(text)
	return strings.HasSuffix(text, " FWD") || strings.HasSuffix(text, " LEFT") || strings.HasSuffix(text, " RIGHT")
}

// show keeps a line for the report.
func (l *link) show(line string) {
	if len(l.came) == shownLines {
		l.came = l.came[1:]
		l.omitted++
	}
	l.came = append(l.came, line)
}

// exchange returns a Finding with what was last sent, and what has come since.
func (l *link) exchange() Finding {
	f := Finding{Sent: l.sent, Moves: slices.Clone(l.game.moves)}
	if l.omitted > 0 {
		f.Came = []string{fmt.Sprintf("(%d earlier lines)", l.omitted)}
	}
	f.Came = append(f.Came, l.came...)
	return f
}

// expectNoMore reads until the server is quiet. Comments may always come, but no other reply is due.
func (c *checker) expectNoMore(r row) error {
	for limit := c.within(c.replyTime()); time.Now().Before(limit); {
		switch c.next(c.quiet).kind {
		case silence, closed:
			return nil
		case move:
			return c.fault(r, "no further move")
		}
		c.warn(r, "one acknowledgement: another puts a client out of step")
	}
	return c.fault(r, "an end to the replies")
}
