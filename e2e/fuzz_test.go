package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/clconform/clconform/harness/result"
)

// aroundPoCL keeps the fuzzer away from the bugs that PoCL has.
const aroundPoCL = "--without=image,buffer_image,copy_rect,release,addressed_buffer"

// finding is the first that the fuzzer made.
type finding struct {
	result.Case
	sequence, program string // paths
	steps             int
}

func (m machine) fuzzUntilFinding(t *testing.T, args ...string) finding {
	t.Helper()
	out := m.clconform(t, append([]string{"fuzz", "--device", "0", "--time", "30s", "--max-findings", "1", "--json", "fuzz.json"}, args...)...)
	out.expect(t, 1, "1 finding")
	for _, c := range readResults(t, m.path("fuzz.json")).Cases {
		if c.Status.Broken() {
			stem := "findings/" + strings.TrimPrefix(c.ID, "fuzz/") + "-device0"
			out.expect(t, 1, "--replay "+stem+".seq", stem+".c")
			return finding{c, stem + ".seq", stem + ".c", strings.Count(m.read(t, stem+".seq"), "\n") - 1}
		}
	}
	t.Fatal("the results have no finding")
	return finding{}
}

// expectFaultsOwn checks that a finding is short, and shows with the machine's fault only.
func (m machine) expectFaultsOwn(t *testing.T, f finding) {
	t.Helper()
	if f.steps > 8 {
		t.Errorf("the finding has %d steps:\n%s", f.steps, f.Message)
	}
	m.with("").clconform(t, "fuzz", "--device", "0", "--replay", f.sequence).expect(t, 0, "0 findings")
}

func TestFuzzShrinksAndSavesEachKindOfFinding(t *testing.T) {
	for fault, want := range map[string]struct {
		status result.Status
		steps  string
	}{
		"fill_short_pattern_alignment": {result.Fail, "buffer1 = buffer size=2\nfill dst=buffer1 dst_offset=1 size=1 pattern=1\n"},
		"segfault_in_migrate":          {result.Crash, "buffer1 = buffer size=1\nmigrate of=buffer1 flags=CL_MIGRATE_MEM_OBJECT_HOST\n"},
		"exit_zero_in_migrate":         {result.Crash, "flags=CL_MIGRATE_MEM_OBJECT_HOST\n"},
	} {
		t.Run(fault, func(t *testing.T) {
			m := inFolder(t).with(fault)
			f := m.fuzzUntilFinding(t, aroundPoCL, "--without=kernel")
			if saved := m.read(t, f.sequence); f.Status != want.status || !strings.HasSuffix(saved, want.steps) {
				t.Fatalf("the status is %s, and the sequence\n%s", f.Status, saved)
			}
			m.expectFaultsOwn(t, f)
			m.expectProgramShowsFault(t, f.program)
			m.clconform(t, "fuzz", "--replay", f.sequence).expect(t, 1, f.ID)
			m.clconform(t, "report", "fuzz.json").expect(t, 1, f.ID)
		})
	}
}

func TestFuzzReportsAHangEvenWithNoTimeToShrinkIt(t *testing.T) {
	m := inFolder(t).with("hang_in_migrate")
	f := m.fuzzUntilFinding(t, aroundPoCL, "--without=kernel", "--timeout=1500ms", "--shrink-time=0")
	if f.Status != result.Timeout || !strings.Contains(f.Message, "in clEnqueueMigrateMemObjects") {
		t.Fatalf("%s\n%s", f.Status, f.Message)
	}
	m.expectProgramShowsFault(t, f.program)
}

func TestFuzzGoesOnAfterAFindingAndCanSteerAroundIt(t *testing.T) {
	m := inFolder(t).with("read_ignores_offset")
	m.clconform(t, "fuzz", "--time=1s", aroundPoCL, "--without=kernel,read,map,sub_buffer").expect(t, 0, "0 failed", "0 findings")
	if _, err := os.Stat(m.path("findings")); err == nil {
		t.Error("there is a folder for no findings")
	}
	out := m.clconform(t, "fuzz", "--time=3s", aroundPoCL, "--without=kernel", "--json=-").expect(t, 1, "fuzz/read-", "2 steps, seen")
	if !strings.HasPrefix(out.stdout, "{") || !strings.Contains(out.stdout, "failed alike") {
		t.Errorf("stdout is not the results of a finding that was seen again:\n%s", out.stdout)
	}
}

func TestFuzzWritesItsResultsWhenInterrupted(t *testing.T) {
	m := inFolder(t)
	cmd := m.command(binary, "fuzz", "--time=1m", aroundPoCL, "--json=fuzz.json")
	stderr, _ := cmd.StderrPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = stderr.Read(make([]byte, 1)) // it has found its device
	time.Sleep(100 * time.Millisecond)
	_ = cmd.Process.Signal(syscall.SIGINT)
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || readResults(t, m.path("fuzz.json")).Complete {
		t.Errorf("exit status %d, want 130 and incomplete results", cmd.ProcessState.ExitCode())
	}
}

func TestFuzzReplaysTheSequencesOfTheFirstRelease(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(root, "internal/fuzz/testdata/0.1.0/*.seq"))
	if len(paths) == 0 {
		t.Fatal("there are none")
	}
	for _, path := range paths {
		inFolder(t).clconform(t, "fuzz", "--device", "0", "--replay", path).expect(t, 0, "1 sequence", "0 findings")
	}
}

func TestFuzzFailsNoDriverForAStepThatIsInDoubt(t *testing.T) {
	m := inFolder(t, "early.seq", "b = buffer size=8\nm = map of=b size=8 flags=CL_MAP_READ\nunmap of=m\n").with("unmap_refuses_pending_map")
	m.clconform(t, "fuzz", "--device", "0", "--replay", "early.seq").expect(t, 0, "1 finding", "doubt")
}

func TestFuzzRefusesBadInput(t *testing.T) {
	m := inFolder(t,
		"race.seq", "\uFEFFb = buffer size=4\r\nq = queue\r\nwrite dst=b size=4\r\nread queue=q src=b size=4\r\n",
		"peer.seq", "queue peer=1\n", "empty.seq", "# nothing\n", "huge.seq", strings.Repeat("\n", 2<<20))
	m.clconform(t, "fuzz", "--replay", "race.seq").expect(t, 2, "race.seq:4: read: it races with step 3")
	m.clconform(t, "fuzz", "--replay", "empty.seq").expect(t, 2, "empty.seq:1: the file has no steps")
	m.clconform(t, "fuzz", "--replay", "huge.seq").expect(t, 2, "size limit")
	m.clconform(t, "fuzz", "--replay", "missing.seq").expect(t, 2, "missing.seq")
	m.clconform(t, "fuzz", "--without", "migrat").expect(t, 2, "did you mean migrate?")
	m.clconform(t, "fuzz", "--time", "0s").expect(t, 2, "--time")
	m.clconform(t, "fuzz", "--out", "race.seq/findings").expect(t, 3, "race.seq")
	m.clconform(t, "fuzz", "--replay", "peer.seq").expect(t, 3, "lacks a second device")
}

// expectProgramShowsFault builds a C program, which must fail with the machine's fault and pass without.
func (m machine) expectProgramShowsFault(t *testing.T, source string) {
	t.Helper()
	m.compile(t, source)
	if out := execute(t, m.command(m.path("a.out"))); out.status == 0 {
		t.Errorf("the program passes with the fault:\n%s", m.read(t, source))
	}
	if out := execute(t, m.with("").command(m.path("a.out"))); out.status != 0 {
		t.Errorf("the program exits with %d without the fault: %s\n%s", out.status, out.stderr, m.read(t, source))
	}
}

func (m machine) compile(t *testing.T, source string) {
	t.Helper()
	if out := execute(t, exec.Command("cc", "-Wall", "-Werror", "-o", m.path("a.out"), m.path(source), "-lOpenCL")); out.status != 0 {
		t.Fatalf("%s\n%s", out.stderr, m.read(t, source))
	}
}
