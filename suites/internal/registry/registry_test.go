package registry

import (
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/clconform/clconform/harness"
)

func TestTheOrderOfTestsDoesNotDependOnWhenTheyAreAdded(t *testing.T) {
	_ = flag.Set("rapid.seed", "1")
	want := []string{"write", "copy", "read", "barrier", "fill"}
	rapid.Check(t, func(t *rapid.T) {
		suite := &harness.Suite{}
		add := For(suite, "write gone copy\n\tread")
		for _, name := range rapid.Permutation(want).Draw(t, "order") {
			add(harness.Test{Name: name})
		}
		if !slices.EqualFunc(suite.Tests, want, func(test harness.Test, name string) bool { return test.Name == name }) {
			t.Fatalf("the order is %v", suite.Tests)
		}
	})
}
