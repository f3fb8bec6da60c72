package gui

import (
	"context"
	"errors"
	"slices"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/session"
)

// maxWaiting is how many requests may wait for their turn.
const maxWaiting = 32

// A request is something that the person asks for, or a chore of the bridge's own.
type request struct {
	run   func(context.Context) error
	kind  kind
	task  task         // what the status says meanwhile, if not just "asking"
	label string       // a short phrase for it; it is masked where it is shown
	level player.Level // set if it changes the level

	message message // its game is zero for whichever one the requests before it lead to
	attempt int     // its number, if a dialog waits for its outcome
	games   []entry // for that dialog to choose from
}

// A kind says when a request may begin, and what it gives way to.
type kind int

const (
	inGame     kind = iota // waits while the server is thinking
	anyTime                // does not: a comment
	displaying             // does not wait for AI-AI, and belongs to no game

	// These replace the game or the link. They never wait for the server, so that a stalled one can be left.
	starting
	connecting
	leaving

	listing // the chore of getting the legal moves
	idling  // the chore of listening, which gives way to any request
)

func (r *request) replacesGame() bool {
	return r.kind == starting || r.kind == connecting || r.kind == leaving
}

func (r *request) isChore() bool { return r.kind == listing || r.kind == idling }

// givesWayTo reports whether a later request stops this one.
// A game that is asked for during a login is meant for the new server.
func (r *request) givesWayTo(later *request) bool {
	switch r.kind {
	case idling:
		return true
	case leaving:
		return false
	case connecting:
		return later.kind == connecting || later.kind == leaving
	}
	return later.replacesGame()
}

// A queue holds the requests that are not over. The bridge's mutex guards it.
type queue struct {
	waiting []*request
	doing   *request // nil between two
	stop    func()   // ends the context of that; nil once it has
	served  int      // counts the messages that are over
}

// enqueue puts a request in the queue, unless it can be dealt with at once.
func (b *bridge) enqueue(r *request) {
	isReplacing := b.stop != nil && b.doing.replacesGame()
	switch {
	case r.games != nil:
		b.finish(r, nil)
	case r.message.word == "cancel" && b.stop != nil && b.doing.task == reviewing:
		b.interrupt() // What has waited for the review goes on.
		b.finish(r, nil)
	case r.message.word == "cancel":
		if isReplacing {
			b.interrupt()
		}
		b.drop(func(*request) bool { return true })
		b.finish(r, nil)
	case b.isStale(r):
		b.finish(r, context.Canceled)
	case isReplacing && r.message == b.doing.message && !r.message.readsText(): // It is a double click.
		b.finish(r, context.Canceled)
	case len(b.waiting) >= maxWaiting && !r.replacesGame():
		b.finish(r, errors.New("too many requests are waiting"))
	default:
		isReplacing = isReplacing || slices.ContainsFunc(b.waiting, (*request).replacesGame)
		if r.message.game == 0 && !isReplacing && !r.replacesGame() {
			r.message.game = b.latest.Number
		}
		b.waiting = append(b.waiting, r)
		if b.doing != nil && b.doing.givesWayTo(r) {
			b.interrupt()
		}
	}
}

func (b *bridge) interrupt() {
	if b.stop != nil {
		b.stop()
		b.stop = nil
	}
}

// isStale reports whether a request was made in a game that is gone.
func (b *bridge) isStale(r *request) bool {
	return r.message.game != 0 && r.message.game != b.latest.Number && r.kind != displaying
}

// drop ends the waiting requests that are unwanted.
func (b *bridge) drop(unwanted func(*request) bool) {
	b.waiting = slices.DeleteFunc(b.waiting, func(r *request) bool {
		if !unwanted(r) {
			return false
		}
		b.finish(r, context.Canceled)
		return true
	})
}

// finish counts a request as over, and shows its error unless the person caused that by going on to something else.
func (b *bridge) finish(r *request, err error) {
	if !r.isChore() {
		b.served++
	}
	if err != nil && !errors.Is(err, context.Canceled) {
		b.err = err
	}
	if r.attempt != 0 && r.attempt == b.attempt.Number {
		b.attempt = attempt{Number: r.attempt, Done: true, Failure: explain(err), Games: r.games}
	}
}

// serveNext carries out the first request that may begin, or else a chore.
func (b *bridge) serveNext(ctx context.Context) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var r *request
	b.change(func() {
		r = b.take()
		b.doing, b.stop = r, stop
		if !r.isChore() {
			b.err, b.note = nil, ""
		}
	})
	err := r.run(ctx)
	b.change(func() {
		b.doing, b.stop = nil, nil
		b.latest = b.session.View()
		b.isBack = b.isBack && b.latest.Lost
		b.drop(b.isStale)
		b.finish(r, err)
	})
}

// take removes the request whose turn it is from the queue, or returns a chore.
func (b *bridge) take() *request {
	if i := slices.IndexFunc(b.waiting, b.mayBegin); i >= 0 {
		r := b.waiting[i]
		b.waiting = slices.Delete(b.waiting, i, i+1)
		return r
	}
	switch v := b.latest; {
	case v.Phase() == session.Yours && v.Legal == nil:
		return &request{kind: listing, run: b.session.ListMoves}
	case v.Connected:
		return &request{kind: idling, run: b.session.Wait}
	case v.Lost:
		return &request{kind: idling, run: b.lookForServer}
	}
	return &request{kind: idling, run: func(ctx context.Context) error {
		<-ctx.Done()
		return nil
	}}
}

// mayBegin holds a request back while the server is thinking, since a server
// answers nothing else until then. DISPLAY during AI-AI is the exception.
func (b *bridge) mayBegin(r *request) bool {
	if b.latest.Phase() != session.Thinking {
		return true
	}
	return r.kind != inGame && (r.kind != displaying || b.latest.Watching())
}
