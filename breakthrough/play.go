package main

import (
	"io"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/coach"
	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/prompt"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/server"
	"gridgames/breakthrough/internal/session"
	"gridgames/breakthrough/internal/uci"
)

const playHelp = `Usage: breakthrough [play] [flags]

Play the computer or a friend at a prompt, where "help" lists what you can type.
With no arguments, "uci" as the first line makes the program the engine instead.
`

const puzzleHelp = `Usage: breakthrough puzzle [flags] [N]

Find a win in N moves, for N from 2 to 6. Without N, the puzzles start at 3 and
get longer as you solve them. They come from the computer's own games.
`

const connectHelp = `Usage: breakthrough connect [flags] HOST[:PORT]

Play on any server, at the same prompt as "play". The default port is 3150.
The password is asked for unless a flag gives it.
`

// play puts the prompt in front of a server in this process.
func play(in *invocation) error {
	first, err := in.firstGame()
	if err != nil {
		return err
	}
	own, err := in.newServer(!in.two)
	if err != nil {
		return err
	}
	own.Password, own.Dial = "in this process", client.TCP
	if !prompt.IsTerminal(in.stdout) {
		own.Pace = 0
	}
	config := sessionConfig(own)
	config.Client.Dial = own.Pipe
	return in.runPrompt(config, client.Server{Password: own.Password, Own: true}, first)
}

// connect puts the prompt in front of any server.
func connect(in *invocation) error {
	opponent, err := in.remoteServer()
	if err != nil {
		return err
	}
	first, err := in.firstGame()
	if err != nil {
		return err
	}
	own, err := in.newServer(false)
	if err != nil {
		return err
	}
	return in.runPrompt(sessionConfig(own), opponent, first)
}

// remoteServer returns the server that the first operand and the flags give. It may lack a password.
func (o *options) remoteServer() (s client.Server, err error) {
	if s.Address, err = withPort(o.operands[0]); err == nil {
		s.Password, err = o.givenPassword()
	}
	return s, err
}

// sessionConfig reaches opponents over TCP, and takes advice as our own server would give it.
func sessionConfig(own *server.Server) session.Config {
	overTCP := client.Config{Dial: client.TCP, Limits: client.DefaultLimits}
	return session.Config{Client: overTCP, Adviser: own.Adviser, Seed: own.Seed}
}

// runPrompt gives the prompt the first say on each Ctrl-C.
func (in *invocation) runPrompt(config session.Config, opponent client.Server, first prompt.Start) error {
	p := prompt.New(in.stdin, in.stdout, config)
	in.takeInterrupt = p.Interrupt
	ctx := in.interruptible()
	err := p.Login(ctx, opponent)
	if err == nil {
		err = p.Run(ctx, first)
	}
	switch err {
	case io.EOF: // The input ended before the password.
		return nil
	case prompt.ErrUCI:
		engine := uci.Engine{Network: nnue.Default, Hash: defaultHash, Greeted: true}
		return engine.Run(ctx, p.Keyboard, in.stdout)
	}
	return err
}

// firstGame returns the game that the command line chooses.
func (o *options) firstGame() (first prompt.Start, err error) {
	first = prompt.Start{Level: o.level, File: o.load, Puzzle: o.name == "puzzle", MayBeUCI: o.isBare}
	switch {
	case o.black && o.two:
		return first, usageErrorf("give -black or -two, not both")
	case o.given["load"] && o.load == "":
		return first, usageErrorf("-load needs a file")
	case o.black:
		first.Seat = player.AsBlack
	case o.two:
		first.Seat = player.AsBoth
	}
	first.Number, err = record.ParseNumber(o.gameNumber)
	if first.Puzzle && len(o.operands) > 0 {
		first.Length, err = coach.ParsePuzzleLength(o.operands[0])
	}
	if err != nil {
		return first, usageError{err}
	}
	return first, nil
}
