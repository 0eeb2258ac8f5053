package runner

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/clconform/clconform/harness"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func TestOneWorkerIsDealtAllThatCompiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		compiles, jobs := rapid.SliceOf(rapid.Bool()).Draw(t, "compiles"), rapid.IntRange(1, 6).Draw(t, "jobs")
		suite, todo := &harness.Suite{Name: "s"}, []int{}
		for i, needed := range compiles {
			test := harness.Test{Name: fmt.Sprint("t", i)}
			if needed {
				test.Needs = harness.Needs{harness.Compiler}
			}
			suite.Tests, todo = append(suite.Tests, test), append(todo, i)
		}
		r := run{plan: (&Catalogue{Suites: []*harness.Suite{suite}}).Matching("*", false)}
		shares := r.deal(todo, jobs)
		if len(shares) != min(jobs, len(todo)) {
			t.Fatalf("%d shares", len(shares))
		}
		if dealt := slices.Sorted(slices.Values(slices.Concat(shares...))); !slices.Equal(dealt, todo) {
			t.Fatalf("dealt %v", dealt)
		}
		for n, share := range shares {
			if !slices.IsSorted(share) || n > 0 && slices.ContainsFunc(share, func(i int) bool { return compiles[i] }) {
				t.Fatalf("share %d is %v", n, share)
			}
		}
	})
}
