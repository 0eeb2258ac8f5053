package runner

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func upTo(n int) (history []int) {
	for i := range n {
		history = append(history, i)
	}
	return history
}

func TestShrinkingKeepsOnlyTheCasesThatAreNeeded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 5000).Draw(t, "length")
		needed := slices.Sorted(slices.Values(rapid.SliceOfNDistinct(rapid.IntRange(0, n-1), 1, min(n, 3), rapid.ID).Draw(t, "needed")))
		tries := 0
		found := shrink(upTo(n), func(history []int) bool {
			tries++
			return !slices.ContainsFunc(needed, func(i int) bool { return !slices.Contains(history, i) })
		}, func() bool { return true })
		if !slices.Equal(found, needed) || tries > 16*len(needed) {
			t.Fatalf("found %v in %d tries", found, tries)
		}
	})
}

func TestWhatShrinkingFindsBringsTheFailureBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 300).Draw(t, "length")
		period, left := rapid.IntRange(1, n).Draw(t, "period"), rapid.IntRange(0, 40).Draw(t, "tries")
		bringsBack := func(history []int) bool { return len(history) > 0 && len(history)%period == n%period } // a counter
		found := shrink(upTo(n), func(history []int) bool { left--; return bringsBack(history) }, func() bool { return left > 0 })
		if !bringsBack(found) || !slices.IsSorted(found) || left < 0 {
			t.Fatalf("found %v, with %d tries left", found, left)
		}
	})
}
