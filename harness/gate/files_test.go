package gate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestUntidyFilesReadAsCleanOnes(t *testing.T) {
	for _, files := range []gateFiles{
		{baseline: "s/a/n=1,Fail\n", flakes: "n=2$\n", skips: "^s/a/n=3$\n"},
		{baseline: "\uFEFFs/a/n=1,FAIL\r\n\r\n", flakes: "\uFEFFn=2$\r\n\r\n", skips: "\uFEFF^s/a/n=3$\r\n"},
		{baseline: " # why\n\n \ts/a/n=1 , fail ,0.3,more", flakes: "# why\n  \n n=2$ ", skips: "\n\t^s/a/n=3$\t"},
		{baseline: "\"# why, oh why\",\n,\n\"s/a/n=1\",\"Fail\" # bug 7\n", flakes: "n=2$", skips: "n=3$"},
	} {
		v := files.mustLoad(t, t.TempDir()).Judge(runOf("a/n=1:fail a/n=2:fail a/n=3:fail b/n=1:pass"))
		if got := v.Devices[0].Outcomes; !slices.Equal(got, []Outcome{ExpectedFail, KnownFlake, Skip, Pass}) || v.Failed() {
			t.Errorf("%+v gave %v", files, got)
		}
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for want, files := range map[string]gateFiles{
		`baseline:2: "s/a" is not ID,Status`:                     {baseline: "# why\ns/a"},
		`baseline:1: ",Fail" is not ID,Status`:                   {baseline: ",Fail"},
		`baseline:3: status "Pass" is not Fail, Crash, Timeout`:  {baseline: "\n\ns/a,Pass"},
		`baseline:1: "s/a b" is neither a case ID nor a pattern`: {baseline: "s/a b,Fail"},
		"baseline:1: a NUL or a lone CR":                         {baseline: "s/a,Fail\rs/b,Fail"},
		"baseline:2: the line is above the size limit":           {baseline: "\n" + strings.Repeat("a", 1<<17)},
		"flakes:2: error parsing regexp: missing closing )":      {flakes: "ok\n(open"},
		`flakes:2: "s/none|" matches every case`:                 {flakes: "ok\ns/none|"},
		`flakes:1: "^s/" matches every case`:                     {flakes: "^s/"},
		"skips:500001: the file is above the size limit":         {skips: strings.Repeat("\n", 600_000)},
		"skips:1: error parsing regexp: missing argument":        {skips: "*glob*"},
	} {
		if _, err := files.load(t.TempDir()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func indexed(lines []string) *expressions {
	list, err := readExpressions(&source{map[string][]string{"f": lines}}, []string{"f"})
	if err != nil {
		panic(err)
	}
	return list
}

func TestTheIndexOfExpressionsFindsTheFirstLineThatMatches(t *testing.T) {
	piece := rapid.SampledFrom([]string{"a", "b", "ab", "/", ".", ".*", "^", "$", "|", "(a|b/)", "(ab|)", "(ba)?", "(b/)+", "(?i:AB)", "[ab]", "B"})
	line := rapid.Map(rapid.SliceOfN(piece, 1, 5), func(pieces []string) string { return strings.Join(pieces, "") })
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(line, 1, 8).Draw(t, "lines")
		list := indexed(lines)
		for _, id := range rapid.SliceOfN(rapid.StringMatching(`[ab/]{1,7}`), 20, 20).Draw(t, "ids") {
			want := 1 + slices.IndexFunc(lines, func(line string) bool { return regexp.MustCompile(line).MatchString(id) })
			if place, _ := list.find(id); place.Line != want {
				t.Fatalf("%s: got line %d, want %d", id, place.Line, want)
			}
		}
	})
}

func BenchmarkASkipsFileOfTenThousandLines(b *testing.B) {
	var lines []string
	for n := range 10_000 {
		lines = append(lines, fmt.Sprintf("^buffers/test_%d/type=.*/flags=none/n=%d$", n%100, n))
	}
	list := indexed(lines)
	for b.Loop() {
		list.has("buffers/test_7/type=int4/flags=use_host_ptr/n=5007")
	}
}
