package runner

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestASampleSpansItsBugAndLosesNoCase(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cases, n := upTo(rapid.IntRange(1, 50).Draw(t, "cases")), rapid.IntRange(2, 5).Draw(t, "size")
		picked, rest := spread(cases, n)
		if len(picked) != min(n, len(cases)) || picked[0] != 0 || picked[len(picked)-1] != len(cases)-1 ||
			!slices.Equal(slices.Sorted(slices.Values(slices.Concat(picked, rest))), cases) {
			t.Fatalf("picked %v, left %v", picked, rest)
		}
	})
}
