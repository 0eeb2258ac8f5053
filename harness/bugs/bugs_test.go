package bugs

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/clconform/clconform/harness/result"
)

func init() { _ = flag.Set("rapid.seed", "1") }

const read, write = "clEnqueueReadBuffer", "clEnqueueWriteBuffer"

var calls = map[string]string{
	"read": read, "write": write, "fill": "clEnqueueFillBuffer", "copy": "clEnqueueCopyBuffer", "map": "clEnqueueMapBuffer", "create": "clCreateBuffer",
}

// runWith has a test of each call and one of its errors. The cases whose IDs match an expression go wrong.
func runWith(broken string) *result.Run {
	run := &result.Run{Devices: []result.Device{{}}, Rules: map[string]result.Rule{}}
	isBroken := regexp.MustCompile(broken).MatchString
	add := func(id string, severity result.Severity, f result.Failure) {
		c := result.Case{ID: id, Status: result.Pass}
		if run.Rules[result.TestOf(id)] = f.Rule; isBroken(id) {
			c.Status, c.Severity, c.Failure = result.Fail, severity, &f
		}
		run.Cases = append(run.Cases, c)
	}
	for test, call := range calls {
		for i := range 12 {
			id := fmt.Sprintf("buffers/%s/type=%s/flags=%s", test, []string{"char", "int", "long", "half"}[i%4], []string{"none", "use_host_ptr", "copy_host_ptr"}[i/4])
			add(id, result.WrongData, result.Failure{
				Symptom: result.WrongBytes, Rule: result.Rule{Call: call}, Function: call, Subject: "the buffer", Commands: []string{write, call, read},
			})
		}
		for _, mistake := range []string{"size_wraps", "offset_wraps", "ends_outside"} {
			add("buffers/"+test+"_errors/error="+mistake, result.OutOfBoundsAccepted, result.Failure{
				Symptom: result.Accepted, Rule: result.Rule{Call: call, Text: "gives CL_INVALID_VALUE if the range has " + mistake}, Function: call, Want: "CL_INVALID_VALUE",
			})
		}
	}
	return run
}

func TestTitles(t *testing.T) {
	const wraps = " if the range has size_wraps, but must give CL_INVALID_VALUE"
	for broken, want := range map[string][]string{
		"fill/type=(char|int)/": {"clEnqueueFillBuffer gives wrong bytes with type=int or char"},
		"fill/":                 {"clEnqueueFillBuffer gives wrong bytes in the buffer"},
		"/type=":                {"clEnqueueWriteBuffer gives wrong bytes in the buffer"},
		"(read|fill|copy)/":     {"clEnqueueReadBuffer gives wrong bytes in the buffer"},
		"flags=copy_host_ptr":   {"clCreateBuffer gives wrong bytes with flags=copy_host_ptr"},
		"read/type=int/.*none|fill/type=long": {
			"clEnqueueFillBuffer gives wrong bytes with type=long", "clEnqueueReadBuffer gives wrong bytes with type=int and flags=none",
		},
		"map/type=half|fill_errors.*wraps": {"clEnqueueMapBuffer gives wrong bytes with type=half", "clEnqueueFillBuffer succeeds" + wraps},
		"(fill|map)_errors.*wraps":         {"clEnqueueFillBuffer succeeds" + wraps, "clEnqueueMapBuffer succeeds" + wraps},
		"(fill|map|read)_errors.*wraps":    {"clEnqueueMapBuffer and 2 more calls succeed" + wraps},
	} {
		var got []string
		for _, b := range Group(runWith(broken)).Bugs(nil) {
			got = append(got, b.Title())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s:\ngot  %q\nwant %q", broken, got, want)
		}
	}
}

func TestEachBrokenCaseHasOneBugWhateverTheOrder(t *testing.T) {
	part := rapid.SampledFrom([]string{"read/", "fill", "map/type=int", "use_host", "wraps", "copy_errors", "half", "create/"})
	rapid.Check(t, func(t *rapid.T) {
		broken := strings.Join(rapid.SliceOfN(part, 1, 4).Draw(t, "broken"), "|")
		first, second := runWith(broken), runWith(broken)
		second.Cases = rapid.Permutation(second.Cases).Draw(t, "order")
		found := Group(first).Bugs(nil)
		Group(second)
		for i := range first.Cases {
			c := &first.Cases[i]
			in := count(found, func(b *Bug) bool { return slices.Contains(b.Cases, c) && b.Key == c.Bug && b.Severity == c.Severity })
			if (in == 1) != c.Status.Broken() || c.Bug != second.Cases[i].Bug {
				t.Fatalf("%s is in %d bugs, with the keys %q and %q", c.ID, in, c.Bug, second.Cases[i].Bug)
			}
		}
	})
}

func TestTheSmallestCaseIsOneThatBreaksAgain(t *testing.T) {
	run := runWith("fill/type=long")
	cases := Group(run).Bugs(nil)[0].Cases
	cases[0].Attempts = []result.Attempt{{Kind: result.Alone, Status: result.Pass}}
	cases[2].After = []string{"buffers/map/type=int/flags=none"}
	if b := Group(run).Bugs(nil)[0]; b.Cases[0] != cases[2] || !strings.HasSuffix(b.Title(), ", after a case of buffers/map") {
		t.Errorf("got %s, %s", b.Cases[0].ID, b.Title())
	}
}
