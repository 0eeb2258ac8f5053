package harness

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

// numbered makes an axis of old values, followed by some that a later round added.
func numbered(index, old, added int) *Axis[int] {
	var values []Value[int]
	for i := range old + added {
		if values = append(values, V(fmt.Sprint(i), i)); i >= old {
			values[i] = values[i].Since(1)
		}
	}
	return NewAxis(fmt.Sprint("a", index), values...)
}

func idsOf(test Test, thorough bool) (ids []string) {
	for _, c := range (&Suite{Name: "s"}).Cases(&test, thorough) {
		ids = append(ids, c.ID())
	}
	return ids
}

var axisSizes = rapid.SliceOfN(rapid.IntRange(2, 7), 2, 6)

func TestEveryTwoValuesMeet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sizes, test := axisSizes.Draw(t, "sizes"), Test{Name: "t"}
		pairs := 0
		for i, size := range sizes {
			test.Pairs = append(test.Pairs, numbered(i, size, 0))
			for _, earlier := range sizes[:i] {
				pairs += earlier * size
			}
		}
		met := map[[4]int]bool{}
		for _, c := range (&Suite{Name: "s"}).Cases(&test, false) {
			for a, x := range c.picks {
				for b, y := range c.picks[:a] {
					met[[4]int{a, x, b, y}] = true
				}
			}
		}
		if len(met) != pairs {
			t.Fatalf("%d of %d pairs meet", len(met), pairs)
		}
	})
}

func TestAddedValuesAndAxesKeepTheOldIDs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, after := Test{Name: "t"}, Test{Name: "t"}
		for i, size := range axisSizes.Draw(t, "sizes") {
			before.Pairs = append(before.Pairs, numbered(i, size, 0))
			after.Pairs = append(after.Pairs, numbered(i, size, rapid.IntRange(0, 2).Draw(t, "added")))
		}
		after.Pairs = append(after.Pairs, numbered(9, 1, 2).Implicit())
		thorough := rapid.Bool().Draw(t, "thorough")
		grown := idsOf(after, thorough)
		for _, id := range idsOf(before, thorough) {
			if !slices.Contains(grown, id) {
				t.Fatalf("%s is gone", id)
			}
		}
	})
}

func TestAThoroughRunStartsWithTheDefaultOne(t *testing.T) {
	big := NewAxis("size", V("small", 1), V("medium", 2), V("big", 3).Thorough())
	test := Test{Name: "t", Pairs: Axes{big, numbered(0, 4, 0), numbered(1, 3, 0)}}
	usual, thorough := idsOf(test, false), idsOf(test, true)
	if len(thorough) <= len(usual) || !slices.Equal(usual, thorough[:len(usual)]) {
		t.Fatalf("default %v, thorough %v", usual, thorough)
	}
}
