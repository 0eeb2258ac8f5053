package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clconform/clconform/harness/result"
)

const oneQuery = "buffers/size_query/type=int/flags=none"

func broken(run result.Run) []result.Case {
	return slices.DeleteFunc(slices.Clone(run.Cases), func(c result.Case) bool { return !c.Status.Broken() })
}

var rerunLine = regexp.MustCompile(`(?m)^\s*rerun +(.*clconform run .*)$`)

// expectHistory checks that each failure has a history, and that the first rerun line fails.
func expectHistory(t *testing.T, m machine, out outcome, run result.Run) []result.Case {
	t.Helper()
	out.expect(t, 1)
	failures := broken(run)
	for _, c := range failures {
		if len(c.After) == 0 || c.Flaked() {
			t.Fatalf("%s has no history:\n%s", c.ID, c.Message)
		}
	}
	m.shell(t, rerunLine.FindStringSubmatch(out.stdout)[1]+" --history-time 0").expect(t, 1)
	return failures
}

func TestDamageDoneByThreadsIsTracedToThem(t *testing.T) {
	m := machine{fault: "threads_spoil_large_reads"}
	out, run := m.run(t, "--jobs", "1", "buffers/threads/op=read", "buffers/large")
	if after := expectHistory(t, m, out, run)[0].After; len(after) != 1 || result.TestOf(after[0]) != "buffers/threads" {
		t.Errorf("after %q, want one threaded case", after)
	}
}

func TestWhatComesBackWithItsHistoryIsNoFlake(t *testing.T) {
	for fault, tests := range map[string][]string{
		"every_500th_write_lost": {"buffers/write", "buffers/write_async"},
		"crash_at_300th_buffer":  {"buffers/read/type=*/flags=*host_ptr"},
	} {
		m := machine{fault: fault}
		out, run := m.run(t, append(tests, "--jobs", "1", "--retries", "2")...)
		expectHistory(t, m, out, run)
	}
}

func TestAFailureWhoseHistoryWasNotReplayedIsNoFlake(t *testing.T) {
	machine{fault: "every_500th_write_lost"}.clconform(t, "run", "buffers/write", "buffers/write_async", "--jobs", "1", "--retries", "1", "--history-time", "0").
		expect(t, 1, "were not replayed")
}

func TestAHistoryIsShrunkToTheCaseThatMatters(t *testing.T) {
	m := inFolder(t).with("wide_fill_spoils_rect_copy")
	list := func(test string) string { return m.clconform(t, "list", test).stdout }
	m.write(t, "cases", list("buffers/fill_pattern")+list("buffers/copy_rect_pitch"))
	out, run := m.run(t, "--cases", "cases")
	if after := expectHistory(t, m, out, run)[0].After; len(after) != 1 || result.AxisOf(after[0], "pattern") != "128" {
		t.Errorf("after %q, want one wide fill", after)
	}
}

func TestACasesFileReadsAsPeopleSaveIt(t *testing.T) {
	const first, second = oneQuery, "buffers/create_errors/error=size_0"
	m := inFolder(t, "cases", "\uFEFF "+strings.ToUpper(first)+" \r\n\r\n# why\r\n"+second+"/errcode=given\r\n"+first, "bad", first+"\nbuffers/size_query\n")
	out, run := m.run(t, "--cases", "cases")
	if out.expect(t, 0); !slices.Equal(run.Selection.Cases, []string{first, second, first}) || len(run.Cases) != 2 {
		t.Errorf("ran %q, with %d results", run.Selection.Cases, len(run.Cases))
	}
	m.clconform(t, "run", "--cases", "bad").expect(t, 2, "bad:2:", "not the ID of a case")
	m.shell(t, "yes '' | clconform run --cases - || exit $((PIPESTATUS[1]))").expect(t, 2, "size limit")
}

func TestAnErrorLeavesNothingBehindForTheNextCase(t *testing.T) {
	machine{driver: "pocl3", fault: "refusal_kills_context"}.
		clconform(t, "run", "--jobs", "1", "buffers/read_errors/error=buffer_*_outside", "buffers/size_query").expect(t, 0)
}

func TestACleanUpThatGoesWrongIsReportedToo(t *testing.T) {
	for fault, status := range map[string]result.Status{"wrong_size_then_crash": result.Crash, "wrong_size_then_hang": result.Timeout} {
		out, run := machine{fault: fault}.run(t, "--patience", "1s", oneQuery)
		out.expect(t, 1, "CL_MEM_SIZE is", "clReleaseMemObject")
		if c := run.Cases[0]; c.Status != result.Fail || c.Severity != result.ValidCallFails || c.Attempts[0].Kind != result.CleanUp || c.Attempts[0].Status != status {
			t.Errorf("%s: %s, %s, with %+v", fault, c.Status, c.Severity, c.Attempts)
		}
	}
}

func TestAQueryThatFailsIsNoMissingFeature(t *testing.T) {
	out, run := machine{fault: "compiler_query_fails"}.run(t, "buffers/read/type=int", "buffers/size_query/type=int")
	out.expect(t, 1, "CL_DEVICE_COMPILER_AVAILABLE")
	for _, c := range run.Cases {
		if needsCompiler := result.TestOf(c.ID) == "buffers/read"; c.Status.Broken() != needsCompiler || c.Status == result.Skip {
			t.Errorf("%s is %s", c.ID, c.Status)
		}
	}
}

func TestADeviceThatWasAskedForMustBeThere(t *testing.T) {
	machine{}.clconform(t, "run", "--device", "cpu", "--device", "gpu", "buffers/size_query").expect(t, 3, "no device matches --device gpu.")
}
