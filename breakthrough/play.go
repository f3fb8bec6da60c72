package main

import (
	"errors"
	"io"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/prompt"
	"gridgames/breakthrough/internal/server"
	"gridgames/breakthrough/internal/uci"
)

const playHelp = `Usage: breakthrough [play] [flags]

Play the computer or a friend at a prompt, where "help" lists what you can type.
With no arguments, "uci" as the first line makes the program the engine instead.
`

// play puts the prompt in front of a server in this process.
func play(in *invocation) error {
	first, err := in.firstGame()
	if err != nil {
		return err
	}
	return in.playHere(first)
}

func (in *invocation) playHere(first prompt.Start) error {
	ctx := in.interruptible()
	own, err := in.newServer()
	if err != nil {
		return err
	}
	own.Dial = client.TCP
	if !prompt.IsTerminal(in.stdout) {
		own.Pace = 0
	}
	config, address := inProcess(own)
	p := in.newPrompt(config)
	if in.isBare {
		p.FirstLine = noticeUCI
	}
	if err := p.Login(ctx, address); err != nil {
		return err
	}
	err = p.Run(ctx, first)
	if err == errUCI {
		engine := uci.Engine{Network: nnue.Default, Hash: defaultHash, Greeted: true}
		return engine.Run(ctx, p.Keyboard(), in.stdout)
	}
	return err
}

// errUCI ends a prompt whose first line shows that a match runner has started the program.
var errUCI = errors.New("the first line is uci")

func noticeUCI(line string) error {
	if line == "uci" {
		return errUCI
	}
	return nil
}

// inProcess returns how to reach a server that runs in this process, without a socket.
func inProcess(own *server.Server) (client.Config, client.Server) {
	own.Password = "in this process"
	return client.Config{Dial: own.Pipe}, client.Server{Password: own.Password, Own: true}
}

// newPrompt returns a prompt that has the first say on each Ctrl-C.
func (in *invocation) newPrompt(config client.Config) *prompt.Prompt {
	p := prompt.New(in.stdin, in.stdout, config)
	interrupt := p.Interrupt
	in.interrupt.Store(&interrupt)
	return p
}

const connectHelp = `Usage: breakthrough connect [flags] HOST[:PORT]

Play on any server, at the same prompt as "play". The default port is 3150.
The password is asked for unless a flag gives it.
`

// connect puts the prompt in front of any server.
func connect(in *invocation) error {
	if len(in.operands) == 0 {
		return usageErrorf("connect needs HOST or HOST:PORT")
	}
	address, err := withPort(in.operands[0])
	if err != nil {
		return err
	}
	password, err := in.givenPassword()
	if err != nil {
		return err
	}
	first, err := in.firstGame()
	if err != nil {
		return err
	}

	ctx := in.interruptible()
	p := in.newPrompt(client.Config{Dial: client.TCP, Limits: client.DefaultLimits})
	err = p.Login(ctx, client.Server{Address: address, Password: password})
	if err == io.EOF {
		return nil
	} else if err != nil {
		return err
	}
	return p.Run(ctx, first)
}

// firstGame returns the game that the flags choose.
func (o *options) firstGame() (prompt.Start, error) {
	first := prompt.Start{Level: o.level}
	switch {
	case o.black && o.two:
		return first, usageErrorf("give -black or -two, not both")
	case o.black:
		first.Seat = player.AsBlack
	case o.two:
		first.Seat = player.AsBoth
	}
	if !o.given["load"] {
		return first, nil
	}
	name, number, err := prompt.CutNumber(o.load)
	if err != nil {
		return first, usageError{err}
	}
	err = first.Read(name, number)
	return first, err
}
