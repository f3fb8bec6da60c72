//go:build purego || !(amd64 || arm64)

package nnue

func update(dst, src, add, sub, taken, head *layer) int32 {
	return updateGo(dst, src, add, sub, taken, head)
}
