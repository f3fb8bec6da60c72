package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"gridgames/testdata/transcript"
)

// TestMain lets the test binary stand in for the built program.
func TestMain(m *testing.M) {
	if os.Getenv("BE_BATTLESHIP") != "" {
		main()
	}
	os.Setenv("BE_BATTLESHIP", "1")
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	os.Exit(m.Run())
}

func TestTranscripts(t *testing.T) { transcript.Replay(t, "battleship", run) }

// A talker is the far end of a dialogue: a process, or a socket.
type talker struct {
	t   *testing.T
	in  io.WriteCloser
	out *bufio.Reader
	cmd *exec.Cmd
}

// hang is how long a broken test waits before it fails.
const hang = time.Minute

func start(t *testing.T, args ...string) *talker {
	return converse(t, exec.Command(os.Args[0], args...))
}

func converse(t *testing.T, cmd *exec.Cmd) *talker {
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	cmd.Stderr = cmd.Stdout
	launch(t, cmd)
	return &talker{t, in, bufio.NewReader(out), cmd}
}

// launch starts a process, which is killed if it hangs or outlasts the test.
func launch(t *testing.T, cmd *exec.Cmd) {
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	timer := time.AfterFunc(hang, func() { cmd.Process.Kill() })
	t.Cleanup(func() {
		timer.Stop()
		cmd.Process.Kill()
		cmd.Wait()
	})
}

func startHost(t *testing.T, args ...string) (host *talker, address string) {
	host = start(t, append([]string{"host", "127.0.0.1:0"}, args...)...)
	host.expect("listening on ")
	return host, strings.TrimSpace(host.expect("\n"))
}

func dial(t *testing.T, address string) *talker {
	socket, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	socket.SetDeadline(time.Now().Add(hang))
	t.Cleanup(func() { socket.Close() })
	return &talker{t: t, in: socket, out: bufio.NewReader(socket)}
}

func (p *talker) say(text string) { fmt.Fprint(p.in, text) }

// expect reads up to and including want.
func (p *talker) expect(want string) (got string) {
	p.t.Helper()
	for !strings.HasSuffix(got, want) {
		part, err := p.out.ReadString(want[len(want)-1])
		got += part
		if err != nil {
			p.t.Fatalf("no %q in %q: %v", want, got, err)
		}
	}
	return got
}

// exits returns the rest of the output.
func (p *talker) exits(status int) string {
	p.t.Helper()
	rest, _ := io.ReadAll(p.out)
	p.cmd.Wait()
	if p.cmd.ProcessState.ExitCode() != status {
		p.t.Errorf("%v, want status %d, after %q", p.cmd.ProcessState, status, rest)
	}
	return string(rest)
}

func TestASeriesOverTCP(t *testing.T) {
	host, address := startHost(t, "-auto", "-games", "3", "-seed", "1", "-level", "easy")
	guest := start(t, "join", "-auto", address, "-games", "3", "-seed", "2")
	hostSaid := make(chan string)
	go func() { hostSaid <- host.exits(0) }()
	score := regexp.MustCompile(`Games: you (\d), opponent (\d)\.\n$`)
	g := score.FindStringSubmatch(guest.exits(0))
	h := score.FindStringSubmatch(<-hostSaid)
	if g == nil || h == nil || g[1] != h[2] || g[2] != h[1] || !slices.Contains([]string{"03", "12", "21", "30"}, g[1]+g[2]) {
		t.Errorf("the guest ends with %q, and the host with %q", g, h)
	}
}

func TestCtrlCSwitchesBothWays(t *testing.T) {
	host, address := startHost(t, "-level", "easy")
	guest := dial(t, address)

	host.say("A1 across\n")
	host.expect("Place the 4-ship ++++> ")
	host.cmd.Process.Signal(os.Interrupt) // At a prompt, the computer finishes the fleet.
	host.expect("The computer now plays")
	guest.expect("READY\n")

	host.cmd.Process.Signal(os.Interrupt) // This one comes during a wait.
	host.expect("You now play")
	guest.say("READY\nATTACK A5\n")
	guest.expect("HIT\n")
	host.say("j10\n")
	guest.expect("ATTACK J0\n")
	guest.say("MISS\nATTACK A4\n")
	host.expect("Opponent: A4, hit\n\nYour shot (or auto)> ")

	host.cmd.Process.Signal(os.Interrupt) // The computer takes this very turn.
	guest.expect("HIT\nATTACK ")
	guest.in.Close()
	if rest := host.exits(1); !strings.Contains(rest, "battleship: the opponent left in the middle of the game") {
		t.Errorf("the host ends with %q", rest)
	}
}

func TestSignalsThatLeave(t *testing.T) {
	for _, c := range []struct {
		args, ready string
		signal      os.Signal
	}{
		{"play", "> ", syscall.SIGTERM},
		{"play", "> ", syscall.SIGQUIT},
		{"play", "> ", syscall.SIGHUP},
		{"host 127.0.0.1:0", "\n", os.Interrupt},
		{"bot", "READY\n", os.Interrupt},
	} {
		if c.signal == syscall.SIGHUP && signal.Ignored(c.signal) {
			continue // The tests run under nohup, and so does the program.
		}
		p := start(t, strings.Fields(c.args)...)
		p.expect(c.ready)
		p.cmd.Process.Signal(c.signal)
		if rest := p.exits(0); strings.TrimSpace(rest) != "" {
			t.Errorf("%s after %v: %q", c.args, c.signal, rest)
		}
	}
}

func TestAnIgnoredSignalStaysIgnored(t *testing.T) {
	host := converse(t, exec.Command("sh", "-c", `trap '' INT HUP; exec "$0" host 127.0.0.1:0 -auto -level easy`, os.Args[0]))
	host.expect("listening on ")
	address := strings.TrimSpace(host.expect("\n"))
	host.cmd.Process.Signal(os.Interrupt)
	host.cmd.Process.Signal(syscall.SIGHUP)
	go io.Copy(io.Discard, host.out)
	if got := start(t, "join", address, "-auto", "-level", "easy").exits(0); !strings.Contains(got, "Games: you") {
		t.Errorf("the game did not end: %q", got)
	}
}

func TestATelnetClientGetsItsAnswersAndCRLF(t *testing.T) {
	host, address := startHost(t)
	guest := dial(t, address)
	guest.say("\xff\xfd\x01")
	guest.expect("\xff\xfc\x01") // The host's person has yet to type.
	host.say("A1 across\nrandom\n")
	guest.expect("READY\r\n")
	guest.say("ready\r\x00attack b\x7fa1\r\x00")
	guest.expect("HIT\r\n")
}

func TestAPortInUse(t *testing.T) {
	_, address := startHost(t)
	if got := start(t, "host", address).exits(1); !strings.Contains(got, "is in use") {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAProgramsOpponentHidesBoldly(t *testing.T) {
	for args, againstPerson := range map[string]bool{
		"play": true, "play -auto": true, "host": true, "join sea": true,
		"host -auto": false, "join sea -auto": false, "bot": false,
	} {
		o, err := parseOptions(strings.Fields(args))
		if err != nil || o.config.AgainstPerson != againstPerson {
			t.Errorf("%s: AgainstPerson is %v, with the error %v", args, o.config.AgainstPerson, err)
		}
	}
}

func TestAddresses(t *testing.T) {
	for args, want := range map[string]string{
		"host": ":2170", "host :9": ":9", "host 127.0.0.1": "127.0.0.1:2170",
		"join sea": "sea:2170", "-auto join sea:9 -first": "sea:9", "join :9": "localhost:9",
		"join ::1": "[::1]:2170", "join [::1]": "[::1]:2170", "join [::1]:9": "[::1]:9",
	} {
		if o, err := parseOptions(strings.Fields(args)); o.address != want || err != nil {
			t.Errorf("%s: %q, %v; want %q", args, o.address, err, want)
		}
	}
}

func TestBadUsage(t *testing.T) {
	for args, want := range map[string]string{
		"sail": `no command "sail"`, "play now": `does not take "now"`, "bot -pace 1s": "does not take -pace",
		"join": "needs the opponent's HOST", "host 2170": ":2170", "join sea:70000": "up to 65535",
		"-level expert": "easy, medium and hard", "-games 0": "from 1 up", "-pace 5": "500ms",
		"-timeout -1s": "500ms", "-first -second": "exclude", "-fast": "-fast", "-no-browser": "goes with -gui",
		"-\x7f\u202e": `-\x7f\u202e`,
	} {
		var stdout, stderr strings.Builder
		status := run(strings.Fields(args), nil, &stdout, &stderr)
		if got := stderr.String(); status != 2 || stdout.Len() > 0 || !strings.Contains(got, want) || strings.Count(got, "\n") != 1 {
			t.Errorf("%s: status %d, %q; want %q", args, status, got, want)
		}
	}
}

func TestACommandsHelpNamesItsOwnFlagsAndNoOthers(t *testing.T) {
	flagName := regexp.MustCompile(`(?m)^  -([a-z-]+)`)
	for name, command := range commands {
		for _, args := range [][]string{{name, "-h"}, {"--help", name}, {"help", name}} {
			var out strings.Builder
			status := run(args, nil, &out, io.Discard)
			synopsis, _, _ := strings.Cut(out.String(), "\n")
			if status != 0 || !strings.Contains(synopsis, name) {
				t.Errorf("%v: status %d, and the help begins %q", args, status, synopsis)
			}
			var listed []string
			for _, match := range flagName.FindAllStringSubmatch(out.String(), -1) {
				listed = append(listed, match[1])
			}
			if !slices.Equal(listed, command.flags) {
				t.Errorf("%v lists the flags %v, want %v", args, listed, command.flags)
			}
		}
	}
}
