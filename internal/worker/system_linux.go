package worker

import (
	"fmt"
	"os"
	"sync"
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

// newFlightFile makes a file in memory, so that a worker starts also when the temporary folder is full.
func newFlightFile() (*os.File, error) {
	descriptor, err := unix.MemfdCreate("clconform", unix.MFD_CLOEXEC)
	return os.NewFile(uintptr(descriptor), "flight"), err
}

func closeFlightFile(file *os.File) { file.Close() }

func isFull(folder string) bool {
	const needed = 2 << 20 // a driver removes the file that it could not finish
	var stats unix.Statfs_t
	if unix.Statfs(folder, &stats) != nil || stats.Blocks == 0 || stats.Flags&unix.ST_RDONLY != 0 {
		return false
	}
	return stats.Bavail*uint64(stats.Bsize) < needed || stats.Files > 0 && stats.Ffree == 0
}

var addressSpaceLimit = sync.OnceValues(func() (bytes uint64, limited bool) {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_AS, &limit) != nil {
		return 0, false
	}
	return limit.Cur, limit.Cur != unix.RLIM_INFINITY
})

// limitedAddressSpace returns how much of its address space the process uses, or 0 if that has no limit.
func limitedAddressSpace() (bytes uint64) {
	if _, limited := addressSpaceLimit(); limited {
		sizes, _ := os.ReadFile("/proc/self/statm")
		_, _ = fmt.Sscan(string(sizes), &bytes)
	}
	return bytes * uint64(os.Getpagesize())
}
