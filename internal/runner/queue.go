package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/worker"
)

// queue is the work of one device.
type queue struct {
	*run
	device  result.Device
	cases   []result.Case
	shares  [][]int // for each worker, indexes of the cases that it has yet to take
	tests   map[string]*testState
	kinds   map[kind]bool // whether the last failure of a kind that was rerun failed again
	known   knownCases
	speed   speed
	trouble error // why workers no longer start
	// firstAnswer ends with the first share's first case, which has compiled by then. Until then, that share is its worker's alone.
	firstAnswer context.Context
	answered    context.CancelFunc
}

type testState struct {
	timeouts, failures int
	stalled            bool
}

func (r *run) newQueue(device result.Device, cases []result.Case, jobs int) *queue {
	q := &queue{run: r, device: device, cases: cases, tests: map[string]*testState{}, kinds: map[kind]bool{}}
	q.firstAnswer, q.answered = context.WithCancel(context.Background())
	var todo []int
	for i, planned := range r.plan {
		cases[i] = q.blank(i)
		if test := result.TestOf(planned.ID); q.tests[test] == nil {
			q.tests[test] = &testState{}
		}
		if earlier, found := r.Journal.recall(cases[i], planned.Case); found {
			q.account(i, earlier)
		} else if reason, skipped := r.Judge.Skipped(device.Index, planned.ID); skipped {
			q.account(i, q.unrun(i, result.Skip, result.UserSkip, reason))
		} else {
			todo = append(todo, i)
		}
	}
	if r.Order != nil {
		todo = slices.DeleteFunc(slices.Clone(r.Order), func(i int) bool { return cases[i].Status != "" })
	} else {
		todo = q.setAside(todo)
	}
	q.shares = r.deal(todo, jobs)
	for len(q.shares) < min(jobs, len(q.known.due)) {
		q.shares = append(q.shares, nil)
	}
	return q
}

// blank returns a case that has no result yet.
func (q *queue) blank(i int) result.Case {
	return result.Case{ID: q.plan[i].ID, Device: q.device.Index, CTS: q.plan[i].CTS}
}

// deal gives one worker the cases that compile, and each other a stretch of the rest.
// When those run out and join the first, they find its programs in the driver's cache.
func (r *run) deal(todo []int, jobs int) (shares [][]int) {
	var compiling, rest []int
	for _, i := range todo {
		if jobs > 1 && r.plan[i].Case.Needs().Has(harness.Compiler) {
			compiling = append(compiling, i)
		} else {
			rest = append(rest, i)
		}
	}
	if len(compiling) > 0 {
		shares = append(shares, compiling)
	}
	for left := min(jobs, len(todo)) - len(shares); left > 0; left-- {
		n := len(rest) / left
		shares, rest = append(shares, rest[:n]), rest[n:]
	}
	return shares
}

func (q *queue) unrun(i int, status result.Status, reason result.Reason, message string) result.Case {
	c := q.blank(i)
	c.Status, c.Reason, c.Message = status, reason, message
	return c
}

func (q *queue) testOf(i int) *testState { return q.tests[result.TestOf(q.plan[i].ID)] }

// take returns up to n cases: from the front of a worker's own share, then from the back of the longest,
// and then from the known cases.
func (q *queue) take(share, n int) (taken []int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	// Near the end, take less, so that the workers finish together.
	left := len(q.known.due)
	for _, cases := range q.shares {
		left += len(cases)
	}
	if len(q.shares) > 1 {
		n = min(n, 1+left/(8*len(q.shares)))
	}
	for len(taken) < n {
		var i int
		if own := q.shares[share]; len(own) > 0 {
			i, q.shares[share] = own[0], own[1:]
		} else {
			longest := &q.shares[share]
			for other := range q.shares {
				if len(q.shares[other]) > len(*longest) && (other > 0 || q.firstAnswer.Err() != nil) {
					longest = &q.shares[other]
				}
			}
			if last := len(*longest) - 1; last >= 0 {
				i, *longest = (*longest)[last], (*longest)[:last]
			} else if len(q.known.due) > 0 && (len(q.shares[0]) == 0 || q.firstAnswer.Err() != nil) {
				i, q.known.due = q.known.due[0], q.known.due[1:]
			} else {
				break
			}
		}
		if c, ended := q.endedTest(i); !ended {
			taken = append(taken, i)
		} else if q.cases[i].Status == "" {
			q.account(i, c)
		}
	}
	return taken
}

func (q *queue) giveBack(share int, cases []int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.shares[share] = slices.Concat(cases, q.shares[share])
}

// endedTest returns the result of a case whose test has been given up.
func (q *queue) endedTest(i int) (result.Case, bool) {
	switch test := q.testOf(i); {
	case test.timeouts >= timeoutsPerTest:
		return q.unrun(i, result.NotRun, result.Timeouts, fmt.Sprintf("%d cases of this test timed out", timeoutsPerTest)), true
	case q.MaxTestFailures > 0 && test.failures >= q.MaxTestFailures:
		return q.unrun(i, result.NotRun, result.MaxFailures, "the test reached --max-test-failures"), true
	}
	return result.Case{}, false
}

// record takes in the result of a case that a worker ran.
func (q *queue) record(i int, c result.Case, spent worker.Answer) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.report.Timing.Build += spent.Building.Seconds()
	q.report.Timing.Driver += spent.InDriver.Seconds()
	q.report.Timing.Harness += (spent.Total - spent.InDriver - spent.Building).Seconds()
	if c.Status == result.NotRun { // the run was interrupted
		if q.cases[i].Status != "" {
			c = q.cases[i]
		}
		q.Journal.finished(c)
		return
	}
	// A failure that comes in after its test or the run has ended would go past the limit.
	ended, isEnded := q.endedTest(i)
	if q.MaxFailures > 0 && q.failures >= q.MaxFailures {
		ended, isEnded = q.unrun(i, result.NotRun, result.MaxFailures, errMaxFailures.Error()), true
	}
	if isEnded && c.Status.Broken() {
		ended.Attempts = append([]result.Attempt{asAttempt(result.Late, c)}, c.Attempts...)
		c = ended
	}
	// Of the runs of a case that is listed twice, the first that broke counts.
	if earlier := q.cases[i]; earlier.Status != "" {
		if earlier.Status.Broken() || !c.Status.Broken() && c.Status != result.Error {
			earlier.Attempts = slices.Concat(earlier.Attempts, []result.Attempt{asAttempt(result.Repeat, c)}, c.Attempts)
			q.cases[i] = earlier
			q.Journal.finished(earlier)
			return
		}
		c.Attempts = slices.Concat([]result.Attempt{asAttempt(result.Repeat, earlier)}, earlier.Attempts, c.Attempts)
	}
	q.Journal.finished(c)
	q.account(i, c)
	q.followSample(i, c)
}

func asAttempt(kind result.AttemptKind, c result.Case) result.Attempt {
	return result.Attempt{Kind: kind, Status: c.Status, Severity: c.Severity, Cause: c.Cause, Failure: c.Failure}
}

func (q *queue) account(i int, c result.Case) {
	q.cases[i] = c
	unexpected := q.Judge.Unexpected(c)
	if unexpected {
		test := q.testOf(i)
		if test.failures++; c.Status == result.Timeout {
			test.timeouts++
		}
		if q.failures++; q.failures == q.MaxFailures {
			q.stop(errMaxFailures)
		}
	}
	if c.Reason == result.MaxFailures {
		q.report.Complete = false
	}
	q.OnResult(c, unexpected)
}

// markRest says of each case without a result why it has none.
func (q *queue) markRest(ctx context.Context) {
	reason, why := result.Interrupted, context.Cause(ctx)
	if errors.Is(why, errMaxFailures) {
		reason = result.MaxFailures
	} else if why == nil {
		reason, why = result.NoWorker, q.trouble
	}
	for i := range q.cases {
		if q.cases[i].Status == "" {
			q.cases[i], q.report.Complete = q.unrun(i, result.NotRun, reason, fmt.Sprint(why)), false
		}
	}
}
