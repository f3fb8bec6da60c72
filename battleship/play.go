package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"runtime/debug"
	"syscall"

	"gridgames/battleship/internal/game"
	"gridgames/simpsock"
)

// play seats a person, or the computer in their place, against an opponent.
func (a *app) play(ctx context.Context) error {
	// A stalled stdout may pause a game that only stdout shows, and then nothing
	// is lost. It must not keep an opponent or the page waiting.
	if a.remote() || a.gui {
		q := newQueue(a.stdout, a.patience)
		defer q.close()
		a.stdout = q
	}
	if a.gui {
		return a.playInBrowser(ctx)
	}
	a.config.Rematch = isTerminal(a.stdin) && !a.config.Auto
	if !isTerminal(a.stdin) && !isTerminal(a.rawStdout) {
		a.config.Pace = 0
	}
	t := newTerminal(a)
	session, err := a.startSession(ctx, t, func(net.Addr) {})
	if err != nil {
		return err
	}
	err = session.Run(ctx)
	if t.endedByItself {
		t.offerLastReview(ctx, &t.shown)
	}
	return err
}

// startSession finds the opponent, and returns a session with the terminal
// attached. A host calls listening once it has its address.
func (a *app) startSession(ctx context.Context, t *terminal, listening func(net.Addr)) (*game.Session, error) {
	var session *game.Session
	if a.remote() {
		t.start(&game.View{Phase: game.Waiting})
		link, err := a.link(ctx, listening)
		t.withdraw()
		if err != nil {
			return nil, err
		}
		session = game.New(link, a.config)
	} else {
		session = game.AgainstComputer(a.config)
	}
	a.session.Store(session)
	t.attach(session)
	return session, nil
}

// link hosts or joins.
func (a *app) link(ctx context.Context, listening func(net.Addr)) (*simpsock.Conn, error) {
	if a.name == "join" {
		link, err := simpsock.Setup(ctx, a.address)
		if errors.Is(err, syscall.ECONNREFUSED) {
			err = fmt.Errorf("%s refused the connection: start battleship host there first", a.address)
		}
		return link, err
	}
	link, err := simpsock.Setup(ctx, a.address, func(bound net.Addr) {
		fmt.Fprintln(a.stderr, "listening on", bound)
		listening(bound)
	})
	if errors.Is(err, syscall.EADDRINUSE) {
		err = fmt.Errorf("%s is in use: choose another port, as in battleship host :2171", a.address)
	}
	return link, err
}

// bot speaks the protocol on the standard streams.
func (a *app) bot(ctx context.Context) error {
	debug.SetGCPercent(25) // A quarter of the usual growth keeps a long series as small as one game.
	notices := newQueue(a.stderr, a.patience)
	defer notices.close()
	a.config.Auto = true
	a.config.Pace = 0
	link := simpsock.Attach(a.stdin, a.rawStdout) // The session judges a link's failures.
	session := game.New(link, a.config)
	session.Watch(func(v game.View) {
		if v.Notice != "" && v.Phase != game.Closed {
			fmt.Fprintln(notices, v.Notice)
		}
	})
	return session.Run(ctx)
}
