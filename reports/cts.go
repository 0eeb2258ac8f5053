package reports

import (
	"encoding/json"
	"io"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/cts"
)

// CTSFile is the results of one test program of the Khronos CTS, in its format.
type CTSFile struct {
	Cmd     string            `json:"cmd"`
	Args    string            `json:"args"`
	Results map[string]string `json:"results"`
}

// Write writes the file's JSON.
func (f CTSFile) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(f)
}

const ctsSkip, ctsPass, ctsFail = 0, 1, 2

var ctsStatuses = [...]string{ctsSkip: "skip", ctsPass: "pass", ctsFail: "fail"}

// ctsRanks has the worst result of the cases of each label.
// The CTS keeps expectations in a file of its own, so a baseline excuses nothing here.
func ctsRanks(v *gate.Verdict) map[string]int {
	ranks := map[string]int{}
	for _, d := range v.Devices {
		for i := range d.Cases {
			c, rank := &d.Cases[i], ctsFail
			switch {
			case c.Reason == result.KnownFailure:
			case c.Status == result.Skip || d.Outcomes[i] == gate.Skip:
				rank = ctsSkip
			case c.Status == result.Pass || c.Status.Broken() && c.Severity == result.Advisory:
				rank = ctsPass
			}
			for _, label := range c.CTS {
				ranks[label] = max(ranks[label], rank)
			}
		}
	}
	return ranks
}

// CTS writes the results of one device for the tests of the CTS's test_buffers that release 0.1.0 covered.
func CTS(w io.Writer, v *gate.Verdict) error {
	file := CTSFile{Cmd: "test_buffers", Results: map[string]string{}}
	for label, rank := range ctsRanks(v) {
		if test := cts.Labelled(label); test == nil || test.Released {
			file.Results[label] = ctsStatuses[rank]
		}
	}
	return file.Write(w)
}

// CTSFiles returns the results of one device for each program that has some. A test that lacks
// some of its cases is left out, unless it has failed or is one of those of [CTS].
func CTSFiles(v *gate.Verdict, lacksCases func(label string) bool) (files []CTSFile) {
	ranks := ctsRanks(v)
	for _, program := range cts.Programs() {
		file := CTSFile{Cmd: program.Binary, Results: map[string]string{}}
		for _, test := range program.Tests {
			if rank, ran := ranks[test.Label]; ran && (test.Released || rank == ctsFail || !lacksCases(test.Label)) {
				file.Results[test.Name] = ctsStatuses[rank]
			}
		}
		if len(file.Results) > 0 {
			files = append(files, file)
		}
	}
	return files
}
