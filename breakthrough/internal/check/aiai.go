package check

import (
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	"gridgames/breakthrough/internal/rules"
)

const (
	rivalPassword = "Rival7"
	rivalMoves    = 5 // too few for either side to win
)

// tryAIAI plays the other server for the first moves of a game, and then checks that the client was told of them.
func (c *checker) tryAIAI() error {
	c.hangUp()
	if err := c.ensureLogin(); err != nil {
		return err
	}
	host, _, _ := net.SplitHostPort(c.link.conn.LocalAddr().String())
	listener, err := c.Listen(host)
	if err != nil {
		return err
	}
	defer listener.Close()
	host, port, _ := net.SplitHostPort(listener.Addr().String())
	c.sendAsIs(fmt.Sprintf("AI-AI %s %s %s EASY MEDIUM", host, port, rivalPassword))

	giveUp := time.AfterFunc(time.Until(c.within(c.replyTime())), func() { listener.Close() })
	conn, err := listener.Accept()
	giveUp.Stop()
	if err != nil {
		c.next(c.quiet)
		c.link.show("(no connection came)")
		return c.fault(rowAIAI, "that the server connects to that port, if no firewall is in the way")
	}
	defer conn.Close()

	client := c.link
	c.link = &link{conn: conn}
	moves, err := c.beRival()
	c.link = client
	if err == nil {
		err = c.expectRelay(moves)
	}
	conn.Close()
	c.hangUp()
	return err
}

// beRival is the server that the one under test has dialled. It returns both sides' moves.
func (c *checker) beRival() (moves []string, err error) {
	c.sendAsIs("PASSWORD")
	if c.hear(c.replyTime()) != rivalPassword {
		return nil, c.fault(rowAIAI, "as the other server: the password "+rivalPassword)
	}
	c.sendAsIs("WELCOME")
	if !sameWords(c.hear(c.replyTime()), "HUMAN-AI MEDIUM") {
		return nil, c.fault(rowAIAI, "as the other server: HUMAN-AI MEDIUM, the opponent's difficulty")
	}
	c.sendAsIs("OK")

	game := rules.NewGame()
	for len(moves) < 2*rivalMoves {
		text := c.hear(c.thinkTime())
		if sameWords(text, "MEDIUM") || sameWords(text, "DISPLAY") { // The assignment's example sends both.
			c.sendAsIs("OK")
			continue
		}
		if _, err := game.PlayText(c.spell(text)); err != nil {
			return nil, c.fault(rowAIAI, "as the other server: a legal move for White")
		}
		legal := game.Moves()
		answer := legal[slices.IndexFunc(legal, func(m rules.Move) bool {
			return m.From.Column() == m.To.Column() && m.From.Row() == 6
		})]
		game.Play(answer)
		moves = append(moves, text, answer.String())
		c.link.game.moves = moves
		c.sendAsIs("OK")
		time.Sleep(c.quiet / 4) // Some programs take a packet for a line.
		c.sendAsIs(answer.String())
	}
	return moves, nil
}

// hear returns a client's next statement, or "" if none comes.
func (c *checker) hear(wait time.Duration) string {
	for limit := c.within(wait); ; {
		line, _, found := c.link.readLine(limit)
		if !found {
			c.link.show("(nothing more)")
			return ""
		}
		c.link.show(line)
		if statement, _, _ := strings.Cut(line, ";"); strings.Trim(statement, " \x00") != "" {
			return strings.Trim(statement, " \x00")
		}
	}
}

func sameWords(a, b string) bool {
	return strings.EqualFold(strings.Join(strings.Fields(a), ""), strings.Join(strings.Fields(b), ""))
}

// expectRelay reads the client's side of AI-AI.
func (c *checker) expectRelay(moves []string) error {
	c.link.game.moves = moves
	got := c.next(c.replyTime())
	if got.kind != ok {
		return c.fault(rowAIAI, "OK")
	}
	for _, text := range moves {
		got = c.next(c.replyTime())
		for limit := c.within(c.replyTime()); got.kind == ok && time.Now().Before(limit); {
			c.warn(rowAIAI, "only the moves, without the other server's OKs")
			got = c.next(c.replyTime())
		}
		if got.kind != move || !sameWords(got.text, text) {
			return c.fault(rowAIAI, "both sides' moves, and next "+text)
		}
	}
	return nil
}
