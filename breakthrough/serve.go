package main

import (
	"fmt"
	"net"
	"time"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/server"
)

const defaultMaxClients = 2048

const serveHelp = `Usage: breakthrough serve [flags]

Run a server, which telnet, "connect" and "gui" can reach. Without a password
it makes one up and prints it. Ctrl-C or SIGTERM stops it.
`

func serve(in *invocation) error {
	newServer, givenPassword := in.serverFlags(), in.passwordFlags()
	listen := in.flags.String("listen", ":"+defaultPort, "the `address` to listen on")
	stdio := in.flags.Bool("stdio", false, "hold one conversation on stdin and stdout")
	idle := in.flags.Duration("idle", time.Hour, "drop a client that is silent this long; 0 is never")
	maxClients := in.flags.Int("max-clients", defaultMaxClients, "most connections at once")
	noDial := in.flags.Bool("no-dial", false, "refuse AI-AI, so that clients cannot reach other hosts")
	verbose := in.flags.Bool("v", false, "also log every statement, comment and reply, without passwords")
	if _, err := in.parse(0); err != nil {
		return err
	}
	password, err := givenPassword()
	if err != nil {
		return err
	}
	switch {
	case *maxClients == 0:
		return usageErrorf("-max-clients must be at least 1")
	case *stdio && password == "":
		return usageErrorf("-stdio needs -password or -password-file")
	case *stdio && in.given("listen"):
		return usageErrorf("give -stdio or -listen, not both")
	}

	s, err := newServer()
	if err != nil {
		return err
	}
	s.Password = password
	s.Idle = *idle
	s.MaxClients = *maxClients
	s.Verbose = *verbose
	if !*noDial {
		s.Dial = client.TCP
	}
	if *stdio {
		return serveStdio(in, s)
	}
	return serveTCP(in, s, *listen)
}

// serveStdio holds one conversation. Without -v it leaves stderr alone, which
// under inetd is the client's socket.
func serveStdio(in *invocation, s *server.Server) error {
	if !in.given("pace") {
		s.Pace = 0
	}
	if s.Verbose {
		stderr := newLogQueue(in.stderr)
		defer stderr.close()
		s.Log = newLogger(stderr)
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
		fmt.Fprintln(stderr, "password", s.Password)
	}
	fmt.Fprintln(stderr, "listening on", listener.Addr())
	s.Log = newLogger(stderr)
	s.Serve(ctx, listener)
	return nil
}
