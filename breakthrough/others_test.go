package main

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"

	"gridgames/breakthrough/internal/mock"
)

func runWith(input string, args ...string) (output string, status int) {
	var out bytes.Buffer
	status = run(args, strings.NewReader(input), &out, &out)
	return out.String(), status
}

// viaAIAI has our server play the one at address, and then shows that it still answers.
func viaAIAI(address, password, theirLevel string) string {
	statement := fmt.Sprintf("AI-AI %s %s MEDIUM %s", strings.Replace(address, ":", " ", 1), password, theirLevel)
	out, _ := runWith("pw\n"+statement+"\nEXIT\n", "serve", "-stdio", "-password", "pw", "-seed", "1")
	return out
}

func viaConnect(address, input string, flags ...string) (string, int) {
	return runWith(input, append([]string{"connect", address, "-password", mock.Password}, flags...)...)
}

// script returns the lines that play a whole game against a mock.
func script(other mock.Server) (lines string) {
	for _, m := range other.Script() {
		lines += m.UCI() + "\n"
	}
	return lines
}

// The client's own tests take the habits one at a time. These have those that cost no waiting, all together.
const quickHabits = mock.BareGreeting | mock.NULAfterLF | mock.Forgetful | mock.MoveBeforeOK | mock.Prose |
	mock.HangsUpAtEnd | mock.OKAfterIllegal | mock.AsksAgain | mock.OneClient | mock.OnePacket

func TestAIAIWithAnotherServer(t *testing.T) {
	address := mock.Server{Habits: quickHabits}.Start(t)
	out := viaAIAI(address, mock.Password, "EASY")
	if !strings.HasSuffix(out, "; GAME OVER WHITE is the winner!\nOK\n") || strings.Contains(out, "fine") {
		t.Errorf("a whole game:\n%s", out)
	}
	out = viaAIAI(address, "wrong", "EASY")
	if !strings.HasSuffix(out, "ILLEGAL\n; the server refused the password\nOK\n") {
		t.Errorf("a wrong password:\n%s", out)
	}
	out = viaAIAI(address, mock.Password, "8")
	if !strings.Contains(out, "WELCOME\nOK\n; OPPONENT PLAYS HARD\n") || !strings.Contains(out, "; GAME OVER") {
		t.Errorf("a level that it lacks:\n%s", out)
	}
}

func TestConnectToAnotherServer(t *testing.T) {
	for wins, want := range map[bool]string{false: "You win!", true: "X wins."} {
		other := mock.Server{Habits: quickHabits, Wins: wins}
		out, status := viaConnect(other.Start(t), "h2h3\nhint\nundo\n"+script(other), "-nodes", "100")
		for _, want := range []string{want, "Hint: ", "Server: Your turn!"} {
			if status != 0 || !strings.Contains(out, want) || strings.Contains(out, "\x1b") {
				t.Fatalf("want %q, and got status %d:\n%s", want, status, out)
			}
		}
	}
}

func TestAnotherServersFaultIsNamed(t *testing.T) {
	const want = "the server made an illegal move: A7 RIGHT would leave the board; it would be legal with LEFT and RIGHT exchanged"
	other := mock.Server{Instead: map[string]string{}}
	for _, column := range "ABCDEFGH" {
		for _, direction := range []string{"LEFT", "FWD", "RIGHT"} {
			other.Instead[fmt.Sprintf("%c2 %s", column, direction)] = "OK\nA7 RIGHT\n"
		}
	}
	address := other.Start(t)
	if out := viaAIAI(address, mock.Password, "EASY"); !strings.Contains(out, "; GAME ABORTED "+want) {
		t.Errorf("AI-AI:\n%s", out)
	}
	if out, status := viaConnect(address, "a2a3\n"); status != 1 || !strings.Contains(out, "breakthrough: the server made an illegal move") {
		t.Errorf("connect, status %d:\n%s", status, out)
	}
}

func TestAIAISendsAnotherServiceNothingAndQuotesNothing(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	heard := make(chan []byte, 1)
	go func() {
		socket, err := listener.Accept()
		if err != nil {
			return
		}
		defer socket.Close()
		io.WriteString(socket, "220 mail.example ESMTP\r\n\xff\xfd\x18WELCOME\r\n; GOODBYE mail\r\n")
		socket.(*net.TCPConn).CloseWrite()
		got, _ := io.ReadAll(socket)
		heard <- got
	}()
	out, _ := runWith("ai-ai " + strings.Replace(listener.Addr().String(), ":", " ", 1) + " hush 1 1\n")
	if got := <-heard; len(got) > 0 || strings.Contains(out, "mail") || !strings.Contains(out, "No password prompt came") {
		t.Errorf("it heard %q, and we said:\n%s", got, out)
	}
}

func TestAIAIAtThePrompt(t *testing.T) {
	other := strings.Replace(mock.Server{}.Start(t), ":", " ", 1)
	input := "ai-ai\nai-ai " + other + " hush 4 1\nAI-AI " + other + " " + mock.Password + " medium easy ; go\nundo\n"
	out, status := runWith(input, "-seed", "1")
	wantInOrder(t, out, "takes a host, a port and two levels", "refused the password", "MEDIUM (O) plays EASY at 127.0.0.1:",
		"\nO plays ", "\nX plays a7-a6.", "MEDIUM (O) wins.", "Looking back, before ")
	if status != 0 || strings.Contains(out, "hush") || strings.Contains(out, "Sesame") {
		t.Errorf("status %d:\n%s", status, out)
	}
}
