package worker

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// AdoptOrphans makes this process the parent of whatever a driver starts and its worker leaves behind,
// even in a session of its own. Call the result once every worker has stopped.
func AdoptOrphans() (killThem func()) {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // without it, a worker's process group is still killed
	inherited := childrenApart()                            // from a shell that made way for this program
	return func() {
		// Each that dies hands its own children on. One that is stuck in the kernel cannot be killed.
		for range 100 {
			orphans := slices.DeleteFunc(childrenApart(), func(pid int) bool { return slices.Contains(inherited, pid) })
			if len(orphans) == 0 {
				return
			}
			for _, pid := range orphans {
				_ = unix.Kill(pid, unix.SIGKILL)
			}
			time.Sleep(5 * time.Millisecond)
			for _, pid := range orphans {
				_, _ = unix.Wait4(pid, nil, unix.WNOHANG, nil)
			}
		}
	}
}

// childrenApart lists this process's children that are not in its process group.
func childrenApart() (children []int) {
	if unix.Waitid(unix.P_ALL, 0, new(unix.Siginfo), unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil) == unix.ECHILD {
		return nil
	}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		var state string
		var parent, group int
		_, _ = fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &state, &parent, &group)
		if parent == os.Getpid() && group != unix.Getpgrp() {
			children = append(children, pid)
		}
	}
	return children
}
