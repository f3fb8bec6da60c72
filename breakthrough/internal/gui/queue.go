package gui

import (
	"context"
	"errors"
	"slices"

	"gridgames/breakthrough/internal/session"
)

// maxWaiting is how many requests may wait for their turn.
const maxWaiting = 32

// A queue holds the requests that are not over, which are served in order. The bridge's mutex guards it.
type queue struct {
	waiting []*request
	doing   *request // nil while the bridge only listens to the server
	stop    func()   // ends the context of either
	served  int      // counts the messages that are over
}

// enqueue puts a request in the queue. One that leaves the game drops the earlier ones that were about it.
func (b *bridge) enqueue(r *request) {
	b.attempt.Games = nil // The list can be long, and its dialog has it by now.
	if r.is("connect", "home", "watch", "load", "open") {
		r.attempt = b.attempt.Number + 1
		b.attempt = attempt{Number: r.attempt}
	}
	switch {
	case r.is("cancel"):
		b.drop(func(*request) bool { return true })
		b.finish(r, nil)
		return
	case r.leaves():
		b.drop(func(earlier *request) bool { return !earlier.leaves() })
	}
	if len(b.waiting) >= maxWaiting {
		b.finish(r, errors.New("too many requests are waiting"))
		return
	}
	b.waiting = append(b.waiting, r)
	if b.doing == nil && b.isDue() {
		b.stop()
	}
}

// isDue reports whether there is a request that may begin. One that is about the game waits for the opponent's move.
func (b *bridge) isDue() bool {
	return len(b.waiting) > 0 && (b.waiting[0].leaves() || b.latest.Phase() != session.Thinking || b.latest.Watching())
}

// drop ends the requests that are unwanted, whether they wait or have begun.
func (b *bridge) drop(unwanted func(*request) bool) {
	if b.doing != nil && unwanted(b.doing) {
		b.stop()
	}
	for _, r := range b.waiting {
		if unwanted(r) {
			b.finish(r, context.Canceled)
		}
	}
	b.waiting = slices.DeleteFunc(b.waiting, unwanted)
}

// finish counts a request as over.
func (b *bridge) finish(r *request, err error) {
	b.served++
	b.report(err)
	if r.attempt != 0 && r.attempt == b.attempt.Number {
		b.attempt = attempt{Number: r.attempt, Done: true, Failure: explain(err), Games: r.games}
	}
}

// report shows an error, unless the person caused that by going on to something else.
func (b *bridge) report(err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		b.err = err
	}
}

// serveNext carries out the request that is due, or else listens to the server until one is.
func (b *bridge) serveNext(ctx context.Context) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var r *request
	b.change(func() {
		if b.isDue() {
			r, b.waiting = b.waiting[0], b.waiting[1:]
			b.err, b.note = nil, ""
		}
		b.doing, b.stop = r, stop
	})

	var err error
	switch v := b.session.View(); {
	case r == nil && v.IsLost():
		b.lookForServer(ctx, v.Server.Address)
	case r == nil:
		err = b.session.Wait(ctx)
	case r.game == 0 || r.game == v.Number:
		err = b.serve(ctx, r)
	}

	b.change(func() {
		b.doing, b.latest = nil, *b.session.View()
		b.isBack = b.isBack && b.latest.IsLost()
		if r == nil {
			b.report(err)
		} else {
			b.finish(r, err)
		}
	})
}
