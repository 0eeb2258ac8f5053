package gate

import (
	"cmp"
	"container/heap"
	"slices"
	"sort"
	"strings"

	"github.com/clconform/clconform/harness/pattern"
	"github.com/clconform/clconform/harness/result"
)

// universe is every case that a new pattern could match, sorted by ID.
type universe []string

// matchesOnly reports whether a pattern matches nothing but allowed cases.
func (u universe) matchesOnly(p pattern.Pattern, allowed func(id string) bool) bool {
	start, _, _ := strings.Cut(string(p), "*")
	start = strings.TrimSuffix(start, "/")
	for _, id := range u[sort.SearchStrings(u, start):] {
		if !strings.HasPrefix(id, start) {
			break
		}
		if p.Match(id, nil) && !allowed(id) {
			return false
		}
	}
	return true
}

// cover returns few patterns that match all the wanted cases, and none that is not allowed.
// It takes the one that adds most until none adds two, and lists the rest by ID.
func (u universe) cover(wanted []string, allowed func(id string) bool) (patterns []pattern.Pattern) {
	covered := make([]int, len(wanted)) // by how many patterns
	var chosen []*candidate
	for queue := u.candidates(wanted, allowed); len(queue) > 0; {
		best := heap.Pop(&queue).(*candidate)
		adds := 0
		for _, i := range best.cases {
			if covered[i] == 0 {
				adds++
			}
		}
		if adds < best.adds {
			if best.adds = adds; adds > 1 {
				heap.Push(&queue, best)
			}
		} else if u.matchesOnly(best.pattern, allowed) {
			best.cases, chosen = nil, append(chosen, best)
			for i, id := range wanted {
				if best.pattern.Match(id, nil) {
					best.cases = append(best.cases, i)
					covered[i]++
				}
			}
		}
	}
	for _, c := range slices.Backward(chosen) {
		if slices.ContainsFunc(c.cases, func(i int) bool { return covered[i] == 1 }) {
			patterns = append(patterns, c.pattern)
			continue
		}
		for _, i := range c.cases {
			covered[i]--
		}
	}
	for i, id := range wanted {
		if covered[i] == 0 {
			patterns = append(patterns, pattern.Pattern(id))
		}
	}
	slices.Sort(patterns)
	patterns = u.blend(patterns, wanted, allowed)
	slices.Sort(patterns)
	return patterns
}

// candidate is a pattern, with the wanted cases that suggested it.
type candidate struct {
	pattern pattern.Pattern
	cases   []int
	adds    int // at most
	literal int // its length without stars
	stars   int
}

func (u universe) candidates(wanted []string, allowed func(id string) bool) (queue candidates) {
	const mostCombined = 20_000 // bounds the memory
	byText, wholeTests := map[string]*candidate{}, map[string]bool{}
	for i, id := range wanted {
		test := result.TestOf(id)
		if _, known := wholeTests[test]; !known {
			wholeTests[test] = u.matchesOnly(pattern.Pattern(test+"/"), allowed)
		}
		suggest := func(text string) {
			if byText[text] == nil {
				stars := strings.Count(text, "*")
				byText[text] = &candidate{pattern: pattern.Pattern(text), literal: len(text) - stars, stars: stars}
			}
			if c := byText[text]; len(c.cases) == 0 || c.cases[len(c.cases)-1] != i {
				c.cases = append(c.cases, i)
			}
		}
		axes := strings.Split(id[len(test):], "/")[1:]
		suggest(test + "/")
		if len(wanted) > mostCombined {
			continue
		}
		suggestAcrossTests(test, axes, suggest)
		if !wholeTests[test] {
			suggestWithinTest(test, axes, 3, suggest)
		}
	}
	for _, c := range byText {
		if c.adds = len(c.cases); c.adds > 1 {
			queue = append(queue, c)
		}
	}
	heap.Init(&queue)
	return queue
}

// suggestWithinTest adds to a start each choice of up to some axes.
func suggestWithinTest(start string, axes []string, most int, suggest func(string)) {
	for i := 0; i < len(axes) && most > 0; i++ {
		before := start + "/"
		if i > 0 {
			before += "*/"
		}
		suggestEndings(before, axes[i], i == len(axes)-1, suggest)
		suggestWithinTest(before+axes[i], axes[i+1:], most-1, suggest)
		if stems := stemsOf(axes[i]); len(stems) > 0 && most > 2 {
			for j, then := range axes[i+1:] {
				suggestEndings(before+stems[0]+"*/", then, i+j+2 == len(axes), suggest)
			}
		}
	}
}

// suggestAcrossTests takes the tests whose names start or end alike, the suite, and all suites.
func suggestAcrossTests(test string, axes []string, suggest func(string)) {
	suite, name, _ := strings.Cut(test, "/")
	first, _, _ := strings.Cut(name, "_")
	suggest(suite + "/")
	suggest(suite + "/" + first + "*")
	scopes := []string{"*/", suite + "/*/", suite + "/" + first + "*/"}
	if last := strings.LastIndexByte(name, '_'); last > 0 {
		suggest(suite + "/" + name[:last] + "*")
		scopes = append(scopes, suite+"/"+name[:last]+"*/", suite+"/*"+name[last:]+"*/")
	}
	for _, scope := range scopes {
		for i, axis := range axes {
			suggestEndings(scope, axis, i == len(axes)-1, suggest)
			if i > 0 && scope != "*/" {
				suggestEndings(scope+axes[i-1]+"/", axis, i == len(axes)-1, suggest)
			}
		}
	}
}

// suggestEndings ends a pattern with an axis and its value, or a part of the value.
func suggestEndings(before, axis string, isLast bool, suggest func(string)) {
	switch {
	case !strings.Contains(before, "*"):
		suggest(before + axis + "/")
	case isLast:
		suggest(before + axis)
	default:
		suggest(before + axis + "/*")
	}
	suggest(before + axis + "*")
	for _, stem := range stemsOf(axis) {
		suggest(before + stem + "*")
	}
	name, value, _ := strings.Cut(axis, "=")
	for i := 1; i < len(value); i++ {
		if value[i] == '_' || value[i] == '.' {
			suggest(before + name + "=*" + value[i:] + "*")
			if word := strings.IndexAny(value[i+1:], "_.0123456789"); word > 0 {
				suggest(before + name + "=*" + value[i:i+1+word] + "*")
			}
		}
	}
}

// stemsOf returns the starts of "axis=value" that end with a word of the value, such as "type=double" for "type=double4".
func stemsOf(axis string) (stems []string) {
	isDigit := func(i int) bool { return axis[i] >= '0' && axis[i] <= '9' }
	for i := strings.IndexByte(axis, '=') + 2; i < len(axis); i++ {
		if axis[i] == '_' || axis[i] == '.' || isDigit(i) && axis[i-1] >= 'a' {
			stems = append(stems, axis[:i])
		}
	}
	return stems
}

// candidates is a heap. Of two that add as much, the plainer comes first, and then the narrower.
type candidates []*candidate

func (q candidates) Len() int      { return len(q) }
func (q candidates) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *candidates) Push(c any)   { *q = append(*q, c.(*candidate)) }

func (q candidates) Less(i, j int) bool {
	a, b := q[i], q[j]
	return cmp.Or(b.adds-a.adds, a.stars-b.stars, b.literal-a.literal, cmp.Compare(a.pattern, b.pattern)) < 0
}

func (q *candidates) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
