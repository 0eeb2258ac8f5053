package gate

import (
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/clconform/clconform/harness/pattern"
	"github.com/clconform/clconform/harness/result"
)

var anyPattern = rapid.SampledFrom(append([]string{
	"s", "s/", "s/a", "s/a/", "s/b/", "s/grown/", "s/a/*", "s/*=1", "*n=2", "*", "s/b*", "cts_a", "s/gone",
}, thoroughIDs...))

func anyRun(t *rapid.T) *result.Run {
	var cases []string
	for _, id := range defaultIDs {
		attempts := []string{"pass", "", "fail", "crash", "timeout", "skip", "not_run", "error", "fail,pass", "crash,fail"}
		if status := rapid.SampledFrom(attempts).Draw(t, id); status != "" {
			cases = append(cases, strings.TrimPrefix(id, "s/")+":"+status)
		}
	}
	return runOf(strings.Join(cases, " "))
}

func update(t rapidOrTesting, g *Gate, run *result.Run) (text string) {
	revisions, err := g.Update(g.Judge(run))
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(revisions[0].Path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestUpdateChangesOnlyWhatItMust(t *testing.T) {
	const before = `# bug 1
s/a/n=1,Fail
s/a/n=2,Fail,0.5 # sad

# did not run
s/b/n=big1,Crash
s/gone,Fail
`
	const after = `# bug 1
s/a/n=2,Crash,0.5 # sad

# did not run
s/b/n=big1,Crash

# s/a: clFinish returns (fail)
s/a/n=3,Fail

# Skipped: no fp64
s/b/,Skip
`
	run := runOf("a/n=1:pass a/n=2:crash a/n=3:fail b/n=1:skip b/n=2:skip grown:fail,pass")
	run.Rules = map[string]result.Rule{"s/a": {Call: "clFinish", Text: "returns"}}
	if got := update(t, gateFiles{baseline: before}.mustLoad(t, t.TempDir()), run); got != after {
		t.Errorf("got\n%s\nwant\n%s", got, after)
	}
}

func TestOneUpdateTurnsAnyRunGreen(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		var lines []string
		for _, p := range rapid.SliceOfN(anyPattern, 0, 5).Draw(t, "patterns") {
			lines = append(lines, "# on "+p, p+","+rapid.SampledFrom([]string{"Fail", "Crash", "Timeout", "Skip"}).Draw(t, "status"))
		}
		g, run := gateFiles{baseline: strings.Join(lines, "\n")}.mustLoad(t, dir), anyRun(t)
		text := update(t, g, run)
		if v := g.Judge(run); v.Failed() {
			t.Fatalf("still red: %v with\n%s", v.Devices[0].Outcomes, text)
		}
		if again := update(t, g, run); again != text {
			t.Fatalf("a second update changed\n%s\ninto\n%s", text, again)
		}
		for _, line := range lines {
			name, _, _ := strings.Cut(line, ",")
			ran := slices.ContainsFunc(run.Cases, func(c result.Case) bool { return pattern.Pattern(name).Match(c.ID, c.CTS) })
			if !ran && name != "s/gone" && !slices.Contains(strings.Split(text, "\n"), line) {
				t.Fatalf("%q is lost from\n%s", line, text)
			}
		}
	})
}

func TestTheBaselinesIndexAgreesWithPatterns(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		patterns := rapid.SliceOfN(anyPattern, 1, 3).Draw(t, "patterns")
		g := gateFiles{baseline: strings.Join(patterns, ",Fail\n") + ",Fail"}.mustLoad(t, dir)
		for _, id := range thoroughIDs {
			listed := slices.ContainsFunc(patterns, func(p string) bool {
				return p == id || !smallWorld.IsCase(p) && pattern.Pattern(p).Match(id, ctsOf(id))
			})
			if g.Unexpected(result.Case{ID: id, CTS: ctsOf(id), Status: result.Fail}) == listed {
				t.Fatalf("%s is listed: %t, but the gate says otherwise", id, listed)
			}
		}
	})
}
