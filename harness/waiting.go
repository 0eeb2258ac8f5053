package harness

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness/result"
)

// DefaultPatience is how long a case waits for what must happen, if nothing says otherwise.
const DefaultPatience = 20 * time.Second

// SlowFactor is how many times longer than a driver has been seen to take a wait must be, to count as endless.
const SlowFactor = 10

const (
	shortestPause = 200 * time.Microsecond
	// jitter is a delay that a busy machine explains as well as a slow driver does.
	jitter = 20 * time.Millisecond
	// firstBlockWait is how long a call may take behind a closed latch before it is suspected of blocking on it.
	firstBlockWait = 50 * time.Millisecond
	// mostRuns bounds the runs of a case that keeps finding the driver slower than it allowed for.
	mostRuns, mostOutruns = 6, 2
)

// Pace is what has been learnt about how a driver takes its time. One session can hand it to the next.
type Pace struct {
	// Blocking names the functions that do not return while a command waits for a user event.
	Blocking []string `json:",omitempty"`
	// Slowest is the longest that something took which had to happen, and did.
	Slowest time.Duration `json:",omitempty"`
	// CostlyContexts says that a new context for each case that provokes an error would take minutes in all, as on some GPUs.
	CostlyContexts bool `json:",omitempty"`
}

// Join returns all that either pace knows.
func (p Pace) Join(other Pace) Pace {
	blocking := slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.Blocking, other.Blocking))))
	return Pace{blocking, max(p.Slowest, other.Slowest), p.CostlyContexts || other.CostlyContexts}
}

// allowance is the time that one run of a case gives the driver. None of it decides a verdict:
// a run that turns out to have given too little is repeated with more.
type allowance struct {
	pause     time.Duration // 0 is as long as the case took to reach its first pause
	blockWait time.Duration
	suspect   string // the function that outlasted blockWait in the run before
	outruns   int    // the runs so far in which the driver was ahead
	final     bool   // no run will follow
}

// tracedAllowance is ample, as a trace can hold only one run.
var tracedAllowance = allowance{pause: jitter, blockWait: time.Second, outruns: mostOutruns, final: true}

// timing is what one run of a case saw of the driver's speed.
type timing struct {
	allowance
	paused      bool          // a check has relied on a pause
	openedAt    time.Time     // of a latch whose commands have yet to be waited for
	delay       time.Duration // the longest that the driver took, after a pause, to do what it then could
	slowest     time.Duration // see Pace.Slowest
	outlasted   string        // a function that forced a latch open, and is not known to block
	outlastedBy time.Duration
	outrun      string // see T.Outrun
	unchecked   string // why a check was left out
}

func (m *timing) noteCall(call *cl.Call) {
	if !m.openedAt.IsZero() && !call.Func.IsQuery {
		m.noteDelay(time.Since(m.openedAt))
		m.openedAt = time.Time{}
	}
}

func (m *timing) noteDelay(delay time.Duration) {
	if m.paused {
		m.delay = max(m.delay, delay)
	}
}

// more returns the allowance for another run, and why this one's was too little; or "".
func (m *timing) more() (next allowance, why string) {
	next = m.allowance
	if m.delay > max(jitter, m.pause) && !m.final {
		// A first launch is slow for its compilation alone, so the pause does not grow all the way at once.
		next.pause, why = min(2*m.delay, max(jitter, 500*m.pause)), "the driver took longer to act than the pause that was its chance to act too early"
	}
	if m.outlasted != "" {
		// A call that is only slow returns by itself from a much longer wait.
		next.blockWait, next.suspect = max(m.blockWait, 8*m.outlastedBy), m.outlasted
		why = m.outlasted + " did not return while a user event was unset"
	}
	if m.outrun != "" && m.outruns == mostOutruns && !m.final {
		m.unchecked = m.outrun // it does its work within the calls
	} else if m.outrun != "" && !m.final {
		next.outruns, why = m.outruns+1, m.outrun
	}
	return next, why
}

// Pause gives the driver a moment to do what it must not do yet.
func (t *T) Pause() {
	t.session.recorder.Paused()
	t.rest(t.nextPause())
}

// nextPause follows the speed that the driver has shown in this case, and in no other.
func (t *T) nextPause() time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.timing.pause == 0 {
		t.timing.pause = min(max(time.Since(t.began), shortestPause), jitter)
	}
	t.timing.paused = true
	return t.timing.pause
}

// rest sleeps, outside the case's deadline if it is for long.
func (t *T) rest(d time.Duration) {
	if d > jitter {
		t.supervisor.Waiting(true)
		defer t.supervisor.Waiting(false)
	}
	sleep(d)
}

// Outrun says that the driver was done before the case could make its check, so that a pass would mean nothing.
// The case then runs again, with a larger [T.Effort].
func (t *T) Outrun(why string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.timing.outrun = why
}

// Effort is a factor for work that must keep the driver busy: 1, and four times as much after each [T.Outrun].
func (t *T) Effort() int { return 1 << (2 * t.timing.outruns) }

// Eventually polls until done is true, and reports whether it came true. It is for what must happen:
// it gives up only at the end of the run's patience, and the case can then no longer pass.
func (t *T) Eventually(done func() bool) bool {
	t.mu.Lock()
	severity := t.grade(&stop{symptom: result.Stalled})
	t.mu.Unlock()
	waited, came := poll(t.recordPolls(done), t.patience(result.Fail, severity), func(nap time.Duration) {
		t.session.recorder.Paused()
		t.supervisor.Waiting(true)
		sleep(nap)
		t.supervisor.Waiting(false)
	})
	if !came {
		t.stalled.Store(true)
		return false
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.timing.slowest = max(t.timing.slowest, waited)
	t.timing.noteDelay(waited)
	return true
}

// MustReturn runs a call that has nothing to wait for. If it hangs, the case is a timeout
// at the end of the run's patience, and not only at its deadline.
func (t *T) MustReturn(call func()) {
	var returned atomic.Bool
	defer returned.Store(true)
	t.mu.Lock()
	severity, _ := t.ifDead()
	t.mu.Unlock()
	patience := t.patience(result.Timeout, severity)
	go func() {
		if _, came := poll(returned.Load, patience, sleep); !came {
			t.supervisor.Settled(Ending{Status: result.Timeout})
		}
	}()
	call()
}

func (t *T) patience(status result.Status, severity result.Severity) time.Duration {
	given := t.supervisor.Patience(status, severity)
	if t.session.FixedPatience {
		return given
	}
	return max(given, SlowFactor*t.session.Pace.Slowest, SlowFactor*time.Since(t.began))
}

// poll counts its naps and not the clock, so that the time of a starved or suspended machine is not held against the driver.
func poll(done func() bool, patience time.Duration, nap func(time.Duration)) (waited time.Duration, came bool) {
	for next := 20 * time.Microsecond; !done(); waited, next = waited+next, min(2*next, 10*time.Millisecond) {
		if waited > patience {
			return waited, false
		}
		nap(next)
	}
	return waited, true
}
