package runner

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/trace"
	"github.com/clconform/clconform/internal/worker"
)

// lane keeps one worker busy, and replaces it when it dies.
type lane struct {
	*queue
	share   int
	worker  *worker.Worker
	pending []int // sent, not yet answered
}

func (l *lane) work(ctx context.Context) {
	defer func() {
		l.letOthersJoin()
		if l.worker != nil {
			l.worker.Stop()
		}
	}()
	for ctx.Err() == nil && l.feed(ctx) {
		i, began := l.pending[0], time.Now()
		answer := l.worker.Await(ctx, l.Timeout)
		l.letOthersJoin()
		if !answer.Doubtful { // which stays first in line, for the next worker
			l.pending = l.pending[1:]
		}
		if l.worker.Stopped() {
			l.giveBack(l.share, l.pending)
			l.worker, l.pending = nil, nil
		}
		if answer.Doubtful {
			continue
		}
		c := l.examine(ctx, i, answer)
		if l.worker == nil { // it all went on the worker's end, and on reruns
			l.spendOnWorkers(began)
			answer = worker.Answer{}
		}
		l.record(i, c, answer)
	}
}

func (l *lane) letOthersJoin() {
	if l.share == 0 {
		l.answered()
	}
}

func (l *lane) spendOnWorkers(since time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.report.Timing.Workers += time.Since(since).Seconds()
}

func (l *lane) setup() worker.Setup {
	return worker.Setup{Device: l.device.Index, Seed: l.Seed, Trace: l.Trace != nil}
}

// feed tops up the worker's jobs, and reports whether it has any.
func (l *lane) feed(ctx context.Context) bool {
	window := worker.MaxPending
	if l.Journal != nil || l.Trace != nil || l.MaxTestFailures > 0 {
		window = 1 // these have to act before each case starts
	}
	if len(l.pending) > window/2 {
		return true
	}
	taken := l.take(l.share, window-len(l.pending))
	if len(taken) == 0 && len(l.pending) == 0 && l.share > 0 {
		<-l.firstAnswer.Done()
		taken = l.take(l.share, window)
	}
	if len(taken) == 0 {
		return len(l.pending) > 0
	}
	if l.worker == nil && !l.startWorker(ctx) {
		l.giveBack(l.share, taken)
		return false
	}
	jobs := make([]worker.Job, len(taken))
	for n, i := range taken {
		jobs[n].ID = l.plan[i].ID
		l.Journal.starting(l.device.Index, jobs[n].ID)
		if l.Trace != nil {
			fmt.Fprintf(l.Trace, "# %s on device %d\n", jobs[n].ID, l.device.Index)
		}
	}
	l.worker.Send(jobs...)
	l.pending = append(l.pending, taken...)
	return true
}

// startWorker tries more than once, because a GPU that was just reset may need a moment.
func (l *lane) startWorker(ctx context.Context) bool {
	const attempts = 3
	defer l.spendOnWorkers(time.Now())
	var err error
	for range attempts {
		if l.worker, err = l.driver.Worker(ctx, l.setup()); err == nil {
			l.worker.OnStep = l.printStep
			break
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.trouble = cmp.Or(err, l.trouble)
	return err == nil
}

func (l *lane) printStep(step trace.Step) { fmt.Fprint(l.Trace, step.Text) }

// examine makes an answer into a result, after any reruns that it calls for.
func (l *lane) examine(ctx context.Context, i int, answer worker.Answer) result.Case {
	c := l.cases[i]
	c.Status, c.Message, c.Cause, c.Reason = answer.Status, answer.Message, answer.Cause, answer.Reason
	c.Seconds = math.Round(answer.Total.Seconds()*1e6) / 1e6
	if c.Status == result.Crash || c.Status == result.Timeout {
		c.Message = harness.Labelled("rule", l.plan[i].Case.Rule().String()) + "\n" + c.Message
	}
	rerun := func() result.Status {
		l.Journal.starting(c.Device, c.ID)
		return l.driver.RunAlone(ctx, l.setup(), worker.Job{ID: c.ID}, l.Timeout, l.printStep).Status
	}
	for attempt := c; len(c.Retries) < l.Retries && l.Judge.Surprising(attempt); {
		if attempt.Status = rerun(); attempt.Status == result.NotRun {
			break
		}
		c.Retries = append(c.Retries, attempt.Status)
	}
	if c.Status == result.Crash && l.Judge.Unexpected(c) && l.firstCrash(i) {
		if len(c.Retries) > 0 {
			c.Message += afterRerun(c.Retries[0])
		} else {
			c.Message += afterRerun(rerun())
		}
	}
	return c
}

func (l *lane) firstCrash(i int) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	test := l.testOf(i)
	first := !test.crashed
	test.crashed = true
	return first
}

func afterRerun(status result.Status) string {
	switch status {
	case result.NotRun:
		return ""
	case result.Crash:
		return "\n" + harness.Labelled("alone", "it crashed again in a new worker")
	}
	const text = "it did not crash again in a new worker (%s): suspect a race, an earlier case or a device reset"
	return "\n" + harness.Labelled("alone", fmt.Sprintf(text, status))
}
