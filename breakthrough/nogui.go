//go:build nogui

package main

import "errors"

const guiHelp = `Usage: breakthrough gui

This build has no gui: it was made with the nogui tag.
`

func gui(*invocation) error {
	return errors.New("this build has no gui: it was made with the nogui tag")
}
