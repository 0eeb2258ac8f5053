//go:build unix && !linux

package worker

import "syscall"

// dieWithParent has no help from the kernel here: a worker exits when its request pipe closes.
func dieWithParent(*syscall.SysProcAttr) {}

func scheduleAsBatch() {}
