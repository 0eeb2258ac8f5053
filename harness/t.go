package harness

import (
	"runtime"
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
	scope scope
}

// caseState is what the threads of one run of a case share.
type caseState struct {
	session    *Session
	supervisor Supervisor
	rule       Rule
	began      time.Time
	compiles   bool
	env        *environment
	sharedUsed []*environment
	finite     bool
	mayRunOut  bool
	disposable bool
	threaded   bool
	helping    atomic.Int32
	stalled    atomic.Bool             // the driver has stopped making progress, and may not resume for later cases
	entered    atomic.Pointer[cl.Call] // the call that began last

	mu          sync.Mutex
	standing    standing
	timing      timing
	ledger      ledger
	hosts       []*Host
	latches     []*Latch
	notes       []result.Attempt
	commands    []string // the functions that have touched memory
	last        *cl.Call // the last call of the test's own
	lastOfRule  *cl.Call // and the last one that the rule names
	lastChecked *cl.Call // the last call of any kind
	lastRefused *cl.Call
}

func (s *caseState) noteCall(call *cl.Call) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ledger.note(call)
	if call.Func.SetsStatus && slices.ContainsFunc(s.latches, func(l *Latch) bool { return l.Event == call.Args[0] }) {
		return // made by another thread, at any moment
	}
	s.timing.noteCall(call)
	s.lastChecked = call
	if call.Status != cl.Success {
		s.lastRefused = call
	} else if touchesMemory(call.Func) && !slices.Contains(s.commands, call.Func.Name) {
		s.commands = append(s.commands, call.Func.Name)
	}
	if s.helping.Load() == 0 {
		s.last = call
		if namesCall(s.rule, call.Func.Name) {
			s.lastOfRule = call
		}
	}
}

// touchesMemory tells the commands that can change bytes from those that only order others.
func touchesMemory(f *cl.Func) bool {
	const ofMarker = 4 // a queue, a wait list and an event
	return f.Enqueues && len(f.Params) > ofMarker
}

func namesCall(rule Rule, function string) bool {
	for name := range strings.SplitSeq(rule.Call, ",") {
		if strings.TrimSpace(name) == function {
			return true
		}
	}
	return false
}

// note keeps something that the case saw, apart from what ended it.
func (s *caseState) note(attempt result.Attempt) {
	s.supervisor.Noted(attempt)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notes = append(s.notes, attempt)
}

// Helper runs set-up or checking code, whose calls a failure never shows as the call under test.
func (t *T) Helper(f func()) {
	t.helping.Add(1)
	defer t.helping.Add(-1)
	f()
}

// FiniteData makes the case's random data from here on hold only normal halves, floats and
// doubles, whose bits a kernel must preserve.
func (t *T) FiniteData() { t.finite = true }

// MayRunOut says that the case allocates over 64 MiB, so that running out of resources is a skip.
func (t *T) MayRunOut() { t.mayRunOut = true }

// Parallel runs f on n threads at once and waits for them. Each has random data of its own.
// The case ends as its worst thread does.
func (t *T) Parallel(n int, f func(t *T, thread int)) {
	t.environment()
	t.threaded = true
	started := t.recordThreads(n)
	stops := make([]*stop, n)
	var threads, ready sync.WaitGroup
	ready.Add(n)
	for i := range n {
		child := &T{t.Case, t.Device, &Random{t.Random.Uint64()}, &Random{t.Fixed.Uint64()}, t.caseState, t.scope}
		threads.Go(func() {
			// Left to itself, Go may well run them in turn on one thread.
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			started(i)
			ready.Done()
			ready.Wait()
			stops[i] = child.catch(func() { f(child, i) })
		})
	}
	threads.Wait()
	if stops = slices.DeleteFunc(stops, func(s *stop) bool { return s == nil }); len(stops) == 0 {
		return
	}
	slices.SortStableFunc(stops, worstFirst)
	worst := stops[0]
	for _, other := range stops[1:] {
		worst.damaging = worst.damaging || other.damaging
		if other.status != result.Skip && other.cause != worst.cause {
			t.note(t.ending(other).AsAttempt(result.OtherThread))
		}
	}
	panic(worst)
}
