// Package gui joins the browser page to a session. It judges no move.
//
// messages.go carries out the page's requests, queue.go keeps those in
// order, and upload.go collects a record's text. view.go is what the page is shown,
// with review.go and exercise.go for those. The page is in files/.
package gui

import (
	"context"
	"embed"
	"io/fs"
	"sync"
	"time"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/session"
)

// consoleLines is how much of the conversation the page is shown.
const consoleLines = 400

//go:embed files
var files embed.FS

// Files returns the page.
func Files() fs.FS {
	page, _ := fs.Sub(files, "files") // Sub fails only for a malformed name.
	return page
}

// A Page is the browser's side, as package page provides it. messages.go lists its messages.
type Page interface {
	Messages() <-chan string
	Show(state any)
}

// A Config is the session's, and says which server the page starts with.
type Config struct {
	session.Config
	Home  client.Server
	Retry time.Duration // how often a lost server is looked for
}

// A bridge carries requests from a page to a session, and views back. One
// goroutine reads the messages, and another serves the requests.
type bridge struct {
	Config
	page    Page
	upload  upload           // the reading goroutine's
	session *session.Session // the serving goroutine's

	mu sync.Mutex
	queue
	latest  session.View
	attempt attempt
	err     error  // what went wrong with the last message, or since
	note    string // what was done in place of what that message asked
	isBack  bool   // the lost server listens again
	console []line
}

// Run serves the page until ctx ends. It logs in at home if that has a password.
func Run(ctx context.Context, page Page, config Config) {
	b := &bridge{Config: config, page: page}
	b.stop = func() {}
	b.session = session.New(config.Config, b)
	defer b.session.HangUp()
	b.latest = *b.session.View()
	if b.Home.Password != "" {
		b.obey("home")
	}
	go func() {
		for {
			select {
			case message := <-page.Messages():
				b.obey(message)
			case <-ctx.Done():
				return
			}
		}
	}()
	for ctx.Err() == nil {
		b.serveNext(ctx)
	}
}

// change edits what the page is shown, and shows it.
func (b *bridge) change(edit func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	edit()
	b.page.Show(b.view())
}

// obey queues a message, or collects it if it is a part of a text.
func (b *bridge) obey(message string) {
	r := parseRequest(message)
	if r.is("text") {
		b.upload.add(r.rest)
		return
	}
	if r.is("load", "open") {
		r.upload, b.upload = b.upload, upload{}
	}
	b.change(func() { b.enqueue(r) })
}

// Note shows what was done in place of what was asked.
func (b *bridge) Note(text string) { b.change(func() { b.note = text }) }

// Progress shows a review as it grows.
func (b *bridge) Progress(*coach.Report) { b.change(func() { b.latest = *b.session.View() }) }

// Dropped has nothing to do, since the page has asked first.
func (b *bridge) Dropped(*session.Game) {}

// Log adds a line to the console.
func (b *bridge) Log(l client.Line) {
	b.change(func() {
		number := 1
		if n := len(b.console); n > 0 {
			number = b.console[n-1].Number + 1
			b.console = b.console[max(n+1-consoleLines, 0):]
		}
		b.console = append(b.console, line{number, l.Kind, l.Text})
	})
}

// lookForServer finds out, until ctx ends, whether the lost server takes a connection. It does not log in.
func (b *bridge) lookForServer(ctx context.Context, address string) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(b.Retry):
		}
		dialling, cancel := context.WithTimeout(ctx, client.DefaultLimits.Login)
		socket, err := b.Client.Dial(dialling, address)
		cancel()
		if err == nil {
			socket.Close()
		}
		if isBack := err == nil; isBack != b.isBack && ctx.Err() == nil {
			b.change(func() { b.isBack, b.err = isBack, nil })
		}
	}
}
