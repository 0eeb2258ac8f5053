package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/clconform/clconform/harness/result"
)

const oneMigration = migrations + "/to=host/flags=none"

func TestOutputIsKeptAndJudgedCaseByCase(t *testing.T) {
	m := inFolder(t).with("sanitizer_report")
	m.clconform(t, "run", migrations, "--logs", "logs").expect(t, 0)
	out, run := m.run(t, migrations, "--fail-on-output", "runtime error|^==")
	out.expect(t, 1, "migrate.c:41:7", "--fail-on-output")
	for _, c := range run.Cases {
		log, err := os.ReadFile(m.path("logs/" + strings.ReplaceAll(c.ID, "/", "+") + ".log"))
		if c.Status.Broken() != toHost(c) || (err == nil) != toHost(c) || toHost(c) && !strings.HasPrefix(string(log), "migrate.c:41:7") {
			t.Errorf("%s is %s, with the log %q (%v)", c.ID, c.Status, log, err)
		}
	}
	m.clconform(t, "run", "--fail-on-output", "(").expect(t, 2, "--fail-on-output")
}

func TestAWrapperIsSplitAsAShellWould(t *testing.T) {
	m := inFolder(t)
	m.clconform(t, "run", oneMigration, "--wrapper", `sh -c 'echo "$0" >wrapped; exec "$@"' "two words"`).expect(t, 0)
	if got := m.read(t, "wrapped"); got != "two words\n" {
		t.Errorf("the wrapper got %q", got)
	}
	m.clconform(t, "run", oneMigration, "--wrapper", "no-such-program").expect(t, 2, "--wrapper", "no-such-program")
}

func TestInProcessRunsEveryCaseInOneProcess(t *testing.T) {
	machine{fault: "read_drops_last_byte"}.clconform(t, "run", "--in-process", "buffers/read/type=int", oneQuery).expect(t, 1, "5 failed", "1 passed")
	gdb := needProgram(t, "gdb")
	execute(t, machine{fault: "segfault_in_migrate"}.command(gdb, "-batch", "-ex", "run", "-ex", "bt 1", "--args", binary, "run", "--in-process", oneMigration)).
		expect(t, 0, "SIGSEGV", "faults/process.c")
}

func TestACrashShowsTheLineOfTheDriver(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("only x86-64 has backtraces")
	}
	for _, fault := range []string{"segfault_in_migrate", "abort_with_words"} {
		_, run := machine{fault: fault}.run(t, oneMigration)
		if stack := strings.Join(run.Cases[0].Failure.Backtrace, "\n"); !strings.Contains(stack, "faults.so+0x") || !strings.Contains(stack, "faults/process.c:") {
			t.Errorf("%s: the backtrace is\n%s", fault, stack)
		}
	}
}

func TestARerunLineRunsOneCase(t *testing.T) {
	m := machine{fault: "segfault_in_create"}
	out, run := m.run(t, "buffers/create_errors/error=size_0")
	if len(run.Cases) != 2 {
		t.Fatalf("the prefix ran %d cases, want 2", len(run.Cases))
	}
	m.shell(t, rerunLine.FindStringSubmatch(out.stdout)[1]).expect(t, 1, "Running 1 case ")
}

func TestEachDriverGivenIsTested(t *testing.T) {
	m := machine{driver: "rusticl"}
	out, run := m.run(t, "--driver", "libpocl.so.2", "--driver", "libRusticlOpenCL.so.1", oneQuery)
	out.expect(t, 0, "2 passed")
	for i, library := range []string{"libpocl", "libRusticl"} {
		if d := run.Devices[i]; !strings.HasPrefix(filepath.Base(d.Library), library) || run.Cases[i].Device != i || run.Cases[i].Status != result.Pass {
			t.Errorf("device %d is %s, from %s", i, d.Name, d.Library)
		}
	}
	if !strings.Contains(run.Loader, "libOpenCL") {
		t.Errorf("the loader is %q", run.Loader)
	}
	m.clconform(t, "run", "--driver", "libpocl.so.2", "--driver", "libNoSuchDriver.so").expect(t, 3, "libNoSuchDriver.so")
}
