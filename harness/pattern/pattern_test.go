package pattern

import (
	"flag"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func TestMatch(t *testing.T) {
	const id = "buffers/read/type=int4/flags=none"
	for p, want := range map[Pattern]bool{
		id: true, "buffers": true, "buffers/": true, "buffers/read": true, "buffers/read/type=int4/": true,
		"*": true, "*flags=none": true, "buffers/*/flags=*": true, "*int*none": true, "buffer_read_int": true,
		"": false, "buf": false, "buffers/rea": false, "buffers/read/type=int": false, "read": false,
		"*int": false, "*none*int*": false, "buffer_read_*": false, "buffer_read": false, id + "/ptr=odd": false,
	} {
		if got := p.Match(id, []string{"buffer_read_int"}); got != want {
			t.Errorf("%q matches: %t, want %t", p, got, want)
		}
	}
}

func TestGlobAgreesWithARegularExpression(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		glob := rapid.StringMatching(`[ab/*]{0,3}\*[ab/*]{0,3}`).Draw(t, "glob")
		expression := regexp.MustCompile("^" + strings.ReplaceAll(glob, "*", ".*") + "$")
		for _, id := range rapid.SliceOfN(rapid.StringMatching(`[ab/]{0,6}`), 20, 20).Draw(t, "ids") {
			if got := Pattern(glob).Match(id, nil); got != expression.MatchString(id) {
				t.Fatalf("%q matches %q: %t", glob, id, got)
			}
		}
	})
}

func TestMayMatchInNeverHidesAMatch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		test := rapid.StringMatching(`[ab]{1,2}/[ab]{1,2}`).Draw(t, "test")
		id := test + rapid.StringMatching(`(/[ab]=[ab]){0,2}`).Draw(t, "axes")
		for end := range len(id) + 1 {
			for _, p := range []Pattern{Pattern(id[:end]), Pattern(id[:end] + "/"), Pattern(id[:end] + "*"), Pattern("*" + id[end:])} {
				if p.Match(id, nil) && !p.MayMatchIn(test) {
					t.Fatalf("%q matches %q, but rules out its test", p, id)
				}
			}
		}
	})
}
