package reports

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

// scalarTypes are the values of the "type" axis without their widths.
var scalarTypes = []string{"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double", "struct"}

// splitType splits "int4" into "int" and "4". It returns "" for what is no element type.
func splitType(value string) (scalar, width string) {
	scalar = strings.TrimRight(value, "0123456789")
	if !slices.Contains(scalarTypes, scalar) {
		return "", ""
	}
	return scalar, cmp.Or(value[len(scalar):], "1")
}

// traitsOf returns a case's axis values. A type counts as two, since bugs follow one or the other.
func traitsOf(id string) map[string]string {
	traits := map[string]string{}
	for part := range strings.SplitSeq(id, "/") {
		axis, value, found := strings.Cut(part, "=")
		if scalar, width := splitType(value); axis == "type" && scalar != "" {
			traits["type"], traits["vector width"] = scalar, width
		} else if found {
			traits[axis] = value
		}
	}
	return traits
}

// commonGround says which axis values set a group apart from the other cases of its test that ran.
func (g *group) commonGround() string {
	inGroup := map[string]map[string]bool{} // the values of each axis; "" where an ID leaves it out
	named := map[string]int{}
	for _, i := range g.cases {
		for axis, value := range traitsOf(g.device.Cases[i].ID) {
			if inGroup[axis] == nil {
				inGroup[axis] = map[string]bool{}
			}
			inGroup[axis][value] = true
			named[axis]++
		}
	}
	for axis, n := range named {
		if n < len(g.cases) {
			inGroup[axis][""] = true
		}
	}
	others := g.otherCases()
	if len(others) == 0 {
		return ": every one that ran"
	}

	// Take the axis that rules out most of the other cases, until none helps. That leaves out
	// axes which only follow from another, as they do where a test covers its axes in pairs.
	var conditions []string
	for len(others) > 0 {
		best, remaining := "", others
		for _, axis := range slices.Sorted(maps.Keys(inGroup)) {
			alike := slices.DeleteFunc(slices.Clone(others), func(t map[string]string) bool { return !inGroup[axis][t[axis]] })
			if len(alike) < len(remaining) {
				best, remaining = axis, alike
			}
		}
		if best == "" {
			break
		}
		conditions, others = append(conditions, best+" "+valueList(inGroup[best])), remaining
	}
	switch {
	case len(conditions) == 0:
		return ", which no axis sets apart"
	case len(others) == 0:
		return ": every one with " + strings.Join(conditions, ", and ")
	}
	return ": some of those with " + strings.Join(conditions, ", and ")
}

// otherCases returns the traits of the cases of a group's test that ran and are not in the group.
func (g *group) otherCases() (others []map[string]string) {
	cases := g.device.Cases
	start := sort.Search(len(cases), func(i int) bool { return cases[i].ID >= g.test })
	for i := start; i < len(cases) && cases[i].ID < g.test+"0"; i++ { // '0' follows '/'
		ran := cases[i].Status == result.Pass || cases[i].Status.Broken()
		if key := keyOf(g.device, i); ran && key.test == g.test && key != g.groupKey {
			others = append(others, traitsOf(cases[i].ID))
		}
	}
	return others
}

func valueList(set map[string]bool) string {
	var values []string
	for value := range set {
		values = append(values, cmp.Or(value, "(default)"))
	}
	slices.SortFunc(values, func(a, b string) int { // the length first, so that 8 comes before 16
		return cmp.Or(slices.Index(scalarTypes, a)-slices.Index(scalarTypes, b), len(a)-len(b), strings.Compare(a, b))
	})
	if last := len(values) - 1; last > 0 && last < len(scalarTypes) {
		return strings.Join(values[:last], ", ") + " or " + values[last]
	}
	return words.List(values, len(scalarTypes))
}
