package gate

import (
	"cmp"
	"slices"

	"github.com/clconform/clconform/harness/result"
)

// Outcome is what a result means once the baseline, flakes and skips files are applied.
type Outcome uint8

// The outcomes, roughly from best to worst: a report shows the worst of several.
const (
	Skip Outcome = iota
	Pass
	ExpectedFail // also a case that is too mild to fail the gate: see [Leniency]
	KnownFlake
	Flake
	UnlistedSkip // only with Strict
	NotRun
	Error
	Improvement
	Timeout
	Fail
	Crash
	outcomeCount
)

// Leniency says why an ExpectedFail needs no line of a baseline.
type Leniency uint8

// The leniencies.
const (
	NoLeniency Leniency = iota
	Tolerated           // it is not listed, but milder than Options.FailOn
	Advisory            // listed or not, the specification does not clearly forbid it
)

// Regression reports whether the driver broke a rule and nothing excuses it.
func (o Outcome) Regression() bool { return o == Fail || o == Crash || o == Timeout }

// Flaky reports whether the case does not always end in the same way.
func (o Outcome) Flaky() bool { return o == Flake || o == KnownFlake }

// Tally counts cases by outcome.
type Tally [outcomeCount]int

// Add counts the cases of another tally as well.
func (t *Tally) Add(other *Tally) {
	for outcome, n := range other {
		t[outcome] += n
	}
}

// Sum adds up the counts of some outcomes.
func (t *Tally) Sum(outcomes ...Outcome) (sum int) {
	for _, outcome := range outcomes {
		sum += t[outcome]
	}
	return sum
}

// Total counts all the cases.
func (t *Tally) Total() (total int) {
	for _, n := range t {
		total += n
	}
	return total
}

// Worst returns the worst outcome that has a case.
func (t *Tally) Worst() Outcome {
	worst := outcomeCount - 1
	for worst > 0 && t[worst] == 0 {
		worst--
	}
	return worst
}

var unexcused = map[result.Status]Outcome{
	result.Pass: Pass, result.Fail: Fail, result.Crash: Crash, result.Timeout: Timeout,
	result.Skip: Skip, result.NotRun: NotRun, result.Error: Error,
}

// lacksFeature reports whether a case was skipped for a reason that will hold next time too.
func lacksFeature(c *result.Case) bool {
	return c.Status == result.Skip && !slices.Contains([]result.Reason{result.UserSkip, result.Resources, result.Inconclusive, result.KnownFailure}, c.Reason)
}

// bar is the mildest severity that fails a gate.
type bar result.Severity

// DefaultFailOn lets only advisory cases through.
const DefaultFailOn = result.WrongErrorCode

func barAt(failOn result.Severity) bar { return bar(cmp.Or(failOn, DefaultFailOn)) }

// tolerates reports whether a case is broken, and certainly below the bar.
func (b bar) tolerates(c *result.Case) bool {
	worst, _ := c.SeverityRange()
	return result.Severity(b).WorseThan(worst)
}

// ignores reports whether all that a listing expects is below the bar.
func (b bar) ignores(l *listing) bool {
	return !slices.ContainsFunc(l.entries, func(e Entry) bool { return !result.Severity(b).WorseThan(e.Severity) })
}

// behindTimeouts reports whether a case was given up because others of its test timed out.
func behindTimeouts(c *result.Case) bool {
	return c.Status == result.NotRun && c.Reason == result.Timeouts
}
