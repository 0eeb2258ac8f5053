package suites

import (
	"flag"
	"regexp"
	"strings"
	"testing"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

var update = flag.Bool("update", false, "rewrite the record of this version's cases, and the coverage page")

func allCases(thorough bool) (cases []harness.Case) {
	for _, suite := range All {
		for i := range suite.Tests {
			cases = append(cases, suite.Cases(&suite.Tests[i], thorough)...)
		}
	}
	return cases
}

func TestIDsAreWellFormedAndLeadBackToTheirCases(t *testing.T) {
	wellFormed, seen := regexp.MustCompile(`^[a-z_]+/[a-z0-9_.]+(/[a-z0-9_]+=[a-z0-9_.-]+)*$`), map[string]bool{}
	for _, c := range allCases(true) {
		id := c.ID()
		if !wellFormed.MatchString(id) || seen[id] {
			t.Fatalf("%s is malformed or repeated", id)
		}
		seen[id] = true
		if found, err := harness.Find(All, id); err != nil || found.Test() != c.Test() {
			t.Fatalf("%s does not lead back to its test: %v", id, err)
		}
		if rule := c.Rule(); rule.Call == "" || rule.Text == "" {
			t.Fatalf("%s has no rule", id)
		}
	}
}

func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

func TestRulesNameRealCalls(t *testing.T) {
	for rule, id := range allRules() {
		for name := range strings.SplitSeq(rule.Call, ", ") {
			if cl.Lookup(name) == nil {
				t.Errorf("the rule of %s names %q, which is no OpenCL function", id, name)
			}
		}
	}
}

// allRules has the rule of each test and each clause, with one of its cases.
func allRules() map[harness.Rule]string {
	rules := map[harness.Rule]string{}
	for _, c := range allCases(true) {
		rules[c.Test().Rule], rules[c.Rule()] = c.ID(), c.ID()
	}
	return rules
}
