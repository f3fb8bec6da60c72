package server

import (
	"context"
	"io"
	"strings"
	"testing"

	"gridgames/simpsock"
)

func TestOnlySoManyLinesAreReadAhead(t *testing.T) {
	c := &conversation{Server: newServer(), ctx: context.Background()}
	c.conn = simpsock.Attach(strings.NewReader(strings.Repeat("UNDO\n", 100)), io.Discard)
	defer c.conn.Close()
	c.readAhead(context.Background())
	if len(c.waiting) != 32 {
		t.Errorf("%d lines wait", len(c.waiting))
	}
}
