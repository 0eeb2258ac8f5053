package fuzz

import (
	"context"
	"time"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
)

// trial decides whether a smaller sequence still shows a finding, and if so puts it in the finding.
type trial struct {
	ctx      context.Context
	lab      *lab
	finding  *Finding
	timeout  time.Duration
	deadline time.Time // after it, no candidate fails
	// A candidate has to fail needed times in at most runs.
	needed, runs int
}

func newTrial(ctx context.Context, lab *lab, f *Finding, timeout, budget time.Duration) *trial {
	t := &trial{ctx: ctx, lab: lab, finding: f, timeout: timeout, deadline: time.Now().Add(budget), needed: 1, runs: 1}
	if f.Ending.Status == result.Fail {
		t.needed, t.runs = 2, 3 // failing is cheap, and this keeps a race from getting ever rarer
	}
	return t
}

// calibrate returns how many runs the failure takes to come back, or 0 if it does not.
func (t *trial) calibrate() int {
	const mostRuns = 60
	for runs := 1; runs <= mostRuns; runs++ {
		if _, failed := t.run(t.finding.Sequence); failed {
			if runs > 1 {
				t.runs = min(mostRuns, 6*runs)
			}
			return runs
		}
	}
	return 0
}

// hurry leaves the trial at most so much more time.
func (t *trial) hurry(left time.Duration) {
	if time.Until(t.deadline) > left {
		t.deadline = time.Now().Add(left)
	}
}

func (t *trial) fails(q Sequence) bool {
	failures := 0
	for left := t.runs; left > 0 && failures+left >= t.needed; left-- {
		ending, failed := t.run(q)
		if !failed {
			continue
		}
		if failures++; failures == t.needed {
			t.finding.Sequence, t.finding.Ending = q, ending
			return true
		}
	}
	return false
}

func (t *trial) run(q Sequence) (ending harness.Ending, failed bool) {
	if t.ctx.Err() != nil || time.Now().After(t.deadline) {
		return ending, false
	}
	timeout := t.timeout
	if t.finding.Ending.Status == result.Timeout {
		patience := time.Second // each candidate that hangs costs this much
		if q.end().needs.Has(harness.Compiler) {
			patience *= 5
		}
		timeout = min(timeout, patience)
	}
	ending = t.lab.run(t.ctx, q, timeout)
	return ending, symptom(ending) == symptom(t.finding.Ending)
}
