package check

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// playsAIAI has the mock dial, and play five moves. What it sends and relays passes through two functions.
func playsAIAI(send func(string) string, relay func(moves []string) []string) flaw {
	return between(func(_ talk, line string, usual func(string) string) string {
		s, _ := protocol.Parse(line, rules.White)
		if s.Verb != protocol.AIAI {
			return usual(line)
		}
		conn, err := new(net.Dialer).DialContext(context.Background(), "tcp", s.Address())
		if err != nil {
			return "ILLEGAL\n"
		}
		defer conn.Close()
		lines := bufio.NewScanner(conn)
		ask := func(statement string, answers int) string {
			fmt.Fprintln(conn, send(statement))
			for range answers {
				lines.Scan()
			}
			return lines.Text()
		}
		ask(s.Password, 2)
		ask("HUMAN-AI "+s.TheirLevel.String(), 1)
		game := rules.NewGame()
		for len(game.History) < relayedPlies {
			m := game.Moves()[0]
			game.Play(m)
			if _, err := game.PlayText(ask(m.String(), 2)); err != nil {
				return "OK\n"
			}
		}
		var moves []string
		for _, m := range game.History {
			moves = append(moves, m.String())
		}
		return "OK\n" + strings.Join(relay(moves), "\n") + "\n"
	})
}

func TestAIAI(t *testing.T) {
	sendAsIs := func(s string) string { return s }
	relayAsIs := func(moves []string) []string { return moves }
	invented := strings.Split("H2 FWD,H7 FWD,G2 FWD,G7 FWD,F2 FWD,F7 FWD,E2 FWD,E7 FWD,D2 FWD,D7 FWD", ",")
	for name, want := range map[string]flawCase{
		"is right":               {flaw: playsAIAI(sendAsIs, relayAsIs)},
		"has none":               {all(), failed, rowAIAI, 0},
		"does not dial":          {answers("^AI-AI", "OK\n"+strings.Join(invented, "\n")+"\n"), failed, rowAIAI, 0},
		"asks for its own level": {playsAIAI(strings.NewReplacer("MEDIUM", "EASY").Replace, relayAsIs), failed, rowAIAI, 0},
		"sends its own password": {playsAIAI(strings.NewReplacer(rivalPassword, "Open; Sesame").Replace, relayAsIs), failed, rowAIAI, 0},
		"relays another game":    {playsAIAI(sendAsIs, func([]string) []string { return invented }), failed, rowAIAI, 0},
		"leaves out a move":      {playsAIAI(sendAsIs, func(m []string) []string { return slices.Delete(m, 1, 2) }), failed, rowAIAI, 0},
		"relays an OK":           {playsAIAI(sendAsIs, func(m []string) []string { return slices.Insert(m, 1, "OK") }), warned, rowAIAI, 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if o := check(t, want.flaw, Config{Command: "server", AIAI: true}); !want.costs(o) {
				t.Errorf("want %v, and got:\n%s", want.verdict, o.text)
			}
		})
	}
}
