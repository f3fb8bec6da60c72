package main

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"
)

// logCapacity is how many lines may wait for a slow reader.
const logCapacity = 2000

// A logQueue passes lines on to a stream that may stall or fail, and never
// makes its caller wait. It drops the lines that do not fit or cannot be
// written, and says how many once the stream has taken the rest.
type logQueue struct {
	lines   chan string // An empty line ends the log.
	dropped atomic.Int64
	done    chan struct{}
}

func newLogQueue(out io.Writer) *logQueue {
	q := &logQueue{lines: make(chan string, logCapacity), done: make(chan struct{})}
	go q.run(out)
	return q
}

// log adds a line, after the date and time.
func (q *logQueue) log(text string) { q.add(stamped(text)) }

func stamped(text string) string { return time.Now().Format("2006/01/02 15:04:05 ") + text }

func (q *logQueue) add(line string) {
	select {
	case q.lines <- line:
	default:
		q.dropped.Add(1)
	}
}

// close returns when the waiting lines are written.
func (q *logQueue) close() {
	q.lines <- ""
	<-q.done
}

func (q *logQueue) run(out io.Writer) {
	defer close(q.done)
	for line := <-q.lines; line != ""; line = <-q.lines {
		if _, err := fmt.Fprintln(out, line); err != nil {
			q.dropped.Add(1)
		} else if len(q.lines) == 0 {
			q.reportDropped(out)
		}
	}
	q.reportDropped(out)
}

func (q *logQueue) reportDropped(out io.Writer) {
	n := q.dropped.Load()
	if n == 0 {
		return
	}
	if _, err := fmt.Fprintln(out, stamped("lines dropped while the log could not be written:"), n); err == nil {
		q.dropped.Add(-n)
	}
}
