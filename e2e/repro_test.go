package e2e

import (
	"strings"
	"testing"
)

const migrationToHost = "buffers/migrate_range/range=whole_odd/object=buffer/flags=use_host_ptr/to=host/event=given/wait=none"

// repro saves the program of a case, and returns its name.
func (m machine) repro(t *testing.T, args ...string) string {
	t.Helper()
	m.write(t, "bug.c", m.clconform(t, append([]string{"repro"}, args...)...).expect(t, 0).stdout)
	return "bug.c"
}

func TestReproShowsFailuresCrashesAndHangs(t *testing.T) {
	for fault, status := range map[string]string{
		"migrate_to_host_loses_tail": "fail", "segfault_in_migrate": "crash", "exit_zero_in_migrate": "crash", "hang_in_migrate": "timeout",
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			m := inFolder(t).with(fault)
			source := m.repro(t, "--timeout=2s", migrationToHost)
			for _, want := range []string{" * status " + status, " * device pthread", " * rule   clEnqueueMigrateMemObjects", "CL_MIGRATE_MEM_OBJECT_HOST"} {
				if !strings.Contains(m.read(t, source), want) {
					t.Errorf("the program lacks %q:\n%s", want, m.read(t, source))
				}
			}
			m.expectProgramShowsFault(t, source)
		})
	}
}

func TestReproOfAPassingCaseBuildsWhateverTheDeviceIsCalled(t *testing.T) {
	m := inFolder(t).with("markup_in_device_name")
	m.compile(t, m.repro(t, migrationToHost))
	execute(t, m.command(m.path("a.out"))).expect(t, 0, "the driver behaved")
}

// expectStatuses builds a program, and runs it with the machine's fault and without.
func (m machine) expectStatuses(t *testing.T, source string, withFault int, texts ...string) {
	t.Helper()
	m.compile(t, source)
	execute(t, m.command(m.path("a.out"))).expect(t, withFault, texts...)
	m.with("").expectPatientProgramPasses(t, source)
}

// The patience that was enough to see a fault may be too little for a correct driver on a busy machine.
func (m machine) expectPatientProgramPasses(t *testing.T, source string) {
	t.Helper()
	m.write(t, source, "#define PATIENCE_MS 60000\n"+m.read(t, source))
	m.compile(t, source)
	execute(t, m.command(m.path("a.out"))).expect(t, 0, "the driver behaved")
}

func TestReproCoversCallbacksThreadsAndSharedMemory(t *testing.T) {
	for _, c := range []struct{ fault, id, check string }{
		{"late_callback_dropped", "context/callback/set=after/event=command/on=complete", "callback1->calls > 0"},
		{"callbacks_called_at_once", "context/callback_calls/does=query_status", "== CL_COMPLETE"},
		{"second_destructor_dropped", "buffers/destructor_order/object=buffer/callbacks=3", "callback2->calls == 1"},
		{"read_drops_last_byte", "buffers/threads/op=read/queues=one_each", "checksum("},
		{"svm_free_reports_one_pointer", "svm/enqueue_free/callback=frees/held_by=nothing/pointers=2/memory=coarse/event=given", "callback1->count == 2"},
		{"svm_argument_stays_null", "svm/argument_value/memory=coarse/set=ana/kernel=original", "memcmp("},
		{"svm_fill_drops_last_pattern", "context/finish/command=svm_fill", "memcmp("},
	} {
		t.Run(c.fault, func(t *testing.T) {
			t.Parallel()
			m := inFolder(t).with(c.fault)
			m.expectStatuses(t, m.repro(t, "--patience=500ms", c.id), 1, "BUG: expected", c.check)
		})
	}
}

func TestAProgramWaitsForASlowCallback(t *testing.T) {
	t.Parallel()
	m := inFolder(t)
	source := m.with("late_callback_dropped").repro(t, "--patience=200ms", "context/callback_status/set=after/event=user/on=complete")
	m.with("slow_callbacks").expectPatientProgramPasses(t, source)
}

const (
	wideFill = "buffers/fill_pattern/pattern=128/at=only/bytes=random/object=sub_start/wait=none"
	rectCopy = "buffers/copy_rect_within/second=beside/between=same_buffer/direction=up"
)

func TestReproCoversAHistory(t *testing.T) {
	m := inFolder(t).with("wide_fill_spoils_rect_copy")
	m.clconform(t, "repro", rectCopy).expect(t, 0, "The case passes")
	m.write(t, "ids", migrationToHost+"\n"+wideFill+"\n"+rectCopy+"\n")
	m.expectStatuses(t, m.repro(t, "--cases", "ids"), 1, "BUG: expected memcmp")

	m.clconform(t, "run", "--seed=7", "--cases=ids", "--json=r.json").expect(t, 1)
	source := m.repro(t, "--results=r.json", rectCopy)
	if text := m.read(t, source); !strings.Contains(text, "after 1 other case, seed 7") || !strings.Contains(text, "/* "+wideFill+" */") {
		t.Errorf("the program lacks the history or the seed of the results:\n%s", text)
	}
	m.expectStatuses(t, source, 1, "BUG: expected memcmp")

	m.clconform(t, "repro", "--results=r.json", goodWrite).expect(t, 2, "r.json has no result for "+goodWrite)
	m.clconform(t, "repro", "--cases=ids", rectCopy).expect(t, 2, "--cases goes with neither")
	m.clconform(t, "repro").expect(t, 2, "name a case")
}

func TestOnlyTheLastCaseOfAHistoryIsChecked(t *testing.T) {
	m := inFolder(t).with("refusal_goes_missing")
	m.write(t, "ids", "buffers/read_errors/error=buffer_ends_outside\n"+rectCopy+"\n")
	m.clconform(t, "run", "--cases=ids").expect(t, 1)
	m.expectStatuses(t, m.repro(t, "--cases=ids"), 0)
}

func TestAProgramExitsAsItSaysWithoutItsChild(t *testing.T) {
	m := inFolder(t).with("segfault_in_migrate", "NO_FORK=1")
	m.expectStatuses(t, m.repro(t, migrationToHost), 1, "BUG: Segmentation fault")
}

func TestReproPrintsTheTraceWhereCCannotRepeatTheCheck(t *testing.T) {
	machine{fault: "profiling_end_in_microseconds"}.clconform(t, "repro", "context/profiling_times/rule=nanoseconds").
		expect(t, 3, "cannot express this case", "clGetEventProfilingInfo(")
}

func TestTheTraceOfACrashEndsWithTheCallThatCrashed(t *testing.T) {
	out := machine{fault: "segfault_in_migrate"}.clconform(t, "run", "--trace", migrationToHost).expect(t, 1)
	if last := out.stderr[strings.LastIndex(strings.TrimSpace(out.stderr), "\n")+1:]; !strings.HasPrefix(last, "clEnqueueMigrateMemObjects(") || strings.Contains(last, " = ") {
		t.Errorf("the trace is\n%s", out.stderr)
	}
}
