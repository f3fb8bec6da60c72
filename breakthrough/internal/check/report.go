package check

import (
	"fmt"
	"strconv"
	"strings"
)

// A Verdict is a row's outcome. A greater one outranks a lesser.
type Verdict int

const (
	Passed Verdict = iota
	NotTried
	Warned
	Failed
)

func (v Verdict) String() string { return [...]string{"pass", "not tried", "warning", "FAIL"}[v] }

// A Finding is an exchange that went wrong. Its strings may hold any bytes.
type Finding struct {
	Verdict  Verdict
	Moves    []string // those of the game before it
	Sent     string
	Expected string
	Came     []string // the server's lines, and our remarks in parentheses
}

// A Result is one row of a Report.
type Result struct {
	Title    string
	Verdict  Verdict
	Why      string // it was not tried
	Findings []Finding
}

// A Report is the outcome of a check.
type Report struct {
	Address string
	Results []Result
}

func (c *checker) report() Report {
	report := Report{Address: c.Address}
	for _, r := range c.requirements() {
		result := Result{Title: string(r.row), Findings: c.findings[r.row]}
		for _, f := range result.Findings {
			result.Verdict = max(result.Verdict, f.Verdict)
		}
		if why, found := c.notTried[r.row]; found && result.Verdict == Passed {
			result.Verdict, result.Why = NotTried, why
		}
		report.Results = append(report.Results, result)
	}
	return report
}

// Count returns how many rows have a verdict.
func (r Report) Count(v Verdict) (n int) {
	for _, result := range r.Results {
		if result.Verdict == v {
			n++
		}
	}
	return n
}

// String returns the report as printable text. Its last line has the counts, always in the same words.
func (r Report) String() string {
	var text strings.Builder
	lastWhy := ""
	for _, result := range r.Results {
		fmt.Fprintf(&text, "%-9s  %s\n", result.Verdict, result.Title)
		if result.Why != lastWhy {
			writeField(&text, "because", wrap(result.Why, " ")...)
		}
		lastWhy = result.Why
		for _, f := range result.Findings {
			f.write(&text)
		}
	}
	fmt.Fprintf(&text, "%s: %d passed, %d warned, %d failed, %d not tried\n",
		excerpt(r.Address, maxLine), r.Count(Passed), r.Count(Warned), r.Count(Failed), r.Count(NotTried))
	return text.String()
}

func (f Finding) write(text *strings.Builder) {
	writeField(text, "after", wrap(strings.Join(f.Moves, ", "), ", ")...)
	if f.Sent != "" {
		writeField(text, "sent", excerpt(f.Sent, shownLength))
	}
	writeField(text, "expected", wrap(f.Expected, " ")...)
	var came []string
	for _, line := range f.Came {
		came = append(came, excerpt(line, shownLength))
	}
	if len(came) == 0 {
		came = []string{"(nothing)"}
	}
	writeField(text, "came", came...)
}

// writeField writes lines, the first of them after a name.
func writeField(text *strings.Builder, name string, lines ...string) {
	for _, line := range lines {
		fmt.Fprintf(text, "    %-8s  %s\n", name, line)
		name = ""
	}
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

// excerpt returns text as printable ASCII, cut to about a width.
func excerpt(text string, width int) string {
	shown := escape(text)
	if len(shown) <= width {
		return shown
	}
	size := fmt.Sprintf("... (%d bytes)", len(text))
	return shown[:max(width-len(size), 1)] + size
}

// escape spells each unprintable byte as Go or C would.
func escape(text string) string {
	var shown strings.Builder
	for i := range len(text) {
		if ' ' <= text[i] && text[i] <= '~' {
			shown.WriteByte(text[i])
		} else {
			shown.WriteString(strings.Trim(strconv.QuoteToASCII(text[i:i+1]), `"`))
		}
	}
	return shown.String()
}
