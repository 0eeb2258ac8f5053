package harness

import (
	"sync/atomic"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness/result"
)

// Session runs cases on one device, one at a time, and keeps what they can share:
// contexts, queues, built programs and host memory. A process has one.
type Session struct {
	device   *Device
	seed     uint64
	watcher  cl.Observer
	recorder Recorder
	current  atomic.Pointer[caseState]

	own, paired, foreign   *environment
	memory                 hostMemory
	pauses, blockedFlushes atomic.Int64
	ranThreads             bool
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

// Outcome is the verdict on a case.
type Outcome struct {
	Status  result.Status
	Message string        `json:",omitempty"`
	Cause   string        `json:",omitempty"`
	Reason  result.Reason `json:",omitempty"`
	// Tainted means that the driver may be damaged, so the process must run no other case.
	Tainted bool `json:",omitempty"`
	// Doubtful is a failure that an earlier case may have caused. Only a new process can tell.
	Doubtful bool `json:",omitempty"`
}

// Run runs a case and releases what it made. If the verdict stands whatever the release does,
// which with a broken driver may be to hang or crash, settled gets it beforehand. So it does,
// from another thread, when [T.MustReturn] finds a hang.
func (s *Session) Run(c Case, settled func(Outcome)) Outcome {
	if lacks := c.Needs().lackedBy(s.device); len(lacks) > 0 {
		return Outcome{Status: result.Skip, Reason: result.Unsupported, Message: "the device lacks " + lacks[0]}
	}
	id := c.ID()
	t := &T{c, s.device, NewRandom(s.seed, id), NewRandom(0, "fixed "+id), &caseState{session: s, rule: c.Rule(), settled: settled}}
	s.current.Store(t.caseState)
	defer func() {
		s.current.Store(nil)
		s.ranThreads = s.ranThreads || t.threaded
		s.memory.endCase()
		s.recorder.Ended()
		cl.ForgetCallbacks()
	}()

	outcome := t.judge(func() { c.test.Run(t) })
	if outcome.Status == result.Pass && !t.doomed {
		outcome = t.judge(t.tearDown)
		if outcome.Status == result.Pass {
			return outcome
		}
	}
	// Threads can damage a driver that is not thread-safe without failing their own case.
	if outcome.Status == result.Fail && (s.ranThreads || t.threaded) {
		outcome.Tainted, outcome.Doubtful = true, !t.threaded
	}
	if outcome.Status != result.Skip {
		settled(outcome)
	}
	if !outcome.Tainted && !t.salvage() {
		outcome.Tainted = true
	}
	return outcome
}

type sessionObserver struct{ *Session }

func (s sessionObserver) Before(call *cl.Call) {
	s.recorder.Before(call)
	s.watcher.Before(call)
}

func (s sessionObserver) After(call *cl.Call) {
	s.watcher.After(call)
	s.recorder.After(call)
	if state := s.current.Load(); state != nil {
		state.noteCall(call)
	}
}
