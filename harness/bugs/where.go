package bugs

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/clconform/clconform/harness/result"
)

// traits are a case's axis values.
type traits map[string]string

func traitsOf(id string) traits {
	t := traits{}
	for part := range strings.SplitSeq(id, "/") {
		if axis, value, found := strings.Cut(part, "="); found {
			t[axis] = value
		}
	}
	return t
}

// casesOf returns the cases of a test among sorted ones.
func casesOf(test string, cases []result.Case) []result.Case {
	from := sort.Search(len(cases), func(i int) bool { return cases[i].ID >= test })
	to := sort.Search(len(cases), func(i int) bool { return cases[i].ID >= test+"0" }) // '0' follows '/'
	return cases[from:to]
}

// where says, after a lead, which axis values set the bug apart from the cases that pass. It looks at
// the tests with most of the bug's cases, and returns "" if a few values do so in none.
func (b *Bug) where(lead string) string {
	const mostTests = 4
	if _, trait, found := strings.Cut(b.cause.trait, "/"); found {
		return lead + trait
	}
	if len(b.Cases[0].After) > 0 { // it is the history that sets the case apart
		return ""
	}
	byTest := map[string][]*result.Case{}
	for _, c := range b.Cases {
		if c.Device == b.Cases[0].Device {
			byTest[result.TestOf(c.ID)] = append(byTest[result.TestOf(c.ID)], c)
		}
	}
	tests := slices.SortedFunc(maps.Keys(byTest), func(x, y string) int { return cmp.Or(len(byTest[y])-len(byTest[x]), strings.Compare(x, y)) })
	loose := ""
	for i, test := range tests[:min(len(tests), mostTests)] {
		switch conditions, exact := b.conditions(test, byTest[test]); {
		case exact && conditions != "":
			return lead + conditions
		case exact && i == 0:
			return ""
		case i == 0 && conditions != "":
			loose = lead + conditions
		}
	}
	return loose
}

// conditions is exact if no case of the test that meets them passed.
func (b *Bug) conditions(test string, cases []*result.Case) (text string, exact bool) {
	const mostConditions, mostCompared, longest = 2, 5000, 60
	var members, others []traits
	queries := map[string]bool{} // which a title names anyway
	for _, c := range cases[:min(len(cases), mostCompared)] {
		members, queries[result.AxisOf(c.ID, "query")] = append(members, traitsOf(c.ID)), true
	}
	from, to := b.run.Span(cases[0].Device)
	for _, c := range casesOf(test, b.run.Cases[from:to]) {
		if c.Status == result.Pass && result.TestOf(c.ID) == test && queries[result.AxisOf(c.ID, "query")] && len(others) < mostCompared {
			others = append(others, traitsOf(c.ID))
		}
	}
	var conditions []string
	for len(others) > 0 && len(conditions) < mostConditions {
		condition, remaining := bestCondition(members, others)
		if condition == "" || len(strings.Join(conditions, ""))+len(condition) > longest {
			break
		}
		conditions, others = append(conditions, condition), remaining
	}
	return strings.Join(conditions, " and "), len(others) == 0
}

// bestCondition takes the axis that rules out most of the other cases, and returns those that remain.
// That passes over axes which only follow from another, as they do where a test covers its axes in pairs.
func bestCondition(members, others []traits) (condition string, remaining []traits) {
	const mostValues = 3
	axes := map[string]string{}
	for _, t := range members {
		maps.Copy(axes, t)
	}
	remaining = others
	for _, axis := range slices.Sorted(maps.Keys(axes)) {
		inside, outside := map[string]bool{}, map[string]bool{}
		for _, t := range members {
			inside[t[axis]] = true
		}
		var alike []traits
		for _, t := range others {
			if inside[t[axis]] {
				alike = append(alike, t)
			} else {
				outside[t[axis]] = true
			}
		}
		text := axis + "=" + valueList(inside)
		if len(inside) > 2*len(outside)+1 {
			text, inside = axis+" other than "+valueList(outside), outside
		}
		if len(inside) > mostValues || inside[""] || len(alike) == len(others) {
			continue
		}
		if len(alike) < len(remaining) || len(alike) == len(remaining) && len(text) < len(condition) {
			condition, remaining = text, alike
		}
	}
	return condition, remaining
}

func valueList(set map[string]bool) string {
	values := slices.SortedFunc(maps.Keys(set), func(a, b string) int { // the length first, so that 8 comes before 16
		return cmp.Or(len(a)-len(b), strings.Compare(a, b))
	})
	if last := len(values) - 1; last > 0 {
		return strings.Join(values[:last], ", ") + " or " + values[last]
	}
	return strings.Join(values, "")
}
