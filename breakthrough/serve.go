package main

import (
	"fmt"
	"math/rand/v2"
	"net"

	"gridgames/breakthrough/internal/adviser"
	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/server"
)

const defaultMaxClients = 2048

// nodesPerMicrosecond turns -think into nodes for advice, which must be the same on any host.
const nodesPerMicrosecond = 3

const serveHelp = `Usage: breakthrough serve [flags]

Run a server, which telnet, "connect" and "gui" can reach. Without a password
it makes one up and prints it. Ctrl-C or SIGTERM stops it.
`

func serve(in *invocation) error {
	password, err := in.givenPassword()
	if err != nil {
		return err
	}
	switch {
	case in.maxClients == 0:
		return usageErrorf("-max-clients must be at least 1")
	case in.stdio && password == "":
		return usageErrorf("-stdio needs -password or -password-file")
	case in.stdio && in.given["listen"]:
		return usageErrorf("give -stdio or -listen, not both")
	}

	s, err := in.newServer(true)
	if err != nil {
		return err
	}
	s.Password = password
	s.Idle = in.idle
	s.MaxClients = in.maxClients
	s.Verbose = in.verbose
	if !in.noDial {
		s.Dial = client.TCP
	}
	if in.stdio {
		return serveStdio(in, s)
	}
	return serveTCP(in, s, in.listen)
}

// serveStdio holds one conversation. Without -v it leaves stderr alone, which
// under inetd is the client's socket.
func serveStdio(in *invocation, s *server.Server) error {
	if !in.given["pace"] {
		s.Pace = 0
	}
	if s.Verbose {
		stderr := newLogQueue(in.stderr)
		defer stderr.close()
		s.Log = stderr.log
	}
	if err := s.Converse(in.interruptible(), in.stdin, in.stdout); err != nil {
		return errQuiet
	}
	return nil
}

// serveTCP listens on address until it is interrupted, and logs to stderr.
func serveTCP(in *invocation, s *server.Server, address string) error {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return usageErrorf("-listen takes HOST:PORT or :PORT, not %+q", address)
	}
	ctx := in.interruptible()
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another address with -listen", err)
	}
	defer listener.Close()

	stderr := newLogQueue(in.stderr)
	defer stderr.close()
	if s.Password == "" {
		s.Password, err = makePassword()
		if err != nil {
			return err
		}
		stderr.add("password " + s.Password)
	}
	stderr.add("listening on " + listener.Addr().String())
	s.Log = stderr.log
	s.Serve(ctx, listener)
	return nil
}

// newServer returns a server with the engine that the flags ask for. -think and -nodes limit
// that as an opponent and leave its advice alone, unless it is only there to advise.
func (o *options) newServer(isOpponent bool) (*server.Server, error) {
	table, err := ai.NewTable(o.hash)
	if err != nil {
		return nil, fmt.Errorf("%w; choose a smaller -hash", err)
	}
	s := &server.Server{Engine: ai.NewEngine(o.think, o.nodes, table), Seed: o.seed, Pace: o.pace}
	if !o.given["seed"] {
		s.Seed = rand.Uint64()
	}
	s.Adviser = adviser.Adviser{Engine: s.Engine, Nodes: adviser.UsualNodes}
	switch {
	case isOpponent:
	case o.nodes > 0:
		s.Adviser.Nodes = o.nodes
	case o.given["think"]:
		s.Adviser.Nodes = max(o.think.Microseconds()*nodesPerMicrosecond, 1)
	}
	return s, nil
}
