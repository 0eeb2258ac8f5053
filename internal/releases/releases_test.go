package releases

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestVersionsCompareByTheirNumbers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.IntRange(0, 12), 3, 3)
		a, b := parts.Draw(t, "a"), parts.Draw(t, "b")
		text := func(v []int) string { return fmt.Sprintf("%d.%d.%d", v[0], v[1], v[2]) }
		if got := compare(text(a), text(b)); got != slices.Compare(a, b) {
			t.Fatalf("got %d", got)
		}
	})
}

func TestParseTakesOnlyReleases(t *testing.T) {
	for text, want := range map[string]string{"0.1.0": "0.1.0", " V0.1 ": "0.1.0", Current: Current, "": "", "0": "", "0.1.0.0": "", "0.1.0-rc1": "", "../0.1.0": ""} {
		if got, err := Parse(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}
