package harness

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness/result"
)

// T is the fixture of one case. A failed check ends the case at once, and every OpenCL
// object that the case made and did not release is released for it.
type T struct {
	Case
	Device *Device
	// Random depends only on the run's seed and the case's ID.
	Random *Random
	// Fixed depends on the ID alone. Draw sizes and offsets from it, so that a driver's bug
	// fails the same cases under every seed and a baseline stays true.
	Fixed *Random
	*caseState
}

// caseState is what the threads of a case share.
type caseState struct {
	session  *Session
	rule     Rule
	settled  func(Outcome)
	env      *environment
	finite   bool
	scarce   bool
	doomed   bool
	threaded bool
	helping  atomic.Int32
	stalled  atomic.Bool // the driver has stopped making progress, and may not resume for later cases

	mu          sync.Mutex
	standing    standing
	ledger      ledger
	hosts       []*Host
	gates       []*Gate
	last        *cl.Call // the last call of the test's own
	lastOfRule  *cl.Call // and the last one that the rule names
	lastChecked *cl.Call // the last call of any kind
	lastRefused *cl.Call
}

func (s *caseState) noteCall(call *cl.Call) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ledger.note(call)
	if call.Func.Name == "clSetUserEventStatus" && slices.ContainsFunc(s.gates, func(g *Gate) bool { return g.Event == call.Args[0] }) {
		return // made by another thread, at any moment
	}
	s.lastChecked = call
	if call.Status != cl.Success {
		s.lastRefused = call
	}
	if s.helping.Load() == 0 {
		s.last = call
		if strings.Contains(s.rule.Call, call.Func.Name) {
			s.lastOfRule = call
		}
	}
}

// Aside runs set-up or checking code, whose calls a failure never shows as the call under test.
func (t *T) Aside(f func()) {
	t.helping.Add(1)
	defer t.helping.Add(-1)
	f()
}

// FiniteData makes the case's random data from here on hold only normal halves, floats and
// doubles, whose bits a kernel must preserve.
func (t *T) FiniteData() { t.finite = true }

// MayRunOut says that the case allocates over 64 MiB, so that running out of resources is a skip.
func (t *T) MayRunOut() { t.scarce = true }

// Parallel runs f on n threads at once and waits for them. Each has random data of its own.
func (t *T) Parallel(n int, f func(t *T, thread int)) {
	t.environment()
	t.threaded = true
	t.session.recorder.Inexpressible("several threads make calls at once")
	stops := make([]*stop, n)
	var threads sync.WaitGroup
	for i := range n {
		child := &T{t.Case, t.Device, &Random{t.Random.Uint64()}, &Random{t.Fixed.Uint64()}, t.caseState}
		threads.Go(func() { stops[i] = catch(func() { f(child, i) }) })
	}
	threads.Wait()
	for _, s := range stops {
		if s != nil {
			panic(s)
		}
	}
}

// Pause gives the driver a moment to do what it must not do yet.
func (t *T) Pause() {
	t.session.recorder.Paused()
	sleep(t.nextPause())
}

// nextPause is longer for the first pauses of a process, whose driver is still cold.
// A case that runs alone gets those.
func (t *T) nextPause() time.Duration {
	if t.session.pauses.Add(1) <= 4 {
		return 10 * time.Millisecond
	}
	return 200 * time.Microsecond
}

// Eventually polls until done is true, and reports whether it came true. It counts its sleeps
// and not the clock, so that a starved machine gets longer than the usual three seconds.
func (t *T) Eventually(done func() bool) bool {
	if poll(done, t.session.recorder.Paused) {
		return true
	}
	t.stalled.Store(true)
	return false
}

// MustReturn runs a call that has nothing to wait for. If it hangs, the case is a timeout
// after the patience of [T.Eventually], and not only at the run's deadline.
func (t *T) MustReturn(call func()) {
	var returned atomic.Bool
	defer returned.Store(true)
	go func() {
		if !poll(returned.Load, func() {}) {
			t.settled(Outcome{Status: result.Timeout})
		}
	}()
	call()
}

func poll(done func() bool, beforeNap func()) bool {
	const patience = 3 * time.Second
	for slept, nap := time.Duration(0), 20*time.Microsecond; !done(); slept, nap = slept+nap, min(2*nap, 10*time.Millisecond) {
		if slept > patience {
			return false
		}
		beforeNap()
		sleep(nap)
	}
	return true
}
