package gate

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/clconform/clconform/harness/bugs"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

// Verdict is a judged run. Every report is a function of it.
type Verdict struct {
	Run         *result.Run
	Devices     []*DeviceVerdict
	HasBaseline bool
	Strict      bool
	// Unmatched has the lines of flakes and skips files that match no existing case.
	Unmatched []Expression
	// Trouble is what went wrong around the run, such as a report that could not be written.
	Trouble error
	// File is where the results are saved, if they are, for a report to point to.
	File string

	roster   error
	grouping *bugs.Grouping
}

// DeviceVerdict is one device's part of a verdict.
type DeviceVerdict struct {
	result.Device
	Cases    []result.Case // sorted by ID
	Outcomes []Outcome     // one for each case
	Tally    Tally
	Improved []Entry // their cases now pass
	Stale    []Entry // they name no existing case
	// ForeignHeaders has the header of each baseline that says that it is for another device.
	ForeignHeaders        []Header
	Advisories, Tolerated int // parts of Tally[ExpectedFail], by Leniency
	NewSkips              int // cases with the outcome Skip that skipped themselves, and that no line lists
	CoveredPasses         int // cases that pass, and whose failure a pattern would excuse
	// BehindTimeouts counts the unlisted cases that were given up after timeouts which the baseline expects.
	// A run with this baseline would not give them up, and would most likely see them time out too.
	BehindTimeouts int

	superseded []Entry // lines that no case needs any more, and that fail no gate
	expected   *expectations
}

// Only returns the verdict on one of the devices, for a report of its own.
func (v *Verdict) Only(d *DeviceVerdict) *Verdict {
	run := *v.Run
	run.Devices, run.Cases = []result.Device{d.Device}, d.Cases
	only := *v
	only.Run, only.Devices = &run, []*DeviceVerdict{d}
	return &only
}

// Bugs returns the bugs of the wanted cases, worst first.
func (v *Verdict) Bugs(wanted func(d *DeviceVerdict, i int) bool) []*bugs.Bug {
	return v.grouping.Bugs(func(c *result.Case) bool {
		d, i := v.Find(c.Device, c.ID)
		return i >= 0 && wanted(d, i)
	})
}

// Find returns the verdict on a device, and the index there of a case, which is -1 if it has none.
func (v *Verdict) Find(device int, id string) (*DeviceVerdict, int) {
	for _, d := range v.Devices {
		if d.Index == device {
			return d, d.find(id)
		}
	}
	return nil, -1
}

func (d *DeviceVerdict) find(id string) int {
	if i := sort.Search(len(d.Cases), func(i int) bool { return d.Cases[i].ID >= id }); i < len(d.Cases) && d.Cases[i].ID == id {
		return i
	}
	return -1
}

// Tally counts the cases of all devices.
func (v *Verdict) Tally() *Tally {
	var total Tally
	for _, d := range v.Devices {
		total.Add(&d.Tally)
	}
	return &total
}

// Stale returns the entries that name no existing case, once each though devices share them.
func (v *Verdict) Stale() (entries []Entry) {
	seen := map[Place]bool{}
	for _, d := range v.Devices {
		for _, entry := range d.Stale {
			if !seen[entry.Place] {
				seen[entry.Place], entries = true, append(entries, entry)
			}
		}
	}
	return entries
}

// Fails reports whether one case with the outcome is enough to fail the gate.
func (v *Verdict) Fails(o Outcome) bool {
	return o.Regression() || o == Improvement || o == UnlistedSkip || v.Strict && o.Flaky()
}

// Failed reports whether the driver failed, or the result differs from the baseline.
func (v *Verdict) Failed() bool {
	for outcome, n := range v.Tally() {
		if n > 0 && v.Fails(Outcome(outcome)) {
			return true
		}
	}
	return slices.ContainsFunc(v.Devices, func(d *DeviceVerdict) bool { return len(d.Stale) > 0 || d.BehindTimeouts > 0 })
}

// Doubt says why the run cannot vouch for the driver, or returns "".
func (v *Verdict) Doubt() string {
	tally := v.Tally()
	shard, _ := v.Run.Selection.ParsedShard()
	switch {
	case v.roster != nil:
		return v.roster.Error()
	case v.Trouble != nil:
		return words.Clip(words.Line(v.Trouble.Error()), 300)
	case tally[NotRun] > 0:
		return "the run is incomplete: " + words.Count(tally[NotRun], "case") + " did not run"
	case !v.Run.Complete:
		return "the run is incomplete"
	case tally[Error] > 0:
		return words.Count(tally[Error], "case") + " ended in an error of clconform itself"
	case shard.N > 1: // a shard may have nothing to run; merge judges the whole
		return ""
	case tally.Total() == 0:
		return "no case ran"
	case tally.Total() == tally.Sum(Skip, UnlistedSkip):
		return "every case was skipped"
	}
	return ""
}

// Note says what the gate files and the retries have to do with the outcome of case i, or returns "".
func (d *DeviceVerdict) Note(i int) string {
	c, outcome := &d.Cases[i], d.Outcomes[i]
	var notes []string
	switch {
	case outcome == Skip && c.Status != result.Skip:
		place, _ := d.expected.skips.find(c.ID)
		return "listed in the skips file " + place.String()
	case outcome == Skip || outcome == Pass:
		return ""
	case outcome == UnlistedSkip:
		return "no Skip line lists this case, and --strict asks for one"
	case outcome == ExpectedFail && behindTimeouts(c):
		return "the baseline expects the timeouts of this test"
	case d.Leniency(i) == Advisory:
		notes = append(notes, "advisory, so it fails the gate only with --fail-on advisory")
	case d.Leniency(i) == Tolerated:
		notes = append(notes, fmt.Sprintf("%s is milder than --fail-on %s", c.LikelySeverity(), d.expected.bar))
	case outcome == KnownFlake || outcome.Regression():
		if place, listed := d.expected.flakes.find(c.ID); listed {
			notes = append(notes, "listed as a flake at "+place.String())
		}
	}
	m := d.expected.baseline.match(c)
	if entry, found := m.entry(c); found {
		notes = append(notes, "expected by "+entry.String())
	} else if listings := m.deciding(); len(listings) > 0 && (outcome == Improvement || outcome.Regression()) {
		entry := listings[0].entries[0]
		note := fmt.Sprintf("%s lists it as %s", entry.Place, baselineSpelling[entry.Status])
		if c.Severity.WorseThan(entry.Severity) {
			note += fmt.Sprintf(" with %s, and %s is worse", entry.Severity, c.Severity)
		}
		notes = append(notes, note)
	}
	for _, a := range c.Attempts {
		if a.Kind == result.InWake && c.Status == result.Pass {
			notes = append(notes, fmt.Sprintf("%s at first (%s), in a worker that an earlier failure may have damaged", a.Status, words.Clip(words.Line(a.Cause), 200)))
		}
	}
	if len(c.Retries) > 0 {
		notes = append(notes, fmt.Sprintf("%s at first, then %s", c.Status, strings.Trim(fmt.Sprint(c.Retries), "[]")))
	}
	return strings.Join(notes, "; ")
}
