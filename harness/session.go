package harness

import (
	"cmp"
	"sync/atomic"
	"time"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness/result"
)

// Session runs cases on one device, one at a time, and keeps what they can share:
// contexts, queues, built programs and host memory. A process has one.
type Session struct {
	// Pace is what is known of the driver's speed. Cases add to it.
	Pace Pace
	// FixedPatience keeps a case's patience from growing on a slow driver.
	FixedPatience bool
	// Thrifty lets a case that fails leave its context, and whatever it has done to the process, to the next.
	Thrifty bool

	device   *Device
	seed     uint64
	watcher  cl.Observer
	recorder Recorder
	current  atomic.Pointer[caseState]
	shared   sharedEnvironments
	memory   hostMemory
	peeked   cl.ExecStatus
}

// NewSession starts a session. The watcher sees every driver call; the recorder may be nil.
func NewSession(device *Device, seed uint64, watcher cl.Observer, recorder Recorder) *Session {
	if recorder == nil {
		recorder = noRecorder{}
	}
	s := &Session{device: device, seed: seed, watcher: watcher, recorder: recorder}
	cl.Observe(sessionObserver{s})
	return s
}

// Supervisor watches over a case. It is told, ahead of time, what it would need to know if the case
// never came back. Its methods may be called from any thread.
type Supervisor interface {
	// Patience says how long to wait for what must happen, before the case ends with that status and severity.
	Patience(result.Status, result.Severity) time.Duration
	// AtStake gives the severity that a crash or a hang would have now, and the doubt of an advisory one.
	AtStake(severity result.Severity, doubt string)
	// Noted gives one of the ending's Notes.
	Noted(result.Attempt)
	// Settled gives the ending ahead of a clean-up that may well crash or hang.
	// A timeout comes from [T.MustReturn], whose call is still in the driver.
	Settled(Ending)
	// Waiting brackets time that the case itself chooses to wait, which counts towards no deadline.
	Waiting(bool)
}

// RunCase runs a case and releases what it made.
// A run that passes, but gave a slow driver too little time for that to mean anything, is repeated with more.
func (s *Session) RunCase(c Case, supervisor Supervisor) Ending {
	given := allowance{blockWait: firstBlockWait}
	if _, untraced := s.recorder.(noRecorder); !untraced {
		given = tracedAllowance
	}
	var notes []result.Attempt
	for run := 1; ; run++ {
		t := s.begin(c, supervisor)
		t.timing.allowance, t.notes = given, notes
		ending := t.run()
		s.end(t)
		next, why := t.timing.more()
		switch {
		case ending.Status != result.Pass || ending.Damaged:
		case why != "" && run < mostRuns:
			t.note(skipped(result.Inconclusive, why).AsAttempt(result.Hurried))
			given, notes = next, t.notes
			continue
		case why != "" || t.timing.unchecked != "":
			ending.Status, ending.Reason, ending.Message = result.Skip, result.Inconclusive, cmp.Or(t.timing.unchecked, why)
		}
		return ending.withAdvice()
	}
}

func (s *Session) begin(c Case, supervisor Supervisor) *T {
	id := c.ID()
	state := &caseState{session: s, supervisor: supervisor, rule: c.clause(), began: time.Now()}
	s.current.Store(state)
	supervisor.AtStake(result.ValidCallFails, "")
	return &T{c, s.device, NewRandom(s.seed, id), NewRandom(0, "fixed "+id), state, scope{}}
}

func (s *Session) end(t *T) {
	s.current.Store(nil)
	s.Pace.Slowest = max(s.Pace.Slowest, t.timing.slowest)
	s.memory.endCase()
	s.recorder.Ended()
	cl.ForgetCallbacks()
}

// run runs the case once, with its clean-up.
func (t *T) run() Ending {
	s := t.catch(t.body)
	if (s == nil || s.status == result.Skip) && t.stalled.Load() {
		s = t.catch(t.failStalled)
	}
	ending := t.ending(s)
	ending.Notes, ending.Threaded, ending.Invalid = t.notes, t.threaded, t.standing.invalid
	// Threads that have met a race have most likely damaged the driver too.
	if ending.Damaged = ending.Damaged || t.threaded && ending.Status == result.Fail; ending.Damaged {
		if t.session.Thrifty && ending.Status == result.Fail && !t.threaded && !t.stalled.Load() {
			ending.Damaged = false
			t.abandonQueues()
		}
		return ending
	}
	return t.tearDown(ending)
}

func (t *T) body() {
	t.Device.mustBeKnown()
	needs := t.Needs()
	t.Helper(func() {
		for _, need := range needs {
			if !need.Met(t.Device) {
				t.Skip("the device lacks %s", need.What)
			}
		}
	})
	t.compiles = needs.Has(Compiler)
	t.test.Run(t)
}

type sessionObserver struct{ *Session }

func (s sessionObserver) Before(call *cl.Call) {
	if s.isPeek(call) {
		return
	}
	if state := s.current.Load(); state != nil && !call.Func.SetsStatus {
		state.entered.Store(call)
	}
	s.recorder.Before(call)
	s.watcher.Before(call)
}

func (s sessionObserver) After(call *cl.Call) {
	if s.isPeek(call) {
		return
	}
	s.watcher.After(call)
	s.recorder.After(call)
	if state := s.current.Load(); state != nil {
		state.noteCall(call)
	}
}
