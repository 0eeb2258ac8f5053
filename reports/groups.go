package reports

import (
	"cmp"
	"slices"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

// group is the cases of one test, on one device, that went wrong in the same way.
type group struct {
	groupKey
	device *gate.DeviceVerdict
	cases  []int // indices into device.Cases
	rank   int   // how much it repeats of larger groups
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

// needsAttention picks the cases whose detail a reader wants without asking.
func needsAttention(d *gate.DeviceVerdict, i int) bool {
	o := d.Outcomes[i]
	return o.Regression() || o.Flaky() || o == gate.Error || o == gate.UnlistedSkip
}

// needsAttentionAsNoBug picks those of them that no row of a bug shows.
func needsAttentionAsNoBug(d *gate.DeviceVerdict, i int) bool {
	return needsAttention(d, i) && !d.Outcomes[i].Regression()
}

// groupCases groups the wanted cases, in the order for a reader who stops early.
func groupCases(v *gate.Verdict, wanted func(*gate.DeviceVerdict, int) bool) (groups []*group) {
	for _, d := range v.Devices {
		byKey := map[groupKey]*group{}
		for i := range d.Cases {
			if !wanted(d, i) {
				continue
			}
			key := keyOf(d, i)
			g := byKey[key]
			if g == nil {
				g = &group{groupKey: key, device: d}
				byKey[key], groups = g, append(groups, g)
			}
			g.cases = append(g.cases, i)
			// A case that was rerun has the most to tell.
			if last := len(g.cases) - 1; len(d.Cases[i].Attempts) > 0 && len(g.first().Attempts) == 0 {
				g.cases[0], g.cases[last] = i, g.cases[0]
			}
		}
	}
	prioritize(groups)
	return groups
}

// prioritize puts regressions before the rest and large groups before small ones, but what is
// new to the reader first: each outcome, and then each cause and test before a repeat of any.
func prioritize(groups []*group) {
	slices.SortStableFunc(groups, func(a, b *group) int { return len(b.cases) - len(a.cases) })
	seen := map[groupKey]int{}
	for _, g := range groups {
		outcome, cause, test := groupKey{outcome: g.outcome}, groupKey{outcome: g.outcome, cause: "by " + g.cause}, groupKey{test: g.test}
		if seen[outcome] > 0 {
			g.rank = 1 + seen[cause] + seen[test]
		}
		seen[outcome]++
		seen[cause]++
		seen[test]++
	}
	urgency := func(g *group) gate.Outcome { return min(g.outcome, gate.Timeout) }
	slices.SortStableFunc(groups, func(a, b *group) int {
		return cmp.Or(cmp.Compare(urgency(b), urgency(a)), cmp.Compare(a.rank, b.rank))
	})
}

// detail returns the labelled lines that explain a group by its first case.
func (g *group) detail() []string {
	return append(explanation(g.device, g.cases[0]), g.also()...)
}

// also returns the line on the cases after the first, if there are any.
func (g *group) also() []string {
	if len(g.cases) == 1 {
		return nil
	}
	return []string{labelled("also", words.Count(len(g.cases)-1, "more case")+" of this test")}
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
