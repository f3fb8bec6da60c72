package check

import (
	"errors"
	"strings"
)

// overlong is more than the buffers that programs usually have.
const overlong = 20_000

// asWarning lowers a row's own fault to a warning.
func asWarning(r row, err error) error {
	var f *fault
	if errors.As(err, &f) && f.row == r {
		f.Verdict = Warned
	}
	return err
}

// tryLineEnds tries LF alone, since the other rows have used telnet's CR LF. The assignment asks only for telnet's.
func (c *checker) tryLineEnds() error {
	if c.isGone {
		return errGone
	}
	c.hangUp()
	usual := c.lineEnd
	c.lineEnd = "\n"
	err := c.logIn()
	if err == nil {
		err = c.start("HUMAN-AI "+c.usualLevel().name, c.usualLevel(), rowLineEnds)
	}
	if err == nil {
		err = c.play(whites("D2 FWD"), rowLineEnds, "")
	}
	c.lineEnd = usual

	var f *fault
	switch {
	case !errors.As(err, &f):
	case f.row == rowGreeting:
		return errGone
	case f.row == rowPassword || f.row == rowLineEnds:
		f.row, f.Verdict, f.Expected = rowLineEnds, Warned, "the same after LF alone as after CR LF: most programs send LF"
	}
	return err
}

// tryTogether only warns, since a person at telnet sends one line at a time.
func (c *checker) tryTogether() error {
	if err := c.newGame(c.usualLevel()); err != nil {
		return err
	}
	const expected = "OK and a move for each: TCP may join lines, so read up to each line end"
	first, second := whites("D2 FWD"), whites("B2 FWD")
	c.send(first.String() + c.lineEnd + second.String())
	err := c.awaitAnswer(first, rowTogether, expected)
	if err == nil {
		err = c.awaitAnswer(second, rowTogether, expected)
	}
	return asWarning(rowTogether, err)
}

// tryNonsense fails only a server that stops or moves, since the assignment does not say what nonsense gets.
func (c *checker) tryNonsense() error {
	if err := c.ensureGame(); err != nil {
		return err
	}
	wait := c.replyTime()
	for _, nonsense := range []string{"FROBNICATE", "C2", "C2 SIDEWAYS", "Z9 FWD", "A0 FWD"} {
		c.send(nonsense)
		isAnswered := func() bool { return c.link.remarks > 0 }
		got := c.nextUnless(wait, isAnswered)
		if got.kind == ok || got.kind == comment {
			got = c.next(c.quiet)
		}
		switch {
		case got.kind == move || got.kind == closed:
			return c.fault(rowNonsense, "ILLEGAL")
		case got.kind != illegal:
			c.warn(rowNonsense, "ILLEGAL: a client cannot tell that it was not understood")
			wait = c.quiet
		}
		if err := c.expectNoMore(rowNonsense); err != nil {
			return err
		}
	}
	return c.expectSameGame(rowNonsense)
}

func (c *checker) tryUnprintable() error {
	return c.survive(rowUnprintable, "A\x01\x1b[7m\x7f\x80\xfeB")
}

func (c *checker) tryOverlong() error {
	return c.survive(rowOverlong, strings.Repeat("x", overlong))
}

// survive sends a line that the assignment tells a server to guard against. It may refuse or
// ignore the line, and even drop its client, but it must not repeat raw bytes or stop serving.
func (c *checker) survive(r row, line string) error {
	if err := c.ensureGame(); err != nil {
		return err
	}
	c.sendAsIs(line)
	if c.next(c.replyTime()).kind == ok {
		c.next(c.quiet) // ILLEGAL may follow.
	}
	if err := c.expectNoMore(r); err != nil {
		return err
	}
	if strings.ContainsAny(strings.Join(c.link.came, ""), "\x01\x7f") {
		return c.fault(r, "that only printable characters are sent back")
	}
	if !c.link.isClosed {
		return c.expectSameGame(r)
	}
	dropped := c.finding(Warned, "ILLEGAL, and a game that goes on: see whether the server crashed")
	if err := c.expectAnotherClient(r); err != nil {
		return err
	}
	c.note(r, dropped)
	return nil
}
