package check

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"gridgames/breakthrough/internal/protocol"
)

// dial opens a new connection. It tries for a moment, since some servers listen anew for each client.
func (c *checker) dial() error {
	c.hangUp()
	ctx, cancel := context.WithTimeout(c.ctx, c.replyTime())
	defer cancel()
	conn, err := c.Dial(ctx, c.Address)
	for tries := 1; err != nil && ctx.Err() == nil && tries < 4; tries++ {
		time.Sleep(c.quiet)
		conn, err = c.Dial(ctx, c.Address)
	}
	if err != nil {
		if cause := errors.Unwrap(err); cause != nil { // It does not repeat the address.
			err = cause
		}
		return &fault{rowGreeting, Finding{Verdict: Failed, Expected: "a connection", Came: []string{fmt.Sprintf("(%v)", err)}}}
	}
	c.link = &link{conn: conn}
	return nil
}

// hangUp ends any connection. It says EXIT first, since many servers do not notice a client that just goes.
func (c *checker) hangUp() {
	if c.link == nil {
		return
	}
	if c.link.isLoggedIn && !c.link.isClosed {
		c.send("EXIT")
		for limit := c.within(c.quiet); c.link.fill(limit); {
			c.link.unread = nil
		}
	}
	c.link.conn.Close()
	c.link = nil
}

// connect opens a new connection, and reads the greeting. Without one, the server may still take a password.
func (c *checker) connect() error {
	if err := c.dial(); err != nil {
		return err
	}
	switch c.next(c.patience(rowGreeting)).kind {
	case password:
		return nil
	case closed:
		return c.fault(rowGreeting, protocol.Password)
	}
	if c.works[rowGreeting] && !c.hasFailed(rowGreeting) { // It has greeted before, so now it is stuck.
		return c.fault(rowGreeting, protocol.Password)
	}
	c.fail(rowGreeting, protocol.Password)
	return nil
}

// logIn sends the password, on a new connection unless one is waiting for it.
func (c *checker) logIn() error {
	if c.link == nil || c.link.sent != "" || c.link.isClosed {
		if err := c.connect(); err != nil {
			return err
		}
	}
	c.sendAsIs(c.Password)
	r := c.next(c.patience(rowPassword))
	saysWelcome := strings.Contains(strings.ToUpper(strings.Join(c.link.came, " ")), protocol.Welcome)
	switch {
	case r.kind == welcome:
	case r.kind == ok || r.kind == silence && saysWelcome:
		c.fail(rowPassword, protocol.Welcome)
	default:
		return c.fault(rowPassword, protocol.Welcome+", if the password that you gave is this server's")
	}
	c.link.isLoggedIn = true
	return nil
}

// ensureLogin keeps the connection if it is logged in, and else makes one.
func (c *checker) ensureLogin() error {
	switch {
	case c.link != nil && c.link.isLoggedIn && !c.link.isClosed:
		return nil
	case c.isGone:
		return errGone
	}
	err := c.logIn()
	if err != nil && c.works[rowPassword] {
		c.hangUp()
		c.isGone = true
		return errGone
	}
	c.wasBroken = false
	return err
}

// expectAnotherClient fails a row if no one can log in after it.
func (c *checker) expectAnotherClient(r row) error {
	var last Finding
	if c.link != nil {
		last = c.finding(Failed, "")
	}
	c.hangUp()
	var f *fault
	if errors.As(c.logIn(), &f) {
		c.isGone = true
		last.Verdict, last.Expected = Failed, "that another client can then log in"
		last.Came = append(append(last.Came, "(and to the next client:)"), f.Came...)
		return &fault{r, last}
	}
	c.isGone = false
	return nil
}

func (c *checker) trySecondClient() error {
	if c.isGone && c.wasBroken {
		return errGone
	}
	return c.expectAnotherClient(rowSecondClient)
}

func (c *checker) tryWrongPassword() error {
	// A server that compares only as many letters as one of the two has lets one of these in.
	for _, wrong := range []string{"not-" + c.Password, c.Password + "x", c.Password[:len(c.Password)-1]} {
		if strings.TrimSpace(wrong) == "" {
			continue
		}
		if c.isGone || c.connect() != nil {
			return errGone
		}
		c.sendAsIs(wrong)
		if len(wrong) < len(c.Password) {
			c.link.sent = "the password without its last letter"
		}
		r := c.next(c.replyTime())
		if r.kind == illegal {
			r = c.next(c.replyTime())
		}
		if r.kind != closed {
			c.link.isLoggedIn = r.kind == welcome
			return c.fault(rowWrongPassword, "that the server closes the connection")
		}
		if err := c.expectAnotherClient(rowWrongPassword); err != nil {
			return err
		}
	}
	return nil
}

// tryExit takes OK or silence before the end: the assignment has OK for every command, but for EXIT only "disconnect".
func (c *checker) tryExit() error {
	if err := c.ensureLogin(); err != nil {
		return err
	}
	return c.exit("EXIT", rowExit)
}

func (c *checker) exit(statement string, r row) error {
	c.send(statement)
	got := c.next(c.replyTime())
	if got.kind == ok {
		got = c.next(c.replyTime())
	}
	if got.kind != closed {
		return c.fault(r, "that the server closes the connection")
	}
	return nil
}
