//go:build lab

package main

import (
	"context"
	"os"

	"gridgames/battleship/internal/ai"
)

const lairsHelp = "battleship lairs\n\nMake hard's table of hiding places again. Run it from the project's root.\n"

func init() { commands["lairs"] = command{run: (*app).lairs, help: lairsHelp} }

func (a *app) lairs(ctx context.Context) error {
	source, err := ai.Lairs(ctx, a.stderr)
	if err != nil {
		return err
	}
	return os.WriteFile("battleship/internal/ai/lairs.go", source, 0o666)
}
