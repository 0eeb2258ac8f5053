package reports

import (
	"cmp"
	"slices"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

// group is the cases of one test, on one device, that ended in the same way.
type group struct {
	groupKey
	device *gate.DeviceVerdict
	cases  []int // indices into device.Cases
}

type groupKey struct {
	test    string
	outcome gate.Outcome
	cause   string
}

func keyOf(d *gate.DeviceVerdict, i int) groupKey {
	return groupKey{result.TestOf(d.Cases[i].ID), d.Outcomes[i], d.Cases[i].Cause}
}

func (g *group) first() *result.Case { return &g.device.Cases[g.cases[0]] }

// otherTrouble groups the cases that a reader wants to see, but that are part of no bug: flakes, errors
// and unlisted skips. The worst outcome comes first, and then the largest group.
func otherTrouble(v *gate.Verdict) (groups []*group) {
	for _, d := range v.Devices {
		byKey := map[groupKey]*group{}
		for i := range d.Cases {
			if o := d.Outcomes[i]; !o.Flaky() && o != gate.Error && o != gate.UnlistedSkip {
				continue
			}
			key := keyOf(d, i)
			g := byKey[key]
			if g == nil {
				g = &group{groupKey: key, device: d}
				byKey[key], groups = g, append(groups, g)
			}
			g.cases = append(g.cases, i)
		}
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Or(cmp.Compare(b.outcome, a.outcome), len(b.cases)-len(a.cases)) })
	return groups
}

// detail returns the labelled lines that explain a group by its first case.
func (g *group) detail() []string {
	lines := explanation(g.device, g.cases[0])
	if len(g.cases) > 1 {
		lines = append(lines, labelled("also", words.Count(len(g.cases)-1, "more case")+" of this test"))
	}
	return lines
}

// rollUp sums up groups that get no detail, with a line for each of the commonest causes.
func rollUp(groups []*group, mostLines, mostTests int) (lines []string) {
	type sum struct {
		groupKey
		cases int
		tests []string
	}
	var sums []*sum
	byCause := map[groupKey]*sum{}
	for _, g := range groups {
		key := groupKey{outcome: g.outcome, cause: cause(g.first())}
		if byCause[key] == nil {
			byCause[key] = &sum{groupKey: key}
			sums = append(sums, byCause[key])
		}
		s := byCause[key]
		s.cases, s.tests = s.cases+len(g.cases), append(s.tests, g.test)
	}
	slices.SortStableFunc(sums, func(a, b *sum) int { return b.cases - a.cases })
	unlisted := 0
	for i, s := range sums {
		if i >= mostLines {
			unlisted += s.cases
			continue
		}
		slices.Sort(s.tests)
		lines = append(lines, words.Number(s.cases)+" more "+countedTogether(s.outcome)+" in "+
			words.List(slices.Compact(s.tests), mostTests)+": "+s.cause)
	}
	if unlisted > 0 {
		lines = append(lines, "and "+words.Count(unlisted, "more case")+" with "+words.Count(len(sums)-mostLines, "other cause"))
	}
	return lines
}
