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

// A queue keeps a stalled stream from holding up a game for which an opponent or
// a page is waiting. Once it has been full for as long as its patience, it drops
// its oldest text, and says how much when the stream moves again.
type queue struct {
	patience time.Duration
	texts    chan []byte
	dropped  atomic.Int64 // lines
	done     chan struct{}
}

func newQueue(stream io.Writer, patience time.Duration) *queue {
	q := &queue{patience: patience, texts: make(chan []byte, queueLength), done: make(chan struct{})}
	go func() {
		defer close(q.done)
		for text := range q.texts {
			if lines := q.dropped.Swap(0); lines > 0 {
				fmt.Fprintf(stream, "\n(%d lines were dropped while the output was stalled.)\n", lines)
			}
			stream.Write(text)
		}
	}()
	return q
}

// Write never fails.
func (q *queue) Write(text []byte) (int, error) {
	text = bytes.Clone(text)
	if q.dropped.Load() == 0 {
		stalled := time.NewTimer(q.patience)
		defer stalled.Stop()
		select {
		case q.texts <- text:
			return len(text), nil
		case <-stalled.C:
		}
	}
	// Only one goroutine writes at a time, so one text makes room for this one.
	if len(q.texts) == queueLength {
		select {
		case oldest := <-q.texts:
			q.dropped.Add(int64(bytes.Count(oldest, []byte("\n"))))
		default: // The stream has just taken everything.
		}
	}
	q.texts <- text
	return len(text), nil
}

// close waits until all the text is written.
func (q *queue) close() {
	close(q.texts)
	<-q.done
}
