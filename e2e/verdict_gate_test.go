package e2e

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/joshdk/go-junit"

	"github.com/clconform/clconform/harness/result"
)

// edit saves a changed copy of some results.
func (m machine) edit(t *testing.T, from, to string, change func(*result.Run)) {
	t.Helper()
	run := readResults(t, m.path(from))
	change(&run)
	data, err := json.Marshal(run)
	if err != nil {
		t.Fatal(err)
	}
	m.write(t, to, string(data))
}

func TestFailOnSetsTheBarOfEveryCommand(t *testing.T) {
	m := inFolder(t)
	m.clconform(t, "run", badRead, goodWrite, "--json", "good.json").expect(t, 0)
	for _, severity := range []result.Severity{result.WrongErrorCode, result.Advisory} {
		m.edit(t, "good.json", string(severity), func(r *result.Run) { r.Cases[0].Status, r.Cases[0].Severity = result.Fail, severity })
	}
	for _, command := range [][]string{{"report"}, {"merge"}, {"diff", "good.json"}} {
		m.clconform(t, append(command, "wrong_error_code")...).expect(t, 1)
		m.clconform(t, append(command, "wrong_error_code", "--fail-on", "Invalid_Call_Accepted")...).expect(t, 0)
		m.clconform(t, append(command, "advisory")...).expect(t, 0)
		m.clconform(t, append(command, "advisory", "--fail-on", "advisory")...).expect(t, 1)
	}
	m.clconform(t, "report", "advisory", "--csv", "-", "--junit", "r.xml").expect(t, 0, badRead+",Warn,", "1 passed, 1 advisory")
	if slices.ContainsFunc(m.readJUnit(t, "r.xml"), func(c junit.Test) bool { return c.Status == junit.StatusFailed }) {
		t.Error("an advisory case is a failure in JUnit")
	}
}

func TestResultsMustHoldTheCasesOfTheirSelection(t *testing.T) {
	m := inFolder(t)
	m.clconform(t, "run", fiveReads, "--json", "whole.json").expect(t, 0)
	for name, change := range map[string]func(*result.Run){
		"deleted":  func(r *result.Run) { r.Cases = r.Cases[1:] },
		"added":    func(r *result.Run) { r.Cases = append(r.Cases, result.Case{ID: goodWrite, Status: result.Pass}) },
		"replaced": func(r *result.Run) { r.Cases[0].ID = goodWrite },
	} {
		m.edit(t, "whole.json", name, change)
		m.clconform(t, "merge", name).expect(t, 3, name, "do not hold the cases of their selection")
		m.clconform(t, "report", name).expect(t, 3, "NO VERDICT: the results do not hold")
	}
}

func TestNewSkipsAndIdleLinesAreNamed(t *testing.T) {
	m := inFolder(t, "known.csv", "buffers/read/,Fail\n", "flakes", "^buffers/fill/\n^buffers/raed\n")
	m.driver = "rusticl" // it lacks double
	m.clconform(t, "run", "buffers/read/type=double/flags=none", fiveReads, "--baseline", "known.csv", "--flakes", "flakes").
		expect(t, 0, "Changes from the baseline: 1 new skip\n", "patterns also cover 5 passing cases", "UNUSED ^buffers/raed  matches no case (flakes:2)")
}

func TestAHeaderThatDoesNotMatchLeadsTheOutput(t *testing.T) {
	m := inFolder(t, "other.csv", "# device: platform~nvidia\n", "remark.csv", "# device: the one under my desk\n")
	if out := m.clconform(t, "run", badRead, "--baseline", "other.csv", "--json", "r.json").expect(t, 0); !strings.HasPrefix(out.stdout, `WARNING: the "# device:" header does not match: other.csv:1`) {
		t.Errorf("the output is\n%s", out.stdout)
	}
	for _, flags := range [][]string{{"remark.csv"}, {"new.csv", "--update-baseline"}} {
		if out := m.clconform(t, append([]string{"report", "r.json", "--baseline"}, flags...)...).expect(t, 0); strings.Contains(out.stdout, "WARNING") {
			t.Errorf("with %s, the output is\n%s", flags[0], out.stdout)
		}
	}
	if text := m.read(t, "new.csv"); text != "# device: platform~Portable Computing Language,type=cpu\n" {
		t.Errorf("the new baseline is %q", text)
	}
}

func TestNoReportSaysPassedWithStatus3(t *testing.T) {
	m := inFolder(t)
	out := m.clconform(t, "run", badRead, "--markdown", "r.md", "--csv", "/dev/full").expect(t, 3, "NO VERDICT: cannot write /dev/full")
	if all := out.stdout + m.read(t, "r.md"); strings.Contains(all, "PASSED") {
		t.Error(all)
	}
}

func TestAReaderThatLeavesCostsNoReport(t *testing.T) {
	m := inFolder(t).with(knownBug)
	// The reader has gone before the run starts.
	m.shell(t, `exec 3> >(true); wait $!; clconform run `+badRead+` --json - --csv r.csv --junit r.xml >&3 2>&3`).expect(t, 1)
	if !strings.HasPrefix(m.read(t, "r.csv"), badRead+",Fail") || len(m.readJUnit(t, "r.xml")) != 1 {
		t.Error("a report is wrong")
	}
}

func TestGateFilesMayBePipesButNotEndless(t *testing.T) {
	m := inFolder(t).with(knownBug, twinDevices)
	m.shell(t, fmt.Sprintf("clconform run %s --json r.json --baseline <(echo %[1]s,Fail)", badRead)).expect(t, 0, "2 failed as expected")
	for _, command := range []string{"report r.json --baseline", "report r.json --skips", "report"} {
		m.shell(t, "clconform "+command+" <(yes '')").expect(t, 2, "above the size limit")
	}
}

func TestARerunLineGivesTheHistoryToTheRun(t *testing.T) {
	m := inFolder(t)
	m.with(knownBug).clconform(t, "run", badRead, "--json", "r.json").expect(t, 1)
	for _, length := range []int{1, 500} {
		after := slices.Repeat([]string{goodWrite}, length)
		m.edit(t, "r.json", "after.json", func(r *result.Run) { r.Cases[0].After = after })
		line := regexp.MustCompile(`rerun  (.*)`).FindStringSubmatch(m.clconform(t, "report", "after.json").expect(t, 1).stdout)[1]
		want := "run --device 0 --seed 1 --cases -\n" + strings.Join(append(after, badRead, ""), "\n")
		if out := execute(t, m.command("sh", "-c", `clconform() { echo "$@"; cat; }; `+line)); out.stdout != want || len(line) > 500 {
			t.Errorf("%s gave\n%s", line, out.stdout)
		}
	}
}
