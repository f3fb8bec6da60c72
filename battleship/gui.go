//go:build !nogui

package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"sync"

	"gridgames/battleship/internal/game"
	"gridgames/battleship/internal/gui"
	"gridgames/simpsock/page"
)

// playInBrowser is play with two front ends, the page and the terminal.
func (a *app) playInBrowser(ctx context.Context, config game.Config) error {
	p, err := page.Serve(gui.Files())
	if err != nil {
		return err
	}
	defer p.Close()
	// The page opens once there is something to see, so not if the link fails.
	open := sync.OnceFunc(func() {
		fmt.Fprintln(a.stderr, "open", p.URL())
		if a.noBrowser {
			return
		}
		if err := p.Browse(); err != nil {
			fmt.Fprintf(a.stderr, "cannot start a browser (%v): open the address yourself\n", err)
		}
	})
	link, err := a.link(ctx, func(bound net.Addr) {
		gui.ShowListening(p, bound)
		open()
	})
	if err != nil {
		return err
	}
	open()

	if !isTerminal(a.stdin) { // the end of a file must not end the game in the page
		silence, end := io.Pipe()
		defer end.Close()
		a.stdin = io.MultiReader(a.stdin, silence)
	}
	config.Rematch = true
	session := game.New(link, config)
	session.Watch(newTerminal(a, session.Do).show)
	return gui.Run(ctx, p, session, config.Seed)
}
