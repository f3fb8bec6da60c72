package check

import (
	"context"
	"net"
	"time"

	"gridgames/simpsock/child"
)

// A host is the network, the time and the server's program, which tests replace.
type host interface {
	dial(ctx context.Context, address string) (net.Conn, error)
	now() time.Time
	sleep(time.Duration)

	start(command string) error
	stop()
	// ending says how the program has ended, or returns nil if it outlasts a wait.
	ending(wait time.Duration) []string
}

type realHost struct {
	process *child.Process // nil until start
	stderr  *child.Tail
}

func (*realHost) dial(ctx context.Context, address string) (net.Conn, error) {
	return (&net.Dialer{Timeout: lateTime}).DialContext(ctx, "tcp", address)
}

func (*realHost) now() time.Time { return time.Now() }

func (*realHost) sleep(d time.Duration) { time.Sleep(d) }

func (h *realHost) start(command string) (err error) {
	h.stderr = new(child.Tail)
	h.process, err = child.Start(child.Command{Args: child.Shell("exec >/dev/null; " + command), Stderr: h.stderr})
	return err
}

func (h *realHost) stop() { h.process.Stop() }

func (h *realHost) ending(wait time.Duration) []string {
	if h.process == nil {
		return nil
	}
	select {
	case <-h.process.Exited():
		return []string{h.process.Wait(), h.stderr.LastLine()}
	case <-time.After(wait):
		return nil
	}
}
