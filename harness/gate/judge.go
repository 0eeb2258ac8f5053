package gate

import (
	"slices"

	"github.com/clconform/clconform/harness/bugs"
	"github.com/clconform/clconform/harness/result"
)

// Judge sorts the cases of a run, groups the broken ones into bugs, and applies the gate to them.
func (g *Gate) Judge(run *result.Run) *Verdict {
	grouping := bugs.Group(run)
	if g.options.Only != nil {
		run = run.Filter(g.options.Only)
	}
	v := &Verdict{Run: run, grouping: grouping, HasBaseline: len(g.options.Baselines) > 0, Strict: g.options.Strict, roster: run.CheckRoster()}
	for _, device := range run.Devices {
		from, to := run.Span(device.Index)
		d := &DeviceVerdict{Device: device, Cases: run.Cases[from:to], expected: g.devices[device.Index]}
		d.judge(g.catalogue, run.Selection.Thorough)
		for _, file := range d.expected.baseline.files {
			if header, foreign := file.foreignHeader(device); foreign {
				d.ForeignHeaders = append(d.ForeignHeaders, header)
			}
		}
		v.Devices = append(v.Devices, d)
	}
	v.Unmatched = g.unmatched(v)
	return v
}

// unmatched finds the lines of flakes and skips files that match no case of the run or the catalogue.
func (g *Gate) unmatched(v *Verdict) (lines []Expression) {
	if g.catalogue.Matching == nil {
		return nil
	}
	seen := map[Place]bool{}
	for _, d := range v.Devices {
		ids := func(yield func(string) bool) {
			stops := func(id string) bool { return !yield(id) }
			_ = slices.ContainsFunc(d.Cases, func(c result.Case) bool { return stops(c.ID) }) ||
				slices.ContainsFunc(g.catalogue.Matching("*", false), stops) || slices.ContainsFunc(g.catalogue.Matching("*", true), stops)
		}
		for _, line := range slices.Concat(d.expected.flakes.unmatched(ids), d.expected.skips.unmatched(ids)) {
			if !seen[line.Place] {
				seen[line.Place], lines = true, append(lines, line)
			}
		}
	}
	return lines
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
			} else if d.Outcomes[i] == Pass && !d.expected.flakes.has(d.Cases[i].ID) {
				d.superseded = append(d.superseded, m.exact.entries...)
			}
		}
		for _, l := range m.patterns {
			if seen[l] == nil {
				seen[l] = &evidence{}
			}
			d.weigh(i, l, seen[l])
		}
	}
	for _, l := range d.expected.baseline.listings {
		switch e := seen[l]; {
		case e == nil:
			if len(catalogue.cases(l.pattern, false)) == 0 {
				d.Stale = append(d.Stale, l.entries...)
			}
		case e.needed || !d.hasAll(catalogue.cases(l.pattern, thorough)):
		case e.regressed, len(e.passes) > 0 && d.expected.bar.ignores(l):
			d.superseded = append(d.superseded, l.entries...)
		case len(e.passes) > 0:
			d.Improved = append(d.Improved, l.entries...)
			for _, i := range e.passes {
				d.Outcomes[i] = Improvement
			}
		}
	}
	d.count()
}

func (d *DeviceVerdict) count() {
	excusedTimeouts := map[string]bool{} // by test
	for i, outcome := range d.Outcomes {
		d.Tally[outcome]++
		switch c := &d.Cases[i]; {
		case outcome == Pass && d.expected.baseline.match(c).coversByPattern():
			d.CoveredPasses++
		case outcome == Skip && d.NewSkip(i):
			d.NewSkips++
		case d.Leniency(i) == Advisory:
			d.Advisories++
		case d.Leniency(i) == Tolerated:
			d.Tolerated++
		case outcome == ExpectedFail && c.Status == result.Timeout:
			excusedTimeouts[result.TestOf(c.ID)] = true
		}
	}
	for i, outcome := range d.Outcomes {
		c := &d.Cases[i]
		if outcome == NotRun && behindTimeouts(c) && excusedTimeouts[result.TestOf(c.ID)] && len(d.expected.baseline.match(c).deciding()) == 0 {
			d.BehindTimeouts++
		}
	}
}

// Leniency says whether case i is let through for its mildness.
func (d *DeviceVerdict) Leniency(i int) Leniency {
	c := &d.Cases[i]
	if d.Outcomes[i] != ExpectedFail || !d.expected.bar.tolerates(c) {
		return NoLeniency
	} else if c.LikelySeverity() == result.Advisory {
		return Advisory
	} else if d.expected.baseline.match(c).expects(c) {
		return NoLeniency
	}
	return Tolerated
}

// NewSkip reports whether case i skipped itself, and no Skip line lists it.
func (d *DeviceVerdict) NewSkip(i int) bool {
	c := &d.Cases[i]
	return c.Status == result.Skip && c.Reason != result.UserSkip && !leftOut(c) && !d.expected.skips.has(c.ID) && !d.expected.baseline.match(c).lists(result.Skip)
}

// weigh adds case i to the evidence on a pattern that matches it.
func (d *DeviceVerdict) weigh(i int, l *listing, e *evidence) {
	c, outcome := &d.Cases[i], d.Outcomes[i]
	switch {
	case e.needed:
	case l.expects(c), outcome.Flaky(), !d.settled(i), d.expected.flakes.has(c.ID):
		*e = evidence{needed: true}
	case c.Status.Broken():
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
	return !slices.ContainsFunc(ids, func(id string) bool { return d.find(id) < 0 })
}
