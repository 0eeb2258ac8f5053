package main

import (
	"encoding/json"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/clconform/clconform/harness/result"
)

// bench runs bin/clconform under the fault layer, on the first device.
type bench struct{ work, flakes string }

// dryRun is what a test does without a fault.
type dryRun struct {
	test
	reached  []string
	baseline string          // the file that lists the cases that the driver itself breaks
	sound    map[string]bool // the other cases
	seconds  float64
}

func (b bench) dryRun(t test) *dryRun {
	folder := must(os.MkdirTemp(b.work, ""))
	r := &dryRun{test: t, baseline: filepath.Join(folder, "baseline.csv"), sound: map[string]bool{}}
	reached := filepath.Join(folder, "reached")
	must(0, os.WriteFile(reached, nil, 0o600))
	for _, c := range b.run([]string{"CLFAULT=dry-run", "CLFAULT_LOG=" + reached}, []string{r.pattern, "--baseline", r.baseline, "--update-baseline"}) {
		// A fault may add an extension that the driver lacks, so a skip can become a failure.
		r.sound[c.ID] = c.Status == result.Pass || c.Status == result.Skip
		r.seconds += c.Seconds
	}
	r.reached = strings.Fields(string(must(os.ReadFile(reached))))
	return r
}

// brokenCases returns, for each test that the fault breaks, a case that shows it.
func (b bench) brokenCases(fault string, runs []*dryRun, limit string) map[string]string {
	broken, args, byTest := map[string]string{}, []string{limit}, map[string]*dryRun{}
	if len(runs) == 0 {
		return nil
	}
	for _, r := range runs {
		args, byTest[r.name] = append(args, r.pattern, "--baseline", r.baseline), r
	}
	for _, c := range b.run([]string{"CLFAULT=" + fault}, args) {
		if test := result.TestOf(c.ID); c.Status.Broken() && byTest[test].sound[c.ID] {
			broken[test] = c.ID
		}
	}
	return broken
}

func (b bench) run(env, args []string) []result.Case {
	cmd := exec.Command("bin/clconform", append([]string{"run", "--device=0", "--jobs=1", "--timeout=30s", "--json=-", "--skips", b.flakes}, args...)...)
	cmd.Env = append(append(os.Environ(), env...), "OPENCL_LAYERS="+must(filepath.Abs("bin/faults.so")))
	var messages strings.Builder
	cmd.Stderr = &messages
	output, _ := cmd.Output() // failures are the point
	var run result.Run
	if json.Unmarshal(output, &run) != nil {
		log.Printf("%s: no results\n%s", env[0], &messages)
	}
	return run.Cases
}
