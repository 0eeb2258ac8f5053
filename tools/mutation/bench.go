package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/clconform/clconform/harness/result"
)

// bench runs bin/clconform under the fault layer, on the first device.
type bench struct {
	work, flakes string
	historyTime  time.Duration
}

// dryRun is what a test does without a fault.
type dryRun struct {
	test
	*result.Run
	reached  []string
	baseline string // the file that lists the cases that the driver itself breaks
	byID     map[string]*result.Case
	seconds  float64
}

func (b bench) dryRun(t test) *dryRun {
	folder := must(os.MkdirTemp(b.work, ""))
	r := &dryRun{test: t, baseline: filepath.Join(folder, "baseline.csv"), byID: map[string]*result.Case{}}
	reached := filepath.Join(folder, "reached")
	must(0, os.WriteFile(reached, nil, 0o600))
	r.Run = b.run([]string{"CLFAULT=dry-run", "CLFAULT_LOG=" + reached}, "", r.pattern)
	var baseline []byte
	for i, c := range r.Cases {
		if r.byID[c.ID] = &r.Cases[i]; c.Status.Broken() {
			baseline = fmt.Appendf(baseline, "%s,%s,%s\n", c.ID, c.Status, c.Severity)
		}
		r.seconds += c.Seconds
	}
	must(0, os.WriteFile(r.baseline, baseline, 0o600))
	r.reached = strings.Fields(string(must(os.ReadFile(reached))))
	return r
}

// shows reports whether a result under a fault is the fault's doing.
// A fault may add an extension that the driver lacks, so a skip can become a failure.
func (r *dryRun) shows(c *result.Case) bool {
	before := r.byID[c.ID]
	return before != nil && c.Status.Broken() && (before.Status == result.Pass || before.Status == result.Skip || c.Severity.WorseThan(before.Severity))
}

// runTests runs whole tests under a fault, until a limit on failures is reached.
func (b bench) runTests(fault string, runs []*dryRun, limit string) []result.Case {
	if len(runs) == 0 {
		return nil
	}
	args := []string{limit}
	for _, r := range runs {
		args = append(args, r.pattern, "--baseline", r.baseline)
	}
	return b.run([]string{"CLFAULT=" + fault}, "", args...).Cases
}

func (b bench) runCases(fault string, ids []string) []result.Case {
	if len(ids) == 0 {
		return nil
	}
	return b.run([]string{"CLFAULT=" + fault}, strings.Join(ids, "\n"), "--cases=-").Cases
}

func (b bench) run(env []string, stdin string, args ...string) *result.Run {
	cmd := exec.Command("bin/clconform", append([]string{
		"run", "--device=0", "--jobs=1", "--timeout=30s", "--patience=1s", "--history-time", b.historyTime.String(),
		"--fail-on=advisory", "--json=-", "--skips", b.flakes,
	}, args...)...)
	cmd.Env = append(append(os.Environ(), env...), "OPENCL_LAYERS="+must(filepath.Abs("bin/faults.so")))
	var messages strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &messages
	output, _ := cmd.Output() // failures are the point
	var run result.Run
	if json.Unmarshal(output, &run) != nil {
		log.Printf("%s: no results\n%s", env[0], &messages)
	}
	return &run
}
