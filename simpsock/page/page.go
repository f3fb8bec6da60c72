// Package page puts a browser page in front of a program: simpsock's messages
// come from the page, and the program's state goes to it.
//
// Every tab shows the latest state, so a reload loses nothing. The page listens
// on loopback only, answers no other site, and needs the token in [Page.URL].
// Its content security policy allows nothing inline and nothing from outside.
//
// Three files are served beside the program's own: link.js, which is the
// browser's end of this package, and board.js and base.css, for a game on a grid.
package page

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"time"
)

const (
	closeLimit  = 300 * time.Millisecond // how long Close waits for the tabs to take the last state
	headerLimit = 10 * time.Second       // how long a request's header may take to arrive
)

// A Page is a running web server. Any goroutine may use it.
type Page struct {
	files    fs.FS
	address  string
	token    string
	server   http.Server
	messages chan string
	closed   <-chan struct{}
	close    func()

	mu     sync.Mutex
	latest snapshot
}

// A snapshot is one state. The first has version 0, and is not shown.
type snapshot struct {
	version  int
	json     []byte
	outdated chan struct{} // closed when there is a later state
}

// Serve starts to serve files, among which is index.html, on a free port.
// Those that end in .html, .css, .js or .svg get a content type.
func Serve(files fs.FS) (*Page, error) {
	var token [16]byte
	if _, err := rand.Read(token[:]); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	open, cancel := context.WithCancel(context.Background())
	p := &Page{
		files:    files,
		address:  listener.Addr().String(),
		token:    hex.EncodeToString(token[:]),
		messages: make(chan string),
		closed:   open.Done(),
		close:    cancel,
		latest:   snapshot{outdated: make(chan struct{})},
	}
	p.server.Handler = http.HandlerFunc(p.handle)
	p.server.ReadHeaderTimeout = headerLimit
	go p.server.Serve(listener) // Close ends it.
	return p, nil
}

// URL returns the page's address. Whoever has it can use the page.
func (p *Page) URL() string { return "http://" + p.address + "/" + p.token + "/" }

// Browse opens the page in the user's browser, out of reach of Ctrl-C. It
// returns as soon as the system's opener has started.
func (p *Page) Browse() error { return p.browse(false) }

// BrowseAndWait is like [Page.Browse], but waits until the opener exits or the
// page is closed, and so can report an opener that fails. Some openers run as
// long as the browser does, so call it in a goroutine of its own.
func (p *Page) BrowseAndWait() error { return p.browse(true) }

func (p *Page) browse(wait bool) error {
	name := "xdg-open"
	if runtime.GOOS == "darwin" {
		name = "open"
	}
	opener := exec.Command(name, p.URL())
	opener.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := opener.Start(); err != nil {
		return err
	}
	exited := make(chan error, 1)
	go func() { exited <- opener.Wait() }()
	if wait {
		select {
		case err := <-exited:
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		case <-p.closed:
		}
	}
	return nil
}

// Messages returns what the tabs send, each a valid simpsock message.
// The channel is never closed.
func (p *Page) Messages() <-chan string { return p.messages }

// Show sends state to every tab, as JSON, and never waits: a slow tab skips to
// the latest. It panics if state has no JSON form.
func (p *Page) Show(state any) {
	text, err := json.Marshal(state)
	if err != nil {
		panic(err)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	close(p.latest.outdated)
	p.latest = snapshot{p.latest.version + 1, text, make(chan struct{})}
}

// Close delivers the latest state and stops serving. The tabs say so.
func (p *Page) Close() {
	p.close()
	ctx, cancel := context.WithTimeout(context.Background(), closeLimit)
	defer cancel()
	if err := p.server.Shutdown(ctx); err != nil {
		p.server.Close()
	}
}
