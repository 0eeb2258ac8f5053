// Package trace turns what a case does into a call trace and a standalone C program.
package trace

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

// Step is a piece of a case. It is sent before the driver is called, as that may be the end of
// the process, and again with the same Index once more is known.
type Step struct {
	Index int
	Code  string `json:",omitempty"` // C statements
	// Drain is the C that makes the driver carry out all that has been enqueued so far.
	Drain string `json:",omitempty"`
	// Text goes on the end of the call trace.
	Text          string `json:",omitempty"`
	Inexpressible string `json:",omitempty"`
	// OnlyFor, if set, has the variables that the code is there to set. It has no other effect.
	OnlyFor []string `json:",omitempty"`
	// Final marks the check that failed. Only the clean-up follows.
	Final bool `json:",omitempty"`
}

// Recorder is a [harness.Recorder] that emits steps.
type Recorder struct {
	mu    sync.Mutex
	emit  func(Step)
	steps int
	names *names

	statements map[*cl.Call]*statement
	open       *statement // its trace line lacks the result
	recent     [2]*statement
	queues     []string
	unset      []string
	openedLate []cl.Event
	polled     int // the step of the pause in a loop that polls, or 0
	pauses     int
	failed     bool
}

// NewRecorder returns a recorder for cases on the device.
func NewRecorder(device *harness.Device, emit func(Step)) *Recorder {
	return &Recorder{emit: emit, names: newNames(device), statements: map[*cl.Call]*statement{}}
}

func (r *Recorder) next() int {
	r.steps++
	return r.steps
}

func (r *Recorder) add(format string, args ...any) {
	r.polled = 0
	r.send(Step{Index: r.next(), Code: fmt.Sprintf(format, args...)})
}

func (r *Recorder) send(step Step) {
	if r.failed {
		step = Step{Text: step.Text}
	}
	r.emit(step)
}

// Before implements [cl.Observer].
func (r *Recorder) Before(call *cl.Call) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.names.statement(call, r.next())
	if call.Func.Name == "clSetUserEventStatus" {
		r.unset = slices.DeleteFunc(r.unset, func(name string) bool { return name == s.args[0] })
		s.silent = slices.Contains(r.openedLate, call.Args[0].(cl.Event))
	}
	if call.Func.Name == "clReleaseCommandQueue" {
		r.queues = slices.DeleteFunc(r.queues, func(name string) bool { return name == s.args[0] })
	}
	text := s.expression()
	if r.open != nil {
		text = " ...\n" + text
	}
	r.statements[call], r.open = s, s
	if !s.silent {
		r.recent = [2]*statement{s, r.recent[0]}
	}
	r.send(Step{Index: s.index, Code: s.code(unchecked), Drain: r.drain(), Text: text, Inexpressible: s.inexpressible})
}

// After implements [cl.Observer].
func (r *Recorder) After(call *cl.Call) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.statements[call]
	r.names.learn(s)
	text := " = " + call.Status.Error()
	if call.Result != 0 {
		text += ", " + s.result
	}
	if r.open != s {
		text = "... " + call.Func.Name + text
		if r.open != nil {
			text = " ...\n" + text
		}
	}
	r.open = nil
	code := s.code(unchecked)
	if call.Status == cl.Success {
		code = s.code(mustSucceed)
		switch call.Func.Returns {
		case "cl_command_queue":
			r.queues = append(r.queues, s.result)
		case "cl_event":
			r.unset = append(r.unset, s.result)
			r.openedLate = slices.DeleteFunc(r.openedLate, func(e cl.Event) bool { return e == cl.Event(call.Result) })
		}
	}
	r.send(Step{Index: s.index, Code: code, Text: text + "\n", OnlyFor: s.answers()})
}

func (r *Recorder) drain() string {
	var lines []string
	for _, event := range r.unset {
		lines = append(lines, fmt.Sprintf("clSetUserEventStatus(%s, CL_COMPLETE);", event))
	}
	for _, queue := range r.queues[min(1, len(r.queues)):] {
		lines = append(lines, fmt.Sprintf("clFlush(%s);", queue))
	}
	for _, queue := range r.queues {
		lines = append(lines, fmt.Sprintf("clFinish(%s);", queue))
	}
	return strings.Join(lines, "\n")
}

// Allocated implements [harness.Recorder].
func (r *Recorder) Allocated(memory []byte, noise harness.Noise) {
	r.mu.Lock()
	defer r.mu.Unlock()
	name := r.names.addHost(memory)
	code := fmt.Sprintf("unsigned char *%s = %s(host_memory(%d, %d), %[3]d, %#[5]x);", name, noiseFunction(noise), len(memory), cl.PointerTo(memory)%4096, noise.Seed)
	r.polled = 0
	r.send(Step{Index: r.next(), Code: code, OnlyFor: []string{name}})
}

// Randomized implements [harness.Recorder].
func (r *Recorder) Randomized(memory []byte, noise harness.Noise) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.add("%s(%s, %d, %#x);", noiseFunction(noise), r.address(memory), len(memory), noise.Seed)
}

func noiseFunction(noise harness.Noise) string {
	if noise.Finite {
		return "random_finite"
	}
	return "random_bytes"
}

// Stored implements [harness.Recorder].
func (r *Recorder) Stored(memory []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.add("memcpy(%s, %s, %d);", r.address(memory), bytesLiteral(memory), len(memory))
}

func (r *Recorder) address(memory []byte) string {
	address, found := r.names.address(cl.PointerTo(memory), true)
	if !found {
		r.send(Step{Inexpressible: "the case writes to memory that the trace does not know"})
	}
	return address
}

// Paused implements [harness.Recorder]. A loop that polls becomes one query, one pause and the last query.
func (r *Recorder) Paused() {
	r.mu.Lock()
	defer r.mu.Unlock()
	last, before := r.recent[0], r.recent[1]
	switch {
	case r.polled != 0 && r.polled == r.steps:
	case r.polled != 0 && last.sameQueryAs(before):
		r.send(Step{Index: last.index})
	default:
		r.polled, r.pauses = r.next(), 0
	}
	r.pauses++
	r.send(Step{Index: r.polled, Code: fmt.Sprintf("usleep(%d);", min(20000*r.pauses, 900000))})
}

// OpensLater implements [harness.Recorder].
func (r *Recorder) OpensLater(gate cl.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	name := r.names.handle(gate)
	if !slices.Contains(r.unset, name) {
		return
	}
	r.openedLate = append(r.openedLate, gate)
	r.unset = slices.DeleteFunc(r.unset, func(other string) bool { return other == name })
	code := fmt.Sprintf("complete_later(%s);", name)
	if s := r.open; s != nil { // the call that is blocked on the gate
		s.before = append(s.before, code)
		r.send(Step{Index: s.index, Code: s.code(unchecked), Drain: r.drain()})
	} else {
		r.add("%s", code)
	}
}

// Poisoned implements [harness.Recorder].
func (r *Recorder) Poisoned() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.add("#ifdef M_PERTURB\nmallopt(M_PERTURB, %#x); /* overwrites freed memory */\n#endif", harness.PoisonByte)
}

// Inexpressible implements [harness.Recorder].
func (r *Recorder) Inexpressible(why string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.send(Step{Inexpressible: why})
}

// Ended implements [harness.Recorder].
func (r *Recorder) Ended() {
	r.mu.Lock()
	defer r.mu.Unlock()
	clear(r.statements)
	r.names.regions, r.names.outputs, r.unset, r.openedLate, r.failed = nil, nil, nil, nil, false
}
