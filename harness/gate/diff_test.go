package gate

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/clconform/clconform/harness/result"
)

func TestKindsOfChange(t *testing.T) {
	const none = changeKinds
	for _, c := range []struct {
		before, after string
		want          ChangeKind
	}{
		{"a:pass", "a:fail", Regressed}, {"a:skip", "a:crash", Regressed}, {"a:fail", "a:crash", Regressed},
		{"a:fail,pass", "a:fail", Regressed}, {"a:crash", "a:fail", Softened}, {"a:timeout", "a:pass", Fixed},
		{"a:pass", "a:skip", LostCoverage}, {"a:pass", "a:not_run", LostCoverage}, {"a:pass", "", LostCoverage},
		{"a:pass", "a:fail,pass", Flaked}, {"", "a:fail", NewFailure},
		{"a:fail@wrong_error_code", "a:fail@invalid_call_accepted", Regressed}, {"a:crash@invalid_call_crashes", "a:fail@wrong_data", Regressed},
		{"a:fail@advisory", "a:fail@wrong_query", Regressed}, {"a:fail@wrong_data", "a:fail@wrong_query", Softened},
		{"a:pass", "a:crash@advisory", none}, {"a:fail", "a:fail@wrong_data", none}, {"a:crash", "a:fail@wrong_data", Regressed},
		{"", "a:pass", none}, {"a:skip", "a:pass", none}, {"a:fail", "a:fail", none},
	} {
		diff := Compare(runOf(c.before), runOf(c.after))
		for kind := range changeKinds {
			if n := diff.Count(kind); (n == 1) != (kind == c.want) {
				t.Errorf("%q to %q: %d changes of kind %d, want only kind %d", c.before, c.after, n, kind, c.want)
			}
		}
		if diff.Failed() != (c.want == Regressed || c.want == LostCoverage) {
			t.Errorf("%q to %q: failed is %t", c.before, c.after, diff.Failed())
		}
	}
}

func TestADeviceThatVanishedIsLostCoverage(t *testing.T) {
	older := runOf("a:pass b:pass")
	older.Devices = append(older.Devices, result.Device{Index: 1, Slug: "cpu"})
	older.Cases[1].Device = 1
	if diff := Compare(older, runOf("a:pass")); diff.Count(LostCoverage) != 1 || diff[1].New != nil {
		t.Errorf("got %+v", diff)
	}
}

func TestARunDoesNotDifferFromItself(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		run := anyRun(t)
		for kind := range changeKinds {
			if n := Compare(run, run).Count(kind); n > 0 {
				t.Fatalf("%d changes of kind %d", n, kind)
			}
		}
	})
}
