//go:build unix

package worker

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"syscall"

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
		return "killed by " + unix.SignalName(status.Signal())
	}
	return fmt.Sprintf("exited with status %d", state.ExitCode())
}
