//go:build !nogui

package main

import (
	"context"
	"fmt"
	"net"
	"time"

	"gridgames/breakthrough/internal/client"
	browser "gridgames/breakthrough/internal/gui"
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
	password, err := in.givenPassword()
	if err != nil {
		return err
	}
	home := client.Server{Password: password}
	if len(in.operands) > 0 {
		home.Address, err = withPort(in.operands[0])
	} else {
		home, err = in.serveOwn(ctx, password)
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
	config := client.Config{Dial: client.TCP, Limits: client.DefaultLimits}
	browser.Run(ctx, p, browser.Config{Client: config, Home: home, Retry: retryInterval})
	return nil
}

// serveOwn runs a server on loopback until ctx ends. It makes up a password if there is none.
func (o *options) serveOwn(ctx context.Context, password string) (client.Server, error) {
	s, err := o.newServer()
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
