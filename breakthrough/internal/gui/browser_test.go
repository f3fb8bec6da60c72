package gui

import (
	"fmt"
	"io"
	"os"
	"testing"

	"gridgames/breakthrough/internal/mock"
)

// TestHelperMock is a program for the browser tests, which run it from this package's test binary.
// It prints the address and password of a mock with the habit $MOCK_HABIT, and serves until its input ends.
func TestHelperMock(t *testing.T) {
	habit, found := mock.Habits[os.Getenv("MOCK_HABIT")]
	if !found {
		t.Skip("only the browser tests use this")
	}
	fmt.Println(mock.Server{Habits: habit}.Start(t))
	fmt.Println(mock.Password)
	io.Copy(io.Discard, os.Stdin)
}
