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

func TestReproPrintsTheTraceOfACaseWithCallbacks(t *testing.T) {
	machine{fault: "late_callback_dropped"}.clconform(t, "repro", "context/callback/set=after/event=command/on=complete").
		expect(t, 3, "the driver calls the case back", "clSetEventCallback(")
}

func TestTheTraceOfACrashEndsWithTheCallThatCrashed(t *testing.T) {
	out := machine{fault: "segfault_in_migrate"}.clconform(t, "run", "--trace", migrationToHost).expect(t, 1)
	if last := out.stderr[strings.LastIndex(strings.TrimSpace(out.stderr), "\n")+1:]; !strings.HasPrefix(last, "clEnqueueMigrateMemObjects(") || strings.Contains(last, " = ") {
		t.Errorf("the trace is\n%s", out.stderr)
	}
}
