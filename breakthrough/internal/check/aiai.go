package check

import (
	"context"
	"io"
	"net"
	"strings"

	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/server"
	"gridgames/simpsock/child"
)

const (
	rivalPassword = "Rival7"
	relayedPlies  = 10 // too few for either side to win
)

// playsRival has the server play ours, and compares the moves that it relays with those that passed between the two.
func playsRival(d *dialogue, _ string) error {
	host, _, _ := net.SplitHostPort(d.conn.LocalAddr().String())
	listener, err := net.Listen("tcp", net.JoinHostPort(host, "0"))
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(d.ctx)
	defer cancel()
	defer listener.Close()
	traffic := new(child.Tail)
	go serveOnce(ctx, &server.Server{Password: d.spell(rivalPassword), Engine: engine, Pace: d.pace}, listener, traffic)

	_, port, _ := net.SplitHostPort(listener.Addr().String())
	d.send("AI-AI " + host + " " + port + " " + rivalPassword + " EASY MEDIUM")
	if d.next(d.moveTime).kind != ok {
		return d.fault(protocol.OK)
	}
	talk, f := d.followRelay(traffic)
	if f == nil {
		return nil
	}
	lines := strings.Split(strings.ReplaceAll(talk, "\r", ""), "\n")
	f.dialled = lines[:min(len(lines), shownLines)]
	return f
}

// followRelay returns what has passed between the two servers, and any fault.
func (d *dialogue) followRelay(traffic *child.Tail) (talk string, f *fault) {
	for len(d.moves) < relayedPlies {
		got := d.next(d.moveTime)
		if got.kind == ok {
			d.warn(rowAIAI, "only the moves, without the other server's OKs")
			got = d.nextAfterOK(d.moveTime)
		}
		talk += traffic.Take()
		moves := append(d.moves, got.text)
		if got.kind != move || !d.mirrored.allows(moves) {
			return talk, d.fault("the next move of its game with our server, if no firewall keeps it from that port")
		}
		d.moves = moves
	}
	for _, said := range append([]string{"HUMAN-AI MEDIUM"}, d.moves...) {
		if !strings.Contains(squeeze(talk), squeeze(said)) {
			return talk, d.fault(said + " on the connection that it dialled")
		}
	}
	return talk, nil
}

// serveOnce serves one client, and copies what both say.
func serveOnce(ctx context.Context, rival *server.Server, listener net.Listener, traffic io.Writer) {
	conn, err := listener.Accept()
	if err != nil {
		return
	}
	defer conn.Close()
	rival.Converse(ctx, io.TeeReader(conn, traffic), io.MultiWriter(traffic, conn))
}
