package check

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"gridgames/breakthrough/internal/protocol"
)

const (
	shownLength = 66 // of a line of evidence
	shownLines  = 12 // of an exchange: an acknowledgement, a board and a little more

	// leastHidden is how many of the password's first letters count as an echo of it.
	leastHidden = 4
)

var (
	errNoBoard    = errors.New("nothing showed that the server keeps a board")
	errNoEvidence = errors.New("none of the server's moves showed it")
)

type verdict int

const (
	passed verdict = iota
	warned
	failed
	notTried
)

func (v verdict) String() string { return [...]string{"pass", "warning", "FAIL", "not tried"}[v] }

// A result is what is known of a row.
type result struct {
	faults    []*fault
	hasFailed bool  // One of them is no warning.
	isShown   bool  // Something has shown that it works.
	cutShort  error // why one of its scripts was
}

// note keeps a row's first failure, and its first warning of each kind.
func (c *checker) note(to row, f *fault) {
	r := c.results[to]
	isKnown := f.isWarning && slices.ContainsFunc(r.faults, func(old *fault) bool { return old.expected == f.expected })
	if !isKnown && !r.hasFailed && c.interruption() == nil {
		r.faults = append(r.faults, f)
		r.hasFailed = !f.isWarning
	}
}

// works reports whether other rows can build on one.
func (c *checker) works(r row) bool { return c.results[r].isShown && !c.results[r].hasFailed }

// patience is replyTime until a row has a fault, so that the same silence is not sat out again.
func (c *checker) patience(r row) time.Duration {
	if len(c.results[r].faults) > 0 {
		return pause
	}
	return replyTime
}

// verdict judges a script's row, and says why if it was not tried.
func (c *checker) verdict(s *script) (verdict, error) {
	r := c.results[s.row]
	switch {
	case r.hasFailed:
		return failed, nil
	case c.lacksNeed(s):
		return notTried, cmp.Or(c.obstacle(s), fmt.Errorf("it needs %q", string(s.needs)))
	case len(r.faults) == 0 && (!r.isShown || r.cutShort != nil):
		return notTried, cmp.Or(r.cutShort, c.obstacle(s), errNoEvidence)
	case !s.needsNoBoard && !slices.ContainsFunc(witnesses, c.works):
		return notTried, errNoBoard
	case len(r.faults) > 0:
		return warned, nil
	}
	return passed, nil
}

// write prints the report, and returns ErrFailed if a row has. Its last line has the counts, always in the same words.
func (c *checker) write(w io.Writer) error {
	var counts [notTried + 1]int
	lastWhy := ""
	for _, s := range c.rows {
		v, why := c.verdict(s)
		counts[v]++
		fmt.Fprintf(w, "%-9s  %s\n", v, s.row)
		if why == nil {
			lastWhy = ""
			for _, f := range c.results[s.row].faults {
				c.writeFault(w, f)
			}
		} else if why.Error() != lastWhy {
			lastWhy = why.Error()
			writeWrapped(w, "because", lastWhy, " ")
		}
	}
	for _, line := range c.ratings {
		fmt.Fprintln(w, line)
	}
	fmt.Fprintf(w, "%s: %d passed, %d warned, %d failed, %d not tried\n",
		escape(c.Address), counts[passed], counts[warned], counts[failed], counts[notTried])
	if counts[failed] > 0 {
		return ErrFailed
	}
	return nil
}

func (c *checker) writeFault(w io.Writer, f *fault) {
	came := last(f.came, shownLines)
	if len(came) < len(f.came) {
		came = append([]string{"(earlier lines are left out)"}, came...)
	}
	c.writeQuoted(w, "earlier", f.before)
	writeWrapped(w, "after", f.moves, ", ")
	c.writeQuoted(w, "sent", f.sent)
	writeWrapped(w, "expected", f.expected, " ")
	c.writeQuoted(w, "came", came...)
	c.writeQuoted(w, "dialled", f.dialled...)
	c.writeQuoted(w, "it ended", f.ending...)
	writeWrapped(w, "hint", f.hint, " ")
}

// writeLine writes one line of a field, unless it is empty. It returns the label for the next.
func writeLine(w io.Writer, label, line string) string {
	if line == "" {
		return label
	}
	fmt.Fprintf(w, "    %-8s  %s\n", label, line)
	return ""
}

// writeQuoted writes lines of a dialogue, each printable, short and without the password.
func (c *checker) writeQuoted(w io.Writer, label string, lines ...string) {
	for _, line := range lines {
		text := escape(hide(line, c.Password))
		if len(text) > shownLength {
			text = text[:shownLength-len("...")] + "..."
		}
		label = writeLine(w, label, text)
	}
}

// writeWrapped writes our own text, and breaks its long lines after a separator.
func writeWrapped(w io.Writer, label, text, separator string) {
	for _, paragraph := range strings.Split(text, "\n") {
		line := ""
		for _, piece := range strings.SplitAfter(escape(paragraph), separator) {
			if len(line)+len(piece) > shownLength {
				label = writeLine(w, label, strings.TrimSpace(line))
				line = ""
			}
			line += piece
		}
		label = writeLine(w, label, line)
	}
}

// hide returns enough of a line to show. It masks a password wherever it stands, in any case, and even if it is cut short.
func hide(line, password string) string {
	if line == protocol.Password { // To mask the greeting would give away a password that starts so.
		return line
	}
	shown := ""
	for line != "" && len(shown) <= shownLength {
		n := 0
		for n < min(len(line), len(password)) && strings.EqualFold(line[n:n+1], password[n:n+1]) {
			n++
		}
		if n >= min(leastHidden, len(password)) {
			shown += protocol.Mask
		} else {
			n = 1
			shown += line[:n]
		}
		line = line[n:]
	}
	return shown
}

// escape spells unprintable bytes as Go does.
func escape(text string) string {
	quoted := strconv.QuoteToASCII(text)
	return strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`)
}
