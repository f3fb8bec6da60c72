package server

import (
	"bytes"
	"context"
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/mock"
)

// ports stands for a host on which port 1 is closed, 2 sends mail's greeting, 3 says nothing and 4 plays Breakthrough.
func ports(t *testing.T) client.Dialer {
	open := map[string]mock.Server{
		"host:2": {Instead: map[string]string{"": "220 mail\n" + mock.HangUp}},
		"host:3": {Instead: map[string]string{"": ""}},
		"host:4": {},
	}
	return func(ctx context.Context, address string) (net.Conn, error) {
		if other, found := open[address]; found {
			return other.Dialer(t)(ctx, address)
		}
		return nil, errors.New("connection refused")
	}
}

func TestAStrangerLearnsNothingOfThePortsBehindTheServer(t *testing.T) {
	for port, cause := range map[string]string{"1": "connection refused", "2": "closed the connection", "3": "did not answer in time"} {
		t.Run(port, func(t *testing.T) {
			t.Parallel()
			var logged bytes.Buffer
			s := newServer()
			s.Dial, s.Log, s.limits.dial.Login = ports(t), logTo(&logged), 50*time.Millisecond
			began := time.Now()
			out, _ := converse(s, strings.NewReader("s3cret\nAI-AI host "+port+" guess 1 1\n"))
			if !strings.HasSuffix(out, "ILLEGAL\n; "+errNoGreeting.Error()+"\n") || time.Since(began) < s.limits.dial.Login+grace {
				t.Errorf("after %v, the client got:\n%s", time.Since(began), out)
			}
			if !strings.Contains(logged.String(), cause) {
				t.Errorf("%q is missing from the log:\n%s", cause, &logged)
			}
		})
	}
}

func TestTheCauseIsGivenOnThisHostOrOnceAServerHasGreeted(t *testing.T) {
	s := newServer()
	s.Dial = ports(t)
	if out, _ := converse(s, strings.NewReader("s3cret\nAI-AI host 4 guess 1 1\n")); !strings.Contains(out, "refused the password") {
		t.Errorf("a stranger got:\n%s", out)
	}
	start(t, s).login(t).say("AI-AI host 1 guess 1 1\n", "ILLEGAL\n; cannot reach host:1: connection refused\n")
}
