package gate

import (
	"fmt"
	"os"
	"regexp"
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
		attempts := []string{"pass", "", "fail", "crash", "timeout", "skip", "not_run", "error", "fail,pass", "crash,fail", "fail@wrong_data", "fail@wrong_query", "crash@advisory"}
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

# With s/a, it ends as fail, for n=3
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
			lines = append(lines, "# on "+p, p+","+rapid.SampledFrom([]string{"Fail", "Crash", "Timeout", "Skip", "Fail,wrong_query", "Fail,advisory,x", "Crash,x"}).Draw(t, "status"))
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

func TestNewPatternsMatchOnlyCasesThatEndedAlike(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		g, run := gateFiles{}.mustLoad(t, dir), anyRun(t)
		text := update(t, g, run)
		for _, id := range defaultIDs {
			i := slices.IndexFunc(run.Cases, func(c result.Case) bool { return c.ID == id })
			for _, l := range g.devices[0].baseline.match(&result.Case{ID: id}).deciding() {
				if givenUp := l.entries[0].Status == result.Timeout; !givenUp && (i < 0 || !l.expects(&run.Cases[i])) {
					t.Fatalf("%s covers %s in\n%s", l.pattern, id, text)
				}
			}
		}
	})
}

func TestUpdateWritesAndTightensSeverities(t *testing.T) {
	const before = "s/a/n=1,Fail # old\ns/a/n=2,Fail,wrong_data,mine\ns/a/n=3,Fail,mine\ns/b/,Fail,wrong_data\n"
	const after = "s/a/n=1,Fail,wrong_query # old\ns/a/n=2,Fail,wrong_query,mine\ns/a/n=3,Fail,mine\ns/b/,Fail,wrong_query\n"
	run := runOf("a/n=1:fail@wrong_query a/n=2:fail@wrong_query a/n=3:fail@wrong_query b/n=1:fail@wrong_query b/n=2:fail@wrong_error_code grown:fail@advisory")
	if got := update(t, gateFiles{baseline: before}.mustLoad(t, t.TempDir()), run); got != after {
		t.Errorf("got\n%s\nwant\n%s", got, after)
	}
}

func TestCoverFindsTheAxisThatMatters(t *testing.T) {
	var all universe
	for _, test := range []string{"a/fill", "a/read", "a/read_async"} {
		for _, element := range []string{"double", "double2", "int", "int2"} {
			for _, flags := range []string{"none", "use"} {
				all = append(all, test+"/type="+element+"/flags="+flags)
			}
		}
	}
	for broken, want := range map[string]string{
		"double": "[a/*/type=double*]", "read": "[a/read*]", "fill.*use": "[a/fill/*/flags=use]",
		"fill.*int/|read/.*int/.*use": "[a/fill/type=int/ a/read/type=int/flags=use]",
	} {
		isBroken := regexp.MustCompile(broken).MatchString
		wanted := slices.DeleteFunc(slices.Clone(all), func(id string) bool { return !isBroken(id) })
		if got := fmt.Sprint(all.cover(wanted, isBroken)); got != want {
			t.Errorf("%s: got %s, want %s", broken, got, want)
		}
	}
}

func TestACoverIsExact(t *testing.T) {
	anyID := rapid.StringMatching(`suite/(read|read_rect|write)(/type=(int|int2|uint))?(/flags=(none|use_ptr|copy_ptr))?(/errcode=null)?`)
	rapid.Check(t, func(t *rapid.T) {
		all := universe(slices.Sorted(slices.Values(rapid.SliceOfNDistinct(anyID, 2, 30, rapid.ID).Draw(t, "all"))))
		wanted := slices.DeleteFunc(slices.Clone(all), func(id string) bool { return rapid.IntRange(0, 3).Draw(t, id) == 0 })
		patterns := all.cover(wanted, func(id string) bool { return slices.Contains(wanted, id) })
		for _, id := range all {
			matches := func(p pattern.Pattern) bool {
				return string(p) == id || !slices.Contains(all, string(p)) && p.Match(id, nil)
			}
			if slices.ContainsFunc(patterns, matches) != slices.Contains(wanted, id) {
				t.Fatalf("%v for %v is wrong about %s", patterns, wanted, id)
			}
		}
	})
}

func TestABugThatDamagesMemoryIsListedWithBothEndings(t *testing.T) {
	damaged := func(cases string) *result.Run {
		run := runOf(cases)
		for i := range run.Cases {
			symptom := map[result.Status]result.Symptom{result.Fail: result.WrongBytes, result.Crash: result.Crashed}[run.Cases[i].Status]
			run.Cases[i].Failure = &result.Failure{Symptom: symptom, Function: "clCopy", Rule: result.Rule{Call: "clCopy"}}
		}
		return run
	}
	const wrong, crashed = ":fail@wrong_data", ":crash@valid_call_fails"
	for first, green := range map[string]bool{"b/n=1" + wrong + " b/n=2" + crashed: true, "b/n=1" + wrong + " b/n=2" + wrong: false} {
		g := gateFiles{}.mustLoad(t, t.TempDir())
		if text := update(t, g, damaged(first)); g.Judge(damaged("b/n=1"+crashed+" b/n=2"+wrong)).Failed() == green {
			t.Errorf("after %s, the baseline is\n%s", first, text)
		}
	}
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
