package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"gridgames/breakthrough/internal/mock"
)

const (
	ctrlC         = "\x03"
	ctrlBackslash = "\x1c"
	unsaved       = "This game was not saved"
)

// A terminal is the person's end of a pseudo-terminal on which the program runs.
type terminal struct {
	*testing.T
	master  *os.File
	screen  *bufio.Reader
	program *exec.Cmd
}

func onTerminal(t *testing.T, program, environment string, args ...string) terminal {
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { master.Close() })
	var locked, number uint32
	syscall.Syscall(syscall.SYS_IOCTL, master.Fd(), syscall.TIOCSPTLCK, uintptr(unsafe.Pointer(&locked)))
	syscall.Syscall(syscall.SYS_IOCTL, master.Fd(), syscall.TIOCGPTN, uintptr(unsafe.Pointer(&number)))
	slave, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer slave.Close()

	// Ctrl-C would discard unread output a moment after its signal, and with it some of the program's answer.
	terminal{master: master}.turnOn(syscall.NOFLSH)

	cmd := exec.Command(program, args...)
	cmd.Env = []string{environment}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = slave, slave, slave
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	hung := time.AfterFunc(30*time.Second, func() { cmd.Process.Kill() })
	t.Cleanup(func() {
		hung.Stop()
		cmd.Process.Kill()
	})
	return terminal{t, master, bufio.NewReader(master), cmd}
}

// answer types, and returns all that is then shown up to the wanted text.
func (t terminal) answer(typed, want string) string {
	t.Helper()
	io.WriteString(t.master, typed)
	var shown strings.Builder
	for !strings.HasSuffix(shown.String(), want) {
		b, err := t.screen.ReadByte()
		if err != nil {
			t.Fatalf("after %q, %q never came:\n%s", typed, want, &shown)
		}
		shown.WriteByte(b)
	}
	return shown.String()
}

// end types, and returns all that is shown until the program exits with the wanted status.
func (t terminal) end(typed string, status int) string {
	t.Helper()
	io.WriteString(t.master, typed)
	shown, _ := io.ReadAll(t.screen) // A terminal that nobody has open fails its reader.
	t.program.Wait()
	if got := t.program.ProcessState.ExitCode(); got != status {
		t.Errorf("the exit status is %d, want %d:\n%s", got, status, shown)
	}
	return string(shown)
}

func (t terminal) modes() (modes syscall.Termios) {
	syscall.Syscall(syscall.SYS_IOCTL, t.master.Fd(), syscall.TCGETS, uintptr(unsafe.Pointer(&modes)))
	return modes
}

func (t terminal) turnOn(mode uint32) {
	modes := t.modes()
	modes.Lflag |= mode
	syscall.Syscall(syscall.SYS_IOCTL, t.master.Fd(), syscall.TCSETS, uintptr(unsafe.Pointer(&modes)))
}

func (t terminal) echoes() bool { return t.modes().Lflag&syscall.ECHO != 0 }

// watchOpening returns a function that waits until someone has opened a file.
func watchOpening(t *testing.T, file string) (wait func()) {
	fd, err := syscall.InotifyInit1(syscall.IN_CLOEXEC | syscall.IN_NONBLOCK)
	if err != nil {
		t.Skip(err)
	}
	events := os.NewFile(uintptr(fd), "inotify")
	t.Cleanup(func() { events.Close() })
	syscall.InotifyAddWatch(fd, file, syscall.IN_OPEN)
	events.SetDeadline(time.Now().Add(hangLimit))
	return func() { events.Read(make([]byte, 4096)) }
}

func TestOnATerminal(t *testing.T) {
	program := build(t)
	const colour, turn = "TERM=xterm", "Your move: "

	t.Run("a turn has one echo and one board, and Ctrl-C prints the game", func(t *testing.T) {
		tty := onTerminal(t, program, colour, "-level", "easy")
		tty.answer("", turn)
		shown := tty.answer("e2e3\n", turn)
		if strings.Count(shown, "e2e3") != 1 || !strings.Contains(shown, "[\x1b[1;31mX\x1b[m]") {
			t.Errorf("got %q", shown)
		}
		if strings.Count(shown, "A  B  C") != 1 || !strings.Contains(shown, "You play e2-e3.\r\nX plays ") {
			t.Errorf("got %q", shown)
		}
		if shown := tty.end(ctrlC, 0); !strings.Contains(shown, unsaved) || !strings.Contains(shown, "\r\n1. e2-e3 ") {
			t.Errorf("got %q", shown)
		}
	})

	t.Run("colour can be turned off", func(t *testing.T) {
		for _, environment := range []string{"NO_COLOR=1", "TERM=dumb"} {
			if shown := onTerminal(t, program, environment).end("quit\n", 0); strings.Contains(shown, "\x1b") || !strings.Contains(shown, "O  O") {
				t.Errorf("%s: got %q", environment, shown)
			}
		}
	})

	t.Run("Ctrl-C ends a long think", func(t *testing.T) {
		tty := onTerminal(t, program, colour, "-level", "easy", "-pace", "6m")
		tty.answer("e2e3\n", "You play")
		if shown := tty.end(ctrlC, 0); !strings.Contains(shown, "1. e2-e3 *") {
			t.Errorf("got %q", shown)
		}
	})

	t.Run("only unsaved games are printed", func(t *testing.T) {
		tty := onTerminal(t, program, "HOME="+t.TempDir(), "-two")
		shown := tty.end("e2e3\nsave ~/games\nnew\nd2d3\nload ~/games\nundo\nquit\n", 0)
		if strings.Count(shown, unsaved) != 1 || !strings.Contains(shown, "1. d2-d3 *") {
			t.Errorf("got %q", shown)
		}
	})

	t.Run("a file's other games are mentioned", func(t *testing.T) {
		onTerminal(t, program, colour, "-load", archive(t)).answer("", "This is the last of 2 games")
	})

	t.Run("a review shows progress, and its game outlives a retry", func(t *testing.T) {
		tty := onTerminal(t, program, colour, "-two", "-nodes", "100")
		shown := tty.end("e2e3\ne7e6\nreview\nretry 1\nd2d3\nquit\n", 0)
		for _, want := range []string{"\rReviewing: 1 of 2 plies", "1. e2-e3 e7-e6 *", "1. d2-d3 *"} {
			if !strings.Contains(shown, want) {
				t.Errorf("%q is missing from %q", want, shown)
			}
		}
	})

	t.Run("Ctrl-C stops a review and not the game", func(t *testing.T) {
		tty := onTerminal(t, program, colour, "-two", "-think", "1h")
		tty.answer("e2e3\ne7e6\nreview\n", "Reviewing: 0 of 2 plies")
		tty.answer(ctrlC, "Stopped.\r\nO's move: ")
		tty.answer("d2d3\n", "O plays")
		if shown := tty.end(ctrlC, 0); !strings.Contains(shown, " 2. d2-d3 ") {
			t.Errorf("got %q", shown)
		}
	})

	t.Run("a password is hidden, and may be typed again", func(t *testing.T) {
		tty := onTerminal(t, program, colour, "connect", mock.Server{}.Start(t))
		shown := tty.answer("", "Password: ")
		shown += tty.answer("guess\n", "The server refused the password.\r\nPassword: ")
		shown += tty.answer(mock.Password+"\n", turn)
		if strings.Contains(shown, "guess") || strings.Contains(shown, mock.Password) || !tty.echoes() {
			t.Errorf("echo: %v, after %q", tty.echoes(), shown)
		}
		tty.end("\x04", 0)
	})

	t.Run("Ctrl-C or Ctrl-\\ at the password gives the echo back", func(t *testing.T) {
		for _, key := range []string{ctrlC, ctrlBackslash} {
			tty := onTerminal(t, program, colour, "connect", mock.Server{}.Start(t))
			tty.answer("", "Password: ")
			tty.end(key, 0)
			if !tty.echoes() {
				t.Errorf("%q leaves the terminal without echo", key)
			}
		}
	})

	t.Run("a password stays hidden after Ctrl-Z and fg", func(t *testing.T) {
		tty := onTerminal(t, program, colour, "connect", mock.Server{}.Start(t))
		tty.answer("", "Password: ")
		tty.turnOn(syscall.ECHO) // A shell does this while the program is stopped.
		tty.program.Process.Signal(syscall.SIGCONT)
		tty.answer("", "Password: ")
		if shown := tty.answer(mock.Password+"\n", turn); strings.Contains(shown, mock.Password) {
			t.Errorf("got %q", shown)
		}
	})

	t.Run("any signal to stop prints the game", func(t *testing.T) {
		for _, stop := range []syscall.Signal{syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGTERM} {
			if signal.Ignored(stop) {
				continue // The tests run under nohup, and so does the program.
			}
			tty := onTerminal(t, program, colour, "-two")
			tty.answer("e2e3\n", "X's move: ")
			tty.program.Process.Signal(stop)
			if shown := tty.end("", 0); !strings.Contains(shown, "1. e2-e3 *") {
				t.Errorf("%v: got %q", stop, shown)
			}
		}
	})

	t.Run("Ctrl-C stops AI-AI, and its game can be played on", func(t *testing.T) {
		over := make(chan struct{})
		defer close(over)
		other := mock.Server{Stall: func(line string) func() {
			if line == "HUMAN-AI EASY" {
				return nil
			}
			return func() { <-over }
		}}
		tty := onTerminal(t, program, colour, "-level", "easy", "-pace", "0")
		tty.answer("ai-ai "+strings.Replace(other.Start(t), ":", " ", 1)+" 2 easy\n", "Password: ")
		tty.answer(mock.Password+"\n", "O plays ")
		tty.answer(ctrlC, "Stopped.\r\nX's move: ")
		tty.answer("a7a6\n", "This is a try:")
		if shown := tty.end("quit\n", 0); !strings.Contains(shown, `[White "Level 2"]`) || !strings.Contains(shown, `[Black "You"]`) {
			t.Errorf("got %q", shown)
		}
	})

	t.Run("a lost server is reported at once, and the game stays", func(t *testing.T) {
		other := mock.Server{Instead: map[string]string{"E2 FWD": "OK\nE7 FWD\n; GOODBYE bedtime\n" + mock.HangUp}}
		tty := onTerminal(t, program, colour, "connect", other.Start(t), "-password", mock.Password, "-nodes", "100")
		tty.answer("e2e3\n", "The server said goodbye: bedtime.\r\n"+turn)
		tty.answer("hint\n", "Hint: ")
		if shown := tty.end("quit\n", 0); !strings.Contains(shown, "1. e2-e3 e7-e6 *") {
			t.Errorf("got %q", shown)
		}
	})

	t.Run("a signal while save waits for a lock prints the game", func(t *testing.T) {
		for _, stop := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
			locked, _ := os.Create(filepath.Join(t.TempDir(), "games"))
			defer locked.Close()
			syscall.FcntlFlock(locked.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_WRLCK})
			tty := onTerminal(t, program, colour, "-two")
			waitForSave := watchOpening(t, locked.Name())
			tty.answer("e2e3\nsave "+locked.Name()+"\n", "X's move: ")
			waitForSave()
			tty.program.Process.Signal(stop)
			if shown := tty.end("", 1); !strings.Contains(shown, "1. e2-e3 *") {
				t.Errorf("%v: got %q", stop, shown)
			}
		}
	})

	t.Run("resume asks for a password that has changed", func(t *testing.T) {
		first := startServer(t, program)
		tty := onTerminal(t, program, colour, "connect", first.address, "-password", first.password, "-level", "easy")
		tty.answer("e2e3\n", "X plays")
		first.Process.Signal(syscall.SIGTERM)
		first.Wait()
		second := startServer(t, program, "-listen", first.address)
		tty.answer("", "the server is stopping")
		tty.answer("d2d3\n", "The server refused the password; resume logs in again.")
		tty.answer("resume\n", "Password: ")
		tty.answer(second.password+"\nd2d3\n", "X plays")
	})

	t.Run("a game can be saved after its server has hung up", func(t *testing.T) {
		other := mock.Server{Habits: mock.HangsUpAtEnd, Wins: true}
		tty := onTerminal(t, program, colour, "connect", other.Start(t), "-password", mock.Password)
		tty.answer(script(other), "new, undo or quit: ")
		file := filepath.Join(t.TempDir(), "games")
		tty.end("save "+file+"\nquit\n", 0)
		if text, _ := os.ReadFile(file); !strings.HasSuffix(string(text), " 0-1\n") {
			t.Errorf("the file holds %q", text)
		}
	})
}
