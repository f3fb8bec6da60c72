//go:build lab && (purego || !amd64)

package lab

var forward, backward = forwardGo, backwardGo
