package page_test

import (
	"fmt"
	"log"
	"net/http"
	"strings"
	"testing/fstest"

	"gridgames/simpsock/page"
)

// A counter that every tab shares. A real program embeds its files and calls Browse.
func Example() {
	p, err := page.Serve(fstest.MapFS{
		"index.html": {Data: []byte(`<!doctype html><button></button><script type="module" src="main.js"></script>`)},
		"main.js": {Data: []byte(`
			import { send, watch } from "./link.js";
			const button = document.querySelector("button");
			watch((clicks) => (button.textContent = clicks));
			button.onclick = () => send("click");`)},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer p.Close()

	go http.Post(p.URL()+"messages", "text/plain", strings.NewReader("click\nclick")) // as send does
	for clicks := range 2 {
		p.Show(clicks)
		fmt.Println(<-p.Messages(), clicks+1)
	}
	// Output:
	// click 1
	// click 2
}
