//go:build lab

package main

import (
	"context"
	"os"

	"gridgames/battleship/internal/ai"
)

// lairs, run from the project's root, rewrites the table of hiding places.
func init() {
	commands["lairs"] = command{run: func(a *app, _ context.Context) error {
		source, err := ai.Lairs(a.stderr)
		if err != nil {
			return err
		}
		return os.WriteFile("battleship/internal/ai/lairs.go", source, 0o666)
	}}
}
