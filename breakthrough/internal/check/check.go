// Package check tries a server against the assignment, strictly, and reports on
// each requirement in a row of its own.
//
// Start with rows.go, where each row is a script of a few steps. This file runs
// each script on a connection of its own, and charges each fault to one row. The
// steps are in opening.go, steps.go, game.go, board.go and aiai.go. They talk
// through link.go, as manner.go finds that they must, and choose moves with plans.go.
// host.go runs the server, rating.go rates its levels, and report.go prints the outcome.
//
// It does not use package client, whose job is to hide the faults that are sought here.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"time"
)

// These are the waits for a server.
const (
	pause     = 200 * time.Millisecond // of silence, which shows that it has no more to say
	replyTime = 3 * time.Second        // for anything but a move
	easyTime  = 10 * time.Second       // for a move at EASY
	thinkTime = time.Minute            // for a move at another level
	lateTime  = 5 * time.Second        // for its port
	startTime = 30 * time.Second       // for its port, if the check has started it
)

// attempts is how often a script is begun, if other rows' faults or the game's end cut it short.
const attempts = 3

// A Config says which server to check, and how.
type Config struct {
	Address  string
	Password string
	Command  string    // If set, it starts the server afresh for each script.
	AIAI     bool      // The server can dial this machine.
	Games    int       // at each level, to rate it
	Progress io.Writer // is told when those games begin
}

// A checker holds what is known of one server.
type checker struct {
	Config
	host
	ctx     context.Context
	stopAll context.CancelCauseFunc
	rng     *rand.Rand
	pace    time.Duration // between OK and a move in AI-AI, since some programs take a packet for a line

	results map[row]*result
	rows    []*script // the first script of each row, in order
	ratings []string

	manner   manner
	mirrored mirroring // We follow the server's LEFT and RIGHT, once their row has failed.
	omitsOK  bool      // It answers a move with its own alone.

	lastFailed bool  // The last script ended in a fault, which may have stopped the server.
	noLogin    error // why no more scripts can be tried
	noGame     error // why no more that play can be
}

// A fault is an exchange that went wrong. Its strings may hold any bytes, and the password.
type fault struct {
	row       row // empty for the script's own
	isWarning bool

	before   string // the last statement of the client before this one, if that matters
	moves    string // those of the game so far
	sent     string
	expected string
	hint     string
	came     []string // the server's lines, and our remarks in parentheses
	dialled  []string // the lines between it and our server, in AI-AI
	ending   []string // how the server's program ended, if it did
}

func (f *fault) Error() string { return fmt.Sprintf("%q failed", string(f.row)) }

// ErrFailed is the outcome of a check in which a row failed.
var ErrFailed = errors.New("a row failed")

var (
	errInterrupted = errors.New("the check was interrupted")
	errPortInUse   = errors.New("another server is on that port; stop it, or leave out -run")
	errGameOver    = errors.New("the game ended first")
)

// Run checks a server, and writes the report. It returns nil if no row failed and
// nothing cut the check short. It has one connection to the server at a time.
func Run(ctx context.Context, config Config, report io.Writer) error {
	c := &checker{Config: config, host: new(realHost), pace: pause / 4}
	return c.run(ctx, report)
}

func (c *checker) run(ctx context.Context, report io.Writer) error {
	c.ctx, c.stopAll = context.WithCancelCause(ctx)
	defer c.stopAll(nil)
	c.rng = rand.New(rand.NewPCG(1, 1)) // A server that repeats itself gets the same marks.
	c.results = map[row]*result{}
	for _, s := range append(scripts, hazards...) {
		if c.results[s.row] == nil && (s.row != rowAIAI || c.AIAI) {
			c.results[s.row] = new(result)
			c.rows = append(c.rows, &s)
		}
	}

	c.findManner()
	c.tryAll(scripts)
	if c.Games > 0 {
		c.rateLevels()
	}
	c.tryAll(hazards)

	err := c.interruption()
	if err == errPortInUse {
		return err
	}
	return cmp.Or(err, c.write(report))
}

// interruption returns why the whole check cannot go on, or nil.
func (c *checker) interruption() error {
	if err := context.Cause(c.ctx); err != context.Canceled {
		return err
	}
	return errInterrupted
}

// obstacle returns why a script cannot be begun, or nil.
func (c *checker) obstacle(s *script) error {
	if err := c.interruption(); err != nil {
		return err
	}
	if c.noLogin != nil || s.needsNoBoard {
		return c.noLogin
	}
	return c.noGame
}

func (c *checker) lacksNeed(s *script) bool { return s.needs != "" && !c.works(s.needs) }

// tryAll performs each script until it has shown something of its row, or is unlikely to.
func (c *checker) tryAll(table []script) {
	for i := range table {
		s := &table[i]
		r := c.results[s.row]
		if r == nil || r.hasFailed || s.steps == nil || c.lacksNeed(s) {
			continue
		}
		again, err := c.perform(s)
		for n := 1; again && n < attempts; n++ {
			again, err = c.perform(s)
		}
		r.cutShort = cmp.Or(err, r.cutShort)
	}
}

// perform follows a script, and charges any fault in it. It returns nil if the script
// reached its end, and else reports whether it is worth another attempt.
func (c *checker) perform(s *script) (again bool, err error) {
	if err := c.obstacle(s); err != nil {
		return false, err
	}
	err = c.hold(s, (*dialogue).follow)
	if err := c.interruption(); err != nil { // A wait was cut short, so silence proves nothing.
		return false, err
	}
	f, isFault := err.(*fault)
	c.lastFailed = isFault
	switch {
	case err == nil:
		c.results[s.row].isShown = true
		return false, nil
	case !isFault:
		return err == errGameOver, err
	case f.row == "":
		f.row, f.isWarning, f.hint = s.row, s.onlyWarns, s.hint
	}
	c.note(f.row, f)
	return f.row != s.row, f
}

// hold has one dialogue, with a run of the server's program to itself if there is a Command.
func (c *checker) hold(s *script, talk func(*dialogue) error) error {
	if c.Command != "" {
		if err := c.startProgram(); err != nil {
			c.stopAll(err)
			return err
		}
		defer c.stop()
	}
	d := c.newDialogue(s)
	defer d.hangUp()
	return talk(d)
}

// startProgram refuses if something answers at the address, since that would be marked
// in the program's place. The last run's processes may need a moment to go.
func (c *checker) startProgram() error {
	for range attempts {
		conn, err := c.dial(c.ctx, c.Address)
		if err != nil {
			return c.start(c.Command)
		}
		conn.Close()
		c.sleep(pause)
	}
	return errPortInUse
}

// follow takes the opening's steps, and then the script's.
func (d *dialogue) follow() error {
	if taken, f := d.open(d.script.after); f != nil {
		return d.blameOpening(f, opening[taken].row)
	}
	for _, s := range d.script.steps {
		if err := s.do(d, s.text); err != nil {
			return err
		}
	}
	return nil
}
