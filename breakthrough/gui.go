//go:build !nogui

package main

import (
	"context"
	"fmt"
	"net"
	"time"

	"gridgames/breakthrough/internal/client"
	browser "gridgames/breakthrough/internal/gui"
	"gridgames/breakthrough/internal/server"
	"gridgames/simpsock/page"
)

const guiHelp = `Usage: breakthrough gui [flags] [HOST[:PORT]]

Play in a browser, on the server at HOST or else on one of this program's own.
`

// retryInterval is how often a lost server is looked for, so that the page can offer to resume.
const retryInterval = 2 * time.Second

// gui puts the page in front of any server, or of its own.
func gui(in *invocation) error {
	ctx := in.interruptible()
	isRemote := len(in.operands) > 0
	own, err := in.newServer(!isRemote)
	if err != nil {
		return err
	}
	var home client.Server
	if isRemote {
		home, err = in.remoteServer()
	} else {
		home, err = in.serveOwn(ctx, own)
	}
	if err != nil {
		return err
	}

	p, err := page.Serve(browser.Files())
	if err != nil {
		return err
	}
	defer p.Close()
	fmt.Fprintln(in.stderr, "open", p.URL())
	if !in.noBrowser {
		go func() {
			if err := p.BrowseAndWait(); err != nil {
				fmt.Fprintf(in.stderr, "cannot start a browser (%v): open the address yourself\n", err)
			}
		}()
	}
	browser.Run(ctx, p, browser.Config{Config: sessionConfig(own), Home: home, Retry: retryInterval})
	return nil
}

// serveOwn runs a server on loopback until ctx ends. It makes up a password if no flag gives one.
func (o *options) serveOwn(ctx context.Context, s *server.Server) (client.Server, error) {
	password, err := o.givenPassword()
	if err == nil && password == "" {
		password, err = makePassword()
	}
	if err != nil {
		return client.Server{}, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return client.Server{}, err
	}
	s.Password = password
	s.Dial = client.TCP
	s.MaxClients = defaultMaxClients
	go s.Serve(ctx, listener)
	return client.Server{Address: listener.Addr().String(), Password: password, Own: true}, nil
}
