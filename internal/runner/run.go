package runner

import (
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/worker"
)

// Judge says what a result means to the gate. It must be safe for concurrent use.
type Judge interface {
	Unexpected(result.Case) bool // it counts as a failure
	Surprising(result.Case) bool // it is worth a retry
	Listed(result.Case) bool     // it is known to break, always or now and then
	KnownBug(result.Case) string // under which it is expected to break, or ""
	AsListed(result.Case) bool
	Skipped(device int, id string) (reason string, skipped bool)
}

// Options are the settings of a run. A zero limit is no limit.
type Options struct {
	Seed            uint64
	Timeout         time.Duration
	Jobs            int // workers per device; 0 picks a number
	MaxFailures     int
	MaxTestFailures int
	Retries         int
	// Patience is how long a case waits for what must happen; 0 adapts to the driver.
	Patience time.Duration
	// HistoryTime is the budget for rerunning failures alone, and again for replaying histories; 0 does neither.
	HistoryTime time.Duration
	// These let Timeout and HistoryTime grow on a slow device.
	AdaptTimeout, AdaptHistoryTime bool
	KnownFailures                  KnownFailures
	// Order, if set, lists indexes of the plan, which may repeat. One worker runs them for as long as it lives.
	Order []int

	Judge   Judge
	Journal *Journal  // or nil
	Trace   io.Writer // or nil
	// OnResult is called for each result as it comes, never twice at once.
	OnResult func(c result.Case, unexpected bool)
	// OnOutput, if set, gets what the driver printed during a case. Several calls may run at once.
	OnOutput func(c result.Case, output []byte)
}

// Report is what a run found.
type Report struct {
	Cases    []result.Case // by device, then in the order of the plan
	Complete bool
	Timing   result.Timing // without its Start
}

// timeoutsPerTest is how many unexpected timeouts end a test, so that one hang cannot eat a whole run.
const timeoutsPerTest = 3

var (
	errMaxFailures        = errors.New("the run reached --max-failures")
	errHistoryEndedWorker = errors.New("one of them ended the worker this time")
)

type run struct {
	Options
	driver *worker.Driver
	plan   []Planned
	stop   context.CancelCauseFunc

	mu       sync.Mutex
	report   Report
	failures int
	// What the two budgets of HistoryTime have paid for.
	checking, replaying time.Duration
}

// Run runs the plan on each device, all at once. When ctx ends, the rest is not_run.
func Run(ctx context.Context, driver *worker.Driver, devices []result.Device, plan []Planned, options Options) Report {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	r := &run{Options: options, driver: driver, plan: plan, stop: stop}
	r.report = Report{Cases: make([]result.Case, len(devices)*len(plan)), Complete: true}

	queues := make([]*queue, len(devices))
	var lanes sync.WaitGroup
	for i, device := range devices {
		queues[i] = r.newQueue(device, r.report.Cases[i*len(plan):][:len(plan)], r.jobs(device, len(devices)))
	}
	for _, q := range queues {
		// A device with one worker leaves the cores idle, so the workers that its known crashes will cost can start now.
		if len(q.shares) == 1 {
			driver.Prestart(ctx, q.setup(), q.known.crashes)
		}
		for n := range q.shares {
			lanes.Go(func() { (&lane{queue: q, share: n}).work(ctx) })
		}
		if driver.InProcess != nil {
			lanes.Wait()
		}
	}
	lanes.Wait()
	for _, q := range queues {
		q.markLeftOut()
		q.markRest(ctx)
	}
	return r.report
}

// jobs gives a CPU device its part of the cores, and one worker more to use the time that the
// others wait. A worker costs a driver's start, so a few cases get only one.
func (r *run) jobs(device result.Device, devices int) int {
	const mostByDefault, casesWorthAWorker = 4, 400
	switch {
	case r.Trace != nil, r.Order != nil, r.driver.InProcess != nil:
		return 1
	case r.Jobs > 0:
		return r.Jobs
	case !slices.Contains(device.Types, "cpu"):
		return 1
	}
	return max(1, min(runtime.GOMAXPROCS(0)/devices+1, mostByDefault, len(r.plan)/casesWorthAWorker))
}
