package server

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/mock"
	"gridgames/breakthrough/internal/rules"
)

func TestTheVerboseLogHasEveryLineAndNoPassword(t *testing.T) {
	var logged bytes.Buffer
	s := newServer()
	s.Password = "sesame"
	s.Verbose, s.Log, s.Dial = true, logTo(&logged), nil
	converse(s, strings.NewReader("guess\n"))
	converse(s, strings.NewReader(`sesame
sesame
; caf`+"\xc3\xa9 \x1b[2J"+`
AI-AI h 1 hush EASY HARD
AI-AI h 1 hush EASY
AIAI h 1 sesame
; passed pawn
EASY ; ai-ai h 1 hush 1 1
`))
	want := `> PASSWORD
< ********
> PASSWORD
< ********
> WELCOME
< ********
> ILLEGAL
> ; ********
< ; caf?? ?[2J
< AI-AI h 1 ******** EASY HARD
> ILLEGAL
> ; AI-AI is switched off on this server
< AI-AI ********
> ILLEGAL
> ; AI-AI takes a server, a port, a password and two levels (EASY, MEDIUM or HARD)
< AIAI h 1 ********
> ILLEGAL
> ; ********
< ; passed pawn
< EASY ; AI-AI h 1 ******** EASY EASY
> OK
`
	if got := strings.ReplaceAll(logged.String(), "stdio ", ""); got != want {
		t.Errorf("the log is:\n%s", got)
	}
}

func TestNoPartOfARepeatedPasswordIsLogged(t *testing.T) {
	for _, password := range []string{"s3cret", "z9y8", `say"what`, "correct-horse-battery-staple-and-more", "two  words"} {
		var logged bytes.Buffer
		s := newServer()
		s.Password, s.Verbose, s.Log = password, true, logTo(&logged)
		converse(s, strings.NewReader(password+"\n"+password+"\nHUMAN-AI "+password+"\n"))
		const want = "> WELCOME\n< ********\n> ILLEGAL\n> ; ********\n< HUMAN-AI ********\n> ILLEGAL\n> ; ********\n"
		if got := strings.ReplaceAll(logged.String(), "stdio ", ""); !strings.HasSuffix(got, want) {
			t.Errorf("with the password %q, the log is:\n%s", password, got)
		}
	}
}

func TestOnlyACommentMayHoldAnyBytes(t *testing.T) {
	var logged bytes.Buffer
	s := newServer()
	s.Verbose, s.Log, s.Dial = true, logTo(&logged), nil
	converse(s, strings.NewReader(s.Password+"\nSETUP BOTH 1\ne2e3!? ; café\ne7e6é ; x\nAI-AI h 1 a;é 1 1\nAI-AI h 1 a;? 1 1 ; é\n"))
	var answers []string
	for _, line := range strings.Split(logged.String(), "\n") {
		if answer, found := strings.CutPrefix(line, "stdio > "); found && answer != "ILLEGAL" {
			answers = append(answers, answer)
		}
	}
	const bad = "; bad message: plain ASCII is expected"
	const want = "; SETUP DONE|OK|" + bad + "|" + bad + "|; AI-AI is switched off on this server"
	if got := strings.Join(answers, "|"); !strings.HasSuffix(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestAnotherServersMistypedMoveIsNamedAndLogged(t *testing.T) {
	answers := map[string]string{}
	for _, m := range rules.Start().Moves() {
		answers[m.String()] = "OK\nB8 FORWARD, " + mock.Password + "\x1b\n"
	}
	var logged bytes.Buffer
	s := newServer()
	s.Verbose, s.Log, s.limits.dial = true, logTo(&logged), mock.Limits
	s.Dial = mock.Server{Instead: answers}.Dialer(t)
	out, _ := converse(s, strings.NewReader(fmt.Sprintf("s3cret\nAI-AI other 1 %s EASY EASY\n", mock.Password)))
	if !strings.HasSuffix(out, "starts with B8 but is no move: expected B8 FWD, B8 LEFT or B8 RIGHT\n") || strings.Contains(out, "FORWARD") {
		t.Errorf("the client got:\n%s", out)
	}
	for _, want := range []string{"AI-AI < WELCOME\n", "AI-AI > HUMAN-AI EASY\n", "AI-AI < B8 FORWARD, ********?\n"} {
		if strings.Count(logged.String(), want) != 1 || strings.Contains(logged.String(), mock.Password) {
			t.Fatalf("want %q once, and no password, in:\n%s", want, &logged)
		}
	}
}
