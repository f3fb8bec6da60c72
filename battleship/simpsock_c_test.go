package main

// These tests build programs on the C library, where there is a compiler.

import (
	"bufio"
	"io"
	"net"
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

func compileText(t *testing.T, text string) string {
	source := filepath.Join(t.TempDir(), "main.c")
	os.WriteFile(source, []byte(text), 0o600)
	return compile(t, source)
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

	table := referee(t, "-games 4", "easy", starter, "port='"+starter+"' 127.0.0.1:$PORT")
	wantGames(t, table, "port", 8)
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
	var stderr strings.Builder
	cmd := exec.Command(compileText(t, echoSource))
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	cmd.Stderr = &stderr
	launch(t, cmd)

	io.WriteString(in, "a\r\n\nb\rc\x001234567\n"+strings.Repeat("y", 5000))
	peer := talker{t: t, out: bufio.NewReader(out)}
	got := peer.expect("yyyyyyy\n") // The long line is refused before it ends.
	io.WriteString(in, "\n\x1b\xff\n")
	got += peer.expect("\n")
	if got != "a\nb\nc\n1234567\nyyyyyyy\n??\n" {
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

// interruptedSource has a signal interrupt the first accept or connect of setup.
// As in the system, that connect goes on by itself. The public names are changed
// so as not to clash with those of the library that compile adds.
const interruptedSource = `#define _POSIX_C_SOURCE 200809L
#include <errno.h>
#include <sys/socket.h>

static int calls;
#define accept(s, a, n) (calls++ == 0 ? (errno = EINTR, -1) : accept(s, a, n))
#define connect(s, a, n) (connect(s, a, n) == 0 && calls++ == 0 ? (errno = EINTR, -1) : -1)
#define setup interrupted_setup
#define SendMessage interrupted_send
#define ReceiveMessage interrupted_receive
#include "simpsock.c"

int main(int argc, char **argv) { return setup(argv[argc - 1]) < 0 || SendMessage("READY") < 0 || calls == 0; }
`

// hostFor starts a C program that joins, and returns it with its socket.
func hostFor(t *testing.T, program string) (*talker, net.Conn) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	guest := converse(t, exec.Command(program, listener.Addr().String()))
	socket, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { socket.Close() })
	return guest, socket
}

func TestASignalDoesNotFailTheCLibrarysSetup(t *testing.T) {
	t.Parallel()
	program := compileText(t, interruptedSource)
	host := converse(t, exec.Command(program, ":0"))
	host.expect("listening on ")
	dial(t, "127.0.0.1"+strings.TrimSpace(host.expect("\n"))).expect("READY\n")
	host.exits(0)

	guest, socket := hostFor(t, program)
	if got, _ := io.ReadAll(socket); string(got) != "READY\n" {
		t.Errorf("the guest sent %q", got)
	}
	guest.exits(0)
}

// lateSource receives a message, and sends one after its stdin has ended.
const lateSource = `#include <stdio.h>
#include "simpsock.h"

int main(int argc, char **argv) {
    char buffer[8];
    setup(argv[argc - 1]);
    ReceiveMessage(buffer, sizeof buffer);
    getchar();
    return SendMessage("READY") == -1 ? 0 : 1;
}
`

func TestTheCLibraryCannotSendOverASocketThatHasClosed(t *testing.T) {
	t.Parallel()
	guest, socket := hostFor(t, compileText(t, lateSource))
	io.WriteString(socket, "READY\r\n")
	socket.(*net.TCPConn).CloseWrite() // Close would leave it open in a parallel test's fork.
	guest.in.Close()
	if got := guest.exits(0); got != "simpsock: SendMessage: the opponent has left\n" {
		t.Errorf("got %q", got)
	}
}
