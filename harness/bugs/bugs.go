// Package bugs groups the broken cases of a run by their likely cause in the driver.
package bugs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/spec"
)

// Bug is some cases that most likely have one cause.
type Bug struct {
	// Key is the Bug of each case. It has only letters, digits and _ . / - and does not depend on the seed.
	Key      string
	Severity result.Severity
	// Cases has those of every device. The first is the smallest: the one to show and to rerun.
	Cases []*result.Case

	cause *cause
	run   *result.Run
	title string
}

// Grouping is the bugs of one run.
type Grouping struct {
	run    *result.Run
	causes map[string]*cause // by key
}

// Group sorts the cases of a run, and sets the Bug of each broken one.
func Group(run *result.Run) *Grouping {
	run.Sort()
	g := &Grouping{run, map[string]*cause{}}
	for _, device := range run.Devices {
		from, to := run.Span(device.Index)
		for _, s := range diagnose(run.Cases[from:to], run.Rules) {
			key := s.cause.key()
			if g.causes[key] == nil {
				g.causes[key] = &s.cause
			}
			for _, c := range s.cases {
				c.Bug = key
			}
		}
	}
	return g
}

// Bugs returns the bugs of the wanted cases, or of all if wanted is nil: the worst first, and then the largest.
func (g *Grouping) Bugs(wanted func(*result.Case) bool) (bugs []*Bug) {
	byKey := map[string]*Bug{}
	for i := range g.run.Cases {
		c := &g.run.Cases[i]
		if c.Bug == "" || wanted != nil && !wanted(c) {
			continue
		}
		b := byKey[c.Bug]
		if b == nil {
			b = &Bug{Key: c.Bug, Severity: g.causes[c.Bug].severity, cause: g.causes[c.Bug], run: g.run}
			byKey[c.Bug], bugs = b, append(bugs, b)
		}
		b.Cases = append(b.Cases, c)
	}
	for _, b := range bugs {
		b.putSmallestFirst()
	}
	slices.SortFunc(bugs, func(a, b *Bug) int {
		return cmp.Or(slices.Index(result.Severities, a.Severity)-slices.Index(result.Severities, b.Severity), len(b.Cases)-len(a.Cases), strings.Compare(a.Key, b.Key))
	})
	return bugs
}

// putSmallestFirst prefers a case that surely breaks again, then one that is about the blamed call, then a short one.
func (b *Bug) putSmallestFirst() {
	passesAlone := func(c *result.Case) bool {
		return len(c.After) > 0 || slices.ContainsFunc(c.Attempts, func(a result.Attempt) bool { return a.Kind == result.Alone && a.Status == result.Pass })
	}
	needsHistory := slices.ContainsFunc(b.Cases, passesAlone)
	doubt := func(c *result.Case) int {
		switch {
		case !needsHistory && !c.Flaked(), !passesAlone(c) && slices.ContainsFunc(c.Attempts, func(a result.Attempt) bool { return a.Kind == result.Alone }):
			return 0
		case len(c.After) > 0:
			return 1
		case !passesAlone(c) && !c.Flaked():
			return 2
		}
		return 3
	}
	size := func(c *result.Case) []int {
		f, aside := failureOf(c), 0
		if b.cause.call != "" && familyOf(f.Function) != b.cause.call {
			aside = 1
		}
		shared := strings.Count(b.run.Rules[result.TestOf(c.ID)].Call, ",") // a test of many functions
		return []int{doubt(c), aside, len(c.After), min(shared, 1), len(f.Commands), strings.Count(c.ID, "/"), len(c.ID)}
	}
	smallest, least := 0, size(b.Cases[0])
	for i, c := range b.Cases {
		if own := size(c); slices.Compare(own, least) < 0 {
			smallest, least = i, own
		}
	}
	first := b.Cases[smallest]
	copy(b.Cases[1:], b.Cases[:smallest])
	b.Cases[0] = first
}

// Call returns the function that is to blame, or "" if no single one is.
func (b *Bug) Call() string { return b.cause.call }

// Rule returns the rule that the smallest case breaks, with its link to the specification where there is one.
func (b *Bug) Rule() result.Rule {
	rule := failureOf(b.Cases[0]).Rule
	if rule.Call == "" {
		rule = b.run.Rules[result.TestOf(b.Cases[0].ID)]
	}
	if rule.Spec == "" {
		rule = spec.Complete(rule)
	}
	return rule
}

var noFailure = &result.Failure{Symptom: result.Misbehaved}

func failureOf(c *result.Case) *result.Failure { return cmp.Or(c.Failure, noFailure) }
