package main

import (
	"bytes"
	"io"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// A heldStream makes each write wait for a verdict: nil to take it, or an error.
type heldStream struct {
	writing  chan struct{}
	verdicts chan error
	got      bytes.Buffer
}

func newHeldStream() *heldStream {
	return &heldStream{writing: make(chan struct{}, 2*logCapacity), verdicts: make(chan error)}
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
	return regexp.MustCompile(`\S+ \S+ lines dropped .*: (\d+)`).ReplaceAllString(h.got.String(), "$1 dropped")
}

func TestAStalledLogDropsLinesAndCountsThem(t *testing.T) {
	stream := newHeldStream()
	q := newLogQueue(stream)
	q.add("first")
	<-stream.writing
	for range logCapacity + 40 {
		q.add("x")
	}
	got := stream.finish(q)
	if want := "first\n" + strings.Repeat("x\n", logCapacity) + "40 dropped\n"; got != want {
		t.Errorf("got %d bytes that end in %q, want %d", len(got), got[max(0, len(got)-30):], len(want))
	}
}

func TestAFailedLogCountsWhatItLost(t *testing.T) {
	stream := newHeldStream()
	q := newLogQueue(stream)
	q.add("lost")
	stream.verdicts <- syscall.ENOSPC
	q.add("kept")
	if got := stream.finish(q); got != "kept\n1 dropped\n" {
		t.Errorf("got %q", got)
	}
}

func TestAStoppingServerFinishesItsLog(t *testing.T) {
	var stderr strings.Builder
	o, _ := parseOptions(strings.Fields("serve -listen 127.0.0.1:0 -password pw"))
	in := newInvocation(o, nil, io.Discard, &stderr)
	in.cancel(nil)
	if err := serve(in); err != nil || !strings.HasPrefix(stderr.String(), "listening on ") {
		t.Errorf("the log is %q, after %v", &stderr, err)
	}
}
