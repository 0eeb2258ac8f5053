package trace

import (
	"bytes"
	"hash/fnv"
	"runtime"
	"strings"

	"github.com/clconform/clconform/cl"
)

// lane is one flow of control, which becomes one function of the program: main, a thread or a callback.
type lane struct {
	function   string // "" for main
	label      string // in the trace
	silent     bool   // its calls are only traced
	last       *statement
	lastReturn int // how many calls of the case had returned when its last one did
	wait
}

// goroutine tells threads apart. Go has no name for one but the number that heads its stack trace.
type goroutine string

func thisGoroutine() goroutine {
	head := make([]byte, 40)
	name, _, _ := bytes.Cut(head[:runtime.Stack(head, false)], []byte(" ["))
	return goroutine(name)
}

// ownLane returns the caller's lane, or nil for a helper of the harness.
func (r *Recorder) ownLane() *lane {
	this := thisGoroutine()
	if nested := r.lanes[this]; len(nested) > 0 {
		return nested[len(nested)-1]
	}
	if this == r.main {
		return &r.mainLane
	}
	return nil
}

func (r *Recorder) lane() *lane {
	if l := r.ownLane(); l != nil {
		return l
	}
	return &r.mainLane
}

// laneOf leaves out of the program what a helper of the harness asks meanwhile.
func (r *Recorder) laneOf(call *cl.Call) *lane {
	if l := r.ownLane(); l != nil {
		return l
	}
	return &lane{silent: call.Func.OnlyAnswers}
}

func (r *Recorder) enter(l *lane) {
	this := thisGoroutine()
	r.lanes[this] = append(r.lanes[this], l)
}

func (r *Recorder) leave() {
	if this := thisGoroutine(); len(r.lanes[this]) > 0 {
		r.lanes[this] = r.lanes[this][:len(r.lanes[this])-1]
	}
}

// Forked implements [harness.ConcurrencyRecorder].
func (r *Recorder) Forked(threads int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.threads, r.names.winners = nil, 0
	var functions []string
	for range threads {
		name := r.names.fresh("thread")
		l := &lane{function: name + "_does", label: name}
		r.threads, functions = append(r.threads, l), append(functions, l.function)
	}
	r.lane().last = nil
	r.add("at_once(%d, (function[]){%s});", threads, strings.Join(functions, ", "))
}

// Started implements [harness.ConcurrencyRecorder].
func (r *Recorder) Started(thread int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.enter(r.threads[thread])
}

// Comparing implements [harness.ConcurrencyRecorder]. Without threads, the one check that failed is enough.
func (r *Recorder) Comparing(memory, want []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.threads == nil || len(want) == 0 {
		return
	}
	if address, found := r.names.address(cl.PointerTo(memory), true); found {
		sum := fnv.New32a()
		sum.Write(want)
		r.add("EXPECT(checksum(%s, %d) == %#x);", address, len(want), sum.Sum32())
	}
}
