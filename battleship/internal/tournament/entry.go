package tournament

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/game"
	"gridgames/simpsock"
)

// An Entry is a built-in level, or a program.
type Entry struct {
	Name    string
	level   ai.Level
	command string // for sh -c; empty for a level
}

// ParseEntries reads two or more of "easy", "medium", "hard" and "NAME=COMMAND".
func ParseEntries(words []string) (entries []Entry, err error) {
	named := map[string]bool{}
	for _, word := range words {
		name, command, program := strings.Cut(word, "=")
		e := Entry{Name: name, command: command}
		switch {
		case !program && e.level.Set(name) != nil:
			return nil, fmt.Errorf("the entry %q is not easy, medium, hard or NAME=COMMAND", word)
		case name == "" || strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' }):
			return nil, fmt.Errorf("the entry %q needs a name of one word before its =", word)
		case program && strings.TrimSpace(command) == "":
			return nil, fmt.Errorf("the entry %s needs a command after its =", name)
		case named[name]:
			return nil, fmt.Errorf("two entries are named %s", name)
		}
		entries, named[name] = append(entries, e), true
	}
	if len(entries) < 2 {
		return nil, errors.New("a tournament needs two entries or more, as in: tournament easy hard")
	}
	return entries, nil
}

// A player is an entry that has been started.
type player struct {
	link *simpsock.Conn // nil if it never connected

	// A program has these too.
	cmd    *exec.Cmd
	exited chan struct{}
	stderr tail
}

// start runs the entry for a number of games. Even with an error, the player
// must be stopped. ctx limits only the wait for a connection.
func (e Entry) start(ctx context.Context, first bool, games int, seed uint64) (p *player, err error) {
	if e.command == "" {
		return &player{link: game.Computer(e.level, seed, first)}, nil
	}
	seat := "second"
	if first {
		seat = "first"
	}
	p = &player{cmd: exec.Command("sh", "-c", e.command), exited: make(chan struct{})}
	p.cmd.Env = append(os.Environ(), "SEAT="+seat, fmt.Sprint("GAMES=", games))
	p.cmd.Stderr = &p.stderr
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that stop reaches its children
	p.cmd.WaitDelay = time.Second                           // for a child that holds stderr open

	ctx, failed := context.WithCancel(ctx)
	defer failed()
	if strings.Contains(e.command, "$PORT") || strings.Contains(e.command, "${PORT") {
		p.link, err = simpsock.Setup(ctx, "127.0.0.1:0", func(bound net.Addr) {
			p.cmd.Env = append(p.cmd.Env, fmt.Sprint("PORT=", bound.(*net.TCPAddr).Port))
			p.launch(failed)
		})
		return p, err
	}

	// Unlike StdoutPipe's, this pipe can still be read after the program has exited.
	output, stdout, err := os.Pipe()
	if err != nil {
		return &player{}, err
	}
	defer stdout.Close()
	p.cmd.Stdout = stdout
	input, err := p.cmd.StdinPipe()
	if err != nil {
		output.Close()
		return &player{}, err
	}
	p.link = simpsock.Attach(output, input)
	p.launch(failed)
	return p, nil
}

// launch starts the command, and reports if it fails, then or later.
func (p *player) launch(failed func()) {
	if err := p.cmd.Start(); err != nil {
		fmt.Fprint(&p.stderr, err)
	}
	go func() {
		if p.cmd.Wait(); p.cmd.ProcessState == nil || !p.cmd.ProcessState.Success() {
			failed()
		}
		close(p.exited)
	}()
}

// stop ends the player and every process in its group.
func (p *player) stop() {
	if p.link != nil {
		p.link.Close()
	}
	if p.cmd != nil && p.cmd.Process != nil {
		syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL)
		<-p.exited
	}
}

// obituary says how a player that has left came to its end.
func (p *player) obituary(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	select {
	case <-p.exited:
	case <-ctx.Done():
		return "it closed the link"
	}
	lines := strings.Split(strings.TrimSpace(string(p.stderr)), "\n")
	if last := lines[len(lines)-1]; last != "" {
		return fmt.Sprintf("%v, %+.100q", p.cmd.ProcessState, last)
	}
	return p.cmd.ProcessState.String()
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(b []byte) (int, error) {
	*t = append(*t, b...)
	*t = (*t)[max(0, len(*t)-simpsock.MaxMessage):]
	return len(b), nil
}
