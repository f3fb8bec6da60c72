package client

import (
	"errors"
	"fmt"
)

// No error's own text quotes the server, for AI-AI relays these, and could
// otherwise be used to read any service's greeting. [Explain] adds the server's words.
var (
	ErrPassword = errors.New("the server refused the password")
	ErrBusy     = errors.New("the server is busy; try again later")
	ErrClosed   = errors.New("the server closed the connection")
	ErrSilent   = errors.New("the server did not answer in time")

	errFlood = fmt.Errorf("the server sent more than %d KiB without a move", floodLimit>>10)
)

// A NoGreeting is any failure before a Breakthrough server has greeted.
type NoGreeting struct{ error }

func (n NoGreeting) Unwrap() error { return n.error }

// A Refusal is the server's ILLEGAL. The conversation can go on.
type Refusal struct {
	Reason string // the server's own words, if it gave any
}

func (Refusal) Error() string { return "the server answered ILLEGAL" }

// A farewell is a server's closing of the connection after it has said why.
type farewell struct{ reason string }

func (farewell) Error() string { return "the server said goodbye" }
func (farewell) Unwrap() error { return ErrClosed }

// Explain returns an error's text for the person whose client it is.
func Explain(err error) string {
	var refusal Refusal
	var goodbye farewell
	switch {
	case errors.As(err, &refusal) && refusal.Reason != "":
		return refusal.Reason
	case errors.As(err, &goodbye) && goodbye.reason != "":
		return err.Error() + ": " + goodbye.reason
	}
	return err.Error()
}
