package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/clconform/clconform/harness/result"
)

// gateOn runs a shard of every suite on a real driver, and wants exactly the failures of its baseline, of which it runs a sample.
// These drivers have races, so the known ones are skipped and any other gets retries.
func gateOn(t *testing.T, driver, baseline, shard string) {
	args := []string{"run", "--device", "0", "--retries", "2", "--known-failures", "sample", "--shard", shard, "--baseline", filepath.Join(root, "baselines", baseline+".csv")}
	if flakes, _ := filepath.Glob(filepath.Join(root, "baselines", baseline+".flakes")); flakes != nil {
		args = append(args, "--skips", flakes[0])
	}
	machine{driver: driver}.clconform(t, args...).expect(t, 0)
}

func TestPoCLMatchesItsBaseline(t *testing.T)    { gateOn(t, "pocl3", "pocl3", "1/2") }
func TestRusticlMatchesItsBaseline(t *testing.T) { gateOn(t, "rusticl", "rusticl", "1/8") }

func TestTheFirstRunExpectsKnownBugs(t *testing.T) {
	execute(t, machine{}.command(filepath.Join(root, "scripts/first-run"), "buffers/sub_buffer_errors")).expect(t, 0, "baselines/pocl3.csv")
	machine{}.clconform(t, "run", "buffers/sub_buffer_errors").expect(t, 1)
}

func TestEveryBaselineNamesItsDriverAndExistingCases(t *testing.T) {
	m := inFolder(t)
	m.clconform(t, "run", "--json", "one.json", "buffers/retain_errors").expect(t, 0)
	paths, _ := filepath.Glob(filepath.Join(root, "baselines/*.csv"))
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		if !strings.Contains(string(text), "\n# device: ") {
			t.Errorf("%s has no device line", path)
		}
		if line := regexp.MustCompile(`(?m)^[^#\n]*,(Fail|Crash|Timeout)$`).Find(text); line != nil {
			t.Errorf("%s has a line without a severity: %s", path, line)
		}
		m.clconform(t, "report", "one.json", "--baseline", path).expect(t, 0)
	}
}

func TestTheImmutableTestsPassOnAnEmulation(t *testing.T) {
	_, run := machine{fault: "immutable_emulated"}.run(t, "buffers/*immutable*")
	for _, c := range run.Cases {
		// PoCL 3.1 crashes in any rectangular copy of a sub-buffer.
		if c.Status != result.Pass && !strings.Contains(c.Cause, "SIGSEGV, in clEnqueueCopyBufferRect") {
			t.Errorf("%s is %s: %s", c.ID, c.Status, c.Message)
		}
	}
}

func TestAFailureSaysWhatWentWrongAndItsRerunLineRepeatsIt(t *testing.T) {
	m := machine{fault: "fill_short_pattern_alignment"}
	out := m.clconform(t, "run", "buffers/fill", "--seed", "7").expect(t, 1,
		"rule   clEnqueueFillBuffer writes the pattern", "call   clEnqueueFillBuffer(pattern_size=", "just before the range", "want  ", "also   ")
	entry := func(output, label string) string {
		_, rest, _ := strings.Cut(output, label)
		line, _, _ := strings.Cut(rest, "\n")
		return line
	}
	again := m.shell(t, entry(out.stdout, "rerun  ")).expect(t, 1)
	if want, got := entry(out.stdout, "got   "), entry(again.stdout, "got   "); got != want {
		t.Errorf("alone the case got %s, and in the run %s", got, want)
	}
}

func TestMistakesInACommandLineSuggestTheNearest(t *testing.T) {
	for line, want := range map[string]string{
		"run --suite bufers":          "did you mean buffers",
		"list buffers/fil":            "did you mean buffers/fill",
		"list buffer_map_read_it":     "did you mean buffer_map_read_int",
		"run --junti x":               "did you mean --junit",
		"devices --best global_mme":   "did you mean global_mem",
		"run --seed 9007199254740992": "below 2^53",
		"list buffers/fill_huge":      "--thorough",
	} {
		machine{}.clconform(t, strings.Fields(line)...).expect(t, 2, want)
	}
}

func TestEveryHelpHasExamples(t *testing.T) {
	for _, command := range strings.Fields("devices list run merge report diff fuzz repro explain version") {
		machine{}.clconform(t, command, "--help").expect(t, 0, "Examples:\n  ", "clconform "+command)
	}
}

func TestTheBugsPageNamesExistingCases(t *testing.T) {
	args := []string{"list"}
	for _, m := range regexp.MustCompile("`((?:buffers|images|context)/[^`]+)`").FindAllStringSubmatch(machine{dir: root}.read(t, "docs/bugs.md"), -1) {
		args = append(args, m[1])
	}
	machine{}.clconform(t, args...).expect(t, 0, args[1])
}
