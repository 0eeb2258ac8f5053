package gate

import (
	"slices"
	"strings"
	"testing"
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
		"skips:1: error parsing regexp: missing argument":        {skips: "*glob*"},
	} {
		if _, err := files.load(t.TempDir()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
