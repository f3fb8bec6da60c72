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
	stallLimit  = time.Second // how long a full queue waits for its stream
)

// A queue keeps a stalled stream from holding up a game for which an opponent or
// a page is waiting. Once it has been full for stallLimit it drops its oldest
// text, and says how much when the stream moves again.
type queue struct {
	texts   chan []byte // nil asks for a signal on drained
	drained chan struct{}
	dropped atomic.Int64 // lines
}

func newQueue(stream io.Writer) *queue {
	q := &queue{texts: make(chan []byte, queueLength), drained: make(chan struct{})}
	go func() {
		for text := range q.texts {
			if lines := q.dropped.Swap(0); lines > 0 {
				fmt.Fprintf(stream, "\n(%d lines were dropped while the output was stalled.)\n", lines)
			}
			if text == nil {
				close(q.drained)
				return
			}
			stream.Write(text)
		}
	}()
	return q
}

// Write never fails.
func (q *queue) Write(text []byte) (int, error) {
	text = append([]byte{}, text...)
	if q.dropped.Load() == 0 {
		timer := time.NewTimer(stallLimit)
		defer timer.Stop()
		select {
		case q.texts <- text:
			return len(text), nil
		case <-timer.C:
		}
	}
	if len(q.texts) == queueLength {
		q.dropOldest()
	}
	q.texts <- text
	return len(text), nil
}

func (q *queue) dropOldest() {
	select {
	case text := <-q.texts:
		q.dropped.Add(int64(bytes.Count(text, []byte("\n"))))
	default: // The stream has just taken everything.
	}
}

// drain waits until all the text is written, and ends the queue.
func (q *queue) drain() {
	q.texts <- nil
	<-q.drained
}
