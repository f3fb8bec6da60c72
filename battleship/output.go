package main

import (
	"bytes"
	"fmt"
	"io"
	"sync/atomic"
	"time"
)

// A checkedWriter passes the error of each failed write to fail.
type checkedWriter struct {
	w    io.Writer
	fail func(error)
}

func (c checkedWriter) Write(text []byte) (int, error) {
	n, err := c.w.Write(text)
	if err != nil {
		c.fail(fmt.Errorf("the output is lost: %w", err))
	}
	return n, err
}

const (
	queueLength = 512         // writes, which is a few games
	stallLimit  = time.Second // how long a write waits for its stream
)

// A queue keeps a stalled stream from holding up a game for which an opponent or
// a page is waiting. While the stream keeps up, a write returns once it is done, and so
// stays in order with other streams. Once the queue has been full for stallLimit it
// drops its oldest text, and says how much when the stream moves again.
type queue struct {
	writes  chan write
	waiting atomic.Int64 // writes that are neither done nor dropped
	dropped atomic.Int64 // lines
}

type write struct {
	text []byte
	done chan struct{}
}

func newQueue(stream io.Writer) *queue {
	q := &queue{writes: make(chan write, queueLength)}
	go func() {
		for w := range q.writes {
			if lines := q.dropped.Swap(0); lines > 0 {
				fmt.Fprintf(stream, "\n(%d lines were dropped while the output was stalled.)\n", lines)
			}
			if len(w.text) > 0 {
				stream.Write(w.text)
			}
			q.waiting.Add(-1)
			close(w.done)
		}
	}()
	return q
}

// Write never fails.
func (q *queue) Write(text []byte) (int, error) {
	w := write{bytes.Clone(text), make(chan struct{})}
	stalled := time.NewTimer(stallLimit)
	defer stalled.Stop()
	if q.waiting.Add(1) > 1 {
		q.addBehind(w, stalled.C)
		return len(text), nil
	}
	q.writes <- w
	select {
	case <-w.done:
	case <-stalled.C:
	}
	return len(text), nil
}

// addBehind adds a write to a queue whose stream has fallen behind.
func (q *queue) addBehind(w write, stalled <-chan time.Time) {
	if q.dropped.Load() == 0 {
		select {
		case q.writes <- w:
			return
		case <-stalled:
		}
	}
	if len(q.writes) == queueLength {
		q.dropOldest()
	}
	q.writes <- w
}

func (q *queue) dropOldest() {
	select {
	case w := <-q.writes:
		q.waiting.Add(-1)
		q.dropped.Add(int64(bytes.Count(w.text, []byte("\n"))))
	default: // The stream has just taken everything.
	}
}

// drain waits until all the text is written.
func (q *queue) drain() {
	last := write{done: make(chan struct{})}
	q.waiting.Add(1)
	q.writes <- last
	<-last.done
}
