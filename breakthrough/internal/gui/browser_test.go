package gui

import (
	"context"
	"flag"
	"fmt"
	"os"
	"testing"
	"time"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/mock"
	"gridgames/simpsock/page"
)

// TestHelperMock is a program for the browser tests, which run it from this package's test binary and kill it.
// It serves the page in front of a mock with the habit that its argument names. The
// mock keeps the client's time, so that no limit runs out on a busy machine.
func TestHelperMock(t *testing.T) {
	habit, found := mock.Habits[flag.Arg(0)]
	if !found {
		t.Skip("only the browser tests use this")
	}
	p, err := page.Serve(Files())
	if err != nil {
		t.Fatal(err)
	}
	fmt.Fprintln(os.Stderr, "open", p.URL())
	home := client.Server{Address: "mock:3150", Password: mock.Password}
	Run(context.Background(), p, Config{Config: advised(mock.Server{Habits: habit}.Config(t)), Home: home, Retry: time.Hour})
}
