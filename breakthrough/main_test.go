package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"gridgames/breakthrough/internal/rules"
	"gridgames/testdata/transcript"
)

func TestTranscripts(t *testing.T) { transcript.Replay(t, "breakthrough", run) }

// build makes the program as small hosts get it.
func build(t testing.TB) string {
	program := filepath.Join(t.TempDir(), "breakthrough")
	command := exec.Command("go", "build", "-tags", "nogui", "-o", program, ".")
	// As in the Makefile. The C library's threads take a varying amount of address space.
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}

// A process is the built program, serving on loopback.
type process struct {
	*exec.Cmd
	address, password string
}

func startServer(t testing.TB, program string, flags ...string) process {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	p := process{Cmd: exec.CommandContext(ctx, program, append([]string{"serve", "-listen", "127.0.0.1:0"}, flags...)...)}
	log, _ := p.StderrPipe()
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cancel()
		p.Wait()
	})
	lines := bufio.NewReader(log)
	if _, err := fmt.Fscanf(lines, "password %s\nlistening on %s\n", &p.password, &p.address); err != nil {
		t.Fatal(err)
	}
	go io.Copy(io.Discard, lines)
	return p
}

func TestBuiltProgram(t *testing.T) {
	program := build(t)
	white, black := startServer(t, program, "-pace", "0", "-nodes", "2000"), startServer(t, program, "-pace", "0")
	if len(white.password) != 16 || white.password == black.password {
		t.Errorf("the made-up passwords are %q and %q", white.password, black.password)
	}

	socket, err := net.Dial("tcp", white.address)
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	fmt.Fprintf(socket, "%s\nAI-AI %s %s HARD EASY\n", white.password, strings.Replace(black.address, ":", " ", 1), black.password)
	lines := bufio.NewScanner(socket)
	expect := func(want string) {
		lines.Scan()
		if lines.Text() != want {
			t.Fatalf("got %q, want %q", lines.Text(), want)
		}
	}
	expect("PASSWORD")
	expect("WELCOME")
	expect("OK")
	for game := rules.NewGame(); !game.Lost(); {
		lines.Scan()
		if m, err := rules.ParseMove(lines.Text(), game.Turn); err != nil || game.Play(m) != nil {
			t.Fatalf("%q is no legal move after %v", lines.Text(), game.History)
		}
	}
	expect("; GAME OVER WHITE is the winner!")

	guest := exec.Command(program, "connect", black.address, "-level", "easy")
	guest.Stdin = strings.NewReader(black.password + "\ne2e3\n")
	if out, err := guest.CombinedOutput(); err != nil || !strings.Contains(string(out), "X plays") || strings.Contains(string(out), black.password) {
		t.Errorf("connect: %v\n%s", err, out)
	}

	for signal, p := range map[os.Signal]process{syscall.SIGTERM: white, os.Interrupt: black} {
		p.Process.Signal(signal)
		if err := p.Wait(); err != nil {
			t.Errorf("after %v: %v", signal, err)
		}
	}
	expect("; GOODBYE the server is stopping")
}

func TestUCIAsTheFirstLineMakesABareProgramTheEngine(t *testing.T) {
	out, status := runWith("uci\r\nisready\r\nposition startpos\r\ngo nodes 1\r\n")
	wantInOrder(t, out, "\nid name ", "uciok\n", "readyok\n", "bestmove ")
	if status != 0 {
		t.Errorf("status %d", status)
	}
	out, _ = runWith("board\nuci\n")
	wantInOrder(t, out, `"uci" is no move or command`)
	out, _ = runWith("uci\n", "-level", "easy")
	wantInOrder(t, out, `"uci" is no move or command`)
}

func TestPasswordFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "password")
	os.WriteFile(path, []byte("\xef\xbb\xbf Open; Sesame \r\nnotes\r\n"), 0o600)
	if out, status := runWith("Open; Sesame\n", "serve", "-stdio", "-password-file", path); status != 0 || out != "PASSWORD\nWELCOME\n" {
		t.Errorf("status %d:\n%s", status, out)
	}
}

func TestBadUsage(t *testing.T) {
	for args, want := range map[string]string{
		"fly":                                `no command "fly"`,
		"-level best":                        "use easy, medium or hard",
		"-level 10":                          "or 1 to 9",
		"-black -two":                        "not both",
		"review":                             "needs a file",
		"review - 0":                         "numbered from 1",
		"-hash 0":                            "from 1 to 1024",
		"-think -1s":                         "-think cannot be negative",
		"play now":                           `does not take the argument "now"`,
		"uci -two":                           "uci does not take -two",
		"games":                              "needs a file",
		"-load games.txt 0":                  "numbered from 1",
		"check":                              "needs HOST",
		"check localhost":                    "needs -password",
		"connect":                            "needs HOST",
		"connect localhost:http":             "must be a number",
		"serve -stdio":                       "needs -password",
		"serve -stdio -password=":            "the password is empty",
		"serve -stdio -password é":           "plain ASCII",
		"serve -password a -password-file b": "not both",
		"serve -listen 3150":                 "takes HOST:PORT",
	} {
		if out, status := runWith("", strings.Fields(args)...); status != 2 || !strings.Contains(out, want) || strings.Count(out, "\n") != 1 {
			t.Errorf("%s: status %d, %q; want %q", args, status, out, want)
		}
	}
}

func printable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.IsControl(r) })
}

func FuzzPrompt(f *testing.F) {
	for _, seed := range []string{"e2e3\nundo", "a2 left", "\x1b[2J", "e2\tfwd ; go", "moves\nnew\nboard", "swap\ntwo\nresign\nreview\nretry 1.\nredo", "\xff\xfee\x002\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, in string) {
		if lower := strings.ToLower(in); slices.ContainsFunc([]string{"save", "load", "games", "ai-ai"}, func(word string) bool { return strings.Contains(lower, word) }) {
			t.Skip("it would use any file or host")
		}
		out, status := runWith(in, "-two", "-level", "easy", "-nodes", "1", "-hash", "1", "-seed", "1")
		if status != 0 || !printable(out) {
			t.Fatalf("status %d: %q", status, out)
		}
	})
}
