package child

import (
	"strings"
	"sync"
)

const tailSize = 4096

// A Tail is a Writer that keeps the last 4 KiB of a program's output. Its zero
// value is ready, and it is safe for concurrent use.
type Tail struct {
	mu   sync.Mutex
	text []byte
}

// Write never fails.
func (t *Tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, p...)
	t.text = t.text[max(0, len(t.text)-tailSize):]
	return len(p), nil
}

// LastLine returns the last line that is not blank, or "". It may hold any bytes.
func (t *Tail) LastLine() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := strings.TrimRight(string(t.text), "\r\n \t")
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// Take returns what is kept, and forgets it.
func (t *Tail) Take() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := string(t.text)
	t.text = nil
	return text
}
