package main

// These tests give the program streams that stall, close, fail or hold any bytes.

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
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
	raw, _ := w.SyscallConn()
	raw.Control(func(fd uintptr) { // A new pipe does not block, so this ends once it is full.
		for err := error(nil); err == nil; {
			_, err = syscall.Write(int(fd), []byte{0})
		}
	})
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

// A stalledWriter reports its first write, which lasts until resume is closed.
type stalledWriter struct {
	strings.Builder
	stalled, resume chan struct{}
}

func newStalledWriter() *stalledWriter {
	return &stalledWriter{stalled: make(chan struct{}), resume: make(chan struct{})}
}

func (w *stalledWriter) Write(text []byte) (int, error) {
	if w.Len() == 0 {
		close(w.stalled)
		<-w.resume
	}
	return w.Builder.Write(text)
}

// impatient returns an app for which any write that is not done at once has stalled.
func impatient(args, input string, stdout, stderr io.Writer) (*app, context.Context) {
	options, _ := parseOptions(strings.Fields(args))
	ctx, stop := context.WithCancelCause(context.Background())
	return &app{options: options, stdin: strings.NewReader(input), stdout: stdout, rawStdout: stdout, stderr: stderr, stop: stop}, ctx
}

func TestAStalledGameCannotOutlastASignal(t *testing.T) {
	for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		if signal.Ignored(sig) {
			continue
		}
		stdout := newStalledWriter()
		a, ctx := impatient("play", "", stdout, io.Discard)
		go func() {
			<-stdout.stalled
			syscall.Kill(os.Getpid(), sig)
		}()
		if err := a.supervise(ctx); err != nil || ctx.Err() == nil {
			t.Errorf("%v: %v, and the context has %v", sig, err, ctx.Err())
		}
		close(stdout.resume)
	}
}

func TestAStalledStdoutDoesNotKeepAnOpponentWaiting(t *testing.T) {
	stdout := newStalledWriter()
	log, stderr := io.Pipe()
	host, ctx := impatient("host 127.0.0.1:0 -auto -level easy", "", stdout, stderr)
	ended := make(chan error)
	go func() { ended <- host.play(ctx) }()
	var address string
	fmt.Fscanf(log, "listening on %s\n", &address)

	start(t, "join", address, "-auto").exits(0)
	close(stdout.resume)
	if err := <-ended; err != nil || !strings.Contains(stdout.String(), "Games: you") {
		t.Errorf("the host ends with %v, after %d bytes", err, stdout.Len())
	}
}

func TestAFullQueueDropsItsOldestTextAndSaysSo(t *testing.T) {
	stream := newStalledWriter()
	q := newQueue(stream, 0)
	fmt.Fprintln(q, "first")
	<-stream.stalled
	for i := range queueLength + 7 {
		fmt.Fprintln(q, i)
	}
	close(stream.resume)
	q.close()
	got := stream.String()
	if !strings.HasPrefix(got, "first\n\n(7 lines were dropped while the output was stalled.)\n7\n") || !strings.HasSuffix(got, "\n518\n") {
		t.Errorf("got %q", got)
	}
}

const strayLines = "ahoy\nahoy\nREADY\nATTACK A1\n"

func TestAStalledStderrCannotStopTheBot(t *testing.T) {
	stderr := newStalledWriter()
	defer close(stderr.resume)
	r, w := newPipe(t)
	a, ctx := impatient("bot -level easy", strayLines, w, stderr)
	go a.bot(ctx)
	bot := talker{t: t, out: bufio.NewReader(r)}
	bot.expect("ATTACK")
}

func TestAClosedStderrCannotStopTheBot(t *testing.T) {
	reader, closed := newPipe(t)
	reader.Close()
	cmd := program(t, "bot -level easy")
	cmd.Stdin, cmd.Stderr = strings.NewReader(strayLines), closed
	stdout, _ := cmd.StdoutPipe()
	launch(t, cmd)
	bot := talker{t: t, out: bufio.NewReader(stdout)}
	bot.expect("ATTACK")
}

func TestTheBotsTimeoutCoversAStalledStdout(t *testing.T) {
	t.Parallel()
	var stderr strings.Builder
	cmd := program(t, "bot -timeout 1ns")
	_, cmd.Stdout = fullPipe(t)
	cmd.Stderr = &stderr
	launch(t, cmd)
	if status := exitStatus(cmd); status != 1 || !strings.Contains(stderr.String(), "has read nothing") {
		t.Errorf("status %d, %q", status, &stderr)
	}
}

func TestAQueueStaysInOrderWithAnotherStream(t *testing.T) {
	var both strings.Builder
	q := newQueue(&both, time.Hour)
	for range 10 * queueLength {
		q.Write([]byte("a"))
		both.WriteString("b")
	}
	q.close()
	if both.String() != strings.Repeat("ab", 10*queueLength) {
		t.Error(both.String())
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
