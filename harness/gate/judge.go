package gate

import (
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/result"
)

// Judge sorts the cases of a run, and applies the gate to them.
func (g *Gate) Judge(run *result.Run) *Verdict {
	run.Sort()
	v := &Verdict{Run: run, HasBaseline: len(g.options.Baselines) > 0, Strict: g.options.Strict}
	for _, device := range run.Devices {
		from, to := run.Span(device.Index)
		d := &DeviceVerdict{Device: device, Cases: run.Cases[from:to], expected: g.devices[device.Index]}
		d.judge(g.catalogue, run.Selection.Thorough)
		v.Devices = append(v.Devices, d)
	}
	return v
}

// evidence is what a run shows about the cases of one listing.
type evidence struct {
	passes    []int // indices of cases
	needed    bool  // a case ended as listed, or might have
	regressed bool
}

func (d *DeviceVerdict) judge(catalogue Catalogue, thorough bool) {
	d.Outcomes = make([]Outcome, len(d.Cases))
	seen := map[*listing]*evidence{}
	for i := range d.Cases {
		m := d.expected.baseline.match(&d.Cases[i])
		d.Outcomes[i] = d.expected.outcome(&d.Cases[i], m)
		if m.exact != nil {
			seen[m.exact] = &evidence{needed: true} // it stands or falls with its one case
			if d.Outcomes[i] == Improvement {
				d.Improved = append(d.Improved, m.exact.entries...)
			}
		}
		for _, l := range m.patterns {
			if seen[l] == nil {
				seen[l] = &evidence{}
			}
			d.weigh(i, l, seen[l])
		}
	}
	d.excuseCasesBehindTimeouts()
	for _, l := range d.expected.baseline.listings {
		switch e := seen[l]; {
		case e == nil:
			if len(catalogue.cases(l.pattern, false)) == 0 {
				d.Stale = append(d.Stale, l.entries...)
			}
		case e.needed || !d.hasAll(catalogue.cases(l.pattern, thorough)):
		case e.regressed:
			d.superseded = append(d.superseded, l.entries...)
		case len(e.passes) > 0:
			d.Improved = append(d.Improved, l.entries...)
			for _, i := range e.passes {
				d.Outcomes[i] = Improvement
			}
		}
	}
	for _, outcome := range d.Outcomes {
		d.Tally[outcome]++
	}
}

// weigh adds case i to the evidence on a pattern that matches it.
func (d *DeviceVerdict) weigh(i int, l *listing, e *evidence) {
	c, outcome := &d.Cases[i], d.Outcomes[i]
	switch {
	case e.needed:
	case l.allows(c.Status), outcome.Flaky(), !d.settled(i), d.expected.flakes.has(c.ID):
		*e = evidence{needed: true}
	case outcome.Regression():
		e.regressed = true
	case c.Status == result.Pass:
		e.passes = append(e.passes, i)
	}
}

// settled reports whether case i ran, or never can on this device.
func (d *DeviceVerdict) settled(i int) bool {
	c := &d.Cases[i]
	return lacksFeature(c) || (c.Status == result.Pass || c.Status.Broken()) && d.Outcomes[i] != Skip
}

func (d *DeviceVerdict) hasAll(ids []string) bool {
	return !slices.ContainsFunc(ids, func(id string) bool {
		_, found := slices.BinarySearchFunc(d.Cases, id, func(c result.Case, id string) int { return strings.Compare(c.ID, id) })
		return !found
	})
}

// excuseCasesBehindTimeouts extends Timeout lines to the cases that their timeouts cost.
func (d *DeviceVerdict) excuseCasesBehindTimeouts() {
	allExpected := map[string]bool{} // by test, for those with timeouts
	for i := range d.Cases {
		if c := &d.Cases[i]; c.Status == result.Timeout {
			test := result.TestOf(c.ID)
			soFar, known := allExpected[test]
			allExpected[test] = (soFar || !known) && d.Outcomes[i] == ExpectedFail
		}
	}
	for i := range d.Cases {
		if c := &d.Cases[i]; d.Outcomes[i] == NotRun && behindTimeouts(c) && allExpected[result.TestOf(c.ID)] {
			d.Outcomes[i] = ExpectedFail
		}
	}
}
