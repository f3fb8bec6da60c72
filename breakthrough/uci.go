package main

import (
	"gridgames/breakthrough/internal/nnue"
	"gridgames/breakthrough/internal/uci"
	"gridgames/simpsock"
)

const uciHelp = `Usage: breakthrough uci [flags]

Be an engine for match runners: speak UCI on stdin and stdout.
`

func uciCommand(in *invocation) error {
	return speakUCI(in, uci.Engine{Network: nnue.Default, Hash: in.hash})
}

func speakUCI(in *invocation, engine uci.Engine) error {
	return engine.Run(in.ctx, simpsock.Attach(in.stdin, nil), in.stdout)
}
