package runner

import (
	"time"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/worker"
)

// speed is what the cases so far have shown of a device, for the workers to come.
type speed struct {
	pace        harness.Pace
	slowestCase time.Duration // of those that passed
	stalled     bool          // something did not happen within the full patience
}

func (q *queue) learn(i int, answer worker.Answer) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if answer.Pace != nil {
		q.speed.pace = q.speed.pace.Join(*answer.Pace)
	}
	if answer.Status == result.Pass {
		q.speed.slowestCase = max(q.speed.slowestCase, answer.Total)
	}
	stalled := answer.Failure != nil && (answer.Failure.Symptom == result.Stalled || answer.Failure.Symptom == result.Hung)
	if stalled && answer.Total >= q.patience(i) {
		q.speed.stalled, q.testOf(i).stalled = true, true
	}
}

// lesserPatience is for a wait that can no longer turn a gate red.
const lesserPatience = harness.DefaultPatience / 4

// patience is shorter once the driver has shown that some things really never happen, or else a bug
// of that kind would cost the full wait in each of its cases. The caller holds the lock.
func (q *queue) patience(i int) time.Duration {
	switch {
	case q.Patience > 0:
		return q.Patience
	case q.testOf(i).stalled:
		return worker.BriefPatience
	case q.speed.stalled:
		return lesserPatience
	}
	return harness.DefaultPatience
}

func (q *queue) timeout() time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.AdaptTimeout {
		return max(q.Timeout, harness.SlowFactor*q.speed.slowestCase)
	}
	return q.Timeout
}

func (q *queue) setup() worker.Setup {
	q.mu.Lock()
	defer q.mu.Unlock()
	setup := worker.Setup{
		Device: q.device.Index, Seed: q.Seed, Trace: q.Trace != nil,
		Pace: q.speed.pace, FixedPatience: q.Patience > 0, SoftDeadline: q.AdaptTimeout,
	}
	if q.Patience == 0 && !q.Judge.Unexpected(result.Case{Device: q.device.Index, Status: result.Fail, Severity: result.Advisory}) {
		setup.AdvisoryPatience = lesserPatience
	}
	return setup
}

func (q *queue) job(i int) worker.Job {
	c := q.blank(i)
	job := worker.Job{ID: c.ID, Known: q.Judge.Listed(c)}
	if job.Known && q.Patience == 0 {
		job.Excused = map[result.Status]result.Severity{result.Fail: q.excused(i, result.Fail), result.Timeout: q.excused(i, result.Timeout)}
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	job.Patience = q.patience(i)
	return job
}

// excused returns the worst severity with which the baseline expects a case to have a status, or "".
func (q *queue) excused(i int, status result.Status) result.Severity {
	c := q.blank(i)
	c.Status = status
	for _, c.Severity = range result.Severities {
		if q.Judge.AsListed(c) {
			return c.Severity
		}
	}
	return ""
}
