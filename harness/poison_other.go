//go:build !linux

package harness

func setPoison(int) {}
