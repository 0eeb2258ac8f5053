package main

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"path/filepath"
	"slices"

	"github.com/clconform/clconform/harness/bugs"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/outfile"
)

// mostRows is how many bugs one fault should be reported as.
const mostRows = 3

// sample picks some cases of each test by a hash of their IDs.
func sample(runs []*dryRun, perTest int) (ids []string) {
	for _, r := range runs {
		all := slices.SortedFunc(maps.Keys(r.byID), func(a, b string) int {
			return cmp.Or(cmp.Compare(crc32.ChecksumIEEE([]byte(a)), crc32.ChecksumIEEE([]byte(b))), cmp.Compare(a, b))
		})
		ids = append(ids, all[:min(len(all), perTest)]...)
	}
	return ids
}

// wholeRun puts the results under a fault together with those of the tests that it does not reach.
func (p *proof) wholeRun(f *fault) *result.Run {
	var run result.Run
	rules := map[string]result.Rule{}
	cases := slices.Collect(maps.Values(f.results))
	for _, r := range p.dryRuns {
		run = *r.Run
		maps.Copy(rules, r.Rules)
		reached := slices.Contains(f.reachedBy, r)
		for _, c := range r.Cases {
			if _, ran := f.results[c.ID]; !ran && (!reached || c.Status.Broken()) {
				cases = append(cases, c)
			}
		}
	}
	run.Rules, run.Cases, run.Roster, run.Selection = rules, cases, nil, result.Selection{}
	return &run
}

// countRows finds the bugs that a fault is reported as, and those that it shares with the driver's own failures.
func (p *proof) countRows(f *fault, keep string) {
	run := p.wholeRun(f)
	shown := func(c *result.Case) bool { return p.dryRuns[result.TestOf(c.ID)].shows(c) }
	own := func(c *result.Case) bool {
		return p.dryRuns[result.TestOf(c.ID)].byID[c.ID].Cause == c.Cause && !shown(c)
	}
	for _, bug := range bugs.Group(run).Bugs(nil) {
		if slices.ContainsFunc(bug.Cases, shown) {
			if f.rows++; slices.ContainsFunc(bug.Cases, own) {
				f.mergedInto = bug.Key
			}
		}
	}
	if keep != "" {
		must(0, outfile.Write(filepath.Join(keep, f.name+".json"), run.Write))
	}
}

func printRows(faults []*fault) {
	found := slices.DeleteFunc(slices.Clone(faults), func(f *fault) bool { return f.rows == 0 })
	split := slices.DeleteFunc(slices.Clone(found), func(f *fault) bool { return f.rows <= mostRows })
	few := len(found) - len(split)
	fmt.Printf("\nFaults that are reported as at most %d bugs: %d of %d (%d%%)\n", mostRows, few, len(found), 100*few/max(1, len(found)))
	for _, f := range split {
		fmt.Printf("  %s is %d bugs\n", f.name, f.rows)
	}
	merged := slices.DeleteFunc(slices.Clone(found), func(f *fault) bool { return f.mergedInto == "" })
	fmt.Printf("Faults that share a bug with the driver's own failures: %d of %d\n", len(merged), len(found))
	for _, f := range merged {
		fmt.Printf("  %s shares %s\n", f.name, f.mergedInto)
	}
}
