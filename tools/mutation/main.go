// Command mutation shows that the suites can fail. It runs them under each fault of the layer in
// faults/, and lists the faults that no test detects and the tests that no fault breaks.
// It also counts the bugs that each fault is reported as.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"sync"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
	"github.com/clconform/clconform/suites"
)

func main() {
	log.SetFlags(0)
	suite := flag.String("suite", "", "only this suite's tests and faults")
	flakes := flag.String("flakes", os.DevNull, "the driver's flakes file; those cases prove nothing")
	historyTime := flag.Duration("history-time", 0, "time for finding histories; a case that needs one detects its fault, but proves nothing of its test")
	perTest := flag.Int("sample", 32, "the cases of each test on which a fault's bugs are counted")
	keep := flag.String("keep", "", "a folder for each fault's results")
	flag.Parse()
	work, err := os.MkdirTemp("", "mutation-")
	if err != nil {
		log.Fatal(err)
	}
	p := proof{bench: bench{work, *flakes, *historyTime}, perTest: *perTest, keep: *keep, dryRuns: map[string]*dryRun{}, brokenBy: map[string]string{}}
	complete := p.run(testsOf(*suite), faultsOf(*suite))
	os.RemoveAll(work)
	if !complete {
		os.Exit(1)
	}
}

type test struct{ name, pattern string }

func testsOf(only string) (tests []test) {
	for _, suite := range suites.All {
		for i := range suite.Tests {
			t := test{name: suite.Name + "/" + suite.Tests[i].Name}
			if t.pattern = t.name; suite.Tests[i].Thorough { // an exact ID needs no --thorough
				t.pattern = suite.Cases(&suite.Tests[i], true)[0].ID()
			}
			if only == "" || only == suite.Name {
				tests = append(tests, t)
			}
		}
	}
	if tests == nil {
		log.Fatalf("no suite is named %q", only)
	}
	return tests
}

type fault struct {
	name, text string
	reachedBy  []*dryRun
	witness    string
	results    map[string]result.Case // by ID
	rows       int
	mergedInto string // a bug of the driver's own
}

var declaration = regexp.MustCompile(`(?m)^FAULT\((\w+), (\w+), "(.*)"\)`)

// faultsOf leaves out the faults that test the harness and not a suite.
func faultsOf(only string) (faults []*fault) {
	paths, _ := filepath.Glob("faults/*.c")
	for _, path := range paths {
		for _, m := range declaration.FindAllStringSubmatch(string(must(os.ReadFile(path))), -1) {
			if suite := m[2]; suite != "process" && (only == "" || only == suite) {
				faults = append(faults, &fault{name: m[1], text: m[3], results: map[string]result.Case{}})
			}
		}
	}
	return faults
}

// triesForARace is how many rounds there are. A round repeats only what is still unproven.
const triesForARace = 3

type proof struct {
	bench
	perTest  int
	keep     string
	dryRuns  map[string]*dryRun // by test
	mu       sync.Mutex
	brokenBy map[string]string // a fault for each test
}

func (p *proof) run(tests []test, faults []*fault) (complete bool) {
	runs := make([]*dryRun, len(tests))
	inParallel(len(tests), func(i int) { runs[i] = p.dryRun(tests[i]) })
	slices.SortStableFunc(runs, func(a, b *dryRun) int { return cmp.Compare(a.seconds, b.seconds) })
	for _, r := range runs {
		p.dryRuns[r.name] = r
	}
	for _, f := range faults {
		f.reachedBy = slices.DeleteFunc(slices.Clone(runs), func(r *dryRun) bool { return !slices.Contains(r.reached, f.name) })
	}
	// Narrow faults go first, so that few tests are left for those that every test reaches.
	slices.SortStableFunc(faults, func(a, b *fault) int { return len(a.reachedBy) - len(b.reachedBy) })
	inParallel(len(faults), func(i int) {
		p.note(faults[i], p.runCases(faults[i].name, sample(faults[i].reachedBy, p.perTest)))
	})
	for range triesForARace {
		inParallel(len(faults), func(i int) { p.try(faults[i]) })
	}
	inParallel(len(faults), func(i int) { p.countRows(faults[i], p.keep) })
	printRows(faults)

	missed := slices.DeleteFunc(slices.Clone(faults), func(f *fault) bool { return f.witness != "" })
	fmt.Printf("Faults that no test detects: %d of %d\n", len(missed), len(faults))
	for _, f := range missed {
		fmt.Printf("  %s (%d tests reach it): %s\n", f.name, len(f.reachedBy), f.text)
	}
	unproven := slices.DeleteFunc(slices.Clone(tests), func(t test) bool { return p.brokenBy[t.name] != "" })
	fmt.Printf("Tests that no fault makes fail: %d of %d\n", len(unproven), len(tests))
	for _, t := range unproven {
		fmt.Println(" ", t.name)
	}
	return len(missed)+len(unproven) == 0
}

// try runs the fault on every unproven test that reaches it, and then on others, the quickest
// first, until one detects it.
func (p *proof) try(f *fault) {
	var unproven, proven []*dryRun
	p.mu.Lock()
	for _, r := range f.reachedBy {
		if p.brokenBy[r.name] == "" {
			unproven = append(unproven, r)
		} else {
			proven = append(proven, r)
		}
	}
	p.mu.Unlock()
	p.note(f, p.runTests(f.name, unproven, "--max-test-failures=1"))
	for batch := 4; f.witness == "" && len(proven) > 0; batch *= 3 {
		n := min(batch, len(proven))
		p.note(f, p.runTests(f.name, proven[:n], "--max-failures=1"))
		proven = proven[n:]
	}
}

// note takes in results under a fault.
func (p *proof) note(f *fault, cases []result.Case) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range cases {
		test := result.TestOf(c.ID)
		if c.Status != result.NotRun && !f.results[c.ID].Status.Broken() {
			f.results[c.ID] = c
		}
		if !p.dryRuns[test].shows(&c) {
			continue
		}
		if len(c.After) == 0 {
			p.brokenBy[test] = cmp.Or(p.brokenBy[test], f.name)
		}
		if f.witness == "" {
			if f.witness = c.ID; len(c.After) > 0 {
				f.witness += " after " + words.List(c.After, 3)
			}
			fmt.Printf("%s: %s\n", f.name, f.witness)
		}
	}
}

func inParallel(n int, f func(int)) {
	next := make(chan int)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := range next {
				f(i)
			}
		})
	}
	for i := range n {
		next <- i
	}
	close(next)
	workers.Wait()
}

func must[V any](value V, err error) V {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
