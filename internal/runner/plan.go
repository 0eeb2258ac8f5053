// Package runner selects cases and has workers run them.
package runner

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/pattern"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/cts"
	"github.com/clconform/clconform/internal/releases"
	"github.com/clconform/clconform/internal/suggest"
)

// Planned is a selected case.
type Planned struct {
	ID   string
	CTS  []string
	Case harness.Case
}

// Catalogue lists cases. It lists a test's cases only when a pattern may select some, and only once.
type Catalogue struct {
	Suites  []*harness.Suite
	release *releases.Release // nil for this one
	listed  map[listing][]Planned
	byID    map[string]map[string]Planned // for each test that has been asked for
}

type listing struct {
	test     *harness.Test
	thorough bool
}

func (c *Catalogue) cases(suite *harness.Suite, test *harness.Test, thorough bool) []Planned {
	key := listing{test, thorough}
	if _, known := c.listed[key]; !known {
		if c.listed == nil {
			c.listed = map[listing][]Planned{}
		}
		if c.release != nil {
			c.listed[key] = releasedCases(c.release, suite, test, thorough)
		} else {
			c.listed[key] = currentCases(suite, test, thorough)
		}
	}
	return c.listed[key]
}

func currentCases(suite *harness.Suite, test *harness.Test, thorough bool) (planned []Planned) {
	for _, each := range suite.Cases(test, thorough) {
		id := each.ID()
		planned = append(planned, Planned{id, slices.Concat(each.CTS(), cts.Labels(id)), each})
	}
	return planned
}

// Matching lists the cases that a pattern selects.
func (c *Catalogue) Matching(p pattern.Pattern, thorough bool) (found []Planned) {
	for _, suite := range c.Suites {
		for i := range suite.Tests {
			test := &suite.Tests[i]
			// A word without "/" or "*" is a suite or a CTS test.
			isCTSName := !strings.ContainsAny(string(p), "/*") && string(p) != suite.Name
			name := suite.Name + "/" + test.Name
			if !p.MayMatchIn(name) || isCTSName && c.release == nil && test.CTS == nil && !cts.MaySelectIn(string(p), name) {
				continue
			}
			for _, planned := range c.cases(suite, test, thorough) {
				if p.Match(planned.ID, planned.CTS) {
					found = append(found, planned)
				}
			}
		}
	}
	return found
}

// Select lists the cases of the named suites that some pattern selects, in the suites' order.
// No suite means all, and so does no pattern. The exact ID of a thorough case selects it in any run.
func (c *Catalogue) Select(selection result.Selection) ([]Planned, error) {
	c, err := c.AsOf(selection.AsOf)
	if err != nil {
		return nil, err
	}
	within, err := c.within(selection.Suites)
	if err != nil {
		return nil, err
	}
	if len(selection.Patterns) == 0 {
		return within.Matching("*", selection.Thorough), nil
	}
	var selected []Planned
	seen := map[string]bool{}
	for _, text := range selection.Patterns {
		found, err := within.find(pattern.Pattern(text), selection.Thorough)
		if err != nil {
			return nil, err
		}
		for _, planned := range found {
			if !seen[planned.ID] {
				seen[planned.ID], selected = true, append(selected, planned)
			}
		}
	}
	rank := map[string]int{}
	for i, name := range within.testNames() {
		rank[name] = i
	}
	slices.SortStableFunc(selected, func(a, b Planned) int { return rank[result.TestOf(a.ID)] - rank[result.TestOf(b.ID)] })
	return selected, nil
}

func (c *Catalogue) within(names []string) (*Catalogue, error) {
	var known []string
	part := &Catalogue{release: c.release}
	for _, suite := range c.Suites {
		if known = append(known, suite.Name); len(names) == 0 || slices.Contains(names, suite.Name) {
			part.Suites = append(part.Suites, suite)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("%q is not one of the suites (%s)%s", name, strings.Join(known, ", "), suggest.Hint(name, known))
		}
		if c.release != nil && len(part.Matching(pattern.Pattern(name+"/"), true)) == 0 {
			return nil, c.cameLater(name)
		}
	}
	return part, nil
}

func (c *Catalogue) find(p pattern.Pattern, thorough bool) ([]Planned, error) {
	id, spelt := harness.Canonical(c.Suites, string(p))
	matching := func(thorough bool) []Planned {
		return slices.DeleteFunc(c.Matching(pattern.Pattern(id), thorough), func(planned Planned) bool {
			return slices.ContainsFunc(spelt, func(part string) bool {
				axis, _, _ := strings.Cut(part, "=")
				return result.AxisOf(planned.ID, axis) != ""
			})
		})
	}
	if found := matching(thorough); len(found) > 0 {
		return found, nil
	}
	found := matching(true)
	if i := slices.IndexFunc(found, func(planned Planned) bool { return planned.ID == id }); i >= 0 {
		return found[i : i+1], nil
	}
	if len(found) > 0 {
		return nil, fmt.Errorf("%q matches only cases that need --thorough", p)
	}
	if err := cts.Unusable(string(p)); err != nil {
		return nil, err
	}
	if c.release != nil && len(c.today().Matching(pattern.Pattern(id), true)) > 0 {
		return nil, c.cameLater(string(p))
	}
	return nil, fmt.Errorf("%q matches no case%s", p, c.Hint(string(p)))
}

// Exact returns the one case, thorough or not, that has an ID. The ID may spell out implicit axes.
func (c *Catalogue) Exact(id string) (Planned, error) {
	canonical, _ := harness.Canonical(c.Suites, id)
	test := result.TestOf(canonical)
	if c.byID[test] == nil {
		cases := map[string]Planned{}
		for _, planned := range c.Matching(pattern.Pattern(test+"/"), true) {
			cases[planned.ID] = planned
		}
		if c.byID == nil {
			c.byID = map[string]map[string]Planned{}
		}
		c.byID[test] = cases
	}
	if planned, found := c.byID[test][canonical]; found {
		return planned, nil
	}
	if _, err := harness.Find(c.Suites, canonical); err == nil && c.release != nil {
		return Planned{}, c.cameLater(id)
	}
	return Planned{}, fmt.Errorf("%.200q is not the ID of a case%s", id, c.Hint(id))
}

// Hint suggests the test, CTS name or case that is nearest to a text that matches nothing.
func (c *Catalogue) Hint(typed string) string {
	choices := c.testNames()
	if test := result.TestOf(typed); slices.Contains(choices, test) {
		choices = nil
		for _, planned := range c.Matching(pattern.Pattern(test), true) {
			// Cut each ID after as many axes as were typed.
			parts := strings.Split(planned.ID, "/")
			choices = append(choices, strings.Join(parts[:min(len(parts), strings.Count(typed, "/")+1)], "/"))
		}
	} else if strings.Contains(typed, "/") {
		typed = test
	} else {
		for _, name := range choices {
			if _, short, _ := strings.Cut(name, "/"); short == typed {
				return suggest.Hint(name, choices)
			}
		}
		for _, suite := range c.Suites {
			choices = append(choices, suite.Name)
		}
		choices = append(choices, cts.Spellings()...)
	}
	slices.Sort(choices)
	return suggest.Hint(typed, slices.Compact(choices))
}

func (c *Catalogue) testNames() (names []string) {
	for _, suite := range c.Suites {
		for _, test := range suite.Tests {
			names = append(names, suite.Name+"/"+test.Name)
		}
	}
	return names
}
