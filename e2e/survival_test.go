package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/clconform/clconform/harness/result"
)

// Half of these cases migrate to the host, which is what the faults of process.c disturb.
const migrations = "buffers/migrate_image"

func toHost(c result.Case) bool { return result.AxisOf(c.ID, "to") == "host" }

func TestADeadWorkerCostsOnlyItsCase(t *testing.T) {
	for fault, end := range map[string]string{"segfault_in_migrate": "killed by SIGSEGV", "exit_zero_in_migrate": "exited with status 0"} {
		out, run := machine{fault: fault}.run(t, migrations, "buffers/size_query/type=int")
		out.expect(t, 1, end, "it crashed again")
		for _, c := range run.Cases {
			switch {
			case !toHost(c) && c.Status != result.Pass:
				t.Errorf("%s: %s is %s, want pass", fault, c.ID, c.Status)
			case toHost(c) && (c.Status != result.Crash || !strings.Contains(c.Message, end+", in clEnqueueMigrateMemObjects")):
				t.Errorf("%s: %s is %s, want a crash that names the call:\n%s", fault, c.ID, c.Status, c.Message)
			}
		}
	}
}

func TestACrashShowsTheDriversLastWords(t *testing.T) {
	machine{fault: "abort_with_words"}.clconform(t, "run", "buffers/migrate_image/to=host/flags=none").
		expect(t, 1, "killed by SIGABRT", "output the heap is corrupt")
}

func TestThreeTimeoutsEndATest(t *testing.T) {
	out, run := machine{fault: "hang_in_migrate"}.run(t, "--timeout", "3s", "--history-time", "0", "--jobs", "1", migrations+"/to=host", "buffers/info_errors")
	out.expect(t, 1, "still running after 3s, in clEnqueueMigrateMemObjects")
	count := map[result.Status]int{}
	for _, c := range run.Cases {
		count[c.Status]++
	}
	if count[result.Timeout] != 3 || count[result.NotRun] != 2 || count[result.Pass] != 3 {
		t.Errorf("got %v, want 3 timeouts, 2 not run and the other test's 3 passes", count)
	}
}

// PoCL 3.1 never returns from this call.
func TestACallThatHasNothingToWaitForTimesOutEarly(t *testing.T) {
	_, run := machine{}.run(t, "--timeout", "1h", "--patience", "1s", "buffers/read_errors/error=failed_event")
	if c := run.Cases[0]; c.Status != result.Timeout || !strings.Contains(c.Message, "in clEnqueueReadBuffer") {
		t.Errorf("got %s:\n%s", c.Status, c.Message)
	}
}

func TestADriverThatDiesListingDevicesGivesNoVerdict(t *testing.T) {
	for _, command := range []string{"devices", "run"} {
		machine{fault: "segfault_in_discovery"}.clconform(t, command).expect(t, 3, "did not survive listing its devices", "SIGSEGV", "clGetDeviceIDs")
	}
}

func TestMaxFailuresStopsTheRun(t *testing.T) {
	out, run := machine{fault: "read_drops_last_byte"}.run(t, "buffers/read", "--max-failures", "5")
	out.expect(t, 1)
	failed := 0
	for _, c := range run.Cases {
		if c.Status == result.Fail {
			failed++
		} else if c.Status == result.NotRun && c.Message == "" {
			t.Errorf("%s did not run, and does not say why", c.ID)
		}
	}
	if failed != 5 || run.Complete {
		t.Errorf("%d failures, complete %v; want 5 and false", failed, run.Complete)
	}
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("still waiting for " + what)
		}
	}
}

func childrenOf(pid int) (children []string) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		data, _ := os.ReadFile(list)
		children = append(children, strings.Fields(string(data))...)
	}
	return children
}

func TestASignalLeavesReportsAndNoWorker(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		m := inFolder(t)
		cmd := m.with("hang_in_migrate", "CLFAULT_LOG="+m.path("hung")).
			command(binary, "run", migrations, "--jobs", "1", "--json", "results.json", "--junit", "results.xml")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		eventually(t, "the hang", func() bool { _, err := os.Stat(m.path("hung")); return err == nil })
		workers := childrenOf(cmd.Process.Pid)
		if err := cmd.Process.Signal(signal); err != nil || len(workers) == 0 {
			t.Fatalf("%v, with the workers %v", err, workers)
		}
		_ = cmd.Wait() // the status is checked below
		for _, pid := range workers {
			eventually(t, "the end of a worker", func() bool {
				commandLine, _ := os.ReadFile("/proc/" + pid + "/cmdline")
				return len(commandLine) == 0
			})
		}
		if signal == syscall.SIGKILL {
			continue
		}
		run := readResults(t, m.path("results.json"))
		if status := cmd.ProcessState.ExitCode(); status != 128+int(signal) || run.Complete || !strings.Contains(m.read(t, "results.xml"), "<testsuite") {
			t.Errorf("%v: status %d, complete %v", signal, status, run.Complete)
		}
		for _, c := range run.Cases {
			if toHost(c) && c.Reason != result.Interrupted {
				t.Errorf("%v: %s is %s (%s), want it interrupted", signal, c.ID, c.Status, c.Reason)
			}
		}
	}
}

func TestADriversDaemonEndsWithTheRun(t *testing.T) {
	m := inFolder(t)
	m.with("starts_daemon", "CLFAULT_ONCE="+m.path("daemons")).clconform(t, "run", "buffers/size_query/type=int").expect(t, 0)
	daemons := strings.Fields(m.read(t, "daemons"))
	if len(daemons) == 0 {
		t.Fatal("the driver started no daemon")
	}
	for _, pid := range daemons {
		if commandLine, _ := os.ReadFile("/proc/" + pid + "/cmdline"); len(commandLine) > 0 {
			t.Errorf("process %s is still there: %q", pid, commandLine)
		}
	}
}

func TestAnAbsurdAnswerIsNotFetched(t *testing.T) {
	machine{fault: "gigabytes_of_extensions"}.clconform(t, "run", "buffers/size_query/type=int").expect(t, 1, "CL_DEVICE_EXTENSIONS takes 8589934592 bytes")
}

func TestAFullDiskIsNotTheDriversFault(t *testing.T) {
	m, bubblewrap := inFolder(t, "small/empty", ""), needProgram(t, "bwrap")
	m.env = []string{"TMPDIR=" + m.path("small"), "POCL_CACHE_DIR=" + m.path("small")}
	script := `cat /dev/zero >small/full; exec "$0" run --json results.json buffers/read/type=int/flags=none`
	execute(t, m.command(bubblewrap, "--dev-bind", "/", "/", "--size", "65536", "--tmpfs", m.path("small"), "sh", "-c", script, binary)).
		expect(t, 3, "no space is left in the folder")
}

// Which limit is too tight for what depends on the machine, so this tries a range.
func TestALimitOnMemoryIsNotTheDriversFault(t *testing.T) {
	blamed := 0
	for mib := 1400; mib <= 3000; mib += 200 {
		out := inFolder(t).shell(t, fmt.Sprintf("ulimit -v %d; clconform run buffers/large/op=read buffers/read/type=int/flags=none", mib<<10))
		if out.status == 1 {
			t.Errorf("%d MiB: the driver is blamed\n%s", mib, out.stdout)
		} else if out.status == 3 && strings.Contains(out.stdout+out.stderr, "ulimit -v") {
			blamed++
		}
	}
	if blamed == 0 {
		t.Error("the limit was never named")
	}
}
