// Package registry lets each test add itself to its suite where it is declared, so that none can be forgotten.
package registry

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness"
)

// For returns the function that adds tests to a suite, as in "var _ = add(test)".
// The tests that first names run in that order, and any others follow by name.
func For(suite *harness.Suite, first string) func(...harness.Test) bool {
	ranks := map[string]int{}
	names := strings.Fields(first)
	for i, name := range names {
		ranks[name] = i - len(names)
	}
	compare := func(a, b harness.Test) int {
		return cmp.Or(ranks[a.Name]-ranks[b.Name], strings.Compare(a.Name, b.Name))
	}
	return func(tests ...harness.Test) bool {
		for _, test := range tests {
			at, taken := slices.BinarySearchFunc(suite.Tests, test, compare)
			if taken {
				panic(suite.Name + " has two tests named " + test.Name)
			}
			suite.Tests = slices.Insert(suite.Tests, at, test)
		}
		return true
	}
}
