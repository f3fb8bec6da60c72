package main

// These tests give the program streams that stall, close, fail or hold any bytes.

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// newPipe returns a pipe that is closed at the end of the test.
func newPipe(t *testing.T) (r, w *os.File) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		r.Close()
		w.Close()
	})
	return r, w
}

// fullPipe returns a pipe in which the next write will stall.
func fullPipe(t *testing.T) (r, w *os.File) {
	r, w = newPipe(t)
	w.SetWriteDeadline(time.Now().Add(200 * time.Millisecond))
	w.Write(make([]byte, 1<<20))
	return r, w
}

// program returns a command whose input never ends.
func program(t *testing.T, args string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], strings.Fields(args)...)
	cmd.Stdin, _ = newPipe(t)
	return cmd
}

func exitStatus(cmd *exec.Cmd) int {
	cmd.Wait()
	return cmd.ProcessState.ExitCode()
}

func TestAFullStdoutIsReported(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close()
	for _, args := range []string{"play", "-auto -pace 0", "bot", "tournament easy medium -games 1 -seed 1", "version", "help"} {
		var stderr strings.Builder
		cmd := program(t, args)
		cmd.Stdout, cmd.Stderr = full, &stderr
		launch(t, cmd)
		status := exitStatus(cmd)
		if got := stderr.String(); status != 1 || !strings.Contains(got, "no space left") || strings.Count(got, "\n") != 1 {
			t.Errorf("%s: status %d, %q", args, status, got)
		}
	}
}

func TestAClosedStdoutEndsTheProgramQuietly(t *testing.T) {
	for args, want := range map[string]int{"play": 1, "bot": 0} { // For bot, the opponent has left between games.
		var stderr strings.Builder
		r, w := newPipe(t)
		r.Close()
		cmd := program(t, args)
		cmd.Stdout, cmd.Stderr = w, &stderr
		launch(t, cmd)
		if status := exitStatus(cmd); status != want || stderr.Len() > 0 {
			t.Errorf("%s: status %d, %q", args, status, &stderr)
		}
	}
}

// startStalledHost starts a host whose stdout is a full pipe, and returns that pipe's other end.
func startStalledHost(t *testing.T, flags string) (host *exec.Cmd, address string, screen *os.File) {
	screen, stdout := fullPipe(t)
	host = program(t, "host 127.0.0.1:0 "+flags)
	host.Stdout = stdout
	stderr, _ := host.StderrPipe()
	launch(t, host)
	stdout.Close()
	fmt.Fscanf(stderr, "listening on %s\n", &address)
	return host, address, screen
}

func TestAStalledStdoutCannotOutlastASignal(t *testing.T) {
	t.Parallel()
	var commands []*exec.Cmd
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		// A local game has stalled once it takes no input for a second.
		local := program(t, "play")
		stdin, keyboard := newPipe(t)
		screen, stdout := newPipe(t)
		local.Stdin, local.Stdout = stdin, stdout
		launch(t, local)
		screen.Read(make([]byte, 1))
		var err error
		for err == nil {
			keyboard.SetWriteDeadline(time.Now().Add(time.Second))
			_, err = io.WriteString(keyboard, "help\n")
		}
		local.Process.Signal(signal)

		host, address, _ := startStalledHost(t, "-auto")
		dial(t, address).expect("READY\n")
		host.Process.Signal(signal)
		commands = append(commands, local, host)
	}
	for _, cmd := range commands {
		if status := exitStatus(cmd); status != 0 {
			t.Errorf("%v: %v, want status 0", cmd.Args[1:], cmd.ProcessState)
		}
	}
}

func TestAStalledStdoutDoesNotKeepAnOpponentWaiting(t *testing.T) {
	t.Parallel()
	const series = " -auto -level easy -games 8" // Its output is a few times the queue's length.
	host, address, screen := startStalledHost(t, series)
	start(t, strings.Fields("join "+address+series)...).exits(0)
	output, _ := io.ReadAll(screen)
	if !strings.Contains(string(output), " lines were dropped") || !strings.Contains(string(output[len(output)-80:]), "Games: you") {
		t.Errorf("%d bytes lack the note of dropped lines, or the result", len(output))
	}
	if status := exitStatus(host); status != 0 {
		t.Errorf("the host's status is %d", status)
	}
}

func TestStderrCannotStopTheBot(t *testing.T) {
	t.Parallel()
	_, stalled := fullPipe(t)
	reader, closed := newPipe(t)
	reader.Close()
	for name, stderr := range map[string]*os.File{"stalled": stalled, "closed": closed} {
		cmd := program(t, "bot -level easy")
		cmd.Stdin = strings.NewReader("ahoy\nahoy\nREADY\nATTACK A1\n")
		cmd.Stderr = stderr
		stdout, _ := cmd.StdoutPipe()
		launch(t, cmd)
		bot := talker{t: t, out: bufio.NewReader(stdout), cmd: cmd}
		t.Log("with a", name, "stderr")
		bot.expect("ATTACK")
	}
}

func TestTheBotsTimeoutCoversAStalledStdout(t *testing.T) {
	t.Parallel()
	var stderr strings.Builder
	cmd := program(t, "bot -timeout 10ms")
	_, cmd.Stdout = fullPipe(t)
	cmd.Stderr = &stderr
	launch(t, cmd)
	if status := exitStatus(cmd); status != 1 || !strings.Contains(stderr.String(), "has read nothing") {
		t.Errorf("status %d, %q", status, &stderr)
	}
}

func TestAQueueWaitsForAStreamThatMoves(t *testing.T) {
	var want, got strings.Builder
	q := newQueue(&got)
	for i := range 10 * queueLength {
		fmt.Fprintln(io.MultiWriter(q, &want), i)
	}
	q.drain()
	if got.String() != want.String() {
		t.Errorf("%d bytes of %d came through", got.Len(), want.Len())
	}
}

func TestAnUnreadableStdinIsReported(t *testing.T) {
	for _, command := range []string{"play", "bot"} {
		directory, err := os.Open(".")
		if err != nil {
			t.Fatal(err)
		}
		var stderr strings.Builder
		status := run([]string{command}, directory, io.Discard, &stderr)
		directory.Close()
		if status != 1 || !strings.Contains(stderr.String(), "is a directory") {
			t.Errorf("%s: status %d, %q", command, status, &stderr)
		}
	}
}

func TestNoBytesInTheInputSpoilTheNextLine(t *testing.T) {
	input := "random\n" + strings.Repeat("x", 5000) + "\n"
	for b := range 256 {
		input += string([]byte{byte(b), '\n', 'x', byte(b), byte(b), '\n'})
	}
	var out strings.Builder
	status := run([]string{"-level", "easy"}, strings.NewReader(input+"b7\n"), &out, &out)
	if status != 0 || strings.Count(out.String(), "You: ") != 1 || !strings.Contains(out.String(), "You: B7") {
		t.Errorf("status %d, and B7 is not the only shot", status)
	}
	isControl := func(r rune) bool { return (r < ' ' || r > '~') && r != '\n' && r != '\t' }
	if i := strings.IndexFunc(out.String(), isControl); i >= 0 {
		t.Errorf("the output holds %.20q", out.String()[i:])
	}
}

func TestAQueueStaysInOrderWithAnotherStream(t *testing.T) {
	var both strings.Builder
	q := newQueue(&both)
	for range 100 {
		q.Write([]byte("a"))
		both.WriteString("b")
	}
	q.drain()
	if both.String() != strings.Repeat("ab", 100) {
		t.Error(both.String())
	}
}
