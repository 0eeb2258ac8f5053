package runner

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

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
	history []int // what the worker has run, in order
	// second reruns this lane's failures, and nothing else.
	second *worker.Worker
}

func (l *lane) work(ctx context.Context) {
	defer func() {
		l.letOthersJoin()
		stop(l.worker)
		stop(l.second)
	}()
	for ctx.Err() == nil && l.feed(ctx) {
		i, began := l.pending[0], time.Now()
		answer := l.worker.Await(ctx, l.timeout())
		l.pending = l.pending[1:]
		l.letOthersJoin()
		l.learn(i, answer)
		c := l.resultOf(i, answer)
		if l.OnOutput != nil && len(answer.Output) > 0 {
			l.OnOutput(c, answer.Output)
		}
		l.examine(ctx, i, &c, answer.InWake)
		l.remember(i, answer)
		if l.worker.Stopped() {
			l.giveBack(l.share, l.pending)
			l.worker, l.pending, l.history = nil, nil, nil
			answer = worker.Answer{} // it all went on the worker's end
		}
		if l.worker == nil || len(c.Attempts) > len(answer.Notes) {
			l.spendOnWorkers(began.Add(answer.Total))
		}
		l.record(i, c, answer)
	}
}

func stop(w *worker.Worker) {
	if w != nil {
		w.Stop()
	}
}

// remember adds a case to the history once for each time that it ran, as a driver may be counting calls.
func (l *lane) remember(i int, answer worker.Answer) {
	if answer.Status == result.Skip && answer.InDriver == 0 {
		return
	}
	l.history = append(l.history, i)
	for _, note := range answer.Notes {
		if note.Kind == result.Hurried {
			l.history = append(l.history, i)
		}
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
	l.report.Timing.Workers += max(0, time.Since(since).Seconds())
}

// feed tops up the worker's jobs, and reports whether it has any.
func (l *lane) feed(ctx context.Context) bool {
	window := worker.MaxPending
	if l.Journal != nil || l.Trace != nil || l.MaxTestFailures > 0 || l.driver.InProcess != nil || l.driver.ForbiddenOutput != nil {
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
	if l.worker == nil && !l.startWorker(ctx, l.known.bugOf[taken[0]] != "") {
		l.giveBack(l.share, taken)
		return false
	}
	jobs := make([]worker.Job, len(taken))
	for n, i := range taken {
		jobs[n] = l.job(i)
		jobs[n].Thrifty = l.known.bugOf[i] != ""
		l.Journal.starting(l.device.Index, jobs[n].ID)
		if l.Trace != nil {
			fmt.Fprintf(l.Trace, "# %s on device %d\n", jobs[n].ID, l.device.Index)
		}
	}
	if len(l.history)+len(l.pending) == 0 {
		jobs[0].Pace = new(l.setup().Pace)
	}
	l.worker.Send(jobs...)
	l.pending = append(l.pending, taken...)
	return true
}

// startWorker tries more than once, because a GPU that was just reset may need a moment.
func (l *lane) startWorker(ctx context.Context, thrifty bool) bool {
	const attempts = 3
	defer l.spendOnWorkers(time.Now())
	var err error
	for range attempts {
		if l.worker, err = l.newWorker(ctx, thrifty); err == nil {
			break
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.trouble = cmp.Or(err, l.trouble)
	return err == nil
}

func (l *lane) newWorker(ctx context.Context, thrifty bool) (*worker.Worker, error) {
	source := l.driver.Worker
	if thrifty {
		source = l.driver.ThriftyWorker
	}
	w, err := source(ctx, l.setup())
	if err == nil {
		w.OnStep = func(step trace.Step) { fmt.Fprint(l.Trace, step.Text) }
	}
	return w, err
}

func (l *lane) resultOf(i int, answer worker.Answer) result.Case {
	c := l.blank(i)
	c.Status, c.Message, c.Cause, c.Reason = answer.Status, answer.Message, answer.Cause, answer.Reason
	c.Severity, c.Failure, c.Attempts = answer.Severity, answer.Failure, slices.Clip(answer.Notes)
	c.Seconds = math.Round(answer.Total.Seconds()*1e6) / 1e6
	if c.Status.Broken() || c.Status == result.Error {
		c.ExactID = l.plan[i].Case.ExactID()
	}
	if c.Failure != nil {
		c.Failure.Rule = l.plan[i].Case.Rule()
	}
	return c
}
