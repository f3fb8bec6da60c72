package main

import (
	"io"
	"net"

	"gridgames/breakthrough/internal/check"
	"gridgames/breakthrough/internal/client"
)

const checkHelp = `Usage: breakthrough check HOST[:PORT] -password WORD [flags]

Try a server against the assignment, strictly, and print a row for each
requirement. The last line counts the rows. The status is 1 if any has failed.
Some rows send bad input, so check only a server that is yours to test.
`

func checkCommand(in *invocation) error {
	password, err := in.givenPassword()
	switch {
	case err != nil:
		return err
	case len(in.operands) == 0:
		return usageErrorf("check needs a server, as in check localhost:%s", defaultPort)
	case password == "":
		return usageErrorf("check needs -password or -password-file")
	case in.timeout == 0:
		return usageErrorf("-timeout must be more than 0")
	}
	address, err := withPort(in.operands[0])
	if err != nil {
		return err
	}

	config := check.Config{Address: address, Password: password, Limit: in.timeout, Dial: client.TCP}
	if in.aiai {
		config.Listen = func(host string) (net.Listener, error) { return net.Listen("tcp", net.JoinHostPort(host, "0")) }
	}
	report := check.Run(in.ctx, config)
	io.WriteString(in.stdout, report.String())
	if report.Count(check.Failed) > 0 {
		return errQuiet
	}
	return nil
}
