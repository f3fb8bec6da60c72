// Package check tries a server against the assignment, strictly, and reports
// on each requirement in a row of its own. docs/check.md lists the rows.
//
// This file runs the rows of rows.go and charges each fault to its row. The rows
// themselves are in login.go, commands.go, moves.go, input.go and aiai.go. They
// talk through link.go, follow the game with game.go and board.go, and choose
// moves with player.go. report.go prints the outcome.
//
// It does not use package client, whose job is to hide the faults that are sought here.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"
)

const (
	// usualQuiet is how long a server must be silent before we take it that it has no more to say.
	usualQuiet = 200 * time.Millisecond

	// attempts is how often a row is begun, if other rows' faults or the game's end cut it short.
	attempts = 3

	// hidden stands for the password in a report.
	hidden = "********"
)

// A Config says which server to check, and how.
type Config struct {
	Address  string
	Password string
	Limit    time.Duration // for the whole check; the wait for each reply is a part of it
	Dial     func(ctx context.Context, address string) (net.Conn, error)

	// Listen opens a port on the given host, for the server to dial in AI-AI. If it is nil, AI-AI is not tried.
	Listen func(host string) (net.Listener, error)

	quiet time.Duration // lets tests shorten usualQuiet
}

// A dialect is a way to talk that the assignment allows.
type dialect struct {
	lineEnd      string
	isLowerCase  bool
	repeatsLevel bool // EASY follows HUMAN-AI EASY, as in the assignment's example

	// A server that can be played only in this dialect gets this finding.
	row     row
	verdict Verdict
	need    string
}

var dialects = []dialect{
	{lineEnd: "\r\n"},
	{lineEnd: "\n", row: rowLineEnds, verdict: Failed, need: "the same as with LF alone, which works: telnet ends lines with CR LF"},
	{lineEnd: "\r\n", isLowerCase: true, row: rowCase, verdict: Failed, need: "the same as in lower case, which works"},
	{lineEnd: "\r\n", repeatsLevel: true, row: rowStart, verdict: Warned, need: "a game that starts without a second line for its level: most clients send none"},
}

// A checker holds what is known of one server.
type checker struct {
	Config
	dialect
	ctx      context.Context
	deadline time.Time
	link     *link // nil between connections

	findings map[row][]Finding
	notTried map[row]string // why
	works    map[row]bool   // the row was tried to its end, so others can build on it

	wasBroken       bool // a fault ended the last connection
	isSlow          bool // its moves may use up the time
	isGone          bool // the server has stopped taking clients
	exchangesWhite  bool // it takes White's LEFT for RIGHT
	showsBoardFirst bool // its display is on at the start
	sawOwnSides     bool // Black's LEFT and RIGHT have been seen to be Black's own
}

// A fault is a row's failure. It also ends the connection, on which the two sides may now disagree.
type fault struct {
	row row
	Finding
}

func (f *fault) Error() string { return fmt.Sprintf("%q failed", string(f.row)) }

var (
	errGone     = errors.New("the server takes no more clients")
	errGameOver = errors.New("the game ended first")
)

// Run checks a server. It has one connection open at a time, and ends within about config.Limit.
func Run(ctx context.Context, config Config) Report {
	ctx, cancel := context.WithTimeout(ctx, config.Limit)
	defer cancel()
	config.quiet = cmp.Or(config.quiet, usualQuiet)
	c := tryBasics(ctx, config)
	var postponed []requirement
	for _, r := range c.requirements()[basics:] {
		if c.isSlow && slices.Contains(longRows, r.row) {
			postponed = append(postponed, r)
		} else {
			c.try(r)
		}
	}
	for _, r := range postponed {
		c.try(r)
	}
	c.hangUp()
	return c.report()
}

// tryBasics tries each dialect until a move is answered, so that a server that knows only one of them can be checked further.
func tryBasics(ctx context.Context, config Config) *checker {
	var usual *checker
	for _, d := range dialects {
		c := &checker{Config: config, dialect: d, ctx: ctx, findings: map[row][]Finding{}, notTried: map[row]string{}, works: map[row]bool{}}
		c.deadline, _ = ctx.Deadline()
		for _, r := range requirements[:basics] {
			c.try(r)
		}
		if usual == nil {
			usual = c
		}
		if c.works[rowMove] {
			if c != usual {
				finding := usual.firstFailure(c)
				finding.Verdict, finding.Expected = d.verdict, d.need
				c.note(d.row, finding)
			}
			return c
		}
		c.hangUp()
		if !c.works[rowGreeting] {
			break
		}
	}
	return usual
}

// firstFailure returns the first failure that c met and other did not.
func (c *checker) firstFailure(other *checker) Finding {
	for _, r := range requirements {
		if c.hasFailed(r.row) && !other.hasFailed(r.row) {
			return c.findings[r.row][0]
		}
	}
	return Finding{}
}

// try runs a row. Rows share a connection and a game for as long as all goes
// well, so that much can be learnt even of a server that takes only one client.
func (c *checker) try(r requirement) {
	if r.needs != "" && !c.works[r.needs] {
		c.notTried[r.row] = fmt.Sprintf("it needs %q", string(r.needs))
		if why, found := c.notTried[r.needs]; found {
			c.notTried[r.row] = why
		}
		return
	}
	if r.try == nil {
		return
	}
	var err error
	for range attempts {
		err = c.attempt(r)
		var f *fault
		isFault := errors.As(err, &f)
		if isFault {
			c.note(f.row, f.Finding)
			c.wasBroken = true
		}
		if isFault || err == errGameOver {
			c.hangUp()
		}
		mayPassNextTime := err == errGameOver || isFault && f.row != r.row
		if !mayPassNextTime {
			break
		}
	}
	c.works[r.row] = err == nil
	if err != nil {
		c.notTried[r.row] = err.Error()
	}
}

// attempt runs a row once, and then reads whatever else the server has to say.
func (c *checker) attempt(r requirement) error {
	var err error
	if !c.isOutOfTime() {
		err = r.try(c)
	}
	if err == nil && c.link != nil {
		err = c.expectNoMore(r.row)
	}
	if c.isOutOfTime() { // Then a wait was cut short, and silence proves nothing.
		return fmt.Errorf("the check's %v ran out: -timeout gives it more", c.Limit)
	}
	return err
}

func (c *checker) isOutOfTime() bool { return c.ctx.Err() != nil || !time.Now().Before(c.deadline) }

// replyTime is the wait for anything but a move.
func (c *checker) replyTime() time.Duration { return c.Limit / 20 }

// patience is the wait for a row's reply. It is short once the row has failed, so that the same silence is not sat out again.
func (c *checker) patience(r row) time.Duration {
	if c.hasFailed(r) {
		return c.quiet
	}
	return c.replyTime()
}

// finding describes the present exchange, in which something else was expected.
func (c *checker) finding(verdict Verdict, expected string) Finding {
	f := c.link.exchange()
	f.Verdict, f.Expected = verdict, expected
	if strings.HasSuffix(f.Sent, c.Password) || strings.HasPrefix(f.Sent, c.Password) {
		f.Sent = strings.ReplaceAll(f.Sent, c.Password, hidden)
		for i, line := range f.Came {
			f.Came[i] = strings.ReplaceAll(line, c.Password, hidden)
		}
	}
	return f
}

// fault returns the failure of a row, which need not be the one that is being tried.
func (c *checker) fault(r row, expected string) error { return &fault{r, c.finding(Failed, expected)} }

// fail notes a failure after which the conversation can go on.
func (c *checker) fail(r row, expected string) { c.note(r, c.finding(Failed, expected)) }

func (c *checker) warn(r row, expected string) { c.note(r, c.finding(Warned, expected)) }

// note keeps a row's first failure, and its first warning of each kind.
func (c *checker) note(r row, f Finding) {
	isKnown := slices.ContainsFunc(c.findings[r], func(old Finding) bool {
		return old.Expected == f.Expected || old.Verdict == Failed && f.Verdict == Failed
	})
	if isKnown || c.isOutOfTime() {
		return
	}
	c.findings[r] = append(c.findings[r], f)
}

func (c *checker) hasFailed(r row) bool {
	return slices.ContainsFunc(c.findings[r], func(f Finding) bool { return f.Verdict == Failed })
}
