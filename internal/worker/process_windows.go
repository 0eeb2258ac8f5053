package worker

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// isolate gives the worker the files, and a process group that the console's Ctrl-C does not
// reach. It returns the numbers by which the worker knows the files.
func isolate(process *exec.Cmd, files ...*os.File) (descriptors []string) {
	attributes := &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	for _, file := range files {
		handle := syscall.Handle(file.Fd())
		_ = syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT) // Start reports a failure
		attributes.AdditionalInheritedHandles = append(attributes.AdditionalInheritedHandles, handle)
		descriptors = append(descriptors, fmt.Sprint(uintptr(handle)))
	}
	process.SysProcAttr = attributes
	return descriptors
}

func keepFromChildren(descriptor uintptr) { syscall.CloseOnExec(syscall.Handle(descriptor)) }

func kill(process *exec.Cmd) { _ = process.Process.Kill() }

func describeExit(state *os.ProcessState) string {
	if code := uint32(state.ExitCode()); code >= 0xC0000000 {
		return fmt.Sprintf("killed by exception %#x", code)
	}
	return fmt.Sprintf("exited with status %d", state.ExitCode())
}

func scheduleAsBatch() {}

func describeSignal(signal int) string { return fmt.Sprint("killed by signal ", signal) }

// flushCStreams can do nothing here, as each library may have a C runtime of its own.
func flushCStreams() {}
