package page

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"mime"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func serve(t *testing.T) *Page {
	p, err := Serve(fstest.MapFS{"index.html": {Data: []byte("the page")}, "icon.svg": {}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

func TestRequests(t *testing.T) {
	p := serve(t)
	if !strings.HasPrefix(p.URL(), "http://127.0.0.1:") || p.token == serve(t).token {
		t.Errorf("%s is not on loopback, or its token is not its own", p.URL())
	}
	for _, test := range []struct {
		name, method, path, host, origin, body string
		status                                 int
		answer                                 string
	}{
		{name: "the address", path: "/TOKEN/", status: 200, answer: "the page"},
		{name: "a shared file", path: "/TOKEN/link.js", status: 200, answer: "export function watch"},
		{name: "a tunnel", path: "/TOKEN/", host: "localhost:9", origin: "http://localhost:9", status: 200},
		{name: "an IPv6 tunnel", path: "/TOKEN/", host: "[::1]:9", status: 200},
		{name: "no such file", path: "/TOKEN/page.go", status: 404},
		{name: "a way out", path: "/TOKEN/../http.go", status: 404},
		{name: "no token", path: "/", status: 403, answer: "whole address"},
		{name: "no last slash", path: "/TOKEN", status: 403, answer: "last slash"},
		{name: "a wrong token", path: "/TOKEN0/states", status: 403},
		{name: "another name", path: "/TOKEN/", host: "localhost.example", status: 403},
		{name: "another site", method: "POST", path: "/TOKEN/messages", origin: "http://site.example", status: 403},
		{name: "another port", method: "POST", path: "/TOKEN/messages", origin: "http://127.0.0.1:9", status: 403},
		{name: "a write", method: "PUT", path: "/TOKEN/index.html", status: 405},
		{name: "not ASCII", method: "POST", path: "/TOKEN/messages", body: "é", status: 400, answer: "plain ASCII"},
		{name: "too long", method: "POST", path: "/TOKEN/messages", body: strings.Repeat("x", 5000), status: 400, answer: "longer"},
	} {
		url := "http://" + p.address + strings.Replace(test.path, "TOKEN", p.token, 1)
		request, _ := http.NewRequest(test.method, url, strings.NewReader(test.body))
		request.Host = cmp.Or(test.host, request.Host)
		if test.origin != "" {
			request.Header.Set("Origin", test.origin)
		}
		response, err := http.DefaultTransport.RoundTrip(request) // follows no redirect
		if err != nil {
			t.Fatalf("%s: %v", test.name, err)
		}
		answer, _ := io.ReadAll(response.Body)
		if response.StatusCode != test.status || !strings.Contains(string(answer), test.answer) {
			t.Errorf("%s: got %s %.80q, want %d %q", test.name, response.Status, answer, test.status, test.answer)
		}
		if got := response.Header.Get("Content-Security-Policy"); !strings.Contains(got, "default-src 'none'") {
			t.Errorf("%s: the policy is %q", test.name, got)
		}
	}
}

func TestStreamsStartAtTheLatestStateAndEndWithTheLast(t *testing.T) {
	p := serve(t)
	p.Show("stale")
	p.Show("two\nlines")
	var streams []*bufio.Scanner
	for range 10 {
		response, err := http.Get(p.URL() + "states")
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		streams = append(streams, bufio.NewScanner(response.Body))
	}
	expect := func(want string) {
		t.Helper()
		for _, s := range streams {
			for s.Scan() && !strings.HasPrefix(s.Text(), "data: ") {
			}
			if s.Text() != want {
				t.Fatalf("got %q, want %q", s.Text(), want)
			}
		}
	}
	expect(`data: "two\nlines"`)
	p.Show("last")
	p.Close()
	expect(`data: "last"`)
	expect("")
}

func TestAMessageToAClosingPageIsRefused(t *testing.T) {
	p := serve(t)
	p.close()
	client := http.Client{Timeout: 30 * time.Second}
	response, err := client.Post(p.URL()+"messages", "text/plain", strings.NewReader("click"))
	if err != nil || response.StatusCode != http.StatusServiceUnavailable {
		t.Errorf("got %v, %v", response, err)
	}
}

func TestContentTypesAreTheSameOnAnyHost(t *testing.T) {
	p := serve(t)
	for name, want := range map[string]string{
		"index.html": "text/html",
		"link.js":    "/javascript",
		"base.css":   "text/css",
		"icon.svg":   "image/svg+xml",
	} {
		mime.AddExtensionType(filepath.Ext(name), "text/plain") // A host's mime.types may do this.
		response, err := http.Head(p.URL() + name)
		if err != nil {
			t.Fatal(err)
		}
		if got := response.Header.Get("Content-Type"); !strings.Contains(got, want) {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestHeadOfTheStreamEnds(t *testing.T) {
	p := serve(t)
	socket, err := net.Dial("tcp", p.address)
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	socket.SetDeadline(time.Now().Add(30 * time.Second))
	fmt.Fprintf(socket, "HEAD /%s/states HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n", p.token)
	answer, err := io.ReadAll(socket)
	if err != nil || !strings.Contains(string(answer), "text/event-stream") {
		t.Errorf("got %q, %v", answer, err)
	}
}

// useOpener makes a script the only program on the PATH, under both names of an opener.
func useOpener(t *testing.T, script string) (dir string) {
	dir = t.TempDir()
	for _, name := range []string{"xdg-open", "open"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir)
	return dir
}

func TestBrowseAndWait(t *testing.T) {
	p := serve(t)
	dir := useOpener(t, `echo "$@" >"$PATH/opened"`)
	err := p.BrowseAndWait()
	opened, _ := os.ReadFile(filepath.Join(dir, "opened"))
	if err != nil || string(opened) != p.URL()+"\n" {
		t.Errorf("opened %q, %v; want %s", opened, err, p.URL())
	}

	useOpener(t, "kill -s 0 -- -$$") // This succeeds only in a process group of its own.
	if err := p.BrowseAndWait(); err != nil {
		t.Errorf("the opener is within reach of Ctrl-C: %v", err)
	}

	useOpener(t, "exit 3")
	if err := p.BrowseAndWait(); err == nil || !strings.HasSuffix(err.Error(), "open: exit status 3") {
		t.Errorf("with a failing opener: %v", err)
	}

	t.Setenv("PATH", t.TempDir())
	if err := p.BrowseAndWait(); err == nil {
		t.Error("no error without an opener")
	}
}

func TestBrowseDoesNotWaitForTheOpener(t *testing.T) {
	p := serve(t)
	useOpener(t, "exit 3")
	if err := p.Browse(); err != nil {
		t.Errorf("it waited for the opener's outcome: %v", err)
	}
	t.Setenv("PATH", t.TempDir())
	if err := p.Browse(); err == nil {
		t.Error("no error without an opener")
	}
}

func TestClosingThePageEndsTheWaitForTheBrowser(t *testing.T) {
	useOpener(t, `while [ -d "$PATH" ]; do /bin/sleep 1; done`) // It runs until the test ends.
	p := serve(t)
	returned := make(chan error, 1)
	go func() { returned <- p.BrowseAndWait() }()
	p.Close()
	select {
	case err := <-returned:
		if err != nil {
			t.Error(err)
		}
	case <-time.After(30 * time.Second):
		t.Error("it is still waiting")
	}
}
