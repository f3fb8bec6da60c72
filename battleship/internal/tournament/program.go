package tournament

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"syscall"

	"gridgames/battleship/internal/game"
	"gridgames/simpsock"
	"gridgames/simpsock/child"
)

// maxUnsent is more messages than a game has, so only a program that has let its
// input fill up can have so many waiting.
const maxUnsent = 1000

// A program is one run of an entry's command.
type program struct {
	*child.Process
	listener       *net.TCPListener // nil unless the entry uses $PORT
	link           *simpsock.Conn   // nil until the program has connected
	output, stderr child.Tail

	// unsent keeps the referee from waiting for a program to read. Closing it
	// ends the program's input.
	unsent chan game.Message
}

// startProgram runs an entry with more variables in its environment.
func startProgram(e Entry, env ...string) (p *program, err error) {
	p = &program{unsent: make(chan game.Message, maxUnsent)}
	if e.usesPort {
		p.listener, err = net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			return nil, err
		}
		env = append(env, fmt.Sprint("PORT=", p.listener.Addr().(*net.TCPAddr).Port))
	}
	p.Process, err = child.Start(child.Command{Args: e.args, Env: env, Stderr: &p.stderr})
	if err != nil {
		p.listener.Close() // A nil listener allows this.
		return nil, err
	}
	if e.usesPort {
		p.Stdin.Close()
		go io.Copy(io.Discard, p.Stdout)
	} else {
		p.attach(p.Stdout, p.Stdin, p.Stdin.Close)
	}
	return p, nil
}

// isShortage reports whether the machine, and not the entry, kept it from starting.
func isShortage(err error) bool {
	shortages := []error{syscall.EMFILE, syscall.ENFILE, syscall.EAGAIN, syscall.ENOMEM}
	return slices.ContainsFunc(shortages, func(shortage error) bool { return errors.Is(err, shortage) })
}

// accept waits for the program to connect to $PORT. It leaves the link nil, with
// no error, if ctx or the program ends first.
func (p *program) accept(ctx context.Context) error {
	go func() {
		p.exits(ctx)
		p.listener.Close()
	}()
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

func (p *program) attach(output io.Reader, input io.WriteCloser, closeInput func() error) {
	p.link = simpsock.Attach(io.TeeReader(output, &p.output), input)
	go func() {
		defer closeInput()
		for m := range p.unsent {
			p.link.SendMessage(m.String()) // A failure shows when the program is next expected to speak.
		}
	}()
}

// exits reports whether the program exits before ctx ends.
func (p *program) exits(ctx context.Context) bool {
	select {
	case <-p.Exited():
		return true
	case <-ctx.Done():
		return false
	}
}

// finish gives a program whose input has closed until ctx ends to exit, and then
// kills it. It returns the lines that were still to be read.
func (p *program) finish(ctx context.Context) (unread []string) {
	const flood = 1000 // lines, after which a broken pipe ends the program at once
	if p.link != nil {
		for len(unread) < flood {
			line, err := p.link.ReceiveMessage(ctx)
			if err != nil && !errors.Is(err, simpsock.ErrBadMessage) {
				break
			}
			unread = append(unread, line)
		}
		p.link.Close()
		p.Stdout.Close()
	}
	p.exits(ctx)
	p.Stop()
	return unread
}
