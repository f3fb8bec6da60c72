package main

import (
	"fmt"
	"runtime/debug"

	"gridgames/breakthrough/internal/record"
)

const gamesHelp = `Usage: breakthrough games FILE

List the games in FILE, each with its number, players, result and length.
FILE may be - for stdin.
`

func games(in *invocation) error {
	// The text is nearly all that is kept, and by default Go lets garbage grow to as much again.
	usual := debug.SetGCPercent(10)
	defer debug.SetGCPercent(usual)

	show := func(game record.Summary) { fmt.Fprintln(in.stdout, game) }
	if in.operands[0] == "-" {
		return record.List(in.stdin, show)
	}
	return record.ListFile(in.operands[0], show)
}
