package e2e

import (
	"testing"

	"github.com/clconform/clconform/harness/result"
)

func leftOut(run result.Run) (n int) {
	for _, c := range run.Cases {
		if c.Reason == result.KnownFailure {
			n++
		}
	}
	return n
}

func TestKnownFailuresCanBeSampledOrSkipped(t *testing.T) {
	const known = 5
	fixed := inFolder(t)
	m := fixed.with("segfault_in_migrate")
	m.clconform(t, "run", migrations, "--baseline", "known.csv", "--update-baseline", "--history-time", "0", "--json", "all.json").expect(t, 0)
	baseline := m.read(t, "known.csv")
	for mode, want := range map[string]int{"run": 0, "Sample": known - 2, "skip": known} {
		out, run := m.run(t, migrations, "--baseline", "known.csv", "--known-failures", mode, "--update-baseline")
		if out.expect(t, 0); leftOut(run) != want || len(broken(run)) != known-want || !run.Complete || m.read(t, "known.csv") != baseline {
			t.Errorf("%s: %d left out and %d broken, with the baseline\n%s", mode, leftOut(run), len(broken(run)), m.read(t, "known.csv"))
		}
	}

	out, run := fixed.run(t, migrations, "--baseline", "known.csv", "--known-failures", "sample")
	if out.expect(t, 1, "now passes"); leftOut(run) != 0 {
		t.Errorf("%d cases of a bug that has changed were left out", leftOut(run))
	}

	for _, shard := range []string{"1", "2"} {
		m.clconform(t, "run", migrations, "--baseline", "known.csv", "--known-failures", "skip", "--strict", "--shard", shard+"/2", "--json", shard+".json").expect(t, 0)
	}
	m.clconform(t, "merge", "1.json", "2.json", "--baseline", "known.csv", "--json", "merged.json").expect(t, 0, "5 known failures left out")
	m.clconform(t, "report", "merged.json").expect(t, 3, "5 cases did not run")
	m.clconform(t, "diff", "all.json", "merged.json").expect(t, 0)
	m.clconform(t, "run", "--known-failures", "some").expect(t, 2, "sample")
}

func TestAKnownFailureThatEndsOtherwiseIsJudgedInANewWorker(t *testing.T) {
	m := inFolder(t, "known.csv", "buffers/read_errors/error=buffer_*_outside,Fail,wrong_error_code\n").with("refusal_goes_missing")
	out, run := m.run(t, "--jobs", "1", "--baseline", "known.csv", "buffers/read_errors/error=buffer_*_outside")
	out.expect(t, 1)
	for _, c := range run.Cases[1:] {
		if last := len(c.Attempts) - 1; c.Severity != result.OutOfBoundsAccepted || last < 0 || c.Attempts[last].Kind != result.Alone {
			t.Errorf("%s is %s, with %v", c.ID, c.Severity, c.Attempts)
		}
	}
}
