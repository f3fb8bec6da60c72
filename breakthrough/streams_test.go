package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// These tests give the built program streams that stall, close or are full.

// hangLimit only keeps a failing test from hanging.
const hangLimit = 30 * time.Second

func TestStreams(t *testing.T) {
	program := build(t)
	for name, test := range map[string]func(*testing.T, string){
		"stalled log":    testStalledLog,
		"closed log":     testClosedLog,
		"stalled stdout": testStalledStdout,
		"closed stdout":  testClosedStdout,
		"full stdout":    testFullStdout,
		"refused table":  testRefusedTable,
		"ignored Ctrl-C": testIgnoredInterrupt,
		"synch":          testSynch,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, program)
		})
	}
}

// limitedCommand is killed after hangLimit, or at the end of the test.
func limitedCommand(t *testing.T, program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), hangLimit)
	t.Cleanup(cancel)
	return exec.CommandContext(ctx, program, args...)
}

// An unreadServer's log has been read only as far as its address.
type unreadServer struct {
	*exec.Cmd
	address string
	logPipe io.Closer
	log     *bufio.Reader
}

func startUnreadServer(t *testing.T, program string, args ...string) unreadServer {
	args = append(args, "serve", "-listen", "127.0.0.1:0", "-password", "pw")
	s := unreadServer{Cmd: limitedCommand(t, program, args...)}
	pipe, _ := s.StderrPipe()
	if err := s.Start(); err != nil {
		t.Fatal(err)
	}
	s.logPipe, s.log = pipe, bufio.NewReader(pipe)
	if _, err := fmt.Fscanf(s.log, "listening on %s\n", &s.address); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s unreadServer) dial(t *testing.T) *net.TCPConn {
	socket, err := net.Dial("tcp", s.address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { socket.Close() })
	socket.SetDeadline(time.Now().Add(hangLimit))
	return socket.(*net.TCPConn)
}

// startGames has one client start games, each of which is a line in the log.
func (s unreadServer) startGames(t *testing.T, games int) {
	socket := s.dial(t)
	go io.WriteString(socket, "pw\n"+strings.Repeat("HUMAN-AI EASY\n", games)+"EXIT\n")
	answers, err := io.ReadAll(socket)
	if got := strings.Count(string(answers), "OK\n"); err != nil || got != games+1 {
		t.Fatalf("got %d OKs for %d games and EXIT: %v", got, games, err)
	}
}

func (s unreadServer) terminate(t *testing.T) {
	s.Process.Signal(syscall.SIGTERM)
	if err := s.Wait(); err != nil {
		t.Errorf("after SIGTERM: %v", err)
	}
}

// A script's "serve &" starts with SIGINT ignored.
func testIgnoredInterrupt(t *testing.T, program string) {
	s := startUnreadServer(t, "sh", "-c", `trap '' INT; exec "$0" "$@"`, program)
	s.Process.Signal(os.Interrupt)
	s.startGames(t, 1)
	s.startGames(t, 1)
	s.terminate(t)
}

func testStalledLog(t *testing.T, program string) {
	const games = 8000 // Their lines are more than the pipe, the write under way and the queue can hold.
	s := startUnreadServer(t, program)
	s.startGames(t, games)
	for line := ""; !strings.Contains(line, "lines dropped"); {
		var err error
		line, err = s.log.ReadString('\n')
		if err != nil {
			t.Fatalf("the log has no note of dropped lines: %v", err)
		}
	}
	s.startGames(t, games)
	s.terminate(t)
}

func testClosedLog(t *testing.T, program string) {
	s := startUnreadServer(t, program)
	s.logPipe.Close()
	s.startGames(t, 1)
	s.startGames(t, 1)
	s.terminate(t)
}

func testSynch(t *testing.T, program string) {
	s := startUnreadServer(t, program)
	socket := s.dial(t)
	raw, _ := socket.SyscallConn()
	io.WriteString(socket, "pw\n\xff")
	raw.Control(func(fd uintptr) { syscall.Sendto(int(fd), []byte{0xf2}, syscall.MSG_OOB, nil) })
	io.WriteString(socket, "EXIT\n")
	socket.CloseWrite()
	if got, err := io.ReadAll(socket); !strings.HasSuffix(string(got), "\nOK\r\n") {
		t.Errorf("got %q, %v", got, err)
	}
	s.terminate(t)
}

func testStalledStdout(t *testing.T, program string) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			cmd := limitedCommand(t, program)
			stdin, keyboard, err := os.Pipe()
			if err != nil {
				t.Fatal(err)
			}
			defer stdin.Close()
			defer keyboard.Close()
			cmd.Stdin = stdin
			stdout, _ := cmd.StdoutPipe()
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			stdout.Read(make([]byte, 1)) // By its first output it handles signals.

			// It has stalled once it takes no input for a second.
			for err == nil {
				keyboard.SetWriteDeadline(time.Now().Add(time.Second))
				_, err = io.WriteString(keyboard, "board\n")
			}
			cmd.Process.Signal(signal)
			if err := cmd.Wait(); err != nil {
				t.Error(err)
			}
		})
	}
}

// runInto runs the program with input that never ends, and returns its stderr and status.
func runInto(t *testing.T, stdout *os.File, input, program string, args ...string) (string, int) {
	var stderr strings.Builder
	cmd := limitedCommand(t, program, args...)
	cmd.Stdout, cmd.Stderr = stdout, &stderr
	stdin, _ := cmd.StdinPipe()
	io.WriteString(stdin, input)
	cmd.Run()
	return stderr.String(), cmd.ProcessState.ExitCode()
}

func testClosedStdout(t *testing.T, program string) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	r.Close()
	if stderr, status := runInto(t, w, "", program); stderr != "" || status != 1 {
		t.Errorf("status %d, %q", status, stderr)
	}
}

func testFullStdout(t *testing.T, program string) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close()
	for _, args := range []string{"play", "uci", "serve -stdio -password pw", "version", "help", "serve -h"} {
		stderr, status := runInto(t, full, "uci\n", program, strings.Fields(args)...)
		if status != 1 || !strings.Contains(stderr, "no space left") || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s: status %d, %q", args, status, stderr)
		}
	}
}

func testRefusedTable(t *testing.T, program string) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the limit is chosen for linux/amd64")
	}
	const script = `ulimit -v 1500000; exec "$0" serve -listen 127.0.0.1:0 -hash 1024`
	stderr, status := runInto(t, os.Stdout, "", "sh", "-c", script, program)
	if status != 1 || !strings.Contains(stderr, "smaller -hash") || strings.Count(stderr, "\n") != 1 {
		t.Errorf("status %d, %q", status, stderr)
	}
}
