package cts

import (
	"fmt"
	"strings"
	"testing"
)

func TestATableGivesEachTestItsOwnValues(t *testing.T) {
	p, err := parse("test_x", "folder: X\n\nread_{int,2D:2d}_now plain\n# more\nalso:a:b\n    s/one s/two type=$1,$1[0-9]\n    remark: of $1\nlast\n    remark: why\n")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, test := range p.Tests {
		got = append(got, fmt.Sprint(test.Name, " ", test.Covered(), " ", len(test.Selectors), " ", test.Remark))
	}
	want := "read_int_now true 2 of int; read_2D_now true 2 of 2d; plain true 2 of plain; also true 2 of a; last false 0 why"
	if strings.Join(got, "; ") != want || p.Folder != "X" {
		t.Errorf("got %q in %s", got, p.Folder)
	}
	for id, matches := range map[string]bool{"s/one/type=int/n=1": true, "s/one/type=int4": true, "s/one/type=uint": false, "s/one/subtype=int": false} {
		if p.Tests[0].Selectors[0].Match(id) != matches {
			t.Errorf("matching %s is not %t", id, matches)
		}
	}
}

func TestEachLabelAndNoSharedNameMeansOneTest(t *testing.T) {
	for _, p := range Programs() {
		for _, test := range p.Tests {
			for _, text := range []string{test.Label, strings.ToUpper(p.Folder + ":" + test.Name), p.Binary + ":" + test.Name} {
				if Labelled(text) != test {
					t.Errorf("%s does not mean %s of %s", text, test.Name, p.Binary)
				}
			}
			if err := Unusable(test.Name); test.Label != test.Name && (err == nil || !strings.Contains(err.Error(), test.Label)) {
				t.Errorf("the shared name %s gives %v", test.Name, err)
			}
		}
	}
}
