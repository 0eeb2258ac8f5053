package e2e

import (
	"strings"
	"testing"
)

// Release 0.2.0 gave this test more cases.
const grownTest, newerCases = "buffers/threads", "buffers/threads/*/object=sub_buffer"

func TestAsOfRefusesWhatTheReleaseLacks(t *testing.T) {
	m := inFolder(t)
	newer, _, _ := strings.Cut(m.clconform(t, "list", newerCases).expect(t, 0).stdout, "\n")
	m.write(t, "cases", goodWrite+"\n"+newer+"\n")
	m.clconform(t, "list", "--as-of", "0.1.0", newerCases).expect(t, 2, "no case of release 0.1.0, only newer ones")
	m.clconform(t, "run", "--as-of", "0.1.0", "--cases", "cases").expect(t, 2, "cases:2:", "no case of release 0.1.0")
	m.clconform(t, "list", "--as-of", "99.0.0").expect(t, 2, "newer than this clconform", "0.1.0")
	m.clconform(t, "list", "--as-of", "0.0.9").expect(t, 2, "not a release")
	m.clconform(t, "explain", newer).expect(t, 0, "added  in clconform 0.2.0")
}

func TestAPinnedGateIsNotJudgedByNewerCases(t *testing.T) {
	baseline := newerCases + ",Fail\n" + grownTest + "/,Crash\n"
	m := inFolder(t, "baseline", baseline)
	for _, shard := range []string{"1", "2"} {
		m.clconform(t, "run", grownTest, "--as-of", "v0.1", "--shard", shard+"/2", "--json", shard).expect(t, 0, "the cases of 0.1.0")
	}
	m.clconform(t, "merge", "1", "2", "--baseline", "baseline", "--json", "whole").expect(t, 0)
	if whole := m.read(t, "whole"); strings.Contains(whole, "object=sub_buffer") || !strings.Contains(whole, `"as_of": "0.1.0"`) {
		t.Errorf("the merged results are not those of 0.1.0:\n%s", whole)
	}
	m.clconform(t, "report", "whole", "--baseline", "baseline", "--update-baseline").expect(t, 0)
	if now := m.read(t, "baseline"); now != baseline {
		t.Errorf("lines about cases that did not run were changed:\n%s", now)
	}
	m.write(t, "2", strings.Replace(m.read(t, "2"), `"as_of": "0.1.0"`, `"as_of": "0.2.0"`, 1))
	m.clconform(t, "merge", "1", "2").expect(t, 2, "--as-of is")
}

func TestAJournalKeepsItsRelease(t *testing.T) {
	m := inFolder(t)
	args := []string{"run", goodWrite, "--journal", "journal", "--resume"}
	m.clconform(t, append(args, "--as-of", "0.1.0")...).expect(t, 0)
	header, _, _ := strings.Cut(m.read(t, "journal"), "\n")
	m.write(t, "journal", header+"\n")
	m.clconform(t, args...).expect(t, 2, "--as-of [0.1.0]")
}
