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

// where says, after a lead, which axis values set the bug apart from the cases that pass in the test of
// its smallest case. It returns "" if a few values do not.
func (b *Bug) where(lead string) string {
	const mostConditions, mostCompared, longest = 2, 5000, 60
	if b.cause.trait != "" {
		return lead + b.cause.trait
	}
	first := b.Cases[0]
	query := result.AxisOf(first.ID, "query") // which a title names anyway
	test := result.TestOf(first.ID)
	var members, others []traits
	for _, c := range b.Cases {
		if c.Device == first.Device && result.TestOf(c.ID) == test && len(members) < mostCompared {
			members = append(members, traitsOf(c.ID))
		}
	}
	from, to := b.run.Span(first.Device)
	for _, c := range casesOf(test, b.run.Cases[from:to]) {
		if c.Status == result.Pass && result.TestOf(c.ID) == test && result.AxisOf(c.ID, "query") == query && len(others) < mostCompared {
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
	if len(conditions) == 0 {
		return ""
	}
	return lead + strings.Join(conditions, " and ")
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
