package main

import (
	"fmt"

	"gridgames/breakthrough/internal/record"
)

const gamesHelp = `Usage: breakthrough games FILE

List the games in FILE, each with its number, players, result and length.
FILE may be - for stdin.
`

func games(in *invocation) (err error) {
	var list []record.Summary
	switch {
	case len(in.operands) == 0:
		return usageErrorf("games needs a file, or - for stdin")
	case in.operands[0] == "-":
		list, err = record.List(in.stdin)
	default:
		list, err = record.ListFile(in.operands[0])
	}
	for _, game := range list {
		fmt.Fprintln(in.stdout, game)
	}
	return err
}
