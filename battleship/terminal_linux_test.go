package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"gridgames/battleship/internal/rules"
)

// startOnTerminal runs the program on a new pseudo-terminal.
func startOnTerminal(t *testing.T, args ...string) *talker {
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { master.Close() })
	var locked, number uint32
	syscall.Syscall(syscall.SYS_IOCTL, master.Fd(), syscall.TIOCSPTLCK, uintptr(unsafe.Pointer(&locked)))
	syscall.Syscall(syscall.SYS_IOCTL, master.Fd(), syscall.TIOCGPTN, uintptr(unsafe.Pointer(&number)))
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()

	cmd := exec.Command(os.Args[0], args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = terminal, terminal, terminal
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	launch(t, cmd)
	return &talker{t, master, bufio.NewReader(master), cmd}
}

func hostOnTerminal(t *testing.T, args ...string) (host *talker, address string) {
	host = startOnTerminal(t, append([]string{"host", "127.0.0.1:0"}, args...)...)
	host.expect("listening on ")
	return host, strings.TrimSpace(host.expect("\n"))
}

func TestNothingTypedDuringAWaitIsFired(t *testing.T) {
	host, address := hostOnTerminal(t)
	guest := dial(t, address)
	host.expect("> ")
	host.say("random\n")
	guest.say("READY\n")
	host.expect("Waiting for the opponent's shot.")

	host.say("a1\n")
	host.expect("It is not your move")
	host.say("a2") // This line is left half typed, and must not be taken for the next shot.
	host.expect("a2")
	guest.say("ATTACK J1\n")
	host.expect("(or auto)> ")
	host.say("b7\n")
	host.expect(`"a2b7" is not a cell`)
	host.say("b7\n")
	guest.expect("ATTACK ")
	if shot := guest.expect("\n"); shot != "B7\n" {
		t.Errorf("the shot is %q", shot)
	}
}

func TestNothingTypedDuringComputerPlayIsFired(t *testing.T) {
	p := startOnTerminal(t, "-level", "easy", "-pace", "1h")
	p.expect("> ")
	p.say("random\n")
	p.expect("(or auto)> ")
	p.say("auto\n")
	p.expect("The computer now plays")
	p.say("a1\n")
	p.expect("It is not your move")
	p.say("a2\x03") // Ctrl-C also discards a half-typed line.
	p.expect("(or auto)> ")
	p.say("\nb7\n")
	p.expect("You: ")
	if shot := p.expect(","); shot != "B7," {
		t.Errorf("the shot is %q", shot)
	}
}

func TestQuitWorksDuringAWait(t *testing.T) {
	alone, _ := hostOnTerminal(t)
	alone.say("quit\n")
	alone.exits(0)

	host, address := hostOnTerminal(t)
	dial(t, address)
	host.expect("> ")
	host.say("random\n")
	host.expect("Waiting for the opponent's ships.")
	host.say("quit\n")
	host.exits(0)
}

func TestColourCanBeTurnedOff(t *testing.T) {
	for _, c := range []struct {
		term, noColor string
		coloured      bool
	}{{"xterm", "", true}, {"xterm", "1", false}, {"dumb", "", false}} {
		t.Setenv("TERM", c.term)
		t.Setenv("NO_COLOR", c.noColor)
		p := startOnTerminal(t)
		p.expect("> ")
		p.say("a1 across\n")
		if got := p.expect("> "); strings.Contains(got, "\x1b[") != c.coloured {
			t.Errorf("%+v: %q", c, got)
		}
	}
}

// fireInOrder plays a game in reading order, and returns what follows the last shot,
// up to the next prompt.
func fireInOrder(p *talker) string {
	p.expect("> ")
	p.say("random\n")
	shown := p.expect("> ")
	for at := rules.Cell(0); strings.HasSuffix(shown, "(or auto)> "); at++ {
		p.say(fmt.Sprintln(at))
		shown = p.expect("> ")
	}
	return shown
}

func TestAReviewIsOfferedAfterTheResult(t *testing.T) {
	t.Parallel()
	p := startOnTerminal(t, "-seed", "1")
	if end := fireInOrder(p); !strings.Contains(end, "opponent 1.\r\nType review to see how well you shot.\r\nRematch?") {
		t.Errorf("the game ends with %q", end)
	}
	p.say("review\n")
	p.expect("was better")
	p.expect("Rematch?")
	p.say("no\n")
	p.exits(0)
}

func TestAReviewOutlastsTheOpponent(t *testing.T) {
	t.Parallel()
	host, address := hostOnTerminal(t, "-seed", "1")
	guest := start(t, "join", address, "-auto", "-seed", "1")
	go io.Copy(io.Discard, guest.out)
	if end := fireInOrder(host); !strings.Contains(end, "Enter to leave") {
		host.expect("The opponent has left.\r\nType review, or press Enter to leave> ")
	}
	host.say("reveiw\nreview\n")
	if rest := host.exits(0); !strings.Contains(rest, "was better") {
		t.Errorf("got %q", rest)
	}
}
