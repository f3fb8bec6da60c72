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
	faults       []*fault
	hasFailed    bool  // One of them is no warning.
	isShown      bool  // Something has shown that it works.
	isUnfinished bool  // One of its scripts was cut short.
	whyNot       error // it may be untried
}

// note keeps a row's first failure, and its first warning of each kind.
func (c *checker) note(to row, f *fault) {
	r := c.results[to]
	isKnown := slices.ContainsFunc(r.faults, func(old *fault) bool { return old.expected == f.expected })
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
	case len(r.faults) == 0 && (!r.isShown || r.isUnfinished):
		return notTried, cmp.Or(r.whyNot, c.obstacle(s), errNoEvidence)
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
			writeField(w, "because", wrap(lastWhy, " ")...)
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
	writeField(w, "earlier", c.quote(f.before)...)
	writeField(w, "after", wrap(strings.Join(f.moves, ", "), ", ")...)
	writeField(w, "sent", c.quote(f.sent)...)
	writeField(w, "expected", wrap(f.expected, " ")...)
	writeField(w, "came", c.quote(f.came...)...)
	writeField(w, "dialled", c.quote(f.dialled...)...)
	writeField(w, "it ended", c.quote(f.ending...)...)
	writeField(w, "hint", wrap(f.hint, " ")...)
}

// writeField writes lines, the first of them after a name.
func writeField(w io.Writer, name string, lines ...string) {
	for _, line := range lines {
		fmt.Fprintf(w, "    %-8s  %s\n", name, line)
		name = ""
	}
}

// quote returns the lines that are not empty, each printable, short and without the password.
func (c *checker) quote(lines ...string) (shown []string) {
	for _, line := range lines {
		text := escape(hide(line, c.Password))
		if len(text) > shownLength {
			text = text[:shownLength-len("...")] + "..."
		}
		if text != "" {
			shown = append(shown, text)
		}
	}
	return shown
}

// hide masks a password wherever it stands in a line, in any case, and even if it is cut short.
func hide(line, password string) string {
	if line == protocol.Password { // To mask the greeting would give away a password that starts so.
		return line
	}
	var shown strings.Builder
	for line != "" {
		n := 0
		for n < min(len(line), len(password)) && strings.EqualFold(line[n:n+1], password[n:n+1]) {
			n++
		}
		if n >= min(leastHidden, len(password)) {
			shown.WriteString(protocol.Mask)
		} else {
			n = 1
			shown.WriteString(line[:n])
		}
		line = line[n:]
	}
	return shown.String()
}

// wrap makes printable lines of text, and breaks the long ones after a separator.
func wrap(text, separator string) (lines []string) {
	for _, line := range strings.FieldsFunc(text, func(r rune) bool { return r == '\n' }) {
		line = escape(line)
		for len(line) > shownLength {
			i := strings.LastIndex(line[:shownLength], separator)
			if i <= 0 {
				break
			}
			end := i + len(separator)
			lines = append(lines, strings.TrimSpace(line[:end]))
			line = line[end:]
		}
		lines = append(lines, line)
	}
	return lines
}

// escape spells unprintable bytes as Go does.
func escape(text string) string {
	quoted := strconv.QuoteToASCII(text)
	return strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`)
}
