package main

// These tests build programs on the C library, where there is a compiler.

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const cLibrary = "../simpsock/c"

// compile builds a C file with the library, and returns the program's path.
func compile(t *testing.T, source string) string {
	if _, err := exec.LookPath("cc"); err != nil {
		t.Skip(err)
	}
	path := filepath.Join(t.TempDir(), "program")
	args := strings.Fields("-std=c99 -pedantic -Wall -Wextra -Werror -O2 -I " + cLibrary)
	args = append(args, "-o", path, source, cLibrary+"/simpsock.c")
	if out, err := exec.Command("cc", args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return path
}

func TestTheStarterPlaysAllThreeWays(t *testing.T) {
	t.Parallel()
	starter := compile(t, cLibrary+"/starter.c")
	wantResults := func(c, hard *talker) {
		t.Helper()
		if got := hard.exits(0); !strings.Contains(got, "You win in") {
			t.Errorf("hard ends with %q", got)
		}
		if got := c.exits(0); !strings.HasSuffix(got, "DONE\nThe opponent wins.\n") {
			t.Errorf("the starter ends with %q", got)
		}
	}

	cHost := converse(t, exec.Command(starter, ":0"))
	cHost.expect("listening on ")
	port := strings.TrimSpace(cHost.expect("\n"))
	wantResults(cHost, start(t, "join", "127.0.0.1"+port, "-auto", "-seed", "1"))

	host, address := startHost(t, "-auto", "-seed", "1")
	wantResults(converse(t, exec.Command(starter, address)), host)

	table := referee(t, "-games 4", "easy", "pipe='"+starter+"'", "port='"+starter+"' 127.0.0.1:$PORT")
	wantGames(t, table, "pipe", 8)
	if forfeitsIn(table) != "" {
		t.Error(table)
	}

	for address, want := range map[string]string{"2170": ":PORT to host", ":70000": ":PORT to host", address: "refused"} {
		if got := converse(t, exec.Command(starter, address)).exits(1); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}

// echoSource sends back each message, and then tries some that cannot be sent.
const echoSource = `#define _XOPEN_SOURCE 700
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include "simpsock.h"

static void tick(int signal) { (void)signal; }

int main(void) {
    char buffer[8], huge[SIMPSOCK_MAX + 2] = {0};
    struct sigaction action = {.sa_handler = tick};
    struct itimerval often = {{0, 500}, {0, 500}};
    SendMessage("early");
    setup(NULL);
    printf("stdin gives %d\n", getchar());
    sigaction(SIGALRM, &action, NULL);
    setitimer(ITIMER_REAL, &often, NULL);
    while (ReceiveMessage(buffer, sizeof buffer) != 0) SendMessage(buffer);
    SendMessage("two\nlines");
    SendMessage(memset(huge, 'x', SIMPSOCK_MAX + 1));
    return SendMessage("bye") == -1 ? 0 : 1;
}
`

func TestTheCLibraryBoundsLinesAndOutlivesItsPeer(t *testing.T) {
	t.Parallel()
	source := filepath.Join(t.TempDir(), "echo.c")
	os.WriteFile(source, []byte(echoSource), 0o600)
	var stderr strings.Builder
	cmd := exec.Command(compile(t, source))
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	cmd.Stderr = &stderr
	launch(t, cmd)

	io.WriteString(in, "a\r\n\nb\rc\x001234567\n"+strings.Repeat("y", 5000)+"\n\x1b\xff\n")
	peer := talker{t: t, out: bufio.NewReader(out)}
	if got := peer.expect("??\n"); got != "a\nb\nc\n1234567\nyyyyyyy\n??\n" {
		t.Errorf("it echoed %q", got)
	}
	out.Close()
	in.Close()
	const want = `simpsock: SendMessage: call setup first
stdin gives -1
simpsock: ReceiveMessage: the line is too long
simpsock: SendMessage: a message is printable ASCII, without a line end
simpsock: SendMessage: the message is too long
simpsock: SendMessage: the opponent has left
`
	if status := exitStatus(cmd); status != 0 || stderr.String() != want {
		t.Errorf("%v, and on stderr:\n%s", cmd.ProcessState, &stderr)
	}
}
