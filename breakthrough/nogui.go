//go:build nogui

package main

func gui(*invocation) error {
	return usageErrorf("this build has no gui: it was made with the nogui tag")
}
