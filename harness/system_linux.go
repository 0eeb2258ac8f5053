package harness

import (
	"syscall"
	"time"
)

// sleep avoids time.Sleep, which on Linux rounds up to a millisecond.
func sleep(d time.Duration) {
	left := syscall.NsecToTimespec(d.Nanoseconds())
	for syscall.Nanosleep(&left, &left) == syscall.EINTR {
		continue
	}
}

func preferHugePages(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) } // only a hint
