package worker

import (
	"io"
	"os"
	"syscall"
	"unsafe"

	"github.com/ebitengine/purego"
)

// trapState is all that the handler in trap_linux_amd64.s works with. It is assembly because Go
// cannot run in a signal handler on a driver's thread.
type trapState struct {
	trap      *trap
	backtrace uintptr // the C library's
	file      uintptr
	kept      *os.File      // or its finalizer would close it
	taken     uint64        //nolint:unused // by the handler alone
	previous  [32][4]uint64 // the kernel's sigaction for each signal
	mapsPath  [16]byte
	buffer    [4096]byte
}

var (
	trapping    trapState
	trapHandler uintptr // set by the assembler
)

// trapCrashes has the first fatal signal leave its backtrace in t, and the process's memory map after the
// flight in its file. The signal then takes the course that it would have taken.
func trapCrashes(t *trap, flightFile *os.File) {
	backtrace, errBacktrace := purego.Dlsym(purego.RTLD_DEFAULT, "backtrace")
	sigaction, errSigaction := purego.Dlsym(purego.RTLD_DEFAULT, "sigaction")
	if _, err := flightFile.Seek(int64(flightSize), io.SeekStart); err != nil || errBacktrace != nil || errSigaction != nil {
		return
	}
	purego.SyscallN(backtrace, uintptr(unsafe.Pointer(&trapping.buffer)), 1) // its first call loads the unwinder
	trapping.trap, trapping.backtrace, trapping.file = t, backtrace, flightFile.Fd()
	trapping.kept = flightFile
	copy(trapping.mapsPath[:], "/proc/self/maps")

	// The C library's sigaction gives the handler a return address that the unwinder knows.
	const withInfo, onAlternateStack, signalSetSize = 0x4, 0x8000000, 8
	action := &struct {
		handler  uintptr
		mask     [16]uint64
		flags    int32
		restorer uintptr
	}{handler: trapHandler, flags: withInfo | onAlternateStack}
	action.mask[0] = ^uint64(0) // nothing interrupts the handler
	for _, signal := range []syscall.Signal{syscall.SIGSEGV, syscall.SIGBUS, syscall.SIGILL, syscall.SIGFPE, syscall.SIGABRT} {
		previous := unsafe.Pointer(&trapping.previous[signal])
		if _, _, errno := syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(signal), 0, uintptr(previous), signalSetSize, 0, 0); errno == 0 {
			purego.SyscallN(sigaction, uintptr(signal), uintptr(unsafe.Pointer(action)), 0)
		}
	}
}
