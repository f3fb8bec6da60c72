package tournament

import (
	"context"
	"errors"
	"time"
)

// lastLook is the time that the referee takes to read what has already arrived.
const lastLook = 100 * time.Millisecond

var errTimeout = errors.New("timed out")

// An alarm calls ring after d, and tells it how late it is. Tests bring their own.
type alarm func(d time.Duration, ring func(late time.Duration)) *time.Timer

func realAlarm(d time.Duration, ring func(late time.Duration)) *time.Timer {
	due := time.Now().Add(d)
	return time.AfterFunc(d, func() { ring(time.Since(due)) })
}

// withLimit returns a context that ends with the cause errTimeout after limit and
// a last look. Entries run on while Ctrl-Z suspends the referee, so a message may
// be waiting unread. A limit that ran out during a suspension starts again, for
// an entry that a full stderr has held up.
func (a alarm) withLimit(parent context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	timer := a(limit, func(late time.Duration) {
		extra := lastLook
		if late > lastLook {
			extra += limit
		}
		a(extra, func(time.Duration) { cancel(errTimeout) })
	})
	return ctx, func() {
		timer.Stop()
		cancel(nil)
	}
}

func timedOut(ctx context.Context) bool { return context.Cause(ctx) == errTimeout }
