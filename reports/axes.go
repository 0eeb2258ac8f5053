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

// traits are a case's axis values. A type counts as two, since bugs follow one or the other.
type traits map[string]string

func traitsOf(id string) traits {
	t := traits{}
	for part := range strings.SplitSeq(id, "/") {
		axis, value, found := strings.Cut(part, "=")
		if scalar, width := splitType(value); axis == "type" && scalar != "" {
			t["type"], t["vector width"] = scalar, width
		} else if found {
			t[axis] = value
		}
	}
	return t
}

// commonGround says which axis values set a group apart from the cases of its test that passed.
func (g *group) commonGround() string {
	const mostConditions, largestTest = 3, 20_000
	cases := g.device.Cases
	from := sort.Search(len(cases), func(i int) bool { return cases[i].ID >= g.test })
	to := sort.Search(len(cases), func(i int) bool { return cases[i].ID >= g.test+"0" }) // '0' follows '/'
	if to-from > largestTest {
		return ""
	}
	var members, others []traits
	axes, alone := map[string]bool{}, true // alone: no case of the test went wrong in another way
	for i := from; i < to; i++ {
		key, t := keyOf(g.device, i), traitsOf(cases[i].ID)
		switch {
		case key == g.groupKey:
			members = append(members, t)
		case key.test == g.test && cases[i].Status == result.Pass:
			others = append(others, t)
		case key.test == g.test && cases[i].Status.Broken():
			alone = false
		}
		for axis := range t {
			axes[axis] = true
		}
	}
	if len(others) == 0 && alone {
		return ": every one that ran"
	} else if len(others) == 0 {
		return ", of which none passed"
	}

	var conditions []string
	for len(others) > 0 && len(conditions) < mostConditions {
		condition, remaining := bestCondition(slices.Sorted(maps.Keys(axes)), members, others)
		if condition == "" {
			break
		}
		conditions, others = append(conditions, condition), remaining
	}
	switch {
	case len(conditions) == 0:
		return ", which no axis sets apart"
	case len(others) == 0 && alone:
		return ": every one with " + strings.Join(conditions, ", and ")
	case len(others) == 0:
		return ": none passed with " + strings.Join(conditions, ", and ")
	}
	return ": some of those with " + strings.Join(conditions, ", and ")
}

// bestCondition takes the axis that rules out most of the other cases, and returns those that remain.
// That passes over axes which only follow from another, as they do where a test covers its axes in pairs.
func bestCondition(axes []string, members, others []traits) (condition string, remaining []traits) {
	remaining = others
	for _, axis := range axes {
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
		text := axis + " " + valueList(inside)
		if len(inside) > 2*len(outside)+2 {
			text = axis + " other than " + valueList(outside)
		}
		if len(alike) < len(remaining) || len(alike) == len(remaining) && len(text) < len(condition) {
			condition, remaining = text, alike
		}
	}
	return condition, remaining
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
