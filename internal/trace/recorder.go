package trace

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

// Recorder is a [harness.Recorder] that emits steps.
type Recorder struct {
	mu    sync.Mutex
	emit  func(Step)
	steps int
	names *names

	queues []string
	open   *statement // its trace line lacks the result
	main   goroutine
	caseRecord
}

// caseRecord is what a recorder forgets between cases.
type caseRecord struct {
	statements map[*cl.Call]*statement
	cause      string // of the check that is failing
	returns    int
	unset      []string
	openedLate []cl.Event
	mainLane   lane
	lanes      map[goroutine][]*lane // the innermost is last
	threads    []*lane               // those of the latest fork
	callbacks  map[uintptr]*callback // by user_data
	watched    map[any]*callback
}

var _ harness.ConcurrencyRecorder = (*Recorder)(nil)

// NewRecorder returns a recorder for cases on the device, and makes it the process's observer of callbacks.
func NewRecorder(device *harness.Device, emit func(Step)) *Recorder {
	r := &Recorder{emit: emit, names: newNames(device), main: thisGoroutine()}
	r.Ended()
	cl.ObserveCallbacks(r)
	return r
}

// Ended implements [harness.Recorder].
func (r *Recorder) Ended() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.names.regions, r.names.outputs, r.names.addresses = nil, nil, nil
	r.caseRecord = caseRecord{
		statements: map[*cl.Call]*statement{}, lanes: map[goroutine][]*lane{},
		callbacks: map[uintptr]*callback{}, watched: map[any]*callback{},
	}
}

func (r *Recorder) next() int {
	r.steps++
	return r.steps
}

// add puts code on the end of the calling thread's function.
func (r *Recorder) add(format string, args ...any) {
	r.send(r.lane(), Step{Index: r.next(), Code: fmt.Sprintf(format, args...)})
}

func (r *Recorder) send(l *lane, step Step) {
	if step.Function = l.function; l.silent {
		step = Step{Text: step.Text}
	}
	r.emit(step)
}

// sendCall sends a statement, with what the step has besides its code.
func (r *Recorder) sendCall(s *statement, code string, step Step) {
	step.Index, step.Code = s.index, code
	if s.call.Through != nil {
		step.Extension = s.call.Func.ID + 1
	}
	r.send(s.lane, step)
}

// newLine starts a line of the trace, and breaks off one that still lacks its result.
func (r *Recorder) newLine(l *lane, text string) string {
	if l.label != "" {
		text = l.label + ": " + text
	}
	if r.open != nil {
		text, r.open = " ...\n"+text, nil
	}
	return text
}

// Before implements [cl.Observer].
func (r *Recorder) Before(call *cl.Call) {
	r.mu.Lock()
	defer r.mu.Unlock()
	l := r.laneOf(call)
	s := r.names.statement(call, r.next())
	s.lane = l
	r.setCallback(s)
	if call.Func.SetsStatus {
		r.unset = without(r.unset, s.args[0])
		s.silent, s.raced = slices.Contains(r.openedLate, call.Args[0].(cl.Event)), slices.Contains(r.threads, l)
	}
	if call.Func.Releases {
		r.queues = without(r.queues, s.args[0])
	}
	text := r.newLine(l, s.expression())
	r.statements[call], r.open = s, s
	l.last, l.gaveUp = s, ""
	r.sendCall(s, s.code(unchecked), Step{Drain: r.drain(), Text: text, Inexpressible: s.inexpressible})
}

func without(names []string, name string) []string {
	return slices.DeleteFunc(names, func(other string) bool { return other == name })
}

// After implements [cl.Observer].
func (r *Recorder) After(call *cl.Call) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.statements[call]
	if s == nil { // a callback's call that has outlasted its case
		return
	}
	r.returns++
	s.returned, s.lane.lastReturn = true, r.returns
	r.names.learn(s)
	text := " = " + call.Status.Error()
	if call.Result != 0 && s.result != "" {
		text += ", " + s.result
	}
	if r.open != s {
		text = r.newLine(s.lane, "... "+call.Func.Name+text)
	}
	r.open = nil
	check := unchecked
	if call.Status == cl.Success {
		check = mustSucceed
		switch call.Func.Creates {
		case "cl_command_queue":
			r.queues = append(r.queues, s.result)
		case "cl_event":
			r.unset = append(r.unset, s.result)
			r.openedLate = slices.DeleteFunc(r.openedLate, func(e cl.Event) bool { return e == cl.Event(call.Result) })
		}
	}
	if s.raced {
		r.names.learnRace(call.Status == cl.Success)
	}
	s.lane.noteQuery(s)
	r.sendCall(s, s.code(check), Step{Text: text + "\n", OnlyFor: s.answers()})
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

// Inexpressible implements [harness.Recorder].
func (r *Recorder) Inexpressible(why string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.emit(Step{Inexpressible: why})
}
