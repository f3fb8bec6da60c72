package tournament

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"gridgames/simpsock"
)

const (
	// exitLimit is how long a program has to exit, once either end has closed the link.
	exitLimit = time.Second

	// maxLastLines is how many lines a program may write after its input has
	// closed. Then its output closes too, which stops a flood without a wait.
	maxLastLines = 1000
)

// A program is one run of an entry's command.
type program struct {
	cmd    *exec.Cmd
	exited chan struct{} // closed when cmd has been waited for

	// running ends when the program can no longer play.
	running context.Context
	end     context.CancelFunc

	listener *net.TCPListener // nil unless the command mentions $PORT

	// These are nil until the program has connected.
	link       *simpsock.Conn
	output     *stream // what link reads
	closeInput func() error

	stderr     *stream
	stderrRead chan struct{} // closed at the end of stderr
}

// startProgram runs a command with more variables in its environment. An error
// is the referee's own: a command that sh cannot find starts, and then exits.
func startProgram(command string, env ...string) (*program, error) {
	p := &program{
		cmd:        exec.Command("sh", "-c", command),
		exited:     make(chan struct{}),
		stderrRead: make(chan struct{}),
	}
	p.running, p.end = context.WithCancel(context.Background())
	p.cmd.Env = append(os.Environ(), env...)
	// In a session of its own, it gets no signal from our terminal, and stop can
	// find its children.
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}

	connect := p.makePipes
	if strings.Contains(command, "$PORT") || strings.Contains(command, "${PORT") {
		connect = p.listen
	}
	defer p.closeChildEnds()
	if err := connect(); err != nil {
		return nil, err
	}
	if err := p.launch(); err != nil {
		p.closeLink()
		return nil, err
	}
	return p, nil
}

// makePipes puts the link on the program's stdin and stdout.
func (p *program) makePipes() error {
	stdin, input, err := os.Pipe()
	if err != nil {
		return err
	}
	p.cmd.Stdin = stdin
	output, stdout, err := os.Pipe()
	if err != nil {
		input.Close()
		return err
	}
	p.cmd.Stdout = stdout
	p.attach(output, input, input.Close)
	return nil
}

func (p *program) listen() (err error) {
	p.listener, err = net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return err
	}
	port := p.listener.Addr().(*net.TCPAddr).Port
	p.cmd.Env = append(p.cmd.Env, fmt.Sprint("PORT=", port))
	return nil
}

// accept waits for the program to connect to $PORT. It leaves the link nil, with
// no error, if ctx or the program ends first.
func (p *program) accept(ctx context.Context) error {
	defer p.listener.Close()
	for _, limit := range []context.Context{ctx, p.running} {
		stop := context.AfterFunc(limit, func() { p.listener.Close() })
		defer stop()
	}
	socket, err := p.listener.AcceptTCP()
	if errors.Is(err, net.ErrClosed) {
		return nil
	}
	if err != nil {
		return err
	}
	p.attach(socket, socket, socket.CloseWrite)
	return nil
}

func (p *program) attach(output source, input io.Writer, closeInput func() error) {
	p.output = newStream(output, p.running)
	p.link = simpsock.Attach(p.output, input)
	p.closeInput = closeInput
}

// launch starts the process, and watches its stderr and its exit.
func (p *program) launch() error {
	ours, theirs, err := os.Pipe()
	if err != nil {
		return err
	}
	p.cmd.Stderr = theirs
	if err := p.cmd.Start(); err != nil {
		ours.Close()
		return err
	}
	p.stderr = newStream(ours, p.running)
	go func() {
		defer close(p.stderrRead)
		io.Copy(io.Discard, p.stderr)
	}()
	go func() {
		defer close(p.exited)
		err := p.cmd.Wait()
		// A command such as "./player $PORT &" succeeds, and leaves a child to play.
		inBackground := p.listener != nil && err == nil && p.hasSurvivors()
		if !inBackground {
			p.end()
		}
	}()
	return nil
}

// closeChildEnds closes our copies of the program's ends of its pipes.
func (p *program) closeChildEnds() {
	for _, end := range []any{p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr} {
		if file, ok := end.(*os.File); ok {
			file.Close()
		}
	}
}

func (p *program) closeLink() {
	if p.link != nil {
		p.link.Close()
	}
	if p.listener != nil {
		p.listener.Close()
	}
}

// hasSurvivors reports whether a process that the command started is still there.
func (p *program) hasSurvivors() bool {
	leader := p.cmd.Process.Pid
	groupExists := syscall.Kill(-leader, 0) == nil
	return groupExists || len(sessionMembers(leader)) > 0
}

// killAll kills the command's process group, and then the rest of its session,
// since a program such as timeout makes a group of its own.
func (p *program) killAll() {
	leader := p.cmd.Process.Pid
	syscall.Kill(-leader, syscall.SIGKILL)

	// A process may fork just before it is killed, so look until nothing is new.
	killed := map[int]bool{}
	for again := true; again; {
		again = false
		for _, pid := range sessionMembers(leader) {
			if !killed[pid] {
				syscall.Kill(pid, syscall.SIGKILL)
				killed[pid] = true
				again = true
			}
		}
	}
}

// stop closes the program's input, gives it exitLimit to finish, and kills all
// that is left of it. It returns the lines that were still to be read.
func (p *program) stop() (lastLines []string) {
	finishing, cancel := withLimit(context.Background(), exitLimit)
	defer cancel()
	if p.link != nil {
		p.closeInput()
		lastLines = p.readLastLines(finishing)
	}
	p.closeLink()
	waitFor(finishing, p.exited)
	p.killAll()
	<-p.exited
	p.end()

	// A child that has left the group may write to stderr for ever.
	reading, cancel := withLimit(context.Background(), 2*relayDelay)
	defer cancel()
	waitFor(reading, p.stderrRead)
	p.stderr.Close()
	return lastLines
}

func (p *program) readLastLines(ctx context.Context) (lines []string) {
	for len(lines) < maxLastLines {
		line, err := p.link.ReceiveMessage(ctx)
		if err != nil && !errors.Is(err, simpsock.ErrBadMessage) {
			break
		}
		lines = append(lines, line)
	}
	return lines
}

// exitReason says how a program came to leave, with its last line on stderr.
func (p *program) exitReason(ctx context.Context) string {
	ctx, cancel := withLimit(ctx, exitLimit)
	defer cancel()
	if !waitFor(ctx, p.exited) {
		return "it closed the link"
	}
	waitFor(ctx, p.stderrRead)
	last, _ := p.stderr.lastLine()
	if last == "" {
		return p.cmd.ProcessState.String()
	}
	return fmt.Sprintf("%v, %+.100q", p.cmd.ProcessState, last)
}

// noteStderr adds the program's last line on stderr to a timeout. It may tell of
// a crash that a process such as tee has outlived.
func (p *program) noteStderr(f *foul) {
	last, _ := p.stderr.lastLine()
	if last != "" {
		f.notef("its last line on stderr was %+.100q", last)
	}
}
