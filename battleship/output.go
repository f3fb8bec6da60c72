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

// queueLength is how many writes a queue holds, which is a few games.
const queueLength = 512

// A queue keeps a stalled stream from holding up a game for which an opponent or a
// page is waiting. A write returns once it is done, and so stays in order with other
// streams. If it outlasts the patience, writes are only queued until the stream moves.
// A full queue drops its oldest text, and later says how much.
type queue struct {
	patience time.Duration
	writes   chan write
	stalled  atomic.Bool
	dropped  atomic.Int64 // lines
	closed   chan struct{}
}

type write struct {
	text []byte
	done chan struct{}
}

func newQueue(stream io.Writer, patience time.Duration) *queue {
	q := &queue{patience: patience, writes: make(chan write, queueLength), closed: make(chan struct{})}
	go func() {
		defer close(q.closed)
		for w := range q.writes {
			if lines := q.dropped.Swap(0); lines > 0 {
				fmt.Fprintf(stream, "\n(%d lines were dropped while the output was stalled.)\n", lines)
			}
			stream.Write(w.text)
			q.stalled.Store(false)
			close(w.done)
		}
	}()
	return q
}

// Write never fails. One goroutine at a time may call it.
func (q *queue) Write(text []byte) (int, error) {
	if len(q.writes) == queueLength {
		select {
		case oldest := <-q.writes:
			q.dropped.Add(int64(bytes.Count(oldest.text, []byte("\n"))))
		default: // The stream has just taken everything.
		}
	}
	w := write{bytes.Clone(text), make(chan struct{})}
	q.writes <- w
	if !q.stalled.Load() {
		timer := time.NewTimer(q.patience)
		defer timer.Stop()
		select {
		case <-w.done:
		case <-timer.C:
			q.stalled.Store(true)
		}
	}
	return len(text), nil
}

// close waits until all the text is written.
func (q *queue) close() {
	close(q.writes)
	<-q.closed
}
