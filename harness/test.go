// Package harness is what the author of a test sees: [Test], [Axis], [T] and [Device].
package harness

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/spec"
)

// Suite is a named list of tests.
type Suite struct {
	Name  string
	Needs Needs
	Tests []Test
}

// Rule is a promise of the specification, in our own words. Call followed by Text reads as a sentence.
type Rule = result.Rule

// Test checks one rule. Each combination of values on its axes is a case.
type Test struct {
	Name  string
	Rule  Rule
	Needs Needs
	// Axes are fully crossed. Within each of their combinations, Pairs are combined so that
	// every two values meet at least once.
	Axes, Pairs Axes
	// Where, if set, leaves out the combinations for which it is false.
	Where func(Case) bool
	// Clause, if set, gives the part of the rule that one case checks.
	Clause func(Case) Rule
	// CTS, if set, names the Khronos CTS tests that a case covers.
	CTS      func(Case) []string
	Thorough bool
	Run      func(*T)
}

// Covers is a [Test.CTS] that is the same for every case.
func Covers(names ...string) func(Case) []string { return func(Case) []string { return names } }

// Case is one test with one value on each of its axes.
type Case struct {
	suite *Suite
	test  *Test
	picks []int // an index into each of test.Axes, then each of test.Pairs
}

func (t *Test) axis(i int) *dimension {
	if i < len(t.Axes) {
		return t.Axes[i].dimension()
	}
	return t.Pairs[i-len(t.Axes)].dimension()
}

// Test returns the case's test.
func (c Case) Test() *Test { return c.test }

// ID returns "suite/test[/axis=value]...".
func (c Case) ID() string { return c.id(false) }

// ExactID returns the ID with its implicit axes spelt out, if as a prefix it would select other cases too; or "".
func (c Case) ExactID() string {
	if last := len(c.picks) - 1; last < 0 || c.picks[last] > 0 || !c.test.axis(last).implicit {
		return ""
	}
	return c.id(true)
}

func (c Case) id(spelt bool) string {
	id := append(make([]byte, 0, 160), c.suite.Name...)
	id = append(append(id, '/'), c.test.Name...)
	for i, pick := range c.picks {
		if axis := c.test.axis(i); pick > 0 || !axis.implicit || spelt {
			id = append(append(id, '/'), axis.name...)
			id = append(append(id, '='), axis.values[pick].name...)
		}
	}
	return string(id)
}

// Rule returns the rule that the case checks, with its place in the specification.
func (c Case) Rule() Rule { return complete(c.clause(), c.Needs()) }

// TestRule returns the rule of the case's test, with its place in the specification.
func (c Case) TestRule() Rule {
	return complete(c.test.Rule, slices.Concat(c.suite.Needs, c.test.Needs))
}

func complete(rule Rule, needs Needs) Rule {
	var names []string
	for _, need := range needs {
		names = append(names, need.What)
	}
	return spec.Complete(rule, names...)
}

func (c Case) clause() Rule {
	if c.test.Clause == nil {
		return c.test.Rule
	}
	return c.test.Clause(c)
}

// CTS names the Khronos CTS tests that the case covers.
func (c Case) CTS() []string {
	if c.test.CTS == nil {
		return nil
	}
	return c.test.CTS(c)
}

// Needs lists all that the case's suite, test and values require of a device.
func (c Case) Needs() Needs {
	needs := slices.Concat(c.suite.Needs, c.test.Needs)
	for i, pick := range c.picks {
		needs = append(needs, c.test.axis(i).values[pick].needs...)
	}
	return needs
}

// Has reports whether the case's test has the axis.
func (c Case) Has(axis AnyAxis) bool { return c.pick(axis.dimension()) >= 0 }

func (c Case) pick(axis *dimension) int {
	for i, pick := range c.picks {
		if c.test.axis(i) == axis {
			return pick
		}
	}
	return -1
}

// Find turns an ID back into its case, without listing the other cases.
func Find(suites []*Suite, id string) (Case, error) {
	for _, suite := range suites {
		rest, inSuite := strings.CutPrefix(id, suite.Name+"/")
		name, _, _ := strings.Cut(rest, "/")
		for i := range suite.Tests {
			if test := &suite.Tests[i]; inSuite && test.Name == name {
				if c := suite.parse(test, id); c.ID() == id {
					return c, nil
				}
			}
		}
	}
	return Case{}, fmt.Errorf("no case has the ID %q", id)
}

func (s *Suite) parse(test *Test, id string) Case {
	c := Case{s, test, make([]int, len(test.Axes)+len(test.Pairs))}
	for i := range c.picks {
		axis := test.axis(i)
		name := result.AxisOf(id, axis.name)
		c.picks[i] = max(0, slices.IndexFunc(axis.values, func(v valueInfo) bool { return v.name == name }))
	}
	return c
}

// Canonical leaves the first values of implicit axes out of an ID, or a prefix of one, as IDs do.
// It also returns those parts, as "errcode=given".
func Canonical(suites []*Suite, id string) (canonical string, spelt []string) {
	for _, suite := range suites {
		for i := range suite.Tests {
			test := &suite.Tests[i]
			if suite.Name+"/"+test.Name != result.TestOf(id) {
				continue
			}
			parts := strings.Split(id, "/")
			for _, axis := range slices.Concat(test.Axes, test.Pairs) {
				d := axis.dimension()
				if at := slices.Index(parts, d.name+"="+d.values[0].name); at >= 0 && d.implicit {
					spelt = append(spelt, parts[at])
					parts = slices.Delete(parts, at, at+1)
				}
			}
			return strings.Join(parts, "/"), spelt
		}
	}
	return id, nil
}
