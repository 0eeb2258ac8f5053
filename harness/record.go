package harness

import "github.com/clconform/clconform/cl"

// Recorder is told all that a case does, which is enough to write the case again in C.
type Recorder interface {
	cl.Observer
	// Allocated announces host memory. It holds the noise, and has GuardSize bytes on each side.
	Allocated(memory []byte, noise Noise)
	Randomized(memory []byte, noise Noise)
	// Stored announces bytes that the case has just put in host or mapped memory.
	Stored(memory []byte)
	Paused()
	// OpensLater announces that another thread is going to complete a user event.
	OpensLater(gate cl.Event)
	// Poisoned announces that the C library overwrites freed memory.
	Poisoned()
	Inexpressible(why string)
	// Failed announces a check that failed; nil is a check that C cannot repeat. After an advisory one, the case goes on.
	Failed(Expectation)
	Ended()
}

// ConcurrencyRecorder is a [Recorder] that can follow threads, waits and callbacks too.
// Each method is called on the thread that it is about.
type ConcurrencyRecorder interface {
	// Forked announces threads that run while the caller waits. Each of them calls Started first.
	Forked(threads int)
	Started(thread int)
	// Comparing announces a comparison, whatever its outcome: in another run, a race may break another one.
	Comparing(memory, want []byte)
	// Polling and Polled enclose each look at something that must come true.
	Polling(first bool)
	Polled(cameTrue bool)
	// Failing comes before each Failed, with the cause that the case's outcome has if it is about that check.
	Failing(cause string)
	// Watching gives a name to the callback that the thread's last call has set.
	Watching(callback any)
	// Read announces that the case has looked at what a callback has recorded.
	Read(callback any, field CallbackField, value any)
}

// CallbackField is something that is recorded of a callback's calls.
type CallbackField string

// The fields. All but the first are about the first call.
const (
	CallbackCalls  CallbackField = "calls"
	CallbackObject CallbackField = "object"
	CallbackStatus CallbackField = "status"
	CallbackTurn   CallbackField = "turn"
)

func (t *T) record(tell func(ConcurrencyRecorder)) {
	if recorder, ok := t.session.recorder.(ConcurrencyRecorder); ok {
		tell(recorder)
	}
}

// recordThreads announces threads. Each calls the result before anything else.
func (t *T) recordThreads(threads int) (started func(thread int)) {
	t.record(func(r ConcurrencyRecorder) { r.Forked(threads) })
	return func(thread int) { t.record(func(r ConcurrencyRecorder) { r.Started(thread) }) }
}

func (t *T) recordFailure(want Expectation, cause string) {
	t.record(func(r ConcurrencyRecorder) { r.Failing(cause) })
	t.session.recorder.Failed(want)
}

func (t *T) recordComparison(memory, want []byte) {
	t.record(func(r ConcurrencyRecorder) { r.Comparing(memory, want) })
}

// recordPolls wraps the condition of one wait.
func (t *T) recordPolls(done func() bool) func() bool {
	recorder, ok := t.session.recorder.(ConcurrencyRecorder)
	if !ok {
		return done
	}
	first := true
	return func() (cameTrue bool) {
		recorder.Polling(first)
		first = false
		defer func() { recorder.Polled(cameTrue) }()
		return done()
	}
}

// Expectation is one of the Want types: what a correct driver would have done.
type Expectation any

type (
	// WantStatus is a call that gives one of the codes.
	WantStatus struct {
		Call  *cl.Call
		Codes []cl.Error
	}
	// WantNoObject is a refused call that gives no object, pointer or event.
	WantNoObject struct{ Call *cl.Call }
	// WantBytes is memory that holds certain bytes.
	WantBytes struct{ Memory, Want []byte }
	// WantOtherBytes is memory that holds anything but what it holds now.
	WantOtherBytes struct{ Memory []byte }
	// WantValue is an answer of the driver that stands in a relation to one of the wanted values.
	WantValue struct {
		Got      any
		Relation Relation
		Want     []any
	}
	// WantOpened is a gate that was opened before the last call returned.
	WantOpened struct{ Gate cl.Event }
	// WantSurvival is a program that reaches its end.
	WantSurvival struct{}
)

// Relation is how a value must compare with another, as a failure words it.
type Relation string

// The relations.
const (
	Is           Relation = ""
	IsNot        Relation = "anything but "
	IsAtLeast    Relation = "at least "
	IsAtMost     Relation = "at most "
	IsMultipleOf Relation = "a multiple of "
	Includes     Relation = "it to include "
)

type noRecorder struct{}

func (noRecorder) Before(*cl.Call)          {}
func (noRecorder) After(*cl.Call)           {}
func (noRecorder) Allocated([]byte, Noise)  {}
func (noRecorder) Randomized([]byte, Noise) {}
func (noRecorder) Stored([]byte)            {}
func (noRecorder) Paused()                  {}
func (noRecorder) OpensLater(cl.Event)      {}
func (noRecorder) Poisoned()                {}
func (noRecorder) Inexpressible(string)     {}
func (noRecorder) Failed(Expectation)       {}
func (noRecorder) Ended()                   {}
