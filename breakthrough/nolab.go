//go:build !lab

package main

import "flag"

type labOptions struct{}

func (labOptions) declare(*flag.FlagSet) {}
