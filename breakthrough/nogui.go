//go:build nogui

package main

import "errors"

func gui(*invocation) error {
	return errors.New("this build has no gui: it was made with the nogui tag")
}
