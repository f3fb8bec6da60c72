package main

import (
	"errors"
	"io"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/prompt"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/server"
	"gridgames/breakthrough/internal/uci"
)

const playHelp = `Usage: breakthrough [play] [flags]

Play the computer or a friend at a prompt, where "help" lists what you can type.
With no arguments, "uci" as the first line makes the program the engine instead.
`

// play puts the prompt in front of a server in this process.
func play(in *invocation) error {
	newServer, firstGame := in.serverFlags(), in.gameFlags()
	if _, err := in.parse(0); err != nil {
		return err
	}
	first, err := firstGame()
	if err != nil {
		return err
	}
	ctx := in.interruptible()
	own, err := newServer()
	if err != nil {
		return err
	}
	if !prompt.IsTerminal(in.stdout) {
		own.Pace = 0
	}
	config, address := inProcess(own)
	p := in.newPrompt(config)
	if len(in.args) == 0 {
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
	givenPassword, firstGame := in.passwordFlags(), in.gameFlags()
	args, err := in.parse(1)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		return usageErrorf("connect needs HOST or HOST:PORT")
	}
	var other client.Server
	if other.Address, err = withPort(args[0]); err != nil {
		return err
	}
	if other.Password, err = givenPassword(); err != nil {
		return err
	}
	first, err := firstGame()
	if err != nil {
		return err
	}

	ctx := in.interruptible()
	p := in.newPrompt(client.Config{Dial: client.TCP, Limits: client.DefaultLimits})
	err = p.Login(ctx, other)
	if err == io.EOF {
		return nil
	} else if err != nil {
		return err
	}
	return p.Run(ctx, first)
}

// gameFlags declares the flags that choose the prompt's first game. Once they are
// parsed, the function that it returns gives that game.
func (in *invocation) gameFlags() func() (prompt.Start, error) {
	var r prompt.Start
	in.flags.Func("level", "the opponent's `level`: 1 to 9, easy, medium (the default) or hard", func(word string) (err error) {
		if r.Level, err = protocol.ParseLevel(word); err != nil {
			return errors.New("use easy, medium or hard, or 1 to 9")
		}
		return nil
	})
	black := in.flags.Bool("black", false, "play Black, who is drawn X and moves second")
	two := in.flags.Bool("two", false, "seat two people at the board")
	file := in.flags.String("load", "", "go on from the last game in a `file`")
	return func() (prompt.Start, error) {
		switch {
		case *black && *two:
			return r, usageErrorf("give -black or -two, not both")
		case *black:
			r.Seat = protocol.AsBlack
		case *two:
			r.Seat = protocol.AsBoth
		}
		if !in.given("load") {
			return r, nil
		}
		loaded, _, err := record.ReadFile(*file, record.Last)
		r.File, r.Record = *file, &loaded
		return r, err
	}
}
