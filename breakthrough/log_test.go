package main

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A heldStream makes each write wait for a verdict: nil to take it, or an error.
type heldStream struct {
	writing  chan struct{}
	verdicts chan error
	got      bytes.Buffer
}

func newHeldStream() *heldStream {
	return &heldStream{writing: make(chan struct{}, 100), verdicts: make(chan error)}
}

func (h *heldStream) Write(p []byte) (int, error) {
	h.writing <- struct{}{}
	if err := <-h.verdicts; err != nil {
		return 0, err
	}
	return h.got.Write(p)
}

// finish lets the queue write the rest, and returns all that the stream took,
// with "N dropped" for each note of a gap.
func (h *heldStream) finish(q *logQueue) string {
	close(h.verdicts)
	q.close()
	<-q.done
	return regexp.MustCompile(`\S+ \S+ lines dropped .*: (\d+)`).ReplaceAllString(h.got.String(), "$1 dropped")
}

func TestAStalledLogDropsLinesAndCountsThem(t *testing.T) {
	stream := newHeldStream()
	q := newLogQueue(stream)
	fmt.Fprintln(q, "first")
	<-stream.writing

	line := strings.Repeat("x", 999) + "\n"
	fitting := logCapacity / len(line)
	for range fitting + 40 {
		fmt.Fprint(q, line)
	}
	fmt.Fprintln(q, "short") // It would fit, but would then stand before the gap.
	got := stream.finish(q)
	if want := "first\n" + strings.Repeat(line, fitting) + "41 dropped\n"; got != want {
		t.Errorf("got %d bytes that end in %q, want %d", len(got), got[max(0, len(got)-30):], len(want))
	}
}

// A slowStream delays each write by a small part of logFlush.
type slowStream chan string

func (s slowStream) Write(p []byte) (int, error) {
	time.Sleep(logFlush / 25)
	s <- string(p)
	return len(p), nil
}

func TestAStoppingServerFinishesItsLog(t *testing.T) {
	stderr := make(slowStream, 10)
	o, _ := parseOptions(strings.Fields("serve -listen 127.0.0.1:0 -password pw"))
	in := newInvocation(o, nil, io.Discard, stderr)
	in.cancel(nil)
	if err := in.supervise(func() error { return serve(in) }); err != nil || len(stderr) == 0 {
		t.Errorf("%d writes to the log, %v", len(stderr), err)
	}
}

func TestAFailedLogCountsWhatItLost(t *testing.T) {
	stream := newHeldStream()
	q := newLogQueue(stream)
	fmt.Fprintln(q, "lost")
	stream.verdicts <- syscall.ENOSPC // This fails the line,
	stream.verdicts <- syscall.ENOSPC // and this the first note of it.
	fmt.Fprintln(q, "kept")
	if got := stream.finish(q); got != "1 dropped\nkept\n" {
		t.Errorf("got %q", got)
	}
}
