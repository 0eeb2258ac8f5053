//go:build unix

package worker

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"syscall"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// isolate gives the worker the files, and a process group that the terminal's Ctrl-C does not
// reach. It returns the numbers by which the worker knows the files.
func isolate(process *exec.Cmd, files ...*os.File) (descriptors []string) {
	process.ExtraFiles, process.SysProcAttr = files, &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(process.SysProcAttr)
	for i := range files {
		descriptors = append(descriptors, strconv.Itoa(3+i))
	}
	return descriptors
}

func keepFromChildren(descriptor uintptr) { syscall.CloseOnExec(int(descriptor)) }

func kill(process *exec.Cmd) { _ = syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }

func describeExit(state *os.ProcessState) string {
	if status := state.Sys().(syscall.WaitStatus); status.Signaled() {
		return describeSignal(int(status.Signal()))
	}
	return fmt.Sprintf("exited with status %d", state.ExitCode())
}

func describeSignal(signal int) string { return "killed by " + unix.SignalName(syscall.Signal(signal)) }

// flushCStreams sends on what a driver has printed with printf.
func flushCStreams() {
	if fflush, err := purego.Dlsym(purego.RTLD_DEFAULT, "fflush"); err == nil {
		purego.SyscallN(fflush, 0)
	}
}
