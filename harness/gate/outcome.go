package gate

import (
	"slices"

	"github.com/clconform/clconform/harness/result"
)

// Outcome is what a result means once the baseline, flakes and skips files are applied.
type Outcome uint8

// The outcomes, roughly from best to worst: a report shows the worst of several.
const (
	Skip Outcome = iota
	Pass
	ExpectedFail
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

// flaked reports whether a case both broke a rule and really passed.
func flaked(c *result.Case) bool {
	if c.Status == result.Pass {
		return slices.ContainsFunc(c.Retries, result.Status.Broken)
	}
	return c.Status.Broken() && slices.Contains(c.Retries, result.Pass)
}

// lacksFeature reports whether a case was skipped for a reason that will hold next time too.
func lacksFeature(c *result.Case) bool {
	return c.Status == result.Skip && c.Reason != result.UserSkip && c.Reason != result.Resources
}

// behindTimeouts reports whether a case was given up because others of its test timed out.
func behindTimeouts(c *result.Case) bool {
	return c.Status == result.NotRun && c.Reason == result.Timeouts
}
