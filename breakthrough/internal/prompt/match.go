package prompt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

var errMatchUsage = errors.New("ai-ai takes a host, a port and two levels, as in ai-ai localhost 3150 hard easy")

// match has our server play White against another, and draws the game until it ends or Ctrl-C stops it.
func (p *Prompt) match(ctx context.Context, line string) error {
	statement, err := p.readMatch(ctx, line)
	if err != nil {
		return err
	}
	old := p.view()
	other := client.Server{Address: statement.Address(), Password: statement.Password}
	stopped, err := p.stoppable(ctx, func(ctx context.Context) error {
		if err := p.session.Match(ctx, other, statement.Level, statement.TheirLevel); err != nil {
			return err
		}
		p.printUnsaved(unsaved(old)...)
		fmt.Fprintf(p.out, "%s plays %s.\n", playerName(p.view(), rules.White), playerName(p.view(), rules.Black))
		return p.followServer(ctx)
	})
	if stopped {
		p.session.StopMatch()
		fmt.Fprintln(p.out, "\nAI-AI is stopped.")
	}
	return err
}

// readMatch reads the protocol's AI-AI, and asks for the password if that is left out.
func (p *Prompt) readMatch(ctx context.Context, line string) (protocol.Statement, error) {
	const passwordIndex = 3
	words := strings.Fields(line)
	lacksPassword := len(words) == passwordIndex+2
	if lacksPassword {
		line = strings.Join(slices.Insert(words, passwordIndex, protocol.Mask), " ")
	}
	statement, err := protocol.Parse(line, rules.White)
	if err != nil {
		return statement, errMatchUsage
	}
	if lacksPassword {
		statement.Password, err = p.askPassword(ctx)
	}
	return statement, err
}
