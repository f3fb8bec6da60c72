package main

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

func unusedPort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return port
}

func TestCheckSaysHowAServerFailedToStart(t *testing.T) {
	address := "127.0.0.1:" + unusedPort(t)
	output, status := runWith("", "check", address, "-password", "sesame", "-run", "echo no room for sesame >&2; exit 3")
	for _, want := range []string{"exit status 3\n", "no room for ********\n", "\n" + address + ": 0 passed, 0 warned, 1 failed, 31 not tried\n"} {
		if status != 1 || !strings.Contains(output, want) {
			t.Errorf("want %q, and got status %d:\n%s", want, status, output)
		}
	}
}

func TestCheckStopsAtItsTimeout(t *testing.T) {
	output, status := runWith("", "check", "127.0.0.1:"+unusedPort(t), "-password", "pw", "-timeout", "1ns")
	if want := "0 failed, 32 not tried\nbreakthrough: the -timeout of 1ns ran out\n"; status != 1 || !strings.HasSuffix(output, want) {
		t.Errorf("status %d:\n%s", status, output)
	}
}

func TestCtrlCEndsCheckAndItsServer(t *testing.T) {
	// The server never listens. It holds a pipe open for as long as it lives.
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := exec.Command("mkfifo", pipe).Run(); err != nil {
		t.Fatal(err)
	}
	server := fmt.Sprintf("exec >'%s'; sleep 600 & echo started; wait", pipe)
	check := exec.Command(build(t), "check", "127.0.0.1:"+unusedPort(t), "-password", "pw", "-run", server)
	var output strings.Builder
	check.Stdout, check.Stderr = &output, &output
	if err := check.Start(); err != nil {
		t.Fatal(err)
	}
	held, err := os.Open(pipe)
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	lines := bufio.NewScanner(held)
	lines.Scan()

	check.Process.Signal(syscall.SIGINT)
	lines.Scan() // The pipe ends once the shell and its child are gone.
	var exit *exec.ExitError
	if err := check.Wait(); !errors.As(err, &exit) || exit.ExitCode() != 1 || !strings.HasSuffix(output.String(), "interrupted\n") {
		t.Errorf("got %v:\n%s", err, &output)
	}
}

// beginnerServer logs a client in, starts a game, and hangs up at anything else.
// Like many, it closes first and has no SO_REUSEADDR, which makes it hard to restart.
const beginnerServer = `
#include <math.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool hears(int client, const char *start) {
	char line[64] = "";
	return read(client, line, sizeof line - 1) > 0 && strncmp(line, start, strlen(start)) == 0;
}

int main(int, char **argv) {
	sockaddr_in address = {};
	address.sin_family = AF_INET;
	address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
	address.sin_port = htons(lround(cbrt(pow(atof(argv[1]), 3))));
	int listener = socket(AF_INET, SOCK_STREAM, 0);
	if (bind(listener, (sockaddr *)&address, sizeof address) < 0 || listen(listener, 1) < 0)
		return 1;
	for (int client; (client = accept(listener, 0, 0)) >= 0; close(client))
		if (write(client, "PASSWORD\n", 9) && hears(client, "barley\r") && write(client, "WELCOME\n", 8))
			while (hears(client, "HUMAN-AI"))
				write(client, "OK\n", 3);
}
`

func TestTheBreakthroughRecipeRunsAsPrinted(t *testing.T) {
	for _, tool := range []string{"c++", "make", "timeout"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(err)
		}
	}
	page, err := os.ReadFile("docs/class.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "## Breakthrough\n")
	_, recipe, _ := strings.Cut(section, "```sh\n")
	recipe, _, _ = strings.Cut(recipe, "```")

	dir, program, port := t.TempDir(), build(t), unusedPort(t)
	const password = `open "up" $HOME\n`
	for name, text := range map[string]string{
		// This one notes its arguments, which are what ps shows.
		"bin/breakthrough": fmt.Sprintf("#!/bin/sh\necho \"$*\" >>'%s/arguments'\nexec '%s' \"$@\"\n", dir, program),

		"submissions/Bob Jones/Makefile": "server:\n\tcp start server\n",
		"submissions/Bob Jones/start":    "#!/bin/sh\nexec breakthrough serve -listen localhost:$1 -password-file password -pace 0 -nodes 100\n",
		"submissions/Bob Jones/password": password,
		"submissions/o'brien/main.cpp":   beginnerServer,
		"submissions/=1+1/main.cpp":      "int main(",
		"submissions/loops/Makefile":     "server:\n\ttouch server\n",
		"submissions/loops/endless":      "",

		"teams.tsv": fmt.Sprintf("\ufeffBob Jones\t%[1]s\t%[2]s\r\no'brien\t%[1]s\tbarley\r\n\r\n=1+1\t%[1]s\trye\r\nloops\t%[1]s\trice\r\nabsent\t%[1]s\toats", port, password),
	} {
		os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	// In a folder with a file called endless, the time for a build has run out at once.
	const impatient = `timeout() { [ ! -f endless ] && command timeout "$@"; }`
	shell := exec.Command("sh", "-c", impatient+"\n"+recipe)
	shell.Dir = dir
	shell.Env = append(os.Environ(), "PATH="+dir+"/bin:"+os.Getenv("PATH"))
	if output, err := shell.CombinedOutput(); err != nil || len(output) > 0 {
		t.Fatalf("%v:\n%s", err, output)
	}

	marks, _ := os.ReadFile(dir + "/marks.tsv")
	want := regexp.MustCompile(`^team\tpassed\twarned\tfailed\tEASY\tMEDIUM\tHARD\tnote
submissions/Bob Jones\t32\t0\t0(\t\w+ our level \d: won \d+ of 10 [^\t]*){3}\t
submissions/o'brien\t6\t0\t1(\tnot rated: [^\t]*){3}\tfirst failure: a move gets OK and an answer
submissions/=1\+1\t0\t0\t0\t\t\t\tdoes not build: see build.log
submissions/loops\t0\t0\t0\t\t\t\tdoes not build: see build.log
submissions/absent\t0\t0\t0\t\t\t\t.*absent.*
$`)
	if !want.Match(marks) {
		ours, _ := os.ReadFile(dir + "/reports/Bob Jones.txt")
		beginners, _ := os.ReadFile(dir + "/reports/o'brien.txt")
		t.Errorf("got:\n%s\n%s\n%s", marks, ours, beginners)
	}
	arguments, _ := os.ReadFile(dir + "/arguments")
	if !strings.Contains(string(arguments), "check") || strings.Contains(string(arguments), "barley") {
		t.Errorf("the arguments were:\n%s", arguments)
	}
}
