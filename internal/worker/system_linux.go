package worker

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// dieWithParent ends even a worker whose Go runtime the driver has wrecked.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

// scheduleAsBatch keeps this thread, and those that the driver starts from it, from preempting
// each other at every wake-up. A policy that the user chose, as with chrt, stays.
func scheduleAsBatch() {
	if attributes, err := unix.SchedGetAttr(0, 0); err == nil && attributes.Policy == unix.SCHED_NORMAL {
		attributes.Policy = unix.SCHED_BATCH
		_ = unix.SchedSetAttr(0, attributes, 0) // only a hint
	}
}
