//go:build !nogui

package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"sync"

	"gridgames/battleship/internal/gui"
	"gridgames/simpsock/page"
)

// resultPaces is how many times -pace a result stays on the page before the
// computer starts the next game. A terminal needs no such pause, since it scrolls.
const resultPaces = 6

// playInBrowser is play with two front ends, the page and the terminal.
func (a *app) playInBrowser(ctx context.Context) error {
	p, err := page.Serve(gui.Files())
	if err != nil {
		return err
	}
	defer p.Close()

	// The end of piped input must not end the game in the page, so the input
	// goes on with a pipe to which nothing is written.
	if !isTerminal(a.stdin) {
		silence, end := io.Pipe()
		defer end.Close()
		a.stdin = io.MultiReader(a.stdin, silence)
	}
	a.config.Rematch = true
	a.config.ResultPause = resultPaces * a.config.Pace

	// The page opens once there is something to see, so not if the link fails.
	open := sync.OnceFunc(func() { a.open(p) })
	stopListening := func() {}
	session, err := a.startSession(ctx, newTerminal(a), func(bound net.Addr) {
		stopListening = gui.ShowListening(p, bound, func() { a.stop(nil) })
		open()
	})
	stopListening()
	if err != nil {
		gui.ShowClosed(p)
		return err
	}
	open()
	return gui.Run(ctx, p, session, a.config.Seed)
}

// open prints the page's address, and starts a browser without waiting for it.
func (a *app) open(p *page.Page) {
	fmt.Fprintln(a.stderr, "open", p.URL())
	if a.noBrowser {
		return
	}
	go func() {
		if err := p.BrowseAndWait(); err != nil {
			fmt.Fprintf(a.stderr, "cannot start a browser (%v): open the address yourself\n", err)
		}
	}()
}
