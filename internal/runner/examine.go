package runner

import (
	"context"
	"slices"
	"time"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/worker"
)

// examine gives a result the reruns that it calls for.
// A failure that is news is run again away from the cases before it. If it is gone then, they are suspects.
func (l *lane) examine(ctx context.Context, i int, c *result.Case, inWake bool) {
	defer func() { c.Message = c.Text() }()
	if l.driver.InProcess != nil {
		return
	}
	news := l.Judge.Unexpected(*c)
	if c.Status == result.Crash || c.Status == result.Timeout {
		stop(l.second) // a reset of the device hits every process
	}
	if inWake && (news || c.Status == result.Error || l.known.bugOf[i] != "" && l.Judge.Surprising(*c)) && l.Trace == nil {
		l.leaveWake(ctx, i, c)
	}
	gone := l.retry(ctx, i, c)
	if !news || inWake || l.Trace != nil {
		return
	}
	if len(c.Retries) == 0 {
		gone = l.recheck(ctx, i, c)
	}
	if !gone || len(l.history) == 0 {
		return
	}
	if l.Order == nil {
		l.worker.Stop() // so that whatever it has suffered fails no other case
	}
	l.findHistory(ctx, i, c)
}

// leaveWake gives a case the verdict that it has where no failed case has left anything behind.
func (l *lane) leaveWake(ctx context.Context, i int, c *result.Case) {
	alike := func(answer worker.Answer) bool { return answer.Status == c.Status && answer.Severity == c.Severity }
	if c.Status == result.Fail && !l.Judge.Listed(*c) && l.second != nil && !l.second.Stopped() && alike(l.rerun(ctx, i, c)) {
		return // most likely one more case of the same bug
	}
	stop(l.second)
	answer := l.rerun(ctx, i, c)
	if alike(answer) || answer.Status == result.NotRun {
		return
	}
	first, others := asAttempt(result.InWake, *c), c.Attempts[:len(c.Attempts)-1]
	*c = l.resultOf(i, answer)
	c.Attempts = slices.Concat([]result.Attempt{first}, others, c.Attempts)
	l.worker.Stop()
}

// retry carries out --retries, and reports whether the case passed in one.
func (l *lane) retry(ctx context.Context, i int, c *result.Case) (passed bool) {
	for attempt := *c; len(c.Retries) < l.Retries && l.Judge.Surprising(attempt); {
		stop(l.second)
		answer := l.rerun(ctx, i, c)
		if answer.Status == result.NotRun {
			break
		}
		attempt.Status, attempt.Severity = answer.Status, answer.Severity
		c.Retries = append(c.Retries, answer.Status)
	}
	return slices.Contains(c.Retries, result.Pass)
}

// kind is failures that most likely stand or fall together.
type kind struct{ test, cause string }

// recheck reports whether a failure is gone in another worker. The first of each kind gets a new worker.
// The rest share one, which costs no more than their first run did.
func (l *lane) recheck(ctx context.Context, i int, c *result.Case) (gone bool) {
	l.mu.Lock()
	of := kind{result.TestOf(c.ID), c.Cause}
	standsAlone, seen := l.kinds[of]
	l.kinds[of] = standsAlone || len(l.history) == 0
	used := l.budgetUsed(l.checking)
	l.mu.Unlock()

	costsWorker := l.worker.Stopped() || c.Seconds > 1
	switch {
	case l.HistoryTime == 0:
		return false
	case len(l.history) == 0 && (seen || c.Status != result.Crash): // it has run alone; only a crash may have come from outside
		return false
	case costsWorker && (used >= 1 || standsAlone && used >= 0.25):
		return false
	case !standsAlone && used < 0.5:
		stop(l.second)
	}
	defer l.charge(&l.checking, time.Now())
	answer := l.rerun(ctx, i, c)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.kinds[of] = answer.Status.Broken()
	return answer.Status == result.Pass || answer.Status == result.Skip
}

// rerun runs a case in the second worker, and adds that to its attempts.
func (l *lane) rerun(ctx context.Context, i int, c *result.Case) (answer worker.Answer) {
	l.Journal.starting(c.Device, c.ID)
	where, err := result.Elsewhere, error(nil)
	if l.second == nil || l.second.Stopped() {
		where = result.Alone
		l.second, err = l.newWorker(ctx, false)
	}
	if err != nil {
		answer = worker.NoWorker(err)
	} else {
		l.second.Send(l.job(i))
		answer = l.second.Await(ctx, l.timeout())
	}
	addAttempt(c, where, answer)
	return answer
}

func addAttempt(c *result.Case, kind result.AttemptKind, answer worker.Answer) {
	attempt := answer.AsAttempt(kind)
	if attempt.Cause == c.Cause {
		attempt.Failure = nil
	}
	c.Attempts = append(c.Attempts, attempt)
}

// budgetUsed returns how much of its budget a kind of rerun has used. On a slow device the budget
// grows to the time that the cases themselves have taken. The caller holds the lock.
func (r *run) budgetUsed(spent time.Duration) float64 {
	if r.HistoryTime == 0 {
		return 1
	}
	budget := r.HistoryTime.Seconds()
	if r.AdaptHistoryTime {
		budget = max(budget, r.report.Timing.Driver)
	}
	return spent.Seconds() / budget
}

func (r *run) charge(account *time.Duration, since time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	*account += time.Since(since)
}
