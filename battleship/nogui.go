//go:build nogui

package main

import (
	"context"
	"errors"

	"gridgames/battleship/internal/game"
)

func (*app) playInBrowser(context.Context, game.Config) error {
	return errors.New("this build has no -gui: it was made with the nogui tag")
}
