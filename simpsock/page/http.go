package page

import (
	"cmp"
	"crypto/subtle"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"path"
	"strings"

	"gridgames/simpsock"
)

//go:embed shared
var shared embed.FS

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// contentTypes stands in for package mime, which believes the host's mime.types.
// A browser refuses a script or a style sheet of any other type.
var contentTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

// handle serves /TOKEN/NAME. In the path, the token reaches every relative
// address; a cookie would also reach every other port of this host.
func (p *Page) handle(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", policy)
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cache-Control", "no-store")

	token, name, hasSlash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	origin := r.Header.Get("Origin")
	switch {
	case !isLoopback(r.Host):
		http.Error(w, "This page answers only to localhost, 127.0.0.1 and [::1].", http.StatusForbidden)
	case origin != "" && origin != "http://"+r.Host:
		http.Error(w, "This page answers no other site.", http.StatusForbidden)
	case subtle.ConstantTimeCompare([]byte(token), []byte(p.token)) != 1 || !hasSlash:
		http.Error(w, "Open the whole address that the program printed, to its last slash.", http.StatusForbidden)
	case r.Method == http.MethodPost && name == "messages":
		p.receive(w, r)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		h.Set("Allow", "GET, HEAD")
		http.Error(w, "This address can only be read.", http.StatusMethodNotAllowed)
	case name == "states":
		p.stream(w, r)
	default:
		p.file(w, r, cmp.Or(name, "index.html"))
	}
}

// isLoopback ignores the port, which an ssh tunnel may change.
func isLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return strings.EqualFold(name, "localhost") || net.ParseIP(name).IsLoopback()
}

func (p *Page) file(w http.ResponseWriter, r *http.Request, name string) {
	content, err := fs.ReadFile(p.files, name)
	if err != nil {
		content, err = shared.ReadFile("shared/" + name)
	}
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	w.Write(content)
}

// receive hands on each line of a request, and answers once they are taken.
func (p *Page) receive(w http.ResponseWriter, r *http.Request) {
	lines := simpsock.Attach(r.Body, nil)
	defer lines.Close()
	for {
		message, err := lines.ReceiveMessage(r.Context())
		if err == io.EOF {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		select {
		case p.messages <- message:
		case <-p.closed:
			http.Error(w, "the program has ended", http.StatusServiceUnavailable)
			return
		}
	}
}

// stream sends the latest state and each later one as server-sent events.
func (p *Page) stream(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	if r.Method == http.MethodHead {
		return
	}
	io.WriteString(w, "retry: 1000\n\n") // A tab that loses the stream asks again after 1,000 ms.
	sent := 0
	closed := false
	for {
		p.mu.Lock()
		state := p.latest
		p.mu.Unlock()
		if state.version > sent {
			sent = state.version
			fmt.Fprintf(w, "id: %d\ndata: %s\n\n", state.version, state.json)
		}
		err := http.NewResponseController(w).Flush()
		if err != nil || closed {
			return
		}
		select {
		case <-state.outdated:
		case <-p.closed:
			closed = true
		case <-r.Context().Done():
			return
		}
	}
}
