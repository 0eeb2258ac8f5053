package e2e

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/clconform/clconform/harness/result"
)

type bugRow struct {
	Key, Severity, Title, Spec, Rerun string
	Cases                             int
	Devices                           []struct{ State string }
}

func (m machine) bugs(t *testing.T, args ...string) []bugRow {
	t.Helper()
	var file struct{ Bugs []bugRow }
	if out := m.clconform(t, append([]string{"bugs", "--json", "-"}, args...)...); json.Unmarshal([]byte(out.stdout), &file) != nil {
		t.Fatalf("%+v", out)
	}
	return file.Bugs
}

func TestTwoFaultsAreTwoRowsWorstFirst(t *testing.T) {
	m := inFolder(t).with("fill_truncates_pattern,size_query_rounds_up")
	cases := []string{"buffers/fill/type=long*", "buffers/fill_pattern", "buffers/size_query", "--history-time", "0"}
	m.with("").clconform(t, append([]string{"run", "--json", "good.json"}, cases...)...).expect(t, 0)
	run := m.clconform(t, append([]string{"run", "--json", "bad.json", "--markdown", "bad.md"}, cases...)...).expect(t, 1, "2 bugs in")
	rows := m.bugs(t, "bad.json")
	if len(rows) != 2 || !strings.HasPrefix(rows[0].Title, "clEnqueueFillBuffer gives wrong bytes") || rows[1].Severity != "wrong_query" || !strings.HasSuffix(rows[0].Spec, "#clEnqueueFillBuffer") {
		t.Fatalf("got %+v", rows)
	}
	for name, text := range map[string]string{"run": run.stdout, "Markdown": m.read(t, "bad.md"), "diff": m.clconform(t, "diff", "good.json", "bad.json").expect(t, 1).stdout} {
		if worst := strings.Index(text, "clEnqueueFillBuffer gives"); worst < 0 || worst > 400 || strings.Index(text, "clGetMemObjectInfo gives") < worst {
			t.Errorf("%s does not lead with the rows:\n%s", name, text)
		}
	}
	m.shell(t, rows[0].Rerun).expect(t, 1, "1 case: 1 failed")

	_, again := m.run(t, append(cases, "--seed", "7")...)
	for _, c := range again.Cases {
		if c.Status.Broken() != slices.ContainsFunc(rows, func(row bugRow) bool { return row.Key == c.Bug }) {
			t.Errorf("with another seed, %s is %s with the bug %q", c.ID, c.Status, c.Bug)
		}
	}
	if both := m.bugs(t, "bad.json", "good.json"); len(both) != 2 || both[0].Devices[0].State != "broken" || both[0].Devices[1].State != "ok" {
		t.Errorf("side by side: %+v", both)
	}

	m.clconform(t, "report", "bad.json", "buffers/size_query", "--json", "part.json", "--baseline", "known.csv", "--update-baseline").expect(t, 0)
	if left := m.bugs(t, "bad.json", "--baseline", "known.csv"); len(left) != 1 || left[0].Key != rows[0].Key {
		t.Errorf("with a baseline of the second: %+v", left)
	}
	m.clconform(t, "report", "part.json").expect(t, 1, "1 bug in")
	m.clconform(t, "report", "bad.json", "images").expect(t, 2, `"images" matches no case of bad.json`)
	m.clconform(t, "bugs", "bad.json", "--json", "bad.json").expect(t, 2, "would overwrite the results file")
}

func TestABrokenReadIsBlamedForTheTestsThatRelyOnIt(t *testing.T) {
	m := inFolder(t).with("read_drops_last_byte")
	m.clconform(t, "run", fiveReads, fiveWrites, "buffers/fill/type=int4", "buffers/copy/type=int4", "--history-time", "0", "--json", "r.json").expect(t, 1)
	if rows := m.bugs(t, "r.json"); len(rows) != 1 || !strings.HasPrefix(rows[0].Title, "clEnqueueReadBuffer ") || rows[0].Cases <= 5 {
		t.Errorf("got %+v", rows)
	}
}

func TestAGreenRunIsAFewLines(t *testing.T) {
	out := machine{}.clconform(t, "run", "buffers/*/type=int4/flags=none").expect(t, 0)
	if strings.Count(out.stdout, "\n") > 10 {
		t.Error(out.stdout)
	}
}

func TestAnUpdatedBaselineHasPatternsThatCoverNoPass(t *testing.T) {
	m := inFolder(t).with(knownBug)
	out, run := m.run(t, "buffers/write", "--history-time", "0", "--baseline", "known.csv", "--update-baseline")
	out.expect(t, 0, "1 line added")
	broken := len(slices.DeleteFunc(run.Cases, func(c result.Case) bool { return !c.Status.Broken() }))
	if text := m.read(t, "known.csv"); broken < 10 || strings.Contains(out.stdout, "also cover") || !strings.Contains(text, "\nbuffers/write/*/flags=alloc_copy_host_ptr,Fail,wrong_data\n") {
		t.Errorf("for %d cases, the baseline is\n%s", broken, text)
	}
}
