package fuzz

import (
	"context"
	"time"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/worker"
)

// lab runs sequences in one worker, and replaces it when it dies.
type lab struct {
	driver *worker.Driver
	setup  worker.Setup
	worker *worker.Worker
	served int
}

func (l *lab) run(ctx context.Context, q Sequence, timeout time.Duration) harness.Ending {
	const mostServed = 5000 // so that a driver's leaks do not add up
	if l.worker == nil || l.worker.Stopped() || l.served == mostServed {
		l.stop()
		var err error
		if l.worker, err = l.driver.Worker(ctx, l.setup); err != nil {
			return harness.Ending{Status: result.NotRun, Reason: result.NoWorker, Message: err.Error()}
		}
	}
	l.served++
	l.worker.Send(q.job())
	return l.worker.Await(ctx, timeout).Ending
}

func (l *lab) stop() {
	if l.worker != nil {
		l.worker.Stop()
	}
	l.worker, l.served = nil, 0
}
