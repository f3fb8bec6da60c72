package main

import (
	"context"
	"fmt"

	"gridgames/breakthrough/internal/check"
)

const checkHelp = `Usage: breakthrough check HOST[:PORT] -password WORD [-run COMMAND] [flags]

Try a server against the assignment, strictly, and print a row for each
requirement. The last line counts the rows. The status is 1 if any has failed.
Some rows send bad input, so check only a server that is yours to test.
`

func checkCommand(in *invocation) error {
	target, err := in.remoteServer()
	if err != nil {
		return err
	}
	if target.Password == "" {
		return usageErrorf("check needs -password or -password-file")
	}
	config := check.Config{
		Address:  target.Address,
		Password: target.Password,
		Command:  in.serverCommand,
		AIAI:     in.aiai,
		Games:    in.games,
		Progress: in.stderr,
	}
	ctx := in.interruptible()
	if in.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, in.timeout, fmt.Errorf("the -timeout of %v ran out", in.timeout))
		defer cancel()
	}
	err = check.Run(ctx, config, in.stdout)
	if err == check.ErrFailed {
		return errQuiet
	}
	return err
}
