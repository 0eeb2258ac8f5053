package reports

import (
	"encoding/json"
	"io"
	"maps"
	"slices"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
)

// CTS writes the results of one device as the Khronos CTS does. The format has room for one
// test program, so it holds one suite: the first by name that covers CTS tests.
func CTS(w io.Writer, v *gate.Verdict) error {
	const skip, pass, fail = 0, 1, 2
	suites := map[string]map[string]int{}
	for _, d := range v.Devices {
		for i, c := range d.Cases {
			// The CTS keeps expectations in a file of its own, so a baseline excuses nothing here.
			rank := fail
			if c.Status == result.Skip || d.Outcomes[i] == gate.Skip {
				rank = skip
			} else if c.Status == result.Pass {
				rank = pass
			}
			suite, _ := suiteAndName(c.ID)
			for _, name := range c.CTS {
				if suites[suite] == nil {
					suites[suite] = map[string]int{}
				}
				suites[suite][name] = max(suites[suite][name], rank)
			}
		}
	}
	suite := "buffers"
	if len(suites) > 0 {
		suite = slices.Min(slices.Collect(maps.Keys(suites)))
	}
	results := map[string]string{}
	for name, rank := range suites[suite] {
		results[name] = [...]string{skip: "skip", pass: "pass", fail: "fail"}[rank]
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Cmd     string            `json:"cmd"`
		Args    string            `json:"args"`
		Results map[string]string `json:"results"`
	}{"test_" + suite, "", results})
}
