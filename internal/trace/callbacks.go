package trace

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

// callback is one that the case has set. The program has a struct callback for it.
type callback struct {
	name    string
	setBy   *statement
	entered bool
	watched bool // the case knows of its calls only through a harness.Callback
}

// entryOf names the program's function with the signature of the call's callback.
func entryOf(f *cl.Func) string {
	if f.Creates == "cl_context" {
		return "on_error"
	}
	if f.Frees {
		return "on_svm_free"
	}
	if f.Builds || f.Params[0].Type == "cl_program" {
		return "on_program"
	}
	if f.Index("user_func") >= 0 {
		return "on_native_kernel"
	}
	return map[string]string{"cl_event": "on_event", "cl_mem": "on_mem_destroyed", "cl_context": "on_context_destroyed"}[f.Params[0].Type]
}

// setCallback fills in the arguments of a call that passes a callback.
func (r *Recorder) setCallback(s *statement) {
	f := s.call.Func
	at := slices.IndexFunc(f.Params, func(p cl.Param) bool { return p.Type == "callback" })
	if at < 0 || s.call.Word(at) == 0 {
		return
	}
	c := &callback{name: r.names.fresh("callback"), setBy: s}
	s.callback, s.args[at], s.args[at+1] = c, entryOf(f), c.name
	if s.args[at] == "" {
		s.args[at], s.inexpressible = "callback", "the program has no callback for "+f.Name
	}
	userData := uintptr(s.call.Word(at + 1))
	if block, ok := s.call.Args[at+1].(*uintptr); ok { // a native kernel's arguments
		userData, s.args[at+1] = *block, "&"+c.name
	}
	s.before = append(s.before, fmt.Sprintf("struct callback *%s = new_callback(%[1]s_does);", c.name))
	if block, ok := s.call.Args[at+1].([]byte); ok { // the same, in host memory
		if s.args[at+1] = "NULL"; block != nil {
			userData, s.args[at+1] = *(*uintptr)(unsafe.Pointer(&block[0])), r.address(block)
			s.before = append(s.before, fmt.Sprintf("memcpy(%s, &%s, sizeof %[2]s);", s.args[at+1], c.name))
		}
	}
	r.callbacks[userData] = c
}

// Entered implements [cl.CallbackObserver].
func (r *Recorder) Entered(arrival cl.Arrival) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := r.callbacks[arrival.UserData]
	if c == nil {
		r.enter(&lane{silent: true})
		return
	}
	l := &lane{function: c.name + "_does", label: c.name, silent: c.entered}
	c.entered = true
	if c.setBy.call.Func.Creates == "cl_program" && !c.setBy.returned { // the link has yet to give its result
		r.names.handles[uint64(arrival.Object)] = "(cl_program)" + c.name + "->object"
	}
	r.enter(l)
	text := "called"
	if c.setBy.call.Func.Params[0].Type == "cl_event" {
		text += " with " + arrival.Status.String()
	}
	r.send(l, Step{Text: r.newLine(l, text) + "\n"})
}

// Left implements [cl.CallbackObserver].
func (r *Recorder) Left(cl.Arrival) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.leave()
}

// Watching implements [harness.ConcurrencyRecorder].
func (r *Recorder) Watching(name any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if s := r.lane().last; s != nil && s.callback != nil {
		r.watched[name], s.callback.watched = s.callback, true
	}
}

// Read implements [harness.ConcurrencyRecorder].
func (r *Recorder) Read(name any, field harness.CallbackField, value any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := r.watched[name]
	if c == nil {
		return
	}
	read := output{expression: c.name + "->" + string(field), number: numberOf(reflect.ValueOf(value)), varies: field == harness.CallbackTurn}
	r.names.outputs = append(r.names.outputs, read)
	if l := r.lane(); l.polling && field == harness.CallbackCalls {
		l.looks = append(l.looks, look{output: read})
	}
}

// hiddenEffects reports whether a callback of the case may have changed what its checks look at, unseen.
func (r *Recorder) hiddenEffects() bool {
	for _, c := range r.callbacks {
		if call := c.setBy.call; !c.watched && call.Status == cl.Success && call.Func.Creates == "" {
			return true
		}
	}
	return false
}
