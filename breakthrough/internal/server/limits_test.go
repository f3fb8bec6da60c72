//go:build go1.25

//go:debug asynctimerchan=0

package server

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gridgames/breakthrough/internal/client"
)

// These tests keep the server's own limits, on the made-up clock of package synctest.

// withLimits runs a test on a server that has no limit shortened.
func withLimits(t *testing.T, name string, test func(*testing.T, *Server)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			s := newServer()
			s.limits = limits{}
			test(t, s)
		})
	})
}

// thenSilence is input that stays open after its text.
func thenSilence(t *testing.T, text string) io.Reader {
	silence, w := io.Pipe()
	t.Cleanup(func() { w.Close() })
	return io.MultiReader(strings.NewReader(text), silence)
}

func TestASlowOrWrongClientIsDropped(t *testing.T) {
	for input, want := range map[string]struct {
		out   string
		err   error
		after time.Duration
	}{
		"":         {"PASSWORD\n", errNoLogin, time.Minute},
		"guess\n":  {"PASSWORD\n", errPassword, time.Second},
		"s3cret\n": {"PASSWORD\nWELCOME\n; GOODBYE idle for too long\n", errIdle, time.Hour},
	} {
		withLimits(t, input, func(t *testing.T, s *Server) {
			s.Idle = time.Hour
			began := time.Now()
			if out, err := converse(s, thenSilence(t, input)); out != want.out || err != want.err || time.Since(began) != want.after {
				t.Errorf("got %q and %v after %v", out, err, time.Since(began))
			}
		})
	}
}

func TestAClientThatDoesNotRead(t *testing.T) {
	withLimits(t, "is dropped", func(t *testing.T, s *Server) {
		unread, w := io.Pipe()
		defer unread.Close()
		began := time.Now()
		if err := s.Converse(context.Background(), strings.NewReader("s3cret\n"), w); err != errStalled || time.Since(began) != writeLimit+grace {
			t.Errorf("got %v after %v", err, time.Since(began))
		}
	})
	withLimits(t, "unless it is our own", func(t *testing.T, s *Server) {
		near, _ := s.Pipe(context.Background(), "")
		defer near.Close()
		time.Sleep(writeLimit + time.Second)
		lines := bufio.NewScanner(near)
		lines.Scan()
		io.WriteString(near, "s3cret\n")
		if lines.Scan(); lines.Text() != "WELCOME" {
			t.Errorf("got %q, %v", lines.Text(), lines.Err())
		}
	})
}

// ports is a host on which port 1 is closed, 2 greets as mail does, 3 says nothing, 4 is
// behind a firewall, and 5 has a Breakthrough server that never moves.
func ports(ctx context.Context, address string) (net.Conn, error) {
	near, far := net.Pipe()
	switch address {
	case "host:1":
		return nil, errors.New("connection refused")
	case "host:2":
		go func() {
			io.WriteString(far, "220 mail\n")
			far.Close()
		}()
	case "host:4":
		<-ctx.Done()
		return nil, ctx.Err()
	case "host:5":
		slow := newServer()
		slow.Pace = time.Hour
		return slow.Pipe(ctx, address)
	}
	return near, nil
}

func TestAStrangerLearnsNothingOfThePortsBehindTheServer(t *testing.T) {
	for port, cause := range map[string]string{"1": "connection refused", "2": "closed the connection", "3": "did not answer in time", "4": "no answer in time"} {
		withLimits(t, port, func(t *testing.T, s *Server) {
			var logged bytes.Buffer
			s.Dial, s.Log = ports, logTo(&logged)
			began := time.Now()
			out, _ := converse(s, strings.NewReader("s3cret\nAI-AI host "+port+" guess 1 1\n"))
			if out != "PASSWORD\nWELCOME\nILLEGAL\n; "+errNoGreeting.Error()+"\n" || time.Since(began) != client.DefaultLimits.Login+grace {
				t.Errorf("after %v, the client got:\n%s", time.Since(began), out)
			}
			if !strings.Contains(logged.String(), cause) {
				t.Errorf("%q is missing from the log:\n%s", cause, &logged)
			}
		})
	}
}

func TestAServerThatHasGreetedIsNamedAsTheCause(t *testing.T) {
	for password, want := range map[string]string{"guess": "; the server refused the password\n", "s3cret": "; GAME ABORTED the server did not answer in time\n"} {
		withLimits(t, password, func(t *testing.T, s *Server) {
			s.Dial = ports
			if out, _ := converse(s, strings.NewReader("s3cret\nAI-AI host 5 "+password+" 1 1\nEASY\n")); !strings.HasSuffix(out, want+"OK\n") {
				t.Errorf("got %q", out)
			}
		})
	}
}
