package harness

import (
	"slices"
)

// thoroughCoverings is how many further, different pairwise coverings --thorough adds.
const thoroughCoverings = 3

// Cases lists the cases of one of the suite's tests. The thorough list starts with the default one.
func (s *Suite) Cases(test *Test, thorough bool) []Case {
	var cases []Case
	if !test.Thorough {
		cases = s.combine(test, false, 0)
	}
	if !thorough {
		return cases
	}
	for covering := range thoroughCoverings {
		if covering == 0 || len(test.Pairs) > 0 {
			cases = append(cases, s.combine(test, true, uint64(covering+1))...)
		}
	}
	seen := make(map[string]bool, len(cases))
	return slices.DeleteFunc(cases, func(c Case) bool {
		id := c.ID()
		repeated := seen[id]
		seen[id] = true
		return repeated
	})
}

func (s *Suite) combine(test *Test, thorough bool, salt uint64) (cases []Case) {
	var cross func(picks []int)
	cross = func(picks []int) {
		c := Case{s, test, picks}
		switch {
		case len(picks) < len(test.Axes):
			for i, v := range test.axis(len(picks)).values {
				if thorough || !v.thorough {
					cross(append(slices.Clip(picks), i))
				}
			}
		case len(test.Pairs) > 0:
			cases = append(cases, coverPairs(c, thorough, salt)...)
		case c.wanted():
			cases = append(cases, c)
		}
	}
	cross(nil)
	return cases
}

func (c Case) wanted() bool { return c.test.Where == nil || c.test.Where(c) }

// covering builds cases until every two values of a test's Pairs have met.
// Released IDs depend on every choice that it makes, so its behaviour must never change.
type covering struct {
	base    Case // has a value on each crossed axis
	axes    []*dimension
	allowed [][]int // the values of each axis that exist in the current round
	first   []int   // the number of each axis's first value, counting through all axes
	met     [][]bool
	cases   []Case
}

// coverPairs covers the values round by round (see [Value.Since]), so later rounds only add cases.
func coverPairs(base Case, thorough bool, salt uint64) []Case {
	cover := covering{base: base}
	total, rounds := 0, 0
	for _, axis := range base.test.Pairs {
		cover.axes, cover.first = append(cover.axes, axis.dimension()), append(cover.first, total)
		for _, v := range axis.dimension().values {
			total, rounds = total+1, max(rounds, v.since)
		}
	}
	for range total {
		cover.met = append(cover.met, make([]bool, total))
	}
	for round := range rounds + 1 {
		cover.allowed = make([][]int, len(cover.axes))
		for a, axis := range cover.axes {
			for i, v := range axis.values {
				if v.since <= round && (thorough || !v.thorough) {
					cover.allowed[a] = append(cover.allowed[a], i)
				}
			}
		}
		cover.round(NewRandom(salt, base.ID()))
	}
	return cover.cases
}

func (c *covering) round(random *Random) {
	// An axis with one value so far takes no part, so that adding an axis changes nothing before it.
	var order []int
	for a := range c.axes {
		if len(c.allowed[a]) > 1 {
			order = append(order, a)
		}
	}
	if len(order) < 2 {
		panic(c.base.test.Name + ": Pairs needs two axes with several values; use Axes")
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(c.allowed[b]) - len(c.allowed[a]) })
	for n, a := range order {
		for _, b := range order[n+1:] {
			for _, x := range c.allowed[a] {
				for _, y := range c.allowed[b] {
					if !c.met[c.first[a]+x][c.first[b]+y] {
						c.addCase(random, order, a, x, b, y)
					}
				}
			}
		}
	}
}

// addCase adds a case that has value x on axis a and y on b, unless Where allows none.
// The first attempt is greedy; the others are random, to get around Where.
func (c *covering) addCase(random *Random, order []int, a, x, b, y int) {
	const attempts = 64
	picks := append(slices.Clone(c.base.picks), make([]int, len(c.axes))...)
	row := picks[len(c.base.picks):]
	row[a], row[b] = x, y
	placed := make([]int, 0, len(order))
	for attempt := range attempts {
		placed = append(placed[:0], a, b)
		for _, axis := range order {
			if axis != a && axis != b {
				row[axis] = c.choose(axis, random.Intn(len(c.allowed[axis])), attempt == 0, row, placed)
				placed = append(placed, axis)
			}
		}
		if candidate := (Case{c.base.suite, c.base.test, picks}); candidate.wanted() {
			for p := range row {
				for q := range row {
					c.met[c.first[p]+row[p]][c.first[q]+row[q]] = true
				}
			}
			c.cases = append(c.cases, candidate)
			return
		}
	}
}

// choose returns the axis's value at start or, if greedy, the first from there that meets most new values.
func (c *covering) choose(axis, start int, greedy bool, row, placed []int) int {
	values := c.allowed[axis]
	best, most := values[start], 0
	for i := 0; greedy && i < len(values); i++ {
		value, fresh := values[(start+i)%len(values)], 0
		for _, other := range placed {
			if !c.met[c.first[axis]+value][c.first[other]+row[other]] {
				fresh++
			}
		}
		if fresh > most {
			best, most = value, fresh
		}
	}
	return best
}
