// Package cts knows the tests of the Khronos CTS by name, and which cases check what each of them checks.
package cts

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

// Program is one of the CTS's test programs.
type Program struct {
	Binary string // as "test_cl_copy_images"
	Folder string // of its source, as "clCopyImage"
	// Scope, if set, says which of its tests are listed.
	Scope string
	Tests []*Test
}

// Test is one test of a program.
type Test struct {
	Program *Program
	Name    string
	// Label is what results call it: its name, after "folder:" if another test or a program has that name too.
	Label string
	// Released says that release 0.1.0 covered it. The suites name its cases themselves, by harness.Test.CTS.
	Released  bool
	Selectors []Selector
	// Remark says why it is not covered, or what it does that the cases do not.
	Remark string
}

// Covered reports whether the test has cases.
func (t *Test) Covered() bool { return t.Released || len(t.Selectors) > 0 }

// Selector picks those cases of one of our tests ("suite/test") that meet every condition.
type Selector struct {
	Test       string
	Conditions []Condition
}

// Condition allows some values of an axis. A value is a glob; the empty one is the first of an implicit axis.
type Condition struct {
	Axis   string
	Values []string
}

// Match reports whether the selector picks a case of its test.
func (s Selector) Match(id string) bool {
	return !slices.ContainsFunc(s.Conditions, func(c Condition) bool {
		value := result.AxisOf(id, c.Axis)
		return !slices.ContainsFunc(c.Values, func(glob string) bool {
			matched, _ := path.Match(glob, value)
			return matched
		})
	})
}

// Programs lists the programs by the name of their binary.
func Programs() []*Program { return load().programs }

// Labelled returns the test that results call by a label, or nil.
func Labelled(label string) *Test {
	if tests := Named(label); len(tests) == 1 {
		return tests[0]
	}
	return nil
}

// Named returns the tests that a user means by "name" or "program:name", or all of a program's by "program:" or its binary.
// A program goes by its folder or its binary. An ambiguous name means none.
func Named(text string) []*Test {
	if strings.Contains(text, "/") {
		return nil
	}
	return load().bySpelling[strings.ToLower(text)]
}

// Selects reports whether a text names a test that has one of the labels.
func Selects(text string, labels []string) bool {
	return len(labels) > 0 && slices.ContainsFunc(Named(text), func(t *Test) bool { return slices.Contains(labels, t.Label) })
}

// MaySelectIn reports whether a text names a test that has a selector for one of ours.
func MaySelectIn(text, test string) bool {
	named := Named(text)
	return len(named) > 0 && slices.ContainsFunc(load().byOurTest[test], func(u use) bool { return slices.Contains(named, u.by) })
}

// Labels returns those of the tests whose selectors pick a case.
func Labels(id string) (labels []string) {
	for _, u := range load().byOurTest[result.TestOf(id)] {
		if !slices.Contains(labels, u.by.Label) && u.Match(id) {
			labels = append(labels, u.by.Label)
		}
	}
	return labels
}

// Unusable says why a name of the CTS selects nothing. It returns nil for any other text.
func Unusable(text string) error {
	if name := strings.ToLower(text); load().byName[name] != nil && Named(text) == nil {
		var choices []string
		for _, t := range load().byName[name] {
			choices = append(choices, t.Label)
		}
		if Named(name+":") != nil {
			return fmt.Errorf("%q is a test and a program of the CTS; say which: %s, or %q", text, strings.Join(choices, ", "), name+":")
		}
		return fmt.Errorf("%q is a test of %s of the CTS; say which: %s", text, words.Count(len(choices), "program"), strings.Join(choices, ", "))
	}
	if t := Labelled(text); t != nil && !t.Covered() {
		return fmt.Errorf("no case covers %s of the CTS's %s: %s", t.Name, t.Program.Binary, t.Remark)
	}
	return nil
}

// Spellings lists ways to name each test, for a hint to choose from.
func Spellings() (all []string) {
	for _, p := range Programs() {
		all = append(all, p.Binary, p.Folder+":")
		for _, t := range p.Tests {
			all = append(all, t.Label, p.Folder+":"+t.Name)
		}
	}
	return all
}
