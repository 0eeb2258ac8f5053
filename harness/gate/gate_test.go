package gate

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/clconform/clconform/harness/pattern"
	"github.com/clconform/clconform/harness/result"
)

func init() { _ = flag.Set("rapid.seed", "1") }

// The catalogue of these tests. The second case of s/grown came with a later, implicit axis.
var (
	defaultIDs  = []string{"s/a/n=1", "s/a/n=2", "s/a/n=3", "s/b/n=1", "s/b/n=2", "s/grown", "s/grown/m=2"}
	thoroughIDs = append(slices.Clone(defaultIDs), "s/b/n=big1", "s/b/n=big2")
	smallWorld  = Catalogue{
		IsCase: func(id string) bool { return slices.Contains(thoroughIDs, id) },
		Matching: func(p pattern.Pattern, thorough bool) []string {
			ids := map[bool][]string{false: defaultIDs, true: thoroughIDs}[thorough]
			return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !p.Match(id, ctsOf(id)) })
		},
	}
)

func ctsOf(id string) []string { return []string{"cts_" + strings.Split(id, "/")[1]} }

// runOf reads cases such as "a/n=1:fail,pass b/n=1:skip", with the statuses of retries after the first.
// A severity follows an "@".
func runOf(text string) *result.Run {
	run := &result.Run{Complete: true, Devices: []result.Device{{Slug: "gpu"}}}
	for field := range strings.FieldsSeq(text) {
		field, severity, _ := strings.Cut(field, "@")
		name, attempts, _ := strings.Cut(field, ":")
		var statuses []result.Status
		for status := range strings.SplitSeq(attempts, ",") {
			statuses = append(statuses, result.Status(status))
		}
		c := result.Case{ID: "s/" + name, CTS: ctsOf("s/" + name), Status: statuses[0], Retries: statuses[1:], Severity: result.Severity(severity)}
		switch c.Status {
		case result.Skip:
			c.Reason, c.Message = result.Unsupported, "no fp64"
		case result.NotRun:
			c.Reason = result.Timeouts
		}
		run.Cases = append(run.Cases, c)
	}
	return run
}

type gateFiles struct {
	baseline, flakes, skips string
	strict                  bool
	failOn                  result.Severity
}

func (f gateFiles) load(dir string) (*Gate, error) {
	write := func(name, text string) []string {
		_ = os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666) // Load reports a missing file
		return []string{filepath.Join(dir, name)}
	}
	options := Options{Baselines: write("baseline", f.baseline), Flakes: write("flakes", f.flakes), Skips: write("skips", f.skips), Strict: f.strict, FailOn: f.failOn}
	return Load(options, runOf("").Devices, smallWorld)
}

func (f gateFiles) mustLoad(t rapidOrTesting, dir string) *Gate {
	g, err := f.load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

type rapidOrTesting interface{ Fatal(...any) }

func TestJudge(t *testing.T) {
	const green, red = false, true
	type files = gateFiles
	type want = []Outcome
	for name, c := range map[string]struct {
		files  files
		run    string
		want   want
		failed bool
	}{
		"a new failure":               {files{}, "a/n=1:fail a/n=2:pass", want{Fail, Pass}, red},
		"a listed failure":            {files{baseline: "s/a/n=1,Fail"}, "a/n=1:fail", want{ExpectedFail}, green},
		"a listed failure crashes":    {files{baseline: "s/a/n=1,Fail"}, "a/n=1:crash", want{Crash}, red},
		"either of two lines":         {files{baseline: "s/a/n=1,Fail\ns/a/n=1,Crash"}, "a/n=1:crash", want{ExpectedFail}, green},
		"a listed case passes":        {files{baseline: "s/a/n=1,Fail"}, "a/n=1:pass", want{Improvement}, red},
		"a line names no case":        {files{baseline: "s/gone,Fail"}, "a/n=1:pass", want{Pass}, red},
		"lines for cases not chosen":  {files{baseline: "s/b/n=1,Fail\ns/b/n=big1,Fail"}, "a/n=1:pass", want{Pass}, green},
		"a pattern excuses some":      {files{baseline: "s/b,Fail"}, "b/n=1:fail b/n=2:pass", want{ExpectedFail, Pass}, green},
		"a CTS name is a pattern":     {files{baseline: "cts_b,Fail"}, "a/n=1:fail b/n=1:fail", want{Fail, ExpectedFail}, red},
		"all of a pattern pass":       {files{baseline: "s/b/*,Fail"}, "b/n=1:pass b/n=2:pass", want{Improvement, Improvement}, red},
		"part of a pattern ran":       {files{baseline: "s/b/*,Fail"}, "b/n=1:pass", want{Pass}, green},
		"part of a thorough pattern":  {files{baseline: "*big*,Fail"}, "b/n=big1:pass", want{Pass}, green},
		"the user skipped a part":     {files{baseline: "s/b/,Fail", skips: "n=2"}, "b/n=1:pass b/n=2:pass", want{Pass, Skip}, green},
		"an ID wins over a pattern":   {files{baseline: "s/b/,Fail\ns/b/n=1,Crash"}, "b/n=1:fail", want{Fail}, red},
		"an ID is no prefix":          {files{baseline: "s/grown,Fail"}, "grown:fail grown/m=2:fail", want{ExpectedFail, Fail}, red},
		"cases behind timeouts":       {files{baseline: "s/b/,Timeout"}, "b/n=1:timeout b/n=2:not_run", want{ExpectedFail, ExpectedFail}, green},
		"unlisted, behind timeouts":   {files{baseline: "s/b/n=1,Timeout"}, "b/n=1:timeout b/n=2:not_run", want{ExpectedFail, NotRun}, red},
		"an advisory":                 {files{strict: true}, "a/n=1:crash@advisory a/n=2:fail,pass@advisory", want{ExpectedFail, ExpectedFail}, green},
		"an advisory, on request":     {files{failOn: result.Advisory}, "a/n=1:fail@advisory", want{Fail}, red},
		"at the bar and below":        {files{failOn: result.WrongQuery}, "a/n=1:fail@wrong_query a/n=2:crash@invalid_call_crashes", want{Fail, ExpectedFail}, red},
		"no severity is no excuse":    {files{failOn: result.WrongData}, "a/n=1:fail", want{Fail}, red},
		"a mild line passes":          {files{baseline: "s/a/n=1,Fail,advisory\ns/b/,Fail,advisory"}, "a/n=1:pass b/n=1:pass b/n=2:pass", want{Pass, Pass, Pass}, green},
		"a mild line changes":         {files{baseline: "s/a/n=1,Fail\ns/b/,Fail"}, "a/n=1:crash@advisory b/n=1:crash@advisory b/n=2:pass", want{ExpectedFail, ExpectedFail, Pass}, green},
		"a worse symptom":             {files{baseline: "s/a/,Fail, Wrong_Error_Code"}, "a/n=1:fail@invalid_call_accepted a/n=2:fail@wrong_error_code", want{Fail, ExpectedFail}, red},
		"worse than advisory":         {files{baseline: "s/a/n=1,Fail,advisory"}, "a/n=1:fail@wrong_error_code", want{Fail}, red},
		"a milder symptom":            {files{baseline: "s/a/n=1,Fail,wrong_data"}, "a/n=1:fail@wrong_query", want{ExpectedFail}, green},
		"the user's third column":     {files{baseline: "s/a/n=1,Fail,0.5,advisory"}, "a/n=1:fail@wrong_data", want{ExpectedFail}, green},
		"behind unlisted timeouts":    {files{}, "b/n=1:timeout b/n=2:not_run", want{Timeout, NotRun}, red},
		"a flake":                     {files{}, "a/n=1:fail,pass", want{Flake}, green},
		"a flake, strictly":           {files{strict: true}, "a/n=1:fail,pass", want{Flake}, red},
		"a flake needs a pass":        {files{}, "a/n=1:fail,crash", want{Fail}, red},
		"a listed flake":              {files{flakes: "a/n=[12]"}, "a/n=1:fail a/n=2:crash,pass", want{KnownFlake, KnownFlake}, green},
		"a listed flake never passes": {files{flakes: "^s/a"}, "a/n=1:fail,fail", want{Fail}, red},
		"a listed flake passes":       {files{baseline: "s/a/n=1,Fail", flakes: "s/a"}, "a/n=1:pass", want{KnownFlake}, green},
		"skips are unanchored":        {files{skips: `n=1$`}, "a/n=1:crash a/n=2:pass", want{Skip, Pass}, green},
		"an unlisted skip":            {files{}, "a/n=1:skip", want{Skip}, green},
		"an unlisted skip, strictly":  {files{baseline: "s/b/,Skip", strict: true}, "a/n=1:skip b/n=1:skip", want{UnlistedSkip, Skip}, red},
	} {
		v := c.files.mustLoad(t, t.TempDir()).Judge(runOf(c.run))
		if got := v.Devices[0].Outcomes; !slices.Equal(got, c.want) || v.Failed() != c.failed {
			t.Errorf("%s: got %v, failed %t; want %v, failed %t", name, got, v.Failed(), c.want, c.failed)
		}
	}
}

func TestAThoroughRunNeedsAllOfAPatternToImprove(t *testing.T) {
	run := runOf("b/n=1:pass b/n=2:pass b/n=big1:pass")
	run.Selection.Thorough = true
	if (gateFiles{baseline: "s/b/,Fail"}).mustLoad(t, t.TempDir()).Judge(run).Failed() {
		t.Error("the pattern is an improvement, though s/b/n=big2 did not run")
	}
}

func TestDoubt(t *testing.T) {
	g := gateFiles{}.mustLoad(t, t.TempDir())
	for _, c := range []struct{ run, shard, want string }{
		{"a/n=1:pass a/n=2:skip", "1/1", ""},
		{"", "1/1", "no case ran"},
		{"", "1/2", ""},
		{"a/n=1:skip", "1/1", "every case was skipped"},
		{"a/n=1:error", "1/2", "1 case ended in an error of clconform itself"},
		{"a/n=1:not_run", "1/1", "the run is incomplete: 1 case did not run"},
	} {
		run := runOf(c.run)
		run.Selection.Shard = c.shard
		if got := g.Judge(run).Doubt(); got != c.want {
			t.Errorf("%q in shard %s: got %q, want %q", c.run, c.shard, got, c.want)
		}
	}
}

func TestWhatTheSummaryCounts(t *testing.T) {
	run := runOf("a/n=1:fail a/n=2:pass a/n=3:pass b/n=1:skip b/n=2:skip grown:fail@advisory grown/m=2:fail@wrong_error_code")
	files := gateFiles{baseline: "s/a/,Fail\ns/b/n=1,Skip", flakes: "big1\nnowhere", skips: "^n=1", failOn: result.WrongQuery}
	v := files.mustLoad(t, t.TempDir()).Judge(run)
	if d := v.Devices[0]; d.CoveredPasses != 2 || d.NewSkips != 1 || d.Advisories != 1 || d.Tolerated != 1 {
		t.Errorf("got %+v", d)
	}
	if len(v.Unmatched) != 2 || v.Unmatched[0].Text != "nowhere" || v.Unmatched[1].Text != "^n=1" {
		t.Errorf("the lines that match nothing are %v", v.Unmatched)
	}
}

func TestAFlakesFileDoesNotExcuseWhatComesBackWithItsHistory(t *testing.T) {
	run := runOf("a/n=1:fail a/n=2:fail,pass")
	run.Cases[0].After, run.Cases[1].After = []string{"s/grown"}, []string{"s/grown"}
	if d := (gateFiles{flakes: "s/a"}).mustLoad(t, t.TempDir()).Judge(run).Devices[0]; d.Tally[Fail] != 2 {
		t.Errorf("got %v", d.Outcomes)
	}
}

func TestAnInconclusiveSkipIsNoMissingFeature(t *testing.T) {
	run := runOf("a/n=1:skip a/n=2:pass")
	run.Cases[0].Reason = result.Inconclusive
	if text := update(t, gateFiles{}.mustLoad(t, t.TempDir()), run); text != "" {
		t.Errorf("the baseline is now %q", text)
	}
}
