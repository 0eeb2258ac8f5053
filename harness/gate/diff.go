package gate

import (
	"github.com/clconform/clconform/harness/result"
)

// ChangeKind says what a change between two runs means.
type ChangeKind int

// The kinds of change.
const (
	Regressed    ChangeKind = iota
	LostCoverage            // a case that had a result no longer has one, or is gone
	Fixed
	Flaked     // it broke a rule, but passed when it was retried
	NewFailure // it breaks a rule, and the older run does not say whether it did before
	Softened   // it still breaks a rule, in a milder way
	changeKinds
)

// Change is one case in two runs. Old or New is nil if that run lacks the case.
type Change struct{ Old, New *result.Case }

// DeviceDiff is what changed on one device. Old or New is nil if that run lacks the device.
type DeviceDiff struct {
	Old, New *result.Device
	Changes  [changeKinds][]Change
	// Tolerated has what would be regressions or new failures, but is too mild to fail a gate.
	Tolerated []Change
}

// Diff is what changed from one run to another.
type Diff []*DeviceDiff

// Count counts the changes of one kind.
func (diff Diff) Count(kind ChangeKind) (n int) {
	for _, d := range diff {
		n += len(d.Changes[kind])
	}
	return n
}

// Failed reports whether there is a regression, or lost coverage.
func (diff Diff) Failed() bool { return diff.Count(Regressed)+diff.Count(LostCoverage) > 0 }

// Compare finds the changes between two sorted runs.
func Compare(older, newer *result.Run) Diff { return CompareAt(older, newer, DefaultFailOn) }

// CompareAt is Compare for which only a severity and worse ones are regressions.
func CompareAt(older, newer *result.Run, failOn result.Severity) (diff Diff) {
	add := func(before, after *result.Device) {
		d := &DeviceDiff{Old: before, New: after}
		d.compare(casesOn(older, before), casesOn(newer, after), barAt(failOn))
		diff = append(diff, d)
	}
	pairs := result.PairDevices(older.Devices, newer.Devices)
	paired := map[int]bool{}
	for _, before := range older.Devices {
		if after, found := pairs[before.Index]; found {
			paired[after.Index] = true
			add(&before, &after)
		} else {
			add(&before, nil)
		}
	}
	for _, after := range newer.Devices {
		if !paired[after.Index] {
			add(nil, &after)
		}
	}
	return diff
}

func casesOn(run *result.Run, device *result.Device) []result.Case {
	if device == nil {
		return nil
	}
	from, to := run.Span(device.Index)
	return run.Cases[from:to]
}

func (d *DeviceDiff) compare(older, newer []result.Case, bar bar) {
	for len(older)+len(newer) > 0 {
		var change Change
		if len(newer) == 0 || len(older) > 0 && older[0].ID <= newer[0].ID {
			change.Old, older = &older[0], older[1:]
		}
		if len(newer) > 0 && (change.Old == nil || change.Old.ID == newer[0].ID) {
			change.New, newer = &newer[0], newer[1:]
		}
		switch kind, matters := change.kind(); {
		case !matters:
		case (kind == Regressed || kind == NewFailure) && bar.tolerates(change.New):
			d.Tolerated = append(d.Tolerated, change)
		default:
			d.Changes[kind] = append(d.Changes[kind], change)
		}
	}
}

func (c Change) kind() (kind ChangeKind, matters bool) {
	if c.New == nil {
		return LostCoverage, true
	}
	before, after := result.NotRun, c.New.Status
	if c.Old != nil {
		if before = c.Old.Status; c.Old.Flaked() {
			before = result.Pass
		}
	}
	switch {
	case c.New.Flaked():
		return Flaked, c.Old == nil || !c.Old.Flaked()
	case before.Broken() && worse(c.New, c.Old):
		return Regressed, true
	case after == before:
		return Softened, after.Broken() && worse(c.Old, c.New)
	case after == result.Pass:
		return Fixed, before.Broken() || c.Old != nil && leftOut(c.Old)
	case leftOut(c.New):
		return LostCoverage, before == result.Pass
	case c.Old != nil && leftOut(c.Old) && after.Broken(): // how it broke before is not known
		return 0, false
	case !after.Broken():
		return LostCoverage, before == result.Pass || before.Broken()
	case before == result.NotRun || before == result.Error:
		return NewFailure, true
	case after == result.Fail && before.Broken():
		return Softened, true
	}
	return Regressed, true
}

// worse reports whether one broken case is certainly worse than another.
func worse(this, that *result.Case) bool {
	_, atLeast := this.SeverityRange()
	atMost, _ := that.SeverityRange()
	return atLeast.WorseThan(atMost)
}
