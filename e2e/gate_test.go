package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/clconform/clconform/harness/result"
)

// Five reads and five writes, of which the fault knownBug fails one each.
const (
	fiveReads, fiveWrites = "buffers/read/type=int4", "buffers/write/type=int4"
	badRead, badWrite     = fiveReads + "/flags=alloc_copy_host_ptr", fiveWrites + "/flags=alloc_copy_host_ptr"
	goodWrite             = fiveWrites + "/flags=use_host_ptr"
	knownBug              = "alloc_copy_skips_copy"
	twinDevices           = "POCL_DEVICES=pthread pthread"
)

func TestBaselineDecidesTheExitStatus(t *testing.T) {
	m := inFolder(t, "read.csv", badRead+",Fail\n", "write.csv", "\uFEFF# bug\r\n\r\n buffers/write/*=alloc_copy_host_ptr , FAIL \r\n",
		"crash.csv", badRead+",Crash\n", "stale.csv", "buffers/raed,Fail\n")
	m.with(knownBug).clconform(t, "run", fiveReads, fiveWrites, "--baseline", "read.csv", "--json", "buggy.json", "--csv", "-").
		expect(t, 1, badRead+",ExpectedFail,", badWrite+",Fail,", "Changes from the baseline: 1 new failure\n")
	both := []string{"report", "buggy.json", "--baseline", "read.csv", "--baseline", "write.csv"}
	m.clconform(t, both...).expect(t, 0, "Changes from the baseline: none", "2 failed as expected", "PASSED")
	m.clconform(t, append(both, "--baseline", "stale.csv")...).expect(t, 1, "STALE buffers/raed,Fail", "stale.csv:1")
	m.clconform(t, "report", "buggy.json", "--baseline", "crash.csv").expect(t, 1, "crash.csv:1 lists it as Crash")

	// The pattern of write.csv has cases that did not run, so only the ID is an improvement.
	m.clconform(t, "run", fiveReads, fiveWrites, "--baseline", "read.csv", "--baseline", "write.csv", "--csv", "-").
		expect(t, 1, "1 unexpected improvement\n", badRead+",UnexpectedImprovement(Pass),", badWrite+",Pass,")
}

func TestAPatternImprovesWithoutThorough(t *testing.T) {
	inFolder(t, "known.csv", "buffers/read_range/range=page,Fail\n").
		clconform(t, "run", "buffers/read_range/range=page", "--baseline", "known.csv").expect(t, 1, "IMPROVED buffers/read_range/range=page,Fail")
}

func TestUpdateBaselineKeepsCommentsAndCasesThatDidNotRun(t *testing.T) {
	kept := "# ticket 12\n" + badWrite + ",Crash\n"
	m := inFolder(t, "known.csv", kept+fiveReads+"/flags=none,Fail\n").with(knownBug)
	m.clconform(t, "run", fiveReads, "--baseline", "known.csv", "--update-baseline").expect(t, 0, "1 line added, 0 changed, 1 removed")
	if text := m.read(t, "known.csv"); !strings.HasPrefix(text, kept+"\n# ") || !strings.Contains(text, "\n"+badRead+",Fail") {
		t.Errorf("the baseline is now:\n%s", text)
	}
}

func TestATimeoutLineCoversTheCasesBehindIt(t *testing.T) {
	m := inFolder(t)
	m.with("hang_in_write").clconform(t, "run", fiveWrites, "--timeout", "3s", "--jobs", "5", "--json", "hung.json").expect(t, 1, "3 timed out", "2 not run")
	m.clconform(t, "report", "hung.json", "--baseline", "known.csv", "--update-baseline").expect(t, 0, "5 failed as expected")
}

func TestEachDeviceHasFilesOfItsOwn(t *testing.T) {
	m := inFolder(t).with(knownBug, twinDevices)
	m.clconform(t, "run", fiveReads, "--baseline", "{device}.known", "--update-baseline", "--csv", "{device}.csv", "--json", "both.json").expect(t, 0)
	run := readResults(t, m.path("both.json"))
	first, second := run.Devices[0].Slug, run.Devices[1].Slug
	for _, slug := range []string{first, second} {
		if !strings.Contains(m.read(t, slug+".known"), badRead+",Fail") || strings.Count(m.read(t, slug+".csv"), "\n") != 5 {
			t.Errorf("the files of %s are wrong", slug)
		}
	}
	m.write(t, second+".known", "")
	m.clconform(t, "report", "both.json", "--baseline", "{device}.known").expect(t, 1, "1 new failure", "on device 1")
	m.clconform(t, "report", "both.json", "--baseline", first+".known").expect(t, 0)
	m.clconform(t, "report", "both.json", "--csv", "one.csv").expect(t, 2, "put {device} in the path")
	m.clconform(t, "report", "both.json", "--baseline", "one.csv", "--update-baseline").expect(t, 2, "put {device} in the path")
}

func TestSkipsFilesKeepCasesFromRunning(t *testing.T) {
	m := inFolder(t, "a", "# crashes\n^buffers/write/\n", "b", "flags=(none|alloc)\n", "all", ".\n").with("segfault_in_write")
	m.clconform(t, "run", fiveReads, fiveWrites, "--skips", "a", "--skips", "b", "--strict").expect(t, 0, "2 passed, 8 skipped", "skips file a:2")
	m.clconform(t, "run", fiveWrites, "--skips", "all").expect(t, 3, "every case was skipped")
}

func TestStrictWantsEachSkipListed(t *testing.T) {
	m := inFolder(t)
	m.driver = "rusticl" // it lacks double
	m.clconform(t, "run", "buffers/read/type=double/flags=none", badRead, "--json", "r.json").expect(t, 0, "1 skipped")
	m.clconform(t, "report", "r.json", "--strict").expect(t, 1, "UNLISTED SKIP")
	m.clconform(t, "report", "r.json", "--baseline", "known.csv", "--update-baseline").expect(t, 0)
	m.clconform(t, "report", "r.json", "--baseline", "known.csv", "--strict").expect(t, 0)
}

func TestRetriesTellAFlakeFromAFailure(t *testing.T) {
	m := inFolder(t, "flakes", "write/.*use_host\n")
	m.with("first_write_lost", "CLFAULT_ONCE=once").clconform(t, "run", goodWrite, "--retries", "3", "--json", "flaky.json", "--csv", "-").
		expect(t, 0, goodWrite+",Flake,", "FLAKE "+goodWrite, "fail at first, then pass\n")
	m.clconform(t, "report", "flaky.json", "--strict").expect(t, 1)
	m.clconform(t, "report", "flaky.json", "--flakes", "flakes", "--csv", "-").expect(t, 0, ",KnownFlake,", "KNOWN FLAKE "+goodWrite)
	m.clconform(t, "report", "flaky.json", "--flakes", "flakes", "--strict").expect(t, 1)
	m.with(knownBug).clconform(t, "run", badRead, "--retries", "2").expect(t, 1, "fail at first, then fail fail")
}

func statusesOf(run result.Run) (list []string) {
	for _, c := range run.Cases {
		list = append(list, c.ID+" "+string(c.Status))
	}
	return list
}

func TestShardsMergeIntoTheWholeRun(t *testing.T) {
	m := inFolder(t).with(knownBug)
	_, whole := m.run(t, fiveReads, fiveWrites)
	m.clconform(t, "run", fiveReads, fiveWrites, "--shard", "1/2", "--json", "1.json")
	m.clconform(t, "run", fiveReads, fiveWrites, "--shard", "2/2", "--json", "2.json")
	m.clconform(t, "merge", "2.json", "1.json", "--json", "merged.json").expect(t, 1, "10 cases: 2 failed, 8 passed")
	same := func(a, b result.Case) bool { return a.ID == b.ID && a.Status == b.Status && a.Message == b.Message }
	if merged := readResults(t, m.path("merged.json")); !slices.EqualFunc(merged.Cases, whole.Cases, same) {
		t.Errorf("merged %q, whole %q", statusesOf(merged), statusesOf(whole))
	}

	m.clconform(t, "merge", "1.json").expect(t, 3, "1 shard missing: 2/2")
	m.clconform(t, "merge", "1.json", "2.json", "./1.json").expect(t, 2, "shard 1/2 is repeated", "./1.json")
	m.clconform(t, "run", fiveReads, fiveWrites, "--shard", "2/2", "--json", "seed.json", "--seed", "9")
	m.clconform(t, "merge", "1.json", "seed.json").expect(t, 2, "seed.json", "the seed is 1 in one and 9")
	machine{driver: "rusticl", dir: m.dir}.clconform(t, "run", fiveReads, fiveWrites, "--shard", "2/2", "--json", "mesa.json")
	m.clconform(t, "merge", "1.json", "mesa.json").expect(t, 2, "mesa.json", "the driver is")
}

func TestAnEmptyShardPasses(t *testing.T) {
	for _, shard := range []string{"1/2", "2/2"} {
		machine{}.clconform(t, "run", badRead, "--shard", shard).expect(t, 0)
	}
}

func TestDiff(t *testing.T) {
	m := inFolder(t, "skips", "flags=none")
	m.clconform(t, "run", fiveReads, goodWrite, "--json", "good.json").expect(t, 0)
	m.with(knownBug).clconform(t, "run", fiveReads, goodWrite, "--json", "bad.json").expect(t, 1)
	m.clconform(t, "run", fiveReads, "--skips", "skips", "--json", "less.json").expect(t, 0)
	m.clconform(t, "diff", "bad.json", "bad.json").expect(t, 0, "0 regressions, 0 lost cases, 0 fixes")
	m.clconform(t, "diff", "good.json", "bad.json").expect(t, 1, badRead+"  pass -> fail", "rerun  clconform run")
	m.clconform(t, "diff", "bad.json", "good.json").expect(t, 0, badRead+"  fail -> pass", "1 fix")
	m.clconform(t, "diff", "good.json", "less.json").expect(t, 1, "flags=none  pass -> skip", goodWrite+"  pass -> absent", "2 lost cases")
}

func TestBadInputIsRefusedBeforeAnyCaseRunsAndDamagesNothing(t *testing.T) {
	files := []string{
		"bad.csv", "# ok\nbuffers/read;Fail\n", "regex", "a\n(\n", "good.csv", "# mine\n", "out.json", "precious", "all", "buffers/none|\n",
		"new.json", `{"schema": 2, "cases": {}}`, "cut.json", "{\n\"schema\": 1,\n\"cases\": [", "huge", "",
	}
	m := inFolder(t, files...)
	if err := os.Truncate(m.path("huge"), 2<<30); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		command string
		status  int
		want    string
	}{
		{"run --baseline bad.csv --update-baseline", 2, `bad.csv:2: "buffers/read;Fail" is not ID,Status`},
		{"run --flakes regex", 2, "regex:2: error parsing regexp"},
		{"run --skips regex", 2, "regex:2: error parsing regexp"},
		{"run --baseline absent.csv", 2, "absent.csv"},
		{"run --baseline {device}.csv", 2, "--update-baseline creates a baseline"},
		{"run --baseline huge", 2, "huge: the file is above the size limit of 64 MiB"},
		{"run --baseline good.csv --baseline bad.csv --update-baseline", 2, "exactly one --baseline"},
		{"run --baseline good.csv --csv ./good.csv", 2, "both name"},
		{"run --junit - --csv -", 2, "both name"},
		{"run --journal good.csv", 2, "good.csv:1: this is not a journal"},
		{"run --journal out.json", 2, "--json and --journal both name"},
		{"run --journal ./good.csv --baseline good.csv", 2, "both name"},
		{"run --fail-on dire", 2, `severity "dire" is none of`},
		{"run --flakes all", 2, `all:1: "buffers/none|" matches every case`},
		{"run --resume", 2, "--resume needs --journal"},
		{"run --shard 3/2", 2, `shard "3/2"`},
		{"run --junit no/such/folder.xml", 3, "cannot write no/such/folder.xml"},
		{"run --html .", 3, "cannot write ."},
		{"report new.json", 2, "new.json:1: schema 2 is newer"},
		{"report huge", 2, "size limit of 1536 MiB"},
		{"report cut.json --html cut.json", 2, "would overwrite the results file"},
		{"merge cut.json --baseline good.csv --update-baseline", 2, "cut.json:3: the file is empty or cut short"},
	} {
		if out := m.clconform(t, append(strings.Fields(c.command), "--json", "out.json")...).expect(t, c.status, c.want); strings.Contains(out.stderr, "Running") {
			t.Errorf("%s started the run", c.command)
		}
	}
	m.clconform(t, "diff", "cut.json", "new.json").expect(t, 2, "cut.json:3:")
	for i := 0; files[i] != "huge"; i += 2 {
		if text := m.read(t, files[i]); text != files[i+1] {
			t.Errorf("%s now holds %q", files[i], text)
		}
	}
}

// The files under testdata/schema1 are what release 0.1 wrote. Never write them anew.
func TestFilesOfSchema1StillOpen(t *testing.T) {
	m := machine{dir: filepath.Join(root, "e2e/testdata/schema1")}
	out := m.clconform(t, "report", "results.json", "--baseline", "baseline.csv", "--csv", "-").expect(t, 0)
	if want := m.read(t, "judged.csv"); out.stdout != want {
		t.Errorf("got\n%s\nwant\n%s", out.stdout, want)
	}
}
